// The transposition table: whole keys, a cache line to a bucket, shared by threads without waiting.
//
// A bucket's version is odd while a thread writes to it. A reader that sees the version change
// reports a miss, and a writer that finds it odd gives up, so no one ever trusts a torn entry.
// The table doubles by adding a segment as large as all before it, so growth needs no second copy.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "solve/drop/board/bit_tricks.hpp"
#include "support/work/buffer.hpp"

namespace inarow::solve::drop {

INAROW_KERNEL_INLINE std::uint64_t hash_of(std::uint64_t key) noexcept {
  const Bitboard product = static_cast<Bitboard>(key) * 0x9E3779B97F4A7C15ULL;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
}
INAROW_KERNEL_INLINE std::uint64_t hash_of(Bitboard key) noexcept {
  return hash_of(hash_of(static_cast<std::uint64_t>(key)) + static_cast<std::uint64_t>(key >> 64U));
}

/// A key is any `Word` but 0, which marks an empty slot.
template <class Word>
class TranspositionTable {
  static constexpr std::size_t key_words = sizeof(Word) / 8;
  static constexpr std::size_t ways = key_words == 1 ? 5 : 3;
  static constexpr unsigned entry_bits = 21;  // 8 for each bound, and 5 for the effort
  static constexpr std::uint64_t entry_mask = (std::uint64_t{1} << entry_bits) - 1;

 public:
  struct alignas(64) Bucket {
    std::uint64_t version;
    std::array<std::uint64_t, (ways + 2) / 3> entries;  ///< Three to a word.
    std::array<std::array<std::uint64_t, key_words>, ways> keys;
  };
  static_assert(sizeof(Bucket) == 64);

  static constexpr std::size_t least_buckets = 512;

  /// `ledger` lends the memory, and must outlive the table.
  explicit TranspositionTable(support::Work& ledger) : ledger_(ledger) { add_segment(least_buckets); }

  [[nodiscard]] std::uint64_t bytes() const noexcept { return (mask_ + 1) * sizeof(Bucket); }
  [[nodiscard]] std::uint64_t slots() const noexcept { return (mask_ + 1) * ways; }

  [[nodiscard]] INAROW_KERNEL_INLINE Bucket* bucket(std::uint64_t hash) const noexcept {
    const std::uint64_t index = hash & mask_;
    const Segment& segment =
        segments_[static_cast<std::size_t>(63 - __builtin_clzll(index | (least_buckets - 1)))];
    return segment.buckets + (index - segment.first);
  }

  [[nodiscard]] INAROW_KERNEL_INLINE static Bounds find(Bucket& bucket, Word key) noexcept {
    const std::uint64_t version = load(bucket.version);
    const std::size_t way = way_of(bucket, key);
    if (way == ways) return {};
    const std::uint64_t entry = entry_at(bucket, way);
    if (version % 2 != 0 || load(bucket.version) != version) return {};
    return bounds_in(entry);
  }

  /// Adds to what is known of `key`. When the bucket is full, the entry of least effort gives way.
  INAROW_KERNEL_INLINE static void store(Bucket& bucket, Word key, Bounds bounds,
                                         std::uint64_t nodes) noexcept {
    assert(key != 0 && bounds.lower <= bounds.upper);
    std::uint64_t version = load(bucket.version) & ~std::uint64_t{1};
    if (!std::atomic_ref(bucket.version).compare_exchange_strong(version, version + 1)) return;
    auto effort = static_cast<std::uint64_t>(std::min(64 - __builtin_clzll(nodes | 1U), 31));
    std::size_t way = way_of(bucket, key);
    if (way == ways) {
      way = cheapest_way(bucket);
    } else {
      bounds = bounds.with(bounds_in(entry_at(bucket, way)));
      effort = std::max(effort, entry_at(bucket, way) >> 16U);
    }
    put(bucket, way, key,
        static_cast<std::uint64_t>(bounds.lower + 128) |
            static_cast<std::uint64_t>(bounds.upper + 128) << 8U | effort << 16U);
    publish(bucket.version, version + 2);
  }

