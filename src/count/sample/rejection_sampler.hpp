// Draws columns at random until they make a position. Exactly uniform, needs no table, and is the
// quickest way wherever positions are not rare among boards.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "count/sample/stone_quota.hpp"
#include "count/sweep.hpp"
#include "legal/game_finder.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count {

class RejectionSampler {
 public:
  /// Nothing if the board is too large for it, or if a trial run with a fixed seed finds positions rare.
  /// A given number of stones is met by construction, not by chance.
  [[nodiscard]] static std::optional<RejectionSampler> make(support::Work& work,
                                                            const CountQuestion& question,
                                                            const Sweep& sweep);

  /// Up to `attempts` tries. Returns whether `board` is now a position; `finder` then has its game.
  bool draw(support::Random& random, std::uint64_t& attempts, legal::GameFinder& finder,
            legal::Stacks& board) const;

 private:
  // A bit for each cell, with a spare one above each column.
  using Plane = __uint128_t;

  using Column = ColumnChoice;

  RejectionSampler(const Sweep& sweep, std::optional<Outcome> outcome);
  void list_columns(const ColumnRule& rule, Column column, std::vector<Column>& columns) const;
  template <class Cells>
  [[nodiscard]] bool has_line(Cells stones) const;
  template <class Cells>
  [[nodiscard]] bool might_be_position(const Column* chosen, int lead) const;

  Size size_;
  int connect_;
  std::optional<int> stones_;
  std::optional<Outcome> outcome_;
  std::vector<std::vector<Column>> columns_;
  std::optional<StoneQuota> quota_;
};

}  // namespace inarow::count
