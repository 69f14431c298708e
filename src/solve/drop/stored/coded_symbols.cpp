#include "solve/drop/stored/coded_symbols.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <numeric>
#include <utility>

namespace inarow::solve::drop {
namespace {

constexpr std::size_t block_symbols = 64;
constexpr std::size_t group_blocks = 12;
constexpr std::size_t group_symbols = group_blocks * block_symbols;
constexpr std::size_t longest_code = 10;
/// The values of that many bits. A code owns those that start with it.
constexpr std::size_t code_space = std::size_t{1} << longest_code;
constexpr std::size_t most_block_bytes = block_symbols * longest_code / 8;

struct BlockGroup {
  std::uint32_t start = 0;
  std::array<std::uint8_t, group_blocks> lengths{};

  [[nodiscard]] std::size_t start_of(std::size_t block) const noexcept {
    return std::accumulate(lengths.begin(), lengths.begin() + static_cast<std::ptrdiff_t>(block),
                           std::size_t{start});
  }
};
static_assert(CodedSymbols::most_in_byte * sizeof(BlockGroup) == group_symbols);

BlockGroup group_at(std::string_view groups, std::size_t number) noexcept {
  BlockGroup group;
  std::memcpy(static_cast<void*>(&group), groups.data() + (number * sizeof group), sizeof group);
  return group;
}

/// As they are stored. Evens out the counts until no code is too long.
std::string huffman_lengths(std::span<const std::uint64_t> counts) {
  for (unsigned shift = 0;; ++shift) {
    std::string lengths(counts.size(), 0);
    std::multimap<std::uint64_t, std::vector<std::size_t>> trees;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
      if (counts[symbol] == 0) continue;
      trees.emplace(std::max<std::uint64_t>(counts[symbol] >> shift, 1), std::vector{symbol});
      lengths[symbol] = 1;
    }
    while (trees.size() > 1) {
      auto joined = trees.extract(trees.begin());
      const auto other = trees.extract(trees.begin());
      joined.key() += other.key();
      joined.mapped().insert(joined.mapped().end(), other.mapped().begin(), other.mapped().end());
      for (const std::size_t symbol : joined.mapped()) ++lengths[symbol];
      trees.insert(std::move(joined));
    }
    if (static_cast<std::size_t>(std::ranges::max(lengths)) <= longest_code + 1) return lengths;
  }
}

struct SymbolCode {
  std::size_t first = 0;  ///< Of the values that it owns.
  std::size_t owned = 0;
  std::size_t bits = 0;
};

/// For each symbol. The shortest codes come first, and then those of the lowest symbols.
std::vector<SymbolCode> codes_of(std::string_view lengths) {
  std::vector<SymbolCode> codes(lengths.size());
  std::size_t used = 0;
  for (std::size_t bits = 0; bits <= longest_code; ++bits) {
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      if (static_cast<unsigned char>(lengths[symbol]) != bits + 1) continue;
      codes[symbol] = {used, code_space >> bits, bits};
      used += code_space >> bits;
    }
  }
  return codes;
}

void append_block(std::string& bytes, std::span<const std::uint8_t> block,
                  const std::vector<std::vector<SymbolCode>>& codes) {
  std::size_t pending = 0;
  std::size_t bits = 0;
  for (std::uint8_t before = 0; const std::uint8_t symbol : block) {
    const SymbolCode& code = codes[std::exchange(before, symbol)][symbol];
    pending = pending << code.bits | code.first >> (longest_code - code.bits);
    for (bits += code.bits; bits >= 8; bits -= 8) bytes.push_back(static_cast<char>(pending >> (bits - 8)));
  }
  if (bits > 0) bytes.push_back(static_cast<char>(pending << (8 - bits)));
}

}  // namespace

