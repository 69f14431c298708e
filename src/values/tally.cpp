#include "values/tally.hpp"

#include <algorithm>
#include <bit>

#include "values/instructions.hpp"

namespace inarow::values {
namespace {

struct BitCounts {
  Vector all{};
  Vector won{};
  Vector not_lost{};
};

[[gnu::always_inline]] inline void add_bit_counts(Vector& sums, const Vector& bits) noexcept {
  Word counts[vector_words];
  std::memcpy(counts, &bits, sizeof counts);
  for (Word& count : counts) count = static_cast<Word>(__builtin_popcountll(count));
  sums += *vectors(counts);
}

// What one left kind meets in a group of right halves.
struct Meeting {
  const Word* gate;
  const Word* values;
  std::size_t plane;
  std::span<const Word* const> lines;  // The halves that would make a line with it.

  template <std::size_t Vectors>
  [[gnu::always_inline]] void count(std::size_t at, BitCounts& counts) const noexcept {
    Vector real[Vectors];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Vectors; ++i) real[i] = vectors(gate + at)[i];
    for (const Word* line : lines) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Vectors; ++i) real[i] &= ~vectors(line + at)[i];
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Vectors; ++i) {
      add_bit_counts(counts.all, real[i]);
      add_bit_counts(counts.won, real[i] & vectors(values + at)[i]);
      add_bit_counts(counts.not_lost, real[i] & vectors(values + plane + at)[i]);
    }
  }
};

// The sets of filled cells that the symmetry moves into each other.
std::vector<Cells> orbits_of(Cells filled, const Symmetry& symmetry) {
  std::vector<Cells> orbits;
  while (filled != 0) {
    Cells orbit = 0;
    for (Cells cell = filled & -filled; (orbit & cell) == 0; cell = image_of(cell, symmetry)) orbit |= cell;
    orbits.push_back(orbit);
    filled &= ~orbit;
  }
  return orbits;
}

}  // namespace

Tallier::Tallier(const Sides& sides, const Order& order, const Halves& halves, support::Work& work)
    : sides_(&sides),
      order_(&order),
      halves_(&halves),
      work_(&work),
      items_(work),
      place_of_row_(work),
      used_rows_(work),
      picks_(work),
      by_left_row_(work),
      used_part_(work),
      spread_(work) {}

Tally Tallier::count(Profile profile, const Block& block) {
  const Shape& left = sides_->left[profile.left];
  const std::size_t right_stones = sides_->right[profile.right].stones;
  const std::size_t stones = left.stones + right_stones;
  const std::size_t blacks = (stones + 1) / 2;
  const Lines closed = lines_within(sides_->layout.crossing, sides_->cells(profile));
  is_turned_ = false;
  Tally tally{};
  for (std::size_t on_left = blacks - std::min(blacks, right_stones); on_left <= std::min(blacks, left.stones); ++on_left) {
    const std::span<const Kind> kinds = halves_->kinds(profile.left, on_left);
    const Group& group = halves_->group(profile.right, blacks - on_left, stones % 2);
    if (group.states.size() != 0) add_to(tally, count_group(left, closed, kinds, spread(block, kinds, group), group));
  }
  return tally;
}

