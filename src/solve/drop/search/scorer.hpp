// One call's questions: turns the kernel's yes-or-no tests into scores.
#pragma once

#include <functional>

#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/search/kernel.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

/// Every position asked about must be of a game that goes on, or a full board with no line.
class Scorer {
 public:
  /// Where bounds come from before a search, and where they go after it. Either may be empty.
  struct Memory {
    std::function<Bounds(const BitPosition&)> recall{};
    std::function<void(const BitPosition&, Bounds)> learn{};
  };

  Scorer(const BitLayout& layout, Kernel& kernel, support::Work& work, Memory memory, Seat seat = Seat::only);

  /// As Engine's.
  void narrow(const BitPosition& position, Bounds& bounds, Strength strength);
  [[nodiscard]] int score(const BitPosition& position, Strength strength = Strength::exact);
  /// Whether the mover scores `score` or more.
  [[nodiscard]] bool reaches(const BitPosition& position, int score);
  /// Whether the mover scores `score` or more by playing in the open `column`.
  [[nodiscard]] bool achieves(const BitPosition& position, int column, int score);
  /// The most central column, and then the left one, that achieves the position's own `score`.
  [[nodiscard]] int best_column(const BitPosition& position, int score);

 private:
  [[nodiscard]] Bounds known(const BitPosition& position) const;
  /// Narrows `bounds` until they settle whether the score is `wanted` or more.
  void settle(const BitPosition& position, int wanted, Bounds& bounds);
  /// True if it finds a quick win for either side.
  bool look_for_quick_win(const BitPosition& position, Bounds& bounds);
  void settle_sign(const BitPosition& position, Bounds& bounds);

  const BitLayout& layout_;
  Kernel* kernel_;
  support::Work& work_;
  Memory memory_;
  Seat seat_;
};

}  // namespace inarow::solve::drop
