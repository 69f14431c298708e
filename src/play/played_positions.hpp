// The positions of games between two players of one level, without repeats.
#pragma once

#include <cstdint>
#include <optional>

#include "inarow/play.hpp"
#include "play/met_positions.hpp"
#include "play/position_key.hpp"
#include "support/work/work.hpp"

namespace inarow::play {

class PlayedPositions {
 public:
  /// Strong players keep to few games, and a small board has few.
  static constexpr int most_games_without_news = 200;

  PlayedPositions(const Rules& rules, const PlayerOptions& player, StoneRange stones, Likeness likeness,
                  support::Work& work);

  /// Nothing once `most_games_without_news` in a row have given no new position.
  [[nodiscard]] std::optional<Game> next();

 private:
  Game game_;
  Player player_;
  StoneRange stones_;
  Likeness likeness_;
  support::Work* work_;
  MetPositions met_;
};

}  // namespace inarow::play
