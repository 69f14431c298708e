// The order views that one line state is paired with, and the number of paths to each.
//
//   header   one word: the number of entries, the bytes of a view and the bytes of a count
//   entry    a view, then a count in two's complement, both with their low bytes first
//
// The last entry is padded to a whole word. The inner loops move whole words, whatever the sizes.
#pragma once

#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "count/order/order_automaton.hpp"
#include "inarow/big_count.hpp"

namespace inarow::count {

static_assert(std::endian::native == std::endian::little);

template <class T>
[[nodiscard]] T load_at(const std::byte* from) noexcept {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <class T>
void store_at(std::byte* to, T value) noexcept {
  std::memcpy(to, &value, sizeof(T));
}

/// Reading or writing an entry may touch this many words after it.
inline constexpr std::size_t entry_slack = 2;

struct EntryLayout {
  std::size_t view_bytes = 0;
  std::size_t count_bytes = 0;

  [[nodiscard]] std::size_t stride() const noexcept { return view_bytes + count_bytes; }
  [[nodiscard]] std::size_t words_for(std::size_t entries) const noexcept {
    return (entries * stride() + 7) / 8;
  }
  [[nodiscard]] Word header(std::size_t entries) const noexcept {
    return Word{entries} | Word{view_bytes} << 16U | Word{count_bytes} << 32U;
  }

  /// A count is read in digits of 64 bits, of which only the top one has a sign.
  [[nodiscard]] std::size_t digits() const noexcept { return (count_bytes + 7) / 8; }
  [[nodiscard]] Word low_digit(const std::byte* entry, std::size_t digit) const noexcept {
    return load_at<Word>(entry + view_bytes + 8 * digit);
  }
  [[nodiscard]] std::int64_t top_digit(const std::byte* entry) const noexcept {
    return load_at<std::int64_t>(entry + stride() - 8) >> (-count_bytes % 8 * 8);
  }
  [[nodiscard]] OrderView view(const std::byte* entry) const noexcept {
    return load_at<OrderView>(entry) & (~OrderView{0} >> (32 - 8 * view_bytes));
  }
};

class Entries {
 public:
  explicit Entries(const Word* header) noexcept : header_(header) {}

  [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::uint16_t>(*header_); }
  [[nodiscard]] EntryLayout layout() const noexcept {
    return {static_cast<std::uint16_t>(*header_ >> 16U), static_cast<std::uint32_t>(*header_ >> 32U)};
  }
  [[nodiscard]] const std::byte* at(std::size_t index) const noexcept {
    assert(index <= size());
    return reinterpret_cast<const std::byte*>(header_ + 1) + index * layout().stride();
  }
  [[nodiscard]] const Word* end() const noexcept { return header_ + 1 + layout().words_for(size()); }

  /// A view may stand in several entries.
  [[nodiscard]] OrderView view(std::size_t index) const noexcept { return layout().view(at(index)); }
  [[nodiscard]] bool is_negative(std::size_t index) const noexcept {
    return layout().top_digit(at(index)) < 0;
  }
  [[nodiscard]] BigCount magnitude(std::size_t index) const;

 private:
  const Word* header_;
};

}  // namespace inarow::count
