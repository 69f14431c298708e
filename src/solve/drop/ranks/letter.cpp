// As bytes, a letter is the library's version, its head, each list behind its length, and a checksum.
// Once a peer has died, MPI promises nothing, and a false result would stay in the checkpoint.
#include "solve/drop/ranks/letter.hpp"

#include <algorithm>
#include <span>
#include <string_view>

#include "inarow/control.hpp"
#include "inarow/errors.hpp"
#include "support/files/checksum.hpp"

namespace inarow::solve::drop {
namespace {

std::string letterhead() { return std::string(version()) + '\n'; }

template <class Item>
void pack(std::string& bytes, std::span<const Item> items) {
  const std::size_t before = bytes.size();
  bytes.resize(before + items.size_bytes());
  std::ranges::copy(std::as_bytes(items), std::as_writable_bytes(std::span(bytes)).subspan(before).begin());
}

template <class Item>
void pack_list(std::string& bytes, const std::vector<Item>& items) {
  const std::uint64_t size = items.size();
  pack(bytes, std::span(&size, 1));
  pack(bytes, std::span(items));
}

template <class Item>
std::vector<Item> unpack(std::string_view& bytes, std::uint64_t size) {
  if (size > bytes.size() / sizeof(Item)) throw CheckError("a message from another rank is cut short");
  std::vector<Item> items(static_cast<std::size_t>(size));
  const std::span<std::byte> room = std::as_writable_bytes(std::span(items));
  std::ranges::copy(std::as_bytes(std::span(bytes)).first(room.size()), room.begin());
  bytes.remove_prefix(room.size());
  return items;
}

template <class Item>
std::vector<Item> unpack_list(std::string_view& bytes) {
  return unpack<Item>(bytes, unpack<std::uint64_t>(bytes, 1).front());
}

std::string bytes_of_letter(const Letter& letter) {
  std::string bytes = letterhead();
  pack(bytes, std::span(&letter.head, 1));
  pack_list(bytes, letter.results);
  pack_list(bytes, letter.marks);
  const std::uint64_t sum = support::checksum(std::as_bytes(std::span(bytes)));
  pack(bytes, std::span(&sum, 1));
  return bytes;
}

Letter letter_of_bytes(std::string_view bytes) {
  if (!bytes.starts_with(letterhead())) throw InputError("the ranks run different versions of inarow");
  const std::span<const std::byte> whole = std::as_bytes(std::span(bytes));
  bytes.remove_prefix(letterhead().size());
  Letter letter{unpack<Letter::Head>(bytes, 1).front()};
  letter.results = unpack_list<Result>(bytes);
  letter.marks = unpack_list<Mark>(bytes);
  const std::uint64_t sum = support::checksum(whole.first(whole.size() - bytes.size()));
  if (unpack<std::uint64_t>(bytes, 1).front() != sum)
    throw CheckError("a message from another rank is damaged");
  return letter;
}

}  // namespace

std::vector<Letter> exchange_letters(const Ranks& ranks, const Letter& own) {
  std::vector<Letter> letters;
  letters.reserve(ranks.size);
  for (const std::string& bytes : ranks.exchange(bytes_of_letter(own)))
    letters.push_back(letter_of_bytes(bytes));
  return letters;
}

}  // namespace inarow::solve::drop
