#include "play/met_positions.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "support/numbers/random.hpp"

namespace inarow::play {

bool MetPositions::add(std::string_view key) {
  constexpr std::size_t first_bytes = std::size_t{16} << 10U;
  constexpr std::size_t bytes_for_a_key = 2;

  std::uint64_t hash = seed_;
  for (const char byte : key) hash = support::mix_bits(hash + static_cast<unsigned char>(byte) + 1);
  support::Random random(hash);
  std::array<std::uint64_t, 11> bits{};  // As many as err least at that density.
  for (std::uint64_t& bit : bits) bit = random.next();

  using Filter = support::Buffer<std::uint8_t>;
  const auto byte_of = [](Filter& filter, std::uint64_t bit) -> std::uint8_t& {
    return filter[static_cast<std::size_t>(bit / 8) & (filter.size() - 1)];
  };
  const auto mask_of = [](std::uint64_t bit) { return static_cast<std::uint8_t>(1U << (bit % 8)); };
  for (Filter& filter : filters_) {
    const auto is_set = [&](std::uint64_t bit) { return (byte_of(filter, bit) & mask_of(bit)) != 0; };
    if (std::ranges::all_of(bits, is_set)) return false;
  }
  if (room_ == 0)
    room_ = filters_.emplace_back(*work_, first_bytes << filters_.size()).size() / bytes_for_a_key;
  --room_;
  for (const std::uint64_t bit : bits) byte_of(filters_.back(), bit) |= mask_of(bit);
  return true;
}

}  // namespace inarow::play
