#include "play/careful_games.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "play/steps.hpp"

namespace inarow::play {

CarefulGames::CarefulGames(const Rules& rules, const std::vector<Cell>& first_moves)
    : rules_(rules), lines_(solve::drop::BitLayout(rules.size, rules.connect)) {
  for (const auto [row, column] : first_moves) {
    const auto bit = static_cast<std::size_t>(((column - 1) * lines_.stride) + row - 1);
    places_.push_back(rules.gravity ? lines_.column_of.at(bit) : Bitboard{1} << bit);
  }
}

void CarefulGames::play(int stones, support::Random& random) {
  played_.clear();
  taken_ = 0;
  own_threats_ = other_threats_ = lines_.threats(0);
  const auto is_safe = [&](Bitboard move) { return (other_threats_ & playable(taken_ | move)) == 0; };
  for (Bitboard own = 0; this->stones() < stones && !can_win();) {
    choices_.clear();
    for (const Bitboard open = playable(taken_); const Bitboard place : places_) {
      if ((place & open) != 0) choices_.push_back(place & open);
    }
    shuffle(choices_, random);
    const auto safe = std::ranges::find_if(choices_, is_safe);
    const Bitboard move = played_.emplace_back(safe == choices_.end() ? choices_.front() : *safe);
    own_threats_ = std::exchange(other_threats_, lines_.threats(own | move));
    own ^= taken_;
    taken_ |= move;
  }
}

Game CarefulGames::game() const {
  Game game(rules_);
  for (const Bitboard move : played_) {
    const int bit = solve::drop::count_bits(move - 1);
    game.play({(bit % lines_.stride) + 1, (bit / lines_.stride) + 1});
  }
  return game;
}

}  // namespace inarow::play
