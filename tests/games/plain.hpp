// Plays every move of every position, by the rules alone.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "games/task.hpp"

namespace inarow::games {

inline Tally plain_tally(const Task& task) {
  const BigCount unit = task.unit();
  Tally tally;
  std::map<std::string, std::pair<Game, BigCount>> layer{{"", {Game(task.rules), 1}}};
  for (int moves = 0; moves <= task.moves; ++moves) {
    tally.won.emplace_back();
    tally.line_free.emplace_back();
    for (const auto& [text, entry] : std::exchange(layer, {})) {
      const auto& [game, weight] = entry;
      const bool is_won = game.outcome() == Outcome::black || game.outcome() == Outcome::white;
      (is_won ? tally.won : tally.line_free).back() += weight;
      if (moves == task.moves) continue;
      const std::vector<Cell> cells = game.legal_moves();
      for (const Cell cell : cells) {
        Game after = game;
        after.play(cell);
        layer.try_emplace(to_string(after.board()), after, 0).first->second.second +=
            task.by_chance ? weight * unit / cells.size() : weight;
      }
    }
  }
  return tally;
}

}  // namespace inarow::games
