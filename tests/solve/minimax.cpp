#include "minimax.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>
#include <utility>

#include "support/numbers/random.hpp"

namespace inarow::oracle {

Minimax::Minimax(Size size, int connect) : size_(size), connect_(connect) {}

int Minimax::score(const DropGame& game) {
  load(game);
  return best();
}

int Minimax::column_score(const DropGame& game, int column) {
  load(game);
  return after(column);
}

bool Minimax::can_win_now(const DropGame& game) {
  load(game);
  return std::ranges::any_of(game.legal_moves(), [&](int column) {
    const int row = drop(column);
    const bool wins = is_on_line(row, column);
    lift(row, column);
    return wins;
  });
}

void Minimax::load(const DropGame& game) {
  cells_.clear();
  for (int row = 1; row <= size_.height; ++row) {
    for (int column = 1; column <= size_.width; ++column) {
      const auto stone = game.board().at({row, column});
      cells_ += stone ? to_string(*stone).front() : '.';
    }
  }
  stones_ = static_cast<int>(game.moves().size());
}

int Minimax::best() {
  if (stones_ == size_.cells()) return 0;
  if (const auto found = known_.find(cells_); found != known_.end()) return found->second;
  int score = std::numeric_limits<int>::min();
  for (int column = 1; column <= size_.width; ++column) {
    if (at(size_.height, column) == '.') score = std::max(score, after(column));
  }
  return known_[cells_] = score;
}

int Minimax::after(int column) {
  const int supply = stones_ % 2 == 0 ? (size_.cells() + 1) / 2 : size_.cells() / 2;
  const int row = drop(column);
  const int played = (stones_ + 1) / 2;
  const int score = is_on_line(row, column) ? supply - played + 1 : -best();
  lift(row, column);
  return score;
}

int Minimax::drop(int column) {
  int row = 1;
  while (at(row, column) != '.') ++row;
  cells_[index_of(row, column)] = stones_++ % 2 == 0 ? 'b' : 'w';
  return row;
}

void Minimax::lift(int row, int column) {
  cells_[index_of(row, column)] = '.';
  --stones_;
}

std::size_t Minimax::index_of(int row, int column) const {
  return static_cast<std::size_t>((row - 1) * size_.width + column - 1);
}

bool Minimax::is_on_line(int row, int column) const {
  const char stone = at(row, column);
  for (const auto& [up, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    int length = 1;
    for (int i = 1; at(row + i * up, column + i * right) == stone; ++i) ++length;
    for (int i = 1; at(row - i * up, column - i * right) == stone; ++i) ++length;
    if (length >= connect_) return true;
  }
  return false;
}

char Minimax::at(int row, int column) const {
  if (row < 1 || row > size_.height || column < 1 || column > size_.width) return '#';
  return cells_[index_of(row, column)];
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
  Minimax rules(size, connect);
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
