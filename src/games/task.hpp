// What each engine is asked, and what it answers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "inarow/big_count.hpp"
#include "inarow/board.hpp"
#include "support/work/work.hpp"

namespace inarow::games {

/// The sequences of up to `moves` moves, each with a weight: the product of the weights of its moves.
struct Task {
  Rules rules;
  int moves = 0;
  /// Without it, every move weighs 1. With it, the legal moves of a position share `unit()` equally.
  /// Only with gravity.
  bool by_chance = false;

  /// The least number that any number of open columns divides.
  [[nodiscard]] BigCount unit() const;
  /// The weight of a move, by the number of open columns, from 0 to the width. With none it is 0.
  [[nodiscard]] std::vector<BigCount> move_weights() const;
  /// With gravity, the rows that a stone can reach.
  [[nodiscard]] int rows() const noexcept { return std::min(rules.size.height, moves); }
  [[nodiscard]] std::string describe() const;
};

/// Sums of weights, by the number of moves, from 0 to `Task::moves`.
struct Tally {
  std::vector<BigCount> line_free;
  std::vector<BigCount> won;

  /// Adds the next length. No line came before its last move, so the wins are what is missing from
  /// the `extensions`: the line-free sequences of the length before, each with any move after it.
  void add(const BigCount& extensions, const BigCount& without_line) {
    won.push_back(extensions - without_line);
    line_free.push_back(without_line);
  }

  friend bool operator==(const Tally&, const Tally&) = default;
};

/// The greatest common divisor.
[[nodiscard]] BigCount common_divisor(BigCount first, BigCount second, support::Work* work = nullptr);

[[nodiscard]] constexpr std::size_t to_size(int number) noexcept { return static_cast<std::size_t>(number); }

}  // namespace inarow::games
