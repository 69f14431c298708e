// Numbers distinct rows of words in the order of their first coming.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "support/work/buffer.hpp"
#include "values/layout.hpp"

namespace inarow::values {

using Id = std::uint32_t;

/// Memory that is used again and again, and only grows.
template <class T>
class Scratch {
 public:
  explicit Scratch(support::Work& work) noexcept : work_(&work) {}

  /// Room for `count` items, of which the first `kept` are as they were.
  T* room(std::uint64_t count, std::size_t kept = 0) {
    if (count > items_.size()) grow(count, kept);
    return items_.data();
  }
  [[nodiscard]] T* data() noexcept { return items_.data(); }
  [[nodiscard]] const T* data() const noexcept { return items_.data(); }

 private:
  __attribute__((noinline)) void grow(std::uint64_t count, std::size_t kept) {
    if (kept == 0) items_ = {};
    support::Buffer<T> larger(*work_, count + (count / 2));
    std::copy_n(items_.data(), kept, larger.data());
    items_ = std::move(larger);
  }

  support::Work* work_;
  support::Buffer<T> items_;
};

class RowSet {
 public:
  explicit RowSet(support::Work& work, std::size_t width = 1) : rows_(work), slots_(work), spare_(work) {
    clear(width);
  }

  /// Empties the set, for rows of `width` words, about `expected` of them.
  void clear(std::size_t width, std::size_t expected = 0);

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] std::size_t width() const noexcept { return width_; }
  /// Valid until the next row is added. The rows lie one after another.
  [[nodiscard]] const Word* operator[](std::size_t id) const noexcept { return rows_.data() + (id * width_); }

  /// `Width` is the width, or 0 where that is not a constant.
  template <std::size_t Width = 0>
  Id add(const Word* row) {
    return add<Width>(row, hash<Width>(row));
  }

  /// With any hash that is the same for equal rows.
  template <std::size_t Width = 0>
  [[gnu::always_inline]] Id add(const Word* row, std::uint32_t hash) {
    const std::size_t width = Width == 0 ? width_ : Width;
    std::size_t place = hash >> shift_;
    for (Slot slot{}; (slot = slots_.data()[place]).id_after != 0; place = (place + 1) & mask_) {
      if (slot.hash != hash) continue;
      const Word* known = rows_.data() + ((slot.id_after - 1) * width);
      Word difference = 0;
      for (std::size_t i = 0; i < width; ++i) difference |= known[i] ^ row[i];
      if (difference == 0) return slot.id_after - 1;
    }
    Word* added = rows_.room(std::uint64_t{size_ + 1} * width, size_ * width) + (size_ * width);
    for (std::size_t i = 0; i < width; ++i) added[i] = row[i];
    slots_.data()[place] = {hash, static_cast<Id>(++size_)};
    if (size_ * slots_per_row > mask_) double_slots();
    return static_cast<Id>(size_ - 1);
  }

  template <std::size_t Width = 0>
  [[nodiscard]] std::uint32_t hash(const Word* row) const noexcept {
    Word sum = 0;
    for (std::size_t i = 0; i < (Width == 0 ? width_ : Width); ++i) sum = stir(sum + row[i]);
    return static_cast<std::uint32_t>((sum * 0xD6E8FEB86659FD93U) >> 32U);
  }

  [[nodiscard]] static constexpr Word stir(Word word) noexcept {
    word *= 0x9E3779B97F4A7C15U;
    return word ^ (word >> 32U);
  }

 private:
  struct Slot {
    std::uint32_t hash;
    Id id_after;  ///< 0 in a free slot.
  };
  static constexpr std::size_t slots_per_row = 3;

  __attribute__((noinline)) void double_slots();

  Scratch<Word> rows_;
  Scratch<Slot> slots_;
  Scratch<Slot> spare_;
  std::size_t width_ = 0;
  std::size_t size_ = 0;
  std::size_t mask_ = 0;
  unsigned shift_ = 0;
};

}  // namespace inarow::values
