// Numbers keys from 1, in the order of their first appearance.
//
// It lies in three flat blocks. So unlike a std::unordered_map of gigabytes, it polls while it grows, and is
// freed at once when the work is stopped.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>

#include "support/work/polling.hpp"

namespace inarow::support {

/// A key is a run of whole numbers. Must not outlive its Work.
template <class T>
class KeyTable {
 public:
  using Key = std::span<const T>;

  /// A `length` says that every key has it, which saves memory.
  explicit KeyTable(Work& work, std::size_t length = 0) : work_(&work), length_(length) {}

  /// One more than the last number.
  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
  [[nodiscard]] bool empty() const noexcept { return size_ == 1; }
  /// Valid until a key is added.
  [[nodiscard]] Key operator[](std::uint32_t number) const noexcept {
    return {items_.data() + start(number), length_ != 0 ? length_ : ends_[number] - ends_[number - 1]};
  }
  /// 0 if the key has no number.
  [[nodiscard]] std::uint32_t find(Key key) const { return empty() ? 0 : slots_[slot_of(key)]; }

  /// `key` must not lie in this table. Throws LimitError.
  std::uint32_t number(Key key) {
    if (2 * std::size_t{size_} > slots_.size()) reserve(size_);
    std::uint32_t& slot = slots_[slot_of(key)];
    if (slot != 0) return slot;
    const std::size_t first = start(size_);
    ensure_size(*work_, items_, first + key.size());
    std::ranges::copy(key, items_.data() + first);
    if (length_ == 0) ends_[size_] = first + key.size();
    return slot = size_++;
  }

  [[gnu::noinline]] void reserve(std::size_t keys) {
    if (keys >= std::size_t{1} << 28U)
      throw LimitError(Limit::size, say("too_many_keys", "a table has too many entries"));
    const std::size_t room = std::bit_ceil(std::max<std::size_t>(keys, 8));
    slots_ = {};
    ensure_size(*work_, items_, room * length_);
    if (length_ == 0) ensure_size(*work_, ends_, room + 1);
    slots_ = Buffer<std::uint32_t>(*work_, 2 * room);
    for (std::uint32_t known = 1; known < size_; ++known) {
      if (known % items_between_polls == 0) work_->poll();
      slots_[slot_of((*this)[known])] = known;
    }
  }

 private:
  [[nodiscard]] std::size_t start(std::uint32_t number) const noexcept {
    return length_ != 0 ? (number - 1) * length_ : ends_[number - 1];
  }

  [[nodiscard]] std::size_t slot_of(Key key) const noexcept {
    std::uint64_t hash = 0;
    const auto stir = [&](std::uint64_t word) {
      hash = (std::rotl(hash, 27) ^ word) * 0x9E3779B97F4A7C15ULL;
    };
    constexpr std::size_t per_word = 8 / sizeof(T);
    std::size_t done = 0;
    for (std::uint64_t word = 0; done + per_word <= key.size(); done += per_word, stir(word))
      std::memcpy(&word, &key[done], sizeof(word));
    for (; done < key.size(); ++done) stir(static_cast<std::uint64_t>(key[done]) + 1);
    const auto holds_key = [&](std::uint32_t number) {
      const Key known = (*this)[number];
      // A key of whole words is short, and not worth a call of memcmp.
      if constexpr (per_word == 1) return std::ranges::equal(known, key, std::equal_to<>());
      return std::equal(known.begin(), known.end(), key.begin(), key.end());
    };
    auto slot = static_cast<std::size_t>((hash >> 32U) * slots_.size() >> 32U);
    while (slots_[slot] != 0 && !holds_key(slots_[slot])) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  Work* work_;
  std::size_t length_;
  Buffer<T> items_;
  Buffer<std::size_t> ends_;  // In `items_`, by number.
  Buffer<std::uint32_t> slots_;
  std::uint32_t size_ = 1;
};

}  // namespace inarow::support
