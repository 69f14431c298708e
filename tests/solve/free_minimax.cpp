#include "solve/free_minimax.hpp"

#include <algorithm>
#include <utility>

namespace inarow::reference {
namespace {

std::vector<Cell> empty_cells(const Board& board) {
  std::vector<Cell> cells;
  for (int row = 1; row <= board.size().height; ++row) {
    for (int column = 1; column <= board.size().width; ++column) {
      if (!board.at({row, column})) cells.push_back({row, column});
    }
  }
  return cells;
}

bool wins_at_once(const Board& board, int connect, Colour mover) {
  return std::ranges::any_of(empty_cells(board),
                             [&](Cell cell) { return board.makes_line(cell, mover, connect); });
}

bool loses_within(Board& board, int connect, Colour mover, int stones) {
  const std::vector<Cell> cells = empty_cells(board);
  return !cells.empty() && !wins_at_once(board, connect, mover) && std::ranges::all_of(cells, [&](Cell cell) {
    board.set(cell, mover);
    const bool loses = wins_within(board, connect, opponent(mover), stones);
    board.set(cell, std::nullopt);
    return loses;
  });
}

std::size_t digit_of(Colour colour) { return colour == Colour::black ? 1 : 2; }

int empty_count(const Game& game) {
  return game.rules().size.cells() - static_cast<int>(game.moves().size());
}

}  // namespace

PlacingMinimax::PlacingMinimax(const Game& root) : root_(root), cells_(root.legal_moves()) {
  std::size_t boards = 1;
  for (std::size_t i = 0; i < cells_.size(); ++i) boards *= 3;
  scores_.resize(boards);
}

std::size_t PlacingMinimax::index_of(const Board& board) const {
  std::size_t index = 0;
  for (std::size_t power = 1; const Cell cell : cells_) {
    if (const auto stone = board.at(cell)) index += power * digit_of(*stone);
    power *= 3;
  }
  return index;
}

int PlacingMinimax::search(Board& board, Colour mover, int empty, std::size_t index) {
  if (empty == 0) return 0;
  if (const auto known = scores_[index]) return *known;
  int best = -empty;
  for (std::size_t power = 1; const Cell cell : cells_) {
    if (!board.at(cell)) {
      board.set(cell, mover);
      best =
          std::max(best, board.makes_line(cell, mover, root_.rules().connect)
                             ? (empty + 1) / 2
                             : -search(board, opponent(mover), empty - 1, index + (power * digit_of(mover))));
      board.set(cell, std::nullopt);
    }
    power *= 3;
  }
  scores_[index] = static_cast<std::int8_t>(best);
  return best;
}

int PlacingMinimax::score(const Game& game) {
  Board board = game.board();
  return search(board, game.to_move(), empty_count(game), index_of(board));
}

int PlacingMinimax::score_after(const Game& game, Cell cell) {
  Board board = game.board();
  if (board.makes_line(cell, game.to_move(), game.rules().connect)) return (empty_count(game) + 1) / 2;
  board.set(cell, game.to_move());
  return -search(board, opponent(game.to_move()), empty_count(game) - 1, index_of(board));
}

std::vector<std::optional<int>> PlacingMinimax::cell_scores(const Game& game) {
  std::vector<std::optional<int>> scores;
  for (int row = game.rules().size.height; row >= 1; --row) {
    for (int column = 1; column <= game.rules().size.width; ++column) {
      scores.emplace_back();
      if (!game.board().at({row, column})) scores.back() = score_after(game, {row, column});
    }
  }
  return scores;
}

std::vector<Cell> PlacingMinimax::best_cells(const Game& game) {
  std::vector<Cell> cells = game.legal_moves();
  const int best = score(game);
  std::erase_if(cells, [&](Cell cell) { return score_after(game, cell) != best; });
  return cells;
}

void PlacingMinimax::for_each_position(const std::function<void(const Game&)>& visit) const {
  std::vector<bool> seen(scores_.size());
  const std::function<void(const Game&, std::size_t)> walk = [&](const Game& game, std::size_t index) {
    if (game.outcome() != Outcome::ongoing) return;
    visit(game);
    for (std::size_t power = 1; const Cell cell : cells_) {
      const std::size_t next = index + (std::exchange(power, power * 3) * digit_of(game.to_move()));
      if (game.board().at(cell) || seen[next]) continue;
      seen[next] = true;
      Game longer = game;
      longer.play(cell);
      walk(longer, next);
    }
  };
  walk(root_, 0);
}

bool wins_within(Board& board, int connect, Colour mover, int stones) {
  if (wins_at_once(board, connect, mover)) return true;
  return stones > 1 && std::ranges::any_of(empty_cells(board), [&](Cell cell) {
           board.set(cell, mover);
           const bool wins = loses_within(board, connect, opponent(mover), stones - 1);
           board.set(cell, std::nullopt);
           return wins;
         });
}

Game random_placing(const Rules& rules, int moves, support::Random& random, bool calm) {
  Game game(rules);
  for (int tries = 0; tries < 20 * moves && std::cmp_less(game.moves().size(), moves); ++tries) {
    const std::vector<Cell> cells = game.legal_moves();
    Game longer = game;
    longer.play(cells[static_cast<std::size_t>(random.below(cells.size()))]);
    if (longer.outcome() == Outcome::ongoing &&
        !(calm && wins_at_once(longer.board(), rules.connect, longer.to_move())))
      game = longer;
  }
  return game;
}

}  // namespace inarow::reference