std::span<const Tallier::Item> Tallier::spread(const Block& block, std::span<const Kind> kinds, const Group& group) {
  const BlockHead& head = block.head();
  Item* const items = items_.room(kinds.size());
  const Id skipped = halves_->wins() == Wins::skipped ? won_row : no_state;
  std::size_t count = 0;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    const Id row = block.left_rows()[kinds[kind].state];
    items[count] = {static_cast<Id>(kind), row};
    count += static_cast<std::size_t>(row != skipped);
  }
  if (count == 0) return {};

  // Where the kinds have few of the left rows, it pays to drop the others first.
  Id* const place_of_row = place_of_row_.room(head.left_rows);
  Id* const used_rows = used_rows_.room(head.left_rows);
  std::fill_n(place_of_row, head.left_rows, 0);
  for (const Item& item : std::span(items, count)) place_of_row[item.row] = 1;
  Id used = 0;
  for (Id row = 0; row < head.left_rows; ++row) {
    used_rows[used] = row;
    used += std::exchange(place_of_row[row], used);
  }
  Rows matrix = block.matrix();
  const std::uint64_t halves = plane_words(group.states.size());
  if (plane_words(used) * (halves + plane_words(head.right_rows)) < plane_words(head.left_rows) * halves) {
    if (!std::exchange(is_turned_, true)) turn_all(matrix, head.right_rows, by_left_row_, *work_);
    matrix = turn({by_left_row_.data(), head.right_rows}, {used_rows, used}, used_part_, *work_);
    for (Item& item : std::span(items, count)) item.row = place_of_row[item.row];
  }

  Id* const picks = picks_.room(group.states.size());
  std::ranges::transform(group.states, picks, [&](Id state) { return block.right_rows()[state]; });
  turn(matrix, {picks, group.states.size()}, spread_, *work_);
  return {items, count};
}

Tally Tallier::count_group(const Shape& left, Lines closed, std::span<const Kind> kinds,
                           std::span<const Item> items, const Group& group) const {
  const std::size_t plane = plane_words(group.states.size());
  const std::size_t crossing = sides_->layout.crossing.size();
  Tally tally{};
  with_best_vectors([&] {
    BitCounts sums;
    const Word* lines[64];  // A line that is filled here is alive for one colour at most.
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i % 4096 == 4095) work_->poll();
      const Kind& kind = kinds[items[i].kind];
      const Lines blacks = left.alive[black][kind.state] & closed;
      std::size_t count = 0;
      for (Lines alive = blacks | (left.alive[white][kind.state] & closed); alive != 0; alive &= alive - 1) {
        const auto line = static_cast<std::size_t>(std::countr_zero(alive));
        lines[count++] = group.lines.data() + ((line + (((~blacks >> line) & 1U) * crossing)) * plane);
      }
      const Meeting meeting{.gate = &group.gates[kind.gate * plane],
                            .values = spread_.data() + (std::size_t{items[i].row} * 2 * plane),
                            .plane = plane,
                            .lines = {lines, count}};
      BitCounts counts;
      std::size_t at = 0;
      for (; at + (4 * vector_words) <= plane; at += 4 * vector_words) meeting.count<4>(at, counts);
      if (plane - at == 3 * vector_words) meeting.count<3>(at, counts);
      if (plane - at == 2 * vector_words) meeting.count<2>(at, counts);
      if (plane - at == vector_words) meeting.count<1>(at, counts);
      sums.all += counts.all * kind.halves;
      sums.won += counts.won * kind.halves;
      sums.not_lost += counts.not_lost * kind.halves;
    }
    for (std::size_t lane = 0; lane < vector_words; ++lane)
      add_to(tally, {sums.all[lane] - sums.not_lost[lane], sums.not_lost[lane] - sums.won[lane], sums.won[lane]});
  });
  return tally;
}

Tally Tallier::count_symmetric(Profile profile, const Block& block, const Symmetry& symmetry) const {
  const Layout& layout = sides_->layout;
  const Cells filled = sides_->cells(profile);
  Tally tally{};
  if (image_of(filled, symmetry) != filled) return tally;
  const std::vector<Cells> orbits = orbits_of(filled, symmetry);
  Cells blacks = 0;
  for (Word step = 0; step < bit(orbits.size()); ++step) {  // A Gray code: each step recolours one orbit.
    if (step != 0) blacks ^= orbits[static_cast<std::size_t>(std::countr_zero(step))];
    if (step % 16384 == 16383) work_->poll();
    if (std::popcount(blacks) != (std::popcount(filled) + 1) / 2) continue;
    if (layout.has_line(blacks) || layout.has_line(filled & ~blacks)) continue;
    const Id node = order_->after_half(order_->root(), layout.left, filled, blacks);
    if (order_->after_half(node, layout.right, filled, blacks) == Order::dead) continue;
    ++tally[block.value(sides_->left.state_of(filled, blacks), sides_->right.state_of(filled, blacks))];
  }
  return tally;
}

}  // namespace inarow::values
