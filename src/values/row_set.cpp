#include "values/row_set.hpp"

#include <bit>
#include <utility>

#include "inarow/errors.hpp"

namespace inarow::values {

void RowSet::clear(std::size_t width, std::size_t expected) {
  const std::size_t slots = std::bit_ceil(std::clamp<std::size_t>(expected, 4, 1U << 20U) * slots_per_row);
  std::fill_n(slots_.room(slots), slots, Slot{});
  width_ = width;
  size_ = 0;
  mask_ = slots - 1;
  shift_ = 32 - static_cast<unsigned>(std::countr_zero(slots));
}

void RowSet::double_slots() {
  if (shift_ == 2) throw LimitError(Limit::size, "a table of values has too many rows to number");
  const std::size_t slots = 2 * (mask_ + 1);
  Slot* larger = spare_.room(slots);
  std::fill_n(larger, slots, Slot{});
  --shift_;
  for (const Slot slot : std::span(slots_.data(), mask_ + 1)) {
    if (slot.id_after == 0) continue;
    std::size_t place = slot.hash >> shift_;
    while (larger[place].id_after != 0) place = (place + 1) & (slots - 1);
    larger[place] = slot;
  }
  std::swap(slots_, spare_);
  mask_ = slots - 1;
}

}  // namespace inarow::values
