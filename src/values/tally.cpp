#include "values/tally.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "support/text/concat.hpp"
#include "values/instructions.hpp"

namespace inarow::values {
namespace {

void add_to(Tally& sum, const Tally& more, std::uint64_t times = 1) noexcept {
  for (std::size_t value = 0; value < sum.size(); ++value) sum[value] += times * more[value];
}

// Of the positions, and of those whose code has each digit set.
struct BitCounts {
  Vector all{};
  Vector odd{};
  Vector negative{};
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
      add_bit_counts(counts.odd, real[i] & vectors(values + at)[i]);
      add_bit_counts(counts.negative, real[i] & vectors(values + plane + at)[i]);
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

// For one thread and one part.
class Tallier {
 public:
  Tallier(const Sides& sides, const Order& order, const Halves& halves, support::Work& work)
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

  [[nodiscard]] Tally count(Profile profile, const Block& block);
  // Only the positions that are their own images.
  [[nodiscard]] Tally count_symmetric(Profile profile, const Block& block, const Symmetry& symmetry) const;

 private:
  // A kind that needs counting, and which of the spread rows it has.
  struct Item {
    Id kind;
    Id row;
  };

  // Picks the items, and gives each a row with a bit for each half of the group.
  std::span<const Item> spread(const Block& block, std::span<const Kind> kinds, const Group& group);
  [[nodiscard]] Tally count_group(const Shape& left, Lines closed, std::size_t mover,
                                  std::span<const Kind> kinds, std::span<const Item> items,
                                  const Group& group) const;

  const Sides* sides_;
  const Order* order_;
  const Halves* halves_;
  support::Work* work_;
  std::optional<Rows> turned_;  // The present block by left row, once that is needed.
  Scratch<Item> items_;
  Scratch<Id> place_of_row_;
  Scratch<Id> used_rows_;
  Scratch<Id> picks_;
  Scratch<Word> by_left_row_;
  Scratch<Word> used_part_;
  Scratch<Word> spread_;
};

Tally Tallier::count(Profile profile, const Block& block) {
  const Shape& left = sides_->left[profile.left];
  const std::size_t right_stones = sides_->right[profile.right].stones;
  const std::size_t stones = sides_->stones(profile);
  const auto in_spine = static_cast<std::size_t>(std::popcount(sides_->spine.blacks));
  if (in_spine > (stones + 1) / 2) return {};
  const std::size_t blacks = ((stones + 1) / 2) - in_spine;
  const Lines closed = lines_within(sides_->layout.crossing, sides_->cells(profile));
  turned_.reset();
  Tally tally{};
  for (std::size_t on_left = blacks - std::min(blacks, right_stones);
       on_left <= std::min(blacks, left.stones); ++on_left) {
    const std::span<const Kind> kinds = halves_->kinds(profile.left, on_left);
    const Group& group = halves_->group(profile.right, blacks - on_left, stones % 2);
    if (group.states.size() != 0)
      add_to(tally, count_group(left, closed, stones % 2, kinds, spread(block, kinds, group), group));
  }
  return tally;
}

std::span<const Tallier::Item> Tallier::spread(const Block& block, std::span<const Kind> kinds,
                                               const Group& group) {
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
  const std::uint64_t halves = group.states.size();
  if (tight_words(used) * (halves + head.right_rows) < tight_words(head.left_rows) * halves) {
    if (!turned_)
      turned_ = turn(matrix, nullptr, head.right_rows, tight_words(head.right_rows), by_left_row_, *work_);
    matrix = turn(*turned_, used_rows, used, tight_words(used), used_part_, *work_);
    for (Item& item : std::span(items, count)) item.row = place_of_row[item.row];
  }

  Id* const picks = picks_.room(group.states.size());
  std::ranges::transform(group.states, picks, [&](Id state) { return block.right_rows()[state]; });
  turn(matrix, picks, group.states.size(), padded_words(group.states.size()), spread_, *work_);
  return {items, count};
}

Tally Tallier::count_group(const Shape& left, Lines closed, std::size_t mover, std::span<const Kind> kinds,
                           std::span<const Item> items, const Group& group) const {
  const std::size_t plane = padded_words(group.states.size());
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
      sums.odd += counts.odd * kind.halves;
      sums.negative += counts.negative * kind.halves;
    }
    for (std::size_t lane = 0; lane < vector_words; ++lane) {
      const auto [all, odd, negative] = std::array{sums.all[lane], sums.odd[lane], sums.negative[lane]};
      // Black's codes are -1, 0 and 1, and White's are -2, -1 and 0.
      add_to(tally, mover == black ? Tally{negative, all - odd, odd - negative}
                                   : Tally{negative - odd, odd, all - negative});
    }
  });
  return tally;
}

