// Who wins, by plain minimax on a Game, and the positions on which the tests ask it.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "inarow/board.hpp"
#include "support/numbers/random.hpp"

namespace inarow::reference {

class Winners {
 public:
  [[nodiscard]] Outcome of(Game game) { return search(game); }

 private:
  Outcome search(Game& game) {
    if (game.outcome() != Outcome::ongoing) return game.outcome();
    const std::tuple key(to_string(game.board()), game.rules().connect, game.rules().gravity);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const Outcome win = game.to_move() == Colour::black ? Outcome::black : Outcome::white;
    Outcome best = win == Outcome::black ? Outcome::white : Outcome::black;
    for (const Cell move : game.legal_moves()) {
      game.play(move);
      const Outcome after = search(game);
      game.undo();
      if (after == win || after == Outcome::draw) best = after;
      if (best == win) break;
    }
    return known_[key] = best;
  }

  std::map<std::tuple<std::string, int, bool>, Outcome> known_;
};

/// A game for each unfinished position from `root` on, the shorter ones first.
[[nodiscard]] inline std::vector<Game> games_from(const Game& root) {
  std::vector<Game> games{root};
  std::set<std::string> seen;
  for (std::size_t i = 0; i < games.size(); ++i) {
    Game game = games[i];
    for (const Cell move : game.legal_moves()) {
      game.play(move);
      if (game.outcome() == Outcome::ongoing && seen.insert(to_string(game.board())).second)
        games.push_back(game);
      game.undo();
    }
  }
  return games;
}

/// A random game with so many empty cells. No move makes a line, and few allow one.
[[nodiscard]] inline Game random_ending(const Rules& rules, int empty, support::Random& random) {
  Game game(rules);
  const auto wins = [&](Cell move) { return game.board().makes_line(move, game.to_move(), rules.connect); };
  while (std::ssize(game.moves()) < rules.size.cells() - empty) {
    std::vector<Cell> moves = game.legal_moves();
    std::erase_if(moves, wins);
    if (moves.empty()) game = Game(rules);
    while (!moves.empty()) {
      std::swap(moves.back(), moves[random.below(moves.size())]);
      game.play(moves.back());
      moves.pop_back();
      if (moves.empty() || std::ranges::none_of(game.legal_moves(), wins)) break;
      game.undo();
    }
  }
  return game;
}

/// Each size of up to so many cells, with each K up to one that fits no line.
[[nodiscard]] inline std::vector<Rules> small_rules(int most_cells, bool gravity) {
  std::vector<Rules> all;
  for (int width = 1; width <= most_cells; ++width) {
    for (int height = 1; width * height <= most_cells; ++height) {
      for (int connect = 1; connect <= std::min(std::max(width, height) + 1, 5); ++connect)
        all.push_back({{width, height}, connect, gravity});
    }
  }
  return all;
}

[[nodiscard]] inline std::string describe(const Game& game) {
  return to_string(game.board()) + ", K = " + std::to_string(game.rules().connect) +
         (game.rules().gravity ? "" : ", no gravity");
}

}  // namespace inarow::reference
