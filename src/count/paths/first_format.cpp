//   record   the key of a line state, a header word, then its entries
//   header   the number of entries in the low 32 bits; above them, the bits of the largest entry
//   entry    (count << 28) + view, in two's complement, in as many words as those bits and a sign need
#include "count/paths/first_format.hpp"

#include "count/lines/bit_set.hpp"
#include "inarow/errors.hpp"

namespace inarow::count {
namespace {

// A key is three sets, with flags at the very top. Format 1 has no sets of two words, but wide ones for them.
constexpr std::size_t words_of_two_word_sets = 6;

std::vector<Word> narrowed_key(std::span<const Word> key) {
  return {key[0],
          key[1],
          key[wide_words],
          key[wide_words + 1],
          key[2 * wide_words],
          key[2 * wide_words + 1] | key.back()};
}

}  // namespace

void convert_first_format(PageStore& store, std::span<const Word> page, std::size_t key_words,
                          std::uint32_t group, PathTable& table) {
  constexpr unsigned view_bits = 28;
  const auto take = [&page](std::size_t words) {
    if (words > page.size()) throw StorageError("a checkpoint's table holds a record that is cut short");
    return std::exchange(page, page.subspan(words)).first(words);
  };
  TableWriter writer(store, 1);
  while (!page.empty()) {
    const std::span<const Word> given =
        take(key_words == words_of_two_word_sets ? 3 * wide_words : key_words);
    const std::vector<Word> key =
        given.size() == key_words ? std::vector(given.begin(), given.end()) : narrowed_key(given);
    const Word header = take(1).front();
    const auto bits = static_cast<std::size_t>(header >> 32U);
    const EntryLayout layout{sizeof(OrderView), (std::max<std::size_t>(bits, view_bits) - view_bits) / 8 + 1};
    writer.write(0, std::span(key), layout, static_cast<std::uint32_t>(header),
                 [&](std::byte* out, std::size_t entries) {
                   for (std::size_t index = 0; index < entries; ++index, out += layout.stride()) {
                     const std::span<const Word> entry = take(bits / 64 + 1);
                     const auto sign = static_cast<Word>(static_cast<std::int64_t>(entry.back()) >> 63U);
                     store_at(out, static_cast<OrderView>(entry.front() % (Word{1} << view_bits)));
                     for (std::size_t digit = 0; digit < layout.digits(); ++digit) {
                       const Word above = digit + 1 < entry.size() ? entry[digit + 1] : sign;
                       store_at(out + layout.view_bytes + 8 * digit,
                                entry[digit] >> view_bits | above << (64 - view_bits));
                     }
                   }
                   return entries;
                 });
  }
  const std::size_t before = table.size();
  writer.finish_into(table);
  for (Page& added : std::span(table).subspan(before)) added.group = group;
}

}  // namespace inarow::count
