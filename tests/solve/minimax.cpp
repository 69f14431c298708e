#include "minimax.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>
#include <utility>

#include "support/numbers/random.hpp"

namespace inarow::oracle {

int Minimax::score(const DropGame& game) {
  load(game);
  return best();
}

int Minimax::column_score(const DropGame& game, int column) {
  load(game);
  return after(Game(game_).drop(column));
}

bool Minimax::can_win_now(const DropGame& game) const {
  const auto wins = [&](Cell move) {
    return game.board().makes_line(move, game.to_move(), game_.rules().connect);
  };
  return std::ranges::any_of(game.game().legal_moves(), wins);
}

void Minimax::load(const DropGame& game) {
  game_ = game;
  cells_.assign(static_cast<std::size_t>(game_.rules().size.cells()), '.');
  for (int stone = 0; const Cell cell : game_.moves()) stone_at(cell) = stone++ % 2 == 0 ? 'b' : 'w';
}

int Minimax::best() {
  if (const auto found = known_.find(cells_); found != known_.end()) return found->second;
  int score = std::numeric_limits<int>::min();
  for (const Cell move : game_.legal_moves()) score = std::max(score, after(move));
  return known_[cells_] = score;
}

int Minimax::after(Cell move) {
  stone_at(move) = game_.to_move() == Colour::black ? 'b' : 'w';
  game_.play(move);
  const int unplayed = static_cast<int>(cells_.size() - game_.moves().size()) / 2;
  const int at_the_end = game_.outcome() == Outcome::draw ? 0 : unplayed + 1;
  const int score = game_.outcome() == Outcome::ongoing ? -best() : at_the_end;
  game_.undo();
  stone_at(move) = '.';
  return score;
}

char& Minimax::stone_at(Cell cell) {
  return cells_[static_cast<std::size_t>((cell.row - 1) * game_.rules().size.width + cell.column - 1)];
}

void for_each_position(const DropGame& start, const std::function<void(const DropGame&)>& visit) {
  std::unordered_set<std::string> seen;
  std::vector<DropGame> waiting{start};
  while (!waiting.empty()) {
    const DropGame game = std::move(waiting.back());
    waiting.pop_back();
    visit(game);
    for (const int column : game.legal_moves()) {
      DropGame next = game;
      next.play(column);
      if (next.outcome() == Outcome::ongoing && seen.insert(to_string(next.board())).second) {
        waiting.push_back(std::move(next));
      }
    }
  }
}

DropGame random_game(Size size, int connect, int stones, std::uint64_t seed) {
  support::Random random(seed);
  const Minimax rules(size, connect);
  // A walk that takes back a few moves when it is stuck.
  std::vector<DropGame> path{DropGame(size, connect)};
  for (int failures = 0; std::cmp_less(path.back().moves().size(), stones);) {
    DropGame next = path.back();
    const std::vector<int> columns = next.legal_moves();
    next.play(columns[random.below(columns.size())]);
    if (next.outcome() == Outcome::ongoing && !rules.can_win_now(next)) {
      path.push_back(std::move(next));
      failures = 0;
    } else if (++failures > size.width) {
      const std::uint64_t most = random.below(16) == 0 ? 40 : 6;
      for (std::uint64_t back = 1 + random.below(most); back > 0 && path.size() > 1; --back) path.pop_back();
      failures = 0;
    }
  }
  return path.back();
}

}  // namespace inarow::oracle
