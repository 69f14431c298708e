#include "games/multisets/block.hpp"

#include <algorithm>
#include <utility>

#include "games/bit_matrix.hpp"
#include "support/work/cpu.hpp"

namespace inarow::games {
namespace {

// Puts a smaller column in a place of a tuple, and sorts it.
Tuple lowered(Tuple tuple, std::size_t place, Column column) {
  for (; place > 0 && tuple[place - 1] > column; --place) tuple[place] = tuple[place - 1];
  tuple[place] = column;
  return tuple;
}

// A row is worked out in pieces that fit the nearest cache.
constexpr std::size_t piece_length = 2048;

// Many holders stand in runs, which can be added as vectors. `sums` starts at `first` in the row.
INAROW_IN_KERNEL void add_holders(std::uint64_t* sums, std::size_t first, const Tuples::Holder* to,
                                  const Tuples::Holder* from, std::size_t count, const Digit* source) {
  constexpr std::size_t run = 8;
  for (; count >= run; count -= run, to += run, from += run) {
    if ((to[run - 1] / 8) - (to[0] / 8) + (from[run - 1] / 8) - (from[0] / 8) == 2 * (run - 1)) {
      std::uint64_t* some_sums = sums + ((to[0] / 8) - first);
      const Digit* some = source + (from[0] / 8);
      for (std::size_t index = 0; index < run; ++index)
        some_sums[index] += std::uint64_t{some[index]} * (to[index] % 8);
    } else {
      for (std::size_t index = 0; index < run; ++index)
        sums[(to[index] / 8) - first] += std::uint64_t{source[from[index] / 8]} * (to[index] % 8);
    }
  }
  for (; count != 0; --count, ++to, ++from)
    sums[(*to / 8) - first] += std::uint64_t{source[*from / 8]} * (*to % 8);
}

}  // namespace

std::vector<Digit> digits_of(const BigCount& number) {
  std::vector<Digit> digits;
  for (const std::uint64_t limb : number.limbs())
    digits.insert(digits.end(), {static_cast<Digit>(limb), static_cast<Digit>(limb >> 32U)});
  if (!digits.empty() && digits.back() == 0) digits.pop_back();
  return digits;
}

WeightBlock::WeightBlock(support::Work& work, TupleStore& store, const Heights& heights,
                         std::size_t digit_count)
    : lower(&store.of({heights.begin(), heights.begin() + (std::ssize(heights) / 2)})),
      taller(&store.of({heights.begin() + (std::ssize(heights) / 2), heights.end()})),
      row_starts(work, lower->size() + 1),
      digits(digit_count),
      bound(digit_count) {
  for (std::size_t row = 0; row < lower->size(); ++row) {
    const Column last = lower->at(row)[lower->heights().size() - 1];
    row_starts[row + 1] = row_starts[row] + taller->count_from(taller_blacks(row), last);
  }
  weights = {work, row_starts[lower->size()] * digits};
}

RowFiller::RowFiller(support::Work& work, const Alphabet& alphabet, std::size_t digits_of_sums)
    : alphabet_(&alphabet), carries_(work, piece_length), sum_(work, digits_of_sums * piece_length) {}

void RowFiller::find_terms(const WeightBlock& block, std::size_t row, const ParentGroup& group) {
  terms_.clear();
  const bool black_moved = (block.lower->stones() + block.taller->stones()) % 2 == 1;
  const Tuple lower = block.lower->at(row);
  const std::size_t last = block.lower->heights().size() - 1;
  for (std::size_t place = 0; place <= last; ++place) {
    const Column column = lower[place];
    const WeightBlock* parent = group.by_height[to_size(height_of(column))];
    if (parent == nullptr || has_black_top(column) != black_moved ||
        (place > 0 && lower[place - 1] == column))
      continue;
    const std::size_t from = parent->lower->index_of(lowered(lower, place, without_top(column)));
    terms_.push_back(
        {parent, parent->row_start(from), static_cast<std::uint32_t>(std::ranges::count(lower, column))});
  }

  const std::size_t length = block.row_start(row + 1) - block.row_start(row);
  for (int height = block.taller->heights().front(); height <= block.taller->heights().back(); ++height) {
    const WeightBlock* parent = group.by_height[to_size(height)];
    if (parent == nullptr) continue;
    const std::span<const Column> all((*alphabet_)[to_size(height)]);
    for (const Column column : black_moved ? all.last(all.size() / 2) : all.first(all.size() / 2)) {
      if (column < lower[last]) continue;
      const std::span<const Tuples::Holder> holders = block.taller->holders(block.taller_blacks(row), column);
      const std::span to(holders.begin(), std::ranges::lower_bound(holders, 8 * length));
      if (to.empty()) continue;
      // What is left of the column may change places with the last of the lower ones.
      const Column rest = without_top(column);
      const std::size_t from = rest < lower[last] ? parent->lower->index_of(lowered(lower, last, rest)) : row;
      const auto sources = parent->taller->holders(parent->taller_blacks(from), std::max(rest, lower[last]));
      terms_.push_back(
          {.parent = parent, .start = parent->row_start(from), .to = to, .from = sources.data()});
    }
  }
}

void RowFiller::take_piece(std::size_t first, std::size_t end) {
  for (Term& term : terms_) {
    if (term.copies != 0) continue;
    term.to = term.to.subspan(term.taken);
    term.from += term.taken;
    const auto near = term.to.first(std::min(term.to.size(), end - first));
    const bool takes_all = near.empty() || near.back() < 8 * end;
    term.taken = takes_all ? near.size()
                           : static_cast<std::size_t>(std::ranges::lower_bound(near, 8 * end) - near.begin());
  }
}

INAROW_IN_KERNEL void RowFiller::add_terms(std::size_t first, std::size_t length, std::size_t digits,
                                           Digit* result, std::size_t stride) {
  std::uint64_t* sums = carries_.data();
  std::fill_n(sums, length, 0);
  for (std::size_t digit = 0; digit < digits; ++digit, result += stride) {
    for (const Term& term : terms_) {
      if (digit >= term.parent->digits) continue;
      const Digit* source = term.parent->weights.data() + (digit * term.parent->size()) + term.start;
      if (const std::uint32_t copies = term.copies; copies != 0) {
        for (std::size_t index = 0; index < length; ++index)
          sums[index] += std::uint64_t{source[first + index]} * copies;
      } else {
        add_holders(sums, first, term.to.data(), term.from, term.taken, source);
      }
    }
    for (std::size_t index = 0; index < length; ++index) {
      result[index] = static_cast<Digit>(sums[index]);
      sums[index] >>= 32U;
    }
  }
}

// Long multiplication.
INAROW_IN_KERNEL void RowFiller::add_product(std::size_t length, const ParentGroup& group, WeightBlock& block,
                                             std::size_t start) {
  std::uint64_t* carries = carries_.data();
  for (std::size_t shift = 0; shift < group.multiplier.size(); ++shift) {
    std::fill_n(carries, length, 0);
    std::uint64_t any_carry = 0;
    for (std::size_t digit = 0; digit < group.sum_digits || any_carry != 0; ++digit) {
      if (shift + digit >= block.digits && !block.wraps) break;
      const Digit factor = digit < group.sum_digits ? group.multiplier[shift] : 0;
      const Digit* source = sum_.data() + (std::min(digit, group.sum_digits - 1) * length);
      Digit* result = block.weights.data() + ((shift + digit) % block.digits * block.size()) + start;
      any_carry = 0;
      for (std::size_t index = 0; index < length; ++index) {
        const std::uint64_t sum = (std::uint64_t{source[index]} * factor) + result[index] + carries[index];
        result[index] = static_cast<Digit>(sum);
        carries[index] = sum >> 32U;
        any_carry |= sum >> 32U;
      }
    }
  }
}

void RowFiller::fill(WeightBlock& block, std::size_t row, std::span<const ParentGroup> groups) {
  const std::size_t start = block.row_start(row);
  const std::size_t length = block.row_start(row + 1) - start;

  for (const ParentGroup& group : groups) {
    find_terms(block, row, group);
    if (terms_.empty()) continue;
    for (std::size_t first = 0; first < length; first += piece_length) {
      const std::size_t some = std::min(piece_length, length - first);
      take_piece(first, first + some);
      const bool is_plain_sum = sum_.size() == 0;
      Digit* result = is_plain_sum ? block.weights.data() + start + first : sum_.data();
      support::with_best_instructions([&] {
        add_terms(first, some, is_plain_sum ? block.digits : group.sum_digits, result,
                  is_plain_sum ? block.size() : some);
        if (!is_plain_sum) add_product(some, group, block, start + first);
      });
    }
  }
}

}  // namespace inarow::games
