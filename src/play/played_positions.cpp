#include "play/played_positions.hpp"

#include <utility>

namespace inarow::play {

PlayedPositions::PlayedPositions(const Rules& rules, const PlayerOptions& player, StoneRange stones,
                                 Likeness likeness, support::Work& work)
    : game_(rules),
      player_(player),
      stones_(stones),
      likeness_(likeness),
      work_(&work),
      met_(player.seed, work) {}

std::optional<Game> PlayedPositions::next() {
  for (int games = 0; games < most_games_without_news;) {
    if (std::cmp_greater_equal(game_.moves().size(), stones_.least) &&
        met_.add(position_key(game_, likeness_)))
      return game_;
    const bool is_last = std::cmp_equal(game_.moves().size(), stones_.most);
    if (!is_last) game_.play(player_.choose(game_, work_->part(2)).cell());
    if (is_last || game_.outcome() != Outcome::ongoing) {
      game_ = Game(game_.rules());
      ++games;
    }
  }
  return std::nullopt;
}

}  // namespace inarow::play