std::string CodedSymbols::encode(std::span<const std::uint8_t> symbols, std::size_t alphabet,
                                 support::Work& work) {
  constexpr std::size_t symbols_per_poll = 256 * group_symbols;
  std::vector<std::vector<std::uint64_t>> counts(alphabet, std::vector<std::uint64_t>(alphabet));
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (i % symbols_per_poll == 0) work.poll();
    ++counts[i % block_symbols == 0 ? 0 : symbols[i - 1]][symbols[i]];
  }
  std::string head;
  std::vector<std::vector<SymbolCode>> codes;
  for (const auto& following : counts) {
    const std::string lengths = huffman_lengths(following);
    head += lengths;
    codes.push_back(codes_of(lengths));
  }
  std::string blocks;
  for (std::size_t done = 0; done < symbols.size();) {
    if (done % symbols_per_poll == 0) work.poll();
    BlockGroup group{.start = static_cast<std::uint32_t>(blocks.size())};
    for (std::uint8_t& length : group.lengths) {
      const std::size_t start = blocks.size();
      const auto block = symbols.subspan(done, std::min(block_symbols, symbols.size() - done));
      append_block(blocks, block, codes);
      length = static_cast<std::uint8_t>(blocks.size() - start);
      done += block.size();
    }
    head.append(reinterpret_cast<const char*>(&group), sizeof group);
  }
  return head + blocks;
}

std::optional<CodedSymbols> CodedSymbols::take(std::string_view& bytes, std::size_t count,
                                               std::size_t alphabet) {
  const auto take_bytes = [&](std::size_t size) {
    const std::string_view front = bytes.substr(0, size);
    bytes.remove_prefix(front.size());
    return front;
  };
  const std::size_t groups = (count + group_symbols - 1) / group_symbols;
  if (bytes.size() < (alphabet * alphabet) + (groups * sizeof(BlockGroup))) return std::nullopt;
  CodedSymbols row;
  row.table_.resize(alphabet * code_space);
  for (std::size_t before = 0; before < alphabet; ++before) {
    for (std::uint8_t symbol = 0; const SymbolCode& code : codes_of(take_bytes(alphabet))) {
      if (code.first + code.owned > code_space) return std::nullopt;
      std::fill_n(row.table_.data() + (before * code_space) + code.first, code.owned,
                  Decoded{symbol++, static_cast<std::uint8_t>(code.bits)});
    }
  }
  row.groups_ = take_bytes(groups * sizeof(BlockGroup));
  std::size_t end = 0;
  for (std::size_t number = 0; number < groups; ++number) {
    const BlockGroup group = group_at(row.groups_, number);
    if (group.start != end) return std::nullopt;
    end = group.start_of(group_blocks);
    if (end > bytes.size()) return std::nullopt;
  }
  row.blocks_ = take_bytes(end);
  return row;
}

std::uint8_t CodedSymbols::operator[](std::size_t index) const noexcept {
  const std::size_t start =
      group_at(groups_, index / group_symbols).start_of(index / block_symbols % group_blocks);
  // A copy has room for a whole word to be read at any place.
  std::array<char, most_block_bytes + sizeof(std::uint64_t)> block{};
  std::memcpy(block.data(), blocks_.data() + start, std::min(most_block_bytes, blocks_.size() - start));

  constexpr std::size_t codes_in_word = (64 - 7) / longest_code;
  std::uint8_t symbol = 0;
  std::size_t bit = 0;
  for (std::size_t left = (index % block_symbols) + 1; left > 0;) {
    std::uint64_t word = 0;
    std::memcpy(&word, block.data() + (bit / 8), sizeof word);
    word = __builtin_bswap64(word) << (bit % 8);
    for (std::size_t i = 0; i < codes_in_word && left > 0; ++i, --left) {
      const Decoded next =
          table_[(symbol * code_space) + static_cast<std::size_t>(word >> (64 - longest_code))];
      symbol = next.symbol;
      word <<= next.bits;
      bit += next.bits;
    }
  }
  return symbol;
}

}  // namespace inarow::solve::drop
