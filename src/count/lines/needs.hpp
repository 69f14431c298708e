// A *need* is what is left of a line that has begun: the cells not yet read. Lines with the same rest
// are one need. This file numbers the needs and says, for each layer, how they move on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "count/lines/bit_set.hpp"
#include "count/sweep.hpp"
#include "support/work/work.hpp"

namespace inarow::count {

/// Twice a layer, plus 1 if a mark in that cell does not count as lying on the line.
/// That happens on folded boards, when the line holds only one of the two twins.
using Spot = int;

struct Need {
  std::span<const Spot> spots;      ///< Ascending.
  std::optional<std::size_t> rest;  ///< The need left after the first spot, if any.
  std::size_t bit = 0;

  [[nodiscard]] int first_layer() const noexcept { return spots.front() / 2; }
  [[nodiscard]] bool starts_markable() const noexcept { return spots.front() % 2 == 0; }
};

/// Indices into `NeedPlan::needs`.
struct NeedLayer {
  std::vector<std::size_t> starting;  ///< Whole lines whose first cell this is. They have no bit.
  std::vector<std::size_t> moving;    ///< Needs with a bit whose first cell this is.
  std::vector<std::size_t> open;      ///< Every need that has a bit after this layer.
};

class NeedPlan {
 public:
  NeedPlan(support::Work& work, const Sweep& sweep);
  NeedPlan(const NeedPlan&) = delete;
  NeedPlan& operator=(const NeedPlan&) = delete;
  ~NeedPlan() = default;

  [[nodiscard]] const Need& operator[](std::size_t index) const { return needs_[index]; }
  [[nodiscard]] const std::vector<NeedLayer>& layers() const noexcept { return layers_; }
  [[nodiscard]] bool fits(std::size_t words) const noexcept { return bits_.fits(words); }

  /// Whether `part` is met whenever `whole` is, and is another need. Then `whole` need not be tracked.
  [[nodiscard]] bool is_part_of(const Need& part, const Need& whole) const;
  /// Whether `need` has a cell higher up in the column of `layer`.
  [[nodiscard]] bool passes_above(const Need& need, int layer) const;
  /// Whether it has a cell in the column of `layer`, at that layer or higher up.
  [[nodiscard]] bool passes_from(const Need& need, int layer) const;

 private:
  void list_lines(const Sweep& sweep);
  void assign_bits(support::Work& work);

  support::Charge bytes_;
  int height_;
  bool folded_;
  BitAllocator bits_;
  std::vector<std::vector<Spot>> lines_;
  std::vector<Need> needs_;
  std::vector<NeedLayer> layers_;
};

}  // namespace inarow::count
