// Finds an order in which given columns can be played with alternating colours, or proves that there is
// none. The problem is NP-hard, but almost every board yields at once from one end of the game or the
// other, so the search tries both in turn, with growing patience.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/work/key_table.hpp"

namespace inarow::legal {

/// Keeps its storage from one board to the next. For one thread.
class Interleaver {
 public:
  /// Colours from the bottom.
  using Column = std::span<const std::uint8_t>;

  explicit Interleaver(support::Work& work) : work_(&work), dead_ends_(work) {}

  /// Appends the order, as columns from 1, to `moves`. The numbers of stones must allow one.
  [[nodiscard]] bool interleave(std::span<const Column> columns, unsigned first_colour,
                                std::vector<int>& moves);

 private:
  enum class Verdict : std::uint8_t { found, impossible, undecided };

  void lay_out(std::span<const Column> columns, bool backwards);
  Verdict search(unsigned colour, std::size_t stones, std::uint64_t patience);
  [[nodiscard]] std::uint32_t best_choice(unsigned colour, std::uint32_t below) const;
  const std::string& situation();

  support::Work* work_;
  // A column is a run of places, one for each stone and one past its end.
  std::vector<std::uint8_t> colours_;
  std::vector<std::uint32_t> urgency_;  // Of playing the stone at a place; the column is in its low bits.
  std::vector<std::uint32_t> rests_;    // Equal for places from which the same stones remain.
  std::vector<std::uint32_t> places_;   // By column.
  std::vector<std::uint32_t> path_;
  support::KeyTable<char> dead_ends_;
  std::vector<std::uint32_t> sorted_rests_;
  std::string situation_;
};

}  // namespace inarow::legal
