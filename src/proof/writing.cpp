#include "proof/writing.hpp"

#include "inarow/errors.hpp"

namespace inarow::proof {

void Digits::add(std::uint64_t digit, std::uint64_t base) {
  if (room_ < base) {
    if (words_.size() == checker::Guide::most_words)
      throw LimitError(Limit::size, "the proof would be longer than its format allows");
    words_.push_back(0);
    room_ = ~0ULL;
    place_ = 1;
  }
  words_.back() += digit * place_;
  room_ /= base;
  place_ *= base;
}

std::string file_of(const checker::Claim& claim, std::span<const std::uint64_t> words) {
  std::string file(magic);
  const auto put = [&](std::uint64_t number, unsigned bytes) {
    while (bytes-- > 0) file += static_cast<char>(number >> (8 * bytes));
  };
  const auto [width, height, connect, gravity] = claim.board;
  put(1, 1);  // The format's version.
  put(gravity ? 1 : 0, 1);
  put(width, 1);
  put(height, 1);
  put(connect, 2);
  put(claim.result, 1);
  put(claim.most_positions, 8);
  put(claim.moves.size(), 1);
  for (const int move : claim.moves) put(move, 1);
  put(words.size(), 4);
  for (const std::uint64_t word : words) put(word, 8);
  std::uint64_t checksum = 0xCBF29CE484222325;
  for (const unsigned char byte : file) checksum = (checksum ^ byte) * 0x100000001B3;
  put(checksum, 8);
  return file;
}

}  // namespace inarow::proof
