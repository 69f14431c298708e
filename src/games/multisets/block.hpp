// The weights of the multisets of one profile: for each, the weight of the orders in which its stones can
// fall.
//
// A multiset is a tuple of its lower columns and a tuple of its taller ones. Each lower tuple has a row, with
// the taller tuples that make the colours balance. The parents of a row lie in a few other rows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/multisets/tuples.hpp"
#include "support/work/buffer.hpp"

namespace inarow::games {

/// A weight is stored as digits of 32 bits. Each digit has an array of its own, so rows add as vectors.
using Digit = std::uint32_t;

[[nodiscard]] std::vector<Digit> digits_of(const BigCount& number);

struct WeightBlock {
  WeightBlock() = default;
  /// With every weight 0.
  WeightBlock(support::Work& work, TupleStore& store, const Heights& heights, std::size_t digit_count);

  [[nodiscard]] std::size_t size() const noexcept {
    return static_cast<std::size_t>(row_starts[lower->size()]);
  }
  [[nodiscard]] std::size_t row_start(std::size_t row) const noexcept {
    return static_cast<std::size_t>(row_starts[row]);
  }
  /// The class of the taller tuples in a row.
  [[nodiscard]] int taller_blacks(std::size_t row) const noexcept {
    return ((lower->stones() + taller->stones() + 1) / 2) - std::popcount(lower->words()[row]);
  }

  const Tuples* lower = nullptr;
  const Tuples* taller = nullptr;
  support::Buffer<std::uint64_t> row_starts;
  std::size_t digits = 0;
  /// What does not fit in the digits is dropped, or with this added again at the bottom.
  bool wraps = false;
  support::Buffer<Digit> weights;  ///< By digit, then by row.
  std::vector<Digit> bound;        ///< No weight has a bit that this number lacks.
};

/// Parents whose weights have the same multiplier.
struct ParentGroup {
  std::array<const WeightBlock*, most_rows + 1> by_height{};  ///< Of the column that loses its top stone.
  std::vector<Digit> multiplier;
  std::size_t sum_digits = 0;  ///< Enough for a sum of their weights.
};

/// Works out the weights of rows. For one thread.
class RowFiller {
 public:
  /// `digits_of_sums` is room for any `ParentGroup::sum_digits`, or 0 if every multiplier is 1.
  RowFiller(support::Work& work, const Alphabet& alphabet, std::size_t digits_of_sums);

  void fill(WeightBlock& block, std::size_t row, std::span<const ParentGroup> groups);

 private:
  /// What a row gets from taking the top stone off one column.
  struct Term {
    const WeightBlock* parent;
    std::size_t start;                     ///< Of the parent's row.
    std::uint32_t copies = 0;              ///< For a lower column, which the whole row has.
    std::span<const Tuples::Holder> to{};  ///< For a taller column.
    const Tuples::Holder* from = nullptr;
    std::size_t taken = 0;  ///< How many of `to` are in the piece at hand.
  };

  void find_terms(const WeightBlock& block, std::size_t row, const ParentGroup& group);
  void take_piece(std::size_t first, std::size_t end);
  void add_terms(std::size_t first, std::size_t length, std::size_t digits, Digit* result,
                 std::size_t stride);
  void add_product(std::size_t length, const ParentGroup& group, WeightBlock& block, std::size_t start);

  const Alphabet* alphabet_;
  std::vector<Term> terms_;
  support::Buffer<std::uint64_t> carries_;
  support::Buffer<Digit> sum_;
};

}  // namespace inarow::games
