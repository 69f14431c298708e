#include "play/position_key.hpp"

#include <cstddef>
#include <utility>

#include "inarow/play.hpp"
#include "support/numbers/random.hpp"

namespace inarow {
namespace play {
namespace {

/// The bits of `image`, from the lowest, say whether to flip the columns, flip the rows and transpose.
std::string key_of_image(const Game& game, unsigned image) {
  const auto [width, height] = game.rules().size;
  std::string key(static_cast<std::size_t>((width * height) + 3) / 4, '\0');
  unsigned stone = 1;
  for (auto [row, column] : game.moves()) {
    if ((image & 1U) != 0) column = width + 1 - column;
    if ((image & 2U) != 0) row = height + 1 - row;
    if ((image & 4U) != 0) std::swap(row, column);
    const auto place = static_cast<std::size_t>(((row - 1) * width) + column - 1);
    key[place / 4] =
        static_cast<char>(static_cast<unsigned char>(key[place / 4]) | (stone << (place % 4 * 2)));
    stone = 3 - stone;
  }
  return key;
}

}  // namespace

std::string position_key(const Game& game, Likeness likeness) {
  const Rules& rules = game.rules();
  unsigned images = likeness == Likeness::none ? 1 : 2;
  if (likeness == Likeness::symmetry && !rules.gravity)
    images = rules.size.width == rules.size.height ? 8 : 4;
  std::string least = key_of_image(game, 0);
  for (unsigned image = 1; image < images; ++image) least = std::min(least, key_of_image(game, image));
  return least;
}

}  // namespace play

// Agents have been trained on one side of this rule, so it must never change.
Split split_of(const Game& game) {
  std::uint64_t hash = 1;
  for (const char byte : play::position_key(game, play::Likeness::symmetry))
    hash = support::mix_bits(hash + static_cast<unsigned char>(byte));
  return hash % 8 == 0 ? Split::test : Split::train;
}

}  // namespace inarow
