#include "explain/plan.hpp"

#include <cstddef>
#include <utility>

#include "explain/threats.hpp"

namespace inarow::explain {
namespace {

/// What the side that has just moved gets by answering every move in the same column: 1 for a win, and 0 for
/// at least a draw. Nothing if it cannot always answer, or the other side's cells hold a line.
std::optional<int> value_of_following_up(const Game& game) {
  const Rules& rules = game.rules();
  if (!rules.gravity || game.outcome() != Outcome::ongoing) return std::nullopt;
  const Colour leader = game.to_move();
  Board board = game.board();
  for (const Cell lowest : game.legal_moves()) {
    if ((rules.size.height - lowest.row) % 2 == 0) return std::nullopt;
    for (Cell cell = lowest; cell.row < rules.size.height; cell.row += 2) {
      board.set(cell, leader);
      board.set(above(cell), opponent(leader));
    }
  }
  if (board.has_line(leader, rules.connect)) return std::nullopt;
  return board.has_line(opponent(leader), rules.connect) ? 1 : 0;
}

/// A line, as one side sees it.
class Course {
 public:
  Course(const Game& game, const std::vector<Cell>& line, Colour player)
      : player_(player), first_(player == game.to_move() ? 0 : 1), line_(line), games_{game} {
    for (const Cell move : line) games_.push_back(after_move(games_.back(), move));
  }

  /// How many the player has in the line.
  [[nodiscard]] int stones() const { return static_cast<int>((line_.size() + 1 - first_) / 2); }
  /// How many moves of the line lead up to that stone of the player's, and include it.
  [[nodiscard]] std::size_t moves_to(int stone) const {
    return stone == 0 ? 0 : first_ + (2 * static_cast<std::size_t>(stone)) - 1;
  }
  [[nodiscard]] Plan plan(Tactic tactic) const { return {tactic, player_, line_[first_]}; }

  [[nodiscard]] std::optional<Plan> follow_up(bool must_win) const {
    if (stones() == 0 || value_of_following_up(after(1)) != (must_win ? 1 : 0)) return std::nullopt;
    Plan found = plan(Tactic::follow_up);
    found.wins = must_win;
    return found;
  }

  /// The player must be the winner.
  [[nodiscard]] std::optional<Plan> win() const {
    if (games_.back().outcome() == Outcome::ongoing) return follow_up(true);
    if (stones() == 1) return plan(Tactic::line);
    if (stones() == 2) return finished(Tactic::fork);
    if (is_forcing()) return finished(Tactic::forcing);
    if (auto found = follow_up(true)) return found;

    Plan found = finished(Tactic::attack);
    if (found.finish == Finish::no_safe_move) found.tactic = Tactic::zugzwang;
    name_oldest(found.tactic == Tactic::zugzwang ? std::vector{line_.back()} : found.cells, found);
    // Every win ends in a fork or a zugzwang. A far fork that nothing on the board points to tells nothing.
    if (found.tactic == Tactic::attack && stones() > short_win_stones && found.threat_stone > 1)
      return std::nullopt;
    return found;
  }

 private:
  [[nodiscard]] const Game& after(int stone) const { return games_[moves_to(stone)]; }

  [[nodiscard]] bool is_forcing() const {
    for (int stone = 1; stone < stones() - 1; ++stone) {
      if (playable_threats(after(stone), player_).empty()) return false;
    }
    return true;
  }

  /// With what the loser faces at its last move. Since it holds out, nothing that it has can help.
  [[nodiscard]] Plan finished(Tactic tactic) const {
    const Game& last = after(stones() - 1);
    Plan found = plan(tactic);
    found.cells = playable_threats(last, player_);
    if (found.cells.size() > 1) {
      found.finish = Finish::two_threats;
    } else if (found.cells.size() == 1) {
      found.finish = Finish::threat_above_threat;
      found.cells.push_back(above(found.cells.front()));
    } else {
      found.finish = Finish::no_safe_move;
      for (const Cell move : last.legal_moves()) found.cells.push_back(above(move));
    }
    return found;
  }

  void name_oldest(const std::vector<Cell>& threats, Plan& found) const {
    for (int stone = 0; stone < stones(); ++stone) {
      for (const Cell cell : threats) {
        if (!is_threat(after(stone), player_, cell)) continue;
        found.threat = cell;
        found.threat_stone = stone;
        return;
      }
    }
  }

  Colour player_;
  std::size_t first_;  ///< The place in the line of the player's first move.
  std::vector<Cell> line_;
  std::vector<Game> games_;  ///< Before the line, and after each of its moves.
};

}  // namespace

std::optional<Plan> find_plan(const Game& game, int score, std::vector<Cell>& line) {
  for (const Colour player : {game.to_move(), opponent(game.to_move())}) {
    if ((player == game.to_move() ? score : -score) < 0) continue;
    const Course course(game, line, player);
    std::optional<Plan> plan = score == 0 ? course.follow_up(false) : course.win();
    if (!plan) continue;
    if (plan->tactic == Tactic::follow_up) line.resize(course.moves_to(1));
    // A fork is plain as soon as it stands. That no move is safe is plain once one has been tried.
    if (plan->finish == Finish::two_threats || plan->finish == Finish::threat_above_threat)
      line.resize(course.moves_to(course.stones() - 1));
    return plan;
  }
  return std::nullopt;
}

}  // namespace inarow::explain
