// A side is a multiset of columns whose bottom stones have the same colour, which is called its own.
// A move changes one side of a board and leaves the other alone.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "games/task.hpp"
#include "support/work/buffer.hpp"

namespace inarow::games {

inline constexpr std::size_t most_side_columns = 10;

struct SideClass {
  int columns = 0;
  int stones = 0;
  int own = 0;  ///< Stones of the side's own colour.

  friend auto operator<=>(const SideClass&, const SideClass&) = default;
};

/// A way to take a top stone off a side.
struct SideStep {
  std::uint64_t rank = 0;    ///< Of the side that is left.
  std::uint32_t copies = 0;  ///< The columns that are like the shortened one. 0 if that is now empty.
};

/// Numbers the sides of each class, without a table of them.
class Sides {
 public:
  struct Pile {
    int height = 0;
    int own = 0;
    int below = -1;  ///< The pile without its top stone.
    bool has_own_top = true;
    int run = 0;
    std::array<std::uint64_t, 2> stones{};  ///< Bits of the side's own stones, and of the others.
  };
  /// Numbers of piles, in ascending order.
  using Side = std::array<int, most_side_columns>;
  using Visit = std::function<void(const Side&)>;

  Sides(support::Work& work, const Task& task);

  [[nodiscard]] const Pile& pile(int number) const noexcept { return piles_[to_size(number)]; }
  [[nodiscard]] std::uint64_t count(SideClass kind) const noexcept {
    return below(kind, static_cast<int>(piles_.size()));
  }
  /// Visits the sides with ranks from `first` up to `end`.
  void visit(SideClass kind, std::uint64_t first, std::uint64_t end, const Visit& visitor) const;
  /// Returns how many steps it has written.
  std::size_t steps(const Side& side, int columns, bool takes_own, SideStep* found) const noexcept;

 private:
  struct Walk;

  [[nodiscard]] std::size_t place(SideClass kind, int pile) const noexcept {
    return (to_size((((kind.columns * (stones_ + 1)) + kind.stones) * (stones_ + 1)) + kind.own) *
            (piles_.size() + 1)) +
           to_size(pile);
  }
  /// The sides of a class whose piles all have numbers below `pile`.
  [[nodiscard]] std::uint64_t below(SideClass kind, int pile) const noexcept {
    return kind.own < 0 || kind.own > kind.stones ? 0 : below_[place(kind, pile)];
  }
  void walk(Walk& state, SideClass kind, int end_pile, std::uint64_t rank) const;

  int stones_;
  std::vector<Pile> piles_;
  support::Buffer<std::uint64_t> below_;
};

}  // namespace inarow::games
