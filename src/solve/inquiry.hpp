// One call's questions: turns the engine's yes-or-no tests into scores.
#pragma once

#include <functional>

#include "solve/engine.hpp"
#include "solve/layout.hpp"
#include "support/work.hpp"

namespace inarow::solve {

/// Every position asked about must be of a game that goes on, or a full board with no line.
class Inquiry {
 public:
  /// Where bounds come from before a search, and where they go after it. Either may be empty.
  struct Memory {
    std::function<Bounds(const Position&)> recall{};
    std::function<void(const Position&, Bounds)> learn{};
  };

  Inquiry(const Layout& layout, Engine& engine, support::Work& work, Memory memory);

  [[nodiscard]] int score(const Position& position);
  [[nodiscard]] int sign(const Position& position);
  /// Whether the mover scores `score` or more by playing in the open `column`.
  [[nodiscard]] bool achieves(const Position& position, int column, int score);

 private:
  [[nodiscard]] Bounds known(const Position& position) const;
  /// Narrows `bounds` until they settle whether the score is `wanted` or more.
  void settle(const Position& position, int wanted, Bounds& bounds);
  /// True if it finds a quick win for either side.
  bool look_for_quick_win(const Position& position, Bounds& bounds);
  void settle_sign(const Position& position, Bounds& bounds);

  const Layout& layout_;
  Engine& engine_;
  support::Work& work_;
  Memory memory_;
};

}  // namespace inarow::solve
