// A compressed row of small numbers, any one of which can be read without unpacking the rest.
//
// The row is cut into blocks of 64 symbols. Each symbol is written in a Huffman code that is chosen by the
// symbol before it in its block, since neighbours are alike. Reading one decodes half a block on average.
//
//   for each symbol before, and each symbol: one more than the bits of its code, or 0 if it has none
//   for each group of 12 blocks: where it starts, in 32 bits, and a byte for the length of each block
//   the blocks, the highest bit of each byte first
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/work/work.hpp"

namespace inarow::solve::drop {

class CodedSymbols {
 public:
  /// No coded row has more symbols than this for each of its bytes.
  static constexpr std::size_t most_in_byte = 48;

  /// Takes a row of `count` symbols, each below `alphabet`, from the front of `bytes`, which must outlive it.
  /// Nothing if they hold no such row.
  [[nodiscard]] static std::optional<CodedSymbols> take(std::string_view& bytes, std::size_t count,
                                                        std::size_t alphabet);
  /// At most 2^30 symbols, and an alphabet of at most 256.
  [[nodiscard]] static std::string encode(std::span<const std::uint8_t> symbols, std::size_t alphabet,
                                          support::Work& work);

  [[nodiscard]] std::uint8_t operator[](std::size_t index) const noexcept;

 private:
  struct Decoded {
    std::uint8_t symbol = 0;
    std::uint8_t bits = 0;
  };

  std::vector<Decoded> table_;  ///< By the symbol before, and then by the bits that come next.
  std::string_view groups_;
  std::string_view blocks_;
};

}  // namespace inarow::solve::drop
