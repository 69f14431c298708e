// Gives each distinct key a number, in order of first appearance.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "inarow/errors.hpp"
#include "support/work/polling.hpp"

namespace inarow::count {

template <std::size_t Fields>
using Tuple = std::array<std::uint32_t, Fields>;

template <std::size_t Fields>
[[nodiscard]] std::uint64_t hash_of(const Tuple<Fields>& key) noexcept {
  std::uint64_t hash = 0;
  for (const std::uint32_t field : key) hash = (hash + field) * 0x9E3779B97F4A7C15ULL;
  return (hash ^ (hash >> 29U)) * 0xBF58476D1CE4E5B9ULL;
}

/// The key of all zeros has the number 0.
template <std::size_t Fields>
class Interner {
 public:
  using Key = Tuple<Fields>;

  explicit Interner(support::Work& work, std::size_t expected = 64)
      : work_(&work), keys_(work, std::max<std::size_t>(expected, 2)) {
    rebuild();
  }

  [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
  [[nodiscard]] const Key& operator[](std::uint32_t number) const noexcept {
    assert(number < size_);
    return keys_[number];
  }
  /// The further memory that `more` keys would take for a moment, if they make the tables double.
  [[nodiscard]] std::size_t bytes_to_add(std::size_t more) const noexcept {
    return size_ + more < keys_.size() ? 0 : 2 * keys_.size() * sizeof(Key);
  }
  void prefetch(const Key& key) const noexcept { __builtin_prefetch(&slots_[hash_of(key) >> shift_]); }

  std::uint32_t number(const Key& key) {
    if (same(key, Key{})) return 0;
    const std::uint64_t hash = hash_of(key);
    std::size_t slot = hash >> shift_;
    for (; slots_[slot] != 0; slot = (slot + 1) & (slots_.size() - 1)) {
      const auto known = static_cast<std::uint32_t>(slots_[slot] ^ sieve(hash));
      if (known < size_ && same(keys_[known], key)) return known;
    }
    keys_[size_] = key;
    slots_[slot] = size_ | sieve(hash);
    if (++size_ == keys_.size()) grow();
    return size_ - 1;
  }

 private:
  static bool same(const Key& left, const Key& right) noexcept {
    return std::memcmp(left.data(), right.data(), sizeof(Key)) == 0;
  }

  // The bits of a slot above the number hold more of the hash, which saves most looks at a key.
  [[nodiscard]] std::uint32_t sieve(std::uint64_t hash) const noexcept {
    return static_cast<std::uint32_t>((hash >> 8U) << (64 - shift_));
  }

  [[gnu::noinline]] void grow() {
    if (size_ > std::numeric_limits<std::uint32_t>::max() / 8) {
      throw LimitError(Limit::size,
                       support::say("too_many_order_states", "the order automaton has too many states"));
    }
    ensure_size(*work_, keys_, std::size_t{size_} + 1);
    rebuild();
  }

  void rebuild() {
    shift_ = static_cast<unsigned>(__builtin_clzll(2 * keys_.size() - 1));
    slots_ = {};
    slots_ = support::Buffer<std::uint32_t>(*work_, std::size_t{1} << (64 - shift_));
    for (std::uint32_t known = 1; known < size_; ++known) {
      if (known % 65536 == 0) work_->poll();
      if (known + 16 < size_) prefetch(keys_[known + 16]);
      const std::uint64_t hash = hash_of(keys_[known]);
      std::size_t slot = hash >> shift_;
      while (slots_[slot] != 0) slot = (slot + 1) & (slots_.size() - 1);
      slots_[slot] = known | sieve(hash);
    }
  }

  support::Work* work_;
  support::Buffer<Key> keys_;
  support::Buffer<std::uint32_t> slots_;
  std::uint32_t size_ = 1;
  unsigned shift_ = 0;
};

}  // namespace inarow::count