Tally Tallier::count_symmetric(Profile profile, const Block& block, const Symmetry& symmetry) const {
  const Layout& layout = sides_->layout;
  const Cells filled = sides_->cells(profile);
  Tally tally{};
  if (image_of(filled, symmetry) != filled) return tally;
  std::vector<Cells> orbits = orbits_of(filled, symmetry);
  // No orbit has two cells of the spine, and one that has one takes its colour.
  const Spine& spine = sides_->spine;
  Cells blacks = 0;
  for (const Cells orbit : orbits) blacks |= (orbit & spine.blacks) != 0 ? orbit : 0;
  std::erase_if(orbits, [&](Cells orbit) { return (orbit & spine.cells) != 0; });
  for (Word step = 0; step < bit(orbits.size()); ++step) {  // A Gray code: each step recolours one orbit.
    if (step != 0) blacks ^= orbits[static_cast<std::size_t>(std::countr_zero(step))];
    if (step % 16384 == 16383) work_->poll();
    if (std::popcount(blacks) != (std::popcount(filled) + 1) / 2) continue;
    if (layout.has_line(blacks) || layout.has_line(filled & ~blacks)) continue;
    const Id node = order_->after_half(order_->after_spine(spine), layout.left, filled, blacks);
    if (order_->after_half(node, layout.right, filled, blacks) == Order::dead) continue;
    const int value = block.value(sides_->left.state_of(filled, blacks),
                                  sides_->right.state_of(filled, blacks), sides_->stones(profile));
    ++tally[static_cast<std::size_t>(value) + 1];
  }
  return tally;
}

// Its findings are the words of the tallies.
class TallySurvey final : public Survey {
 public:
  TallySurvey(const Task& task, const Sides& sides, const Order& order, Wins wins, support::Work& work)
      : sides_(&sides),
        halves_(sides, order, wins, work),
        symmetries_(task.symmetries(sides.layout)),
        tallies_(work.threads(), Tallies(sides.layout.cells() + 1)) {
    for (unsigned worker = 0; worker < work.threads(); ++worker)
      talliers_.emplace_back(sides, order, halves_, work);
  }

  void visit(Profile profile, const Block& block, unsigned worker) override {
    Tally tally = talliers_[worker].count(profile, block);
    for (const Symmetry& symmetry : symmetries_)
      add_to(tally, talliers_[worker].count_symmetric(profile, block, symmetry));
    add_to(tallies_[worker][sides_->stones(profile)], tally, sides_->weight(profile));
  }

  void report(Findings& findings) override {
    for (std::size_t stones = 0; stones < tallies_[0].size(); ++stones) {
      Tally sum{};
      for (const Tallies& each : tallies_) add_to(sum, each[stones]);
      findings.insert(findings.end(), sum.begin(), sum.end());
    }
  }

 private:
  const Sides* sides_;
  Halves halves_;
  std::vector<Symmetry> symmetries_;
  std::deque<Tallier> talliers_;
  std::vector<Tallies> tallies_;  // By worker.
};

}  // namespace

Tallies tally(const Task& task, const SweepOptions& options, Wins wins, support::Work& work) {
  const Layout layout(task.rules, options.cut);
  std::optional<Order> order;  // A finished checkpoint needs none.
  const auto surveyor = [&](const Sides& sides) {
    if (!order) order.emplace(layout, work);
    return std::make_unique<TallySurvey>(task, sides, *order, wins, work);
  };
  const Findings findings = sweep(task, options, surveyor, work);
  Tallies tallies(layout.cells() + 1);
  for (std::size_t i = 0; i < findings.size(); ++i) tallies[i / 3 % tallies.size()][i % 3] += findings[i];
  return tallies;
}

// Burnside's lemma turns the sums into classes of positions. The wins are what is left.
Tallies settle(std::span<const Tallies> results, std::span<const std::uint64_t> ongoing,
               std::uint64_t symmetries) {
  Tallies settled(ongoing.size());
  for (std::size_t stones = 0; stones + 1 < ongoing.size(); ++stones) {  // No full board is in play.
    const auto check = [&](bool holds, std::string_view fault) {
      if (!holds)
        throw CheckError(
            support::concat(fault, " at ", support::counted(stones, "stone"), ", so the result is withheld"));
    };
    const auto [lost, drawn, some_won] = results.front()[stones];
    const std::uint64_t all = ongoing[stones] * symmetries;
    check(lost + drawn + some_won <= all && lost % symmetries == 0 && drawn % symmetries == 0,
          "the values do not add up to the positions");
    for (const Tallies& other : results.subspan(1)) {
      check(other[stones][0] == lost && other[stones][1] == drawn, "two cuts give different values");
      check(lost + drawn + other[stones][2] == all, "the values do not add up to the positions");
    }
    settled[stones] = {lost / symmetries, drawn / symmetries, (all - lost - drawn) / symmetries};
  }
  return settled;
}

}  // namespace inarow::values
