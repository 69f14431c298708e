#include "explain/threats.hpp"

#include <algorithm>
#include <utility>

namespace inarow {
namespace explain {
namespace {

/// Even if it got every empty cell.
bool has_no_line_left(const Game& game, Colour player) {
  Board board = game.board();
  for (int row = 1; row <= board.size().height; ++row) {
    for (int column = 1; column <= board.size().width; ++column) {
      if (!board.at({row, column})) board.set({row, column}, player);
    }
  }
  return !board.has_line(player, game.rules().connect);
}

/// The new threats of the move that led to `next`, but for those that are playable or never will be.
std::vector<Cell> new_waiting_threats(const Game& game, const Game& next) {
  std::vector<Cell> cells;
  for (const Threat& threat : find_threats(next)) {
    if (threat.player == game.to_move() && !threat.playable && !threat.cut_off_by &&
        !is_threat(game, threat.player, threat.cell)) {
      cells.push_back(threat.cell);
    }
  }
  return cells;
}

}  // namespace

bool is_threat(const Game& game, Colour player, Cell cell) {
  const Board& board = game.board();
  return board.contains(cell) && !board.at(cell) && board.makes_line(cell, player, game.rules().connect);
}

std::vector<Cell> playable_threats(const Game& game, Colour player) {
  std::vector<Cell> cells = game.legal_moves();
  std::erase_if(cells, [&](Cell cell) { return !is_threat(game, player, cell); });
  return cells;
}

Game after_move(Game game, Cell move) {
  game.play(move);
  return game;
}

bool can_win_or_fork(const Game& game) {
  const auto can_win = [&](const Game& later) { return !playable_threats(later, game.to_move()).empty(); };
  return can_win(game) || std::ranges::any_of(game.legal_moves(), [&](Cell move) {
           const Game next = after_move(game, move);
           return next.outcome() == Outcome::ongoing &&
                  std::ranges::all_of(next.legal_moves(),
                                      [&](Cell reply) { return can_win(after_move(next, reply)); });
         });
}

std::vector<Effect> effects_of(const Game& game, Cell move, const std::optional<Plan>& plan) {
  const Colour mover = game.to_move();
  const Colour other = opponent(mover);
  const Game next = after_move(game, move);
  const auto is_under = [&](Colour player) {
    return game.rules().gravity && is_threat(game, player, above(move));
  };
  std::vector<Effect> effects;
  const auto add = [&](Reason reason, std::vector<Cell> cells) {
    if (!cells.empty()) effects.push_back({reason, std::move(cells)});
  };

  if (is_threat(game, other, move)) add(Reason::blocks, {move});
  if (plan && plan->tactic == Tactic::line) {
    std::vector<Cell> left = playable_threats(game, other);
    std::erase(left, move);
    add(Reason::leaves_threat, left);
    if (is_under(other)) add(Reason::plays_under_threat, {above(move)});
    return effects;
  }
  if (plan && plan->player == mover && (plan->tactic == Tactic::fork || plan->tactic == Tactic::forcing))
    return effects;
  add(is_under(mover) ? Reason::gives_up_threat : Reason::threatens, playable_threats(next, mover));
  add(Reason::makes_threat, new_waiting_threats(game, next));
  if (has_no_line_left(next, mover) && has_no_line_left(next, other)) effects.push_back({Reason::draws});
  return effects;
}

}  // namespace explain

std::vector<Threat> find_threats(const Game& game) {
  std::vector<Threat> threats;
  if (game.outcome() != Outcome::ongoing) return threats;
  const Rules& rules = game.rules();
  for (const Colour player : {Colour::black, Colour::white}) {
    for (int column = 1; column <= rules.size.width; ++column) {
      std::optional<Cell> shared;
      for (Cell cell{1, column}; cell.row <= rules.size.height; ++cell.row) {
        if (!explain::is_threat(game, player, cell)) continue;
        const bool playable = !rules.gravity || cell.row == 1 || game.board().at({cell.row - 1, column});
        threats.push_back({player, cell, playable, shared});
        if (rules.gravity && !shared && explain::is_threat(game, opponent(player), cell)) shared = cell;
      }
    }
  }
  return threats;
}

}  // namespace inarow