  /// Doubles the table and keeps every entry. `grow` and `shrink` need the table to themselves.
  void grow(support::Work& movers, const std::function<void()>& poll) {
    const std::uint64_t half = mask_ + 1;
    add_segment(half);
    // Stopping halfway only leaves entries where no one looks for them.
    movers.parallel_for(static_cast<std::size_t>(half), buckets_per_huge_page,
                        [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
                          poll();
                          for (std::size_t index = begin; index < end; ++index) split(index, half);
                        });
  }

  /// Forgets half of the entries. False if the table has its least size.
  bool shrink() noexcept {
    if (memory_.size() == 1) return false;
    memory_.pop_back();
    mask_ /= 2;
    return true;
  }

 private:
  struct Segment {
    Bucket* buckets = nullptr;
    std::uint64_t first = 0;
  };

  static constexpr std::size_t buckets_per_huge_page = 32768;

  void split(std::uint64_t index, std::uint64_t half) noexcept {
    Bucket& from = *bucket(index);
    Bucket& to = *bucket(index + half);
    publish(to.version, 0);  // To read a fresh page before writing it would cost two faults.
    for (std::size_t way = 0; way < ways; ++way) {
      const Word key = key_at(from, way);
      const std::uint64_t entry = entry_at(from, way);
      const bool moves = (hash_of(key) & half) != 0;
      put(to, way, moves ? key : 0, moves ? entry : 0);
      put(from, way, moves ? 0 : key, moves ? 0 : entry);
    }
  }

  void add_segment(std::uint64_t buckets) {
    const std::uint64_t first = memory_.empty() ? 0 : mask_ + 1;
    memory_.emplace_back(ledger_, buckets);
    mask_ = first + buckets - 1;
    segments_[std::bit_width(mask_) - 1] = {memory_.back().data(), first};
  }

  INAROW_KERNEL_INLINE static std::uint64_t load(std::uint64_t& word) noexcept {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }
  INAROW_KERNEL_INLINE static void publish(std::uint64_t& word, std::uint64_t value) noexcept {
    std::atomic_ref(word).store(value, std::memory_order_release);
  }

  INAROW_KERNEL_INLINE static Word key_at(Bucket& bucket, std::size_t way) noexcept {
    Word key = load(bucket.keys[way][0]);
    if constexpr (key_words == 2) key |= static_cast<Word>(load(bucket.keys[way][1])) << 64U;
    return key;
  }
  INAROW_KERNEL_INLINE static std::uint64_t entry_at(Bucket& bucket, std::size_t way) noexcept {
    return load(bucket.entries[way / 3]) >> (way % 3 * entry_bits) & entry_mask;
  }
  INAROW_KERNEL_INLINE static void put(Bucket& bucket, std::size_t way, Word key,
                                       std::uint64_t entry) noexcept {
    publish(bucket.keys[way][0], static_cast<std::uint64_t>(key));
    if constexpr (key_words == 2) publish(bucket.keys[way][1], static_cast<std::uint64_t>(key >> 64U));
    std::uint64_t& word = bucket.entries[way / 3];
    const std::size_t shift = way % 3 * entry_bits;
    publish(word, (load(word) & ~(entry_mask << shift)) | entry << shift);
  }

  INAROW_KERNEL_INLINE static std::size_t way_of(Bucket& bucket, Word key) noexcept {
    unsigned matches = 1U << ways;
#pragma GCC unroll 5
    for (std::size_t way = 0; way < ways; ++way)
      matches |= static_cast<unsigned>(key_at(bucket, way) == key) << way;
    return static_cast<std::size_t>(__builtin_ctz(matches));
  }
  INAROW_KERNEL_INLINE static std::size_t cheapest_way(Bucket& bucket) noexcept {
    std::uint64_t least = ~std::uint64_t{0};
#pragma GCC unroll 5
    for (std::size_t way = 0; way < ways; ++way)
      least = std::min(least, (entry_at(bucket, way) >> 16U) * 8 + way);
    return least % 8;
  }

  static constexpr Bounds bounds_in(std::uint64_t entry) noexcept {
    return {static_cast<int>(entry & 255U) - 128, static_cast<int>(entry >> 8U & 255U) - 128};
  }

  support::Work& ledger_;
  std::vector<support::Buffer<Bucket>> memory_;
  std::array<Segment, 64> segments_{};  ///< By the highest bit of an index.
  std::uint64_t mask_ = 0;
};

}  // namespace inarow::solve::drop
