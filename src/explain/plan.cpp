#include "explain/plan.hpp"

#include <cstddef>

#include "explain/threats.hpp"

namespace inarow::explain {
namespace {

/// What the side that has just moved gets by answering every move in the same column.
struct FollowUp {
  bool wins = false;            ///< Otherwise it draws.
  std::vector<Cell> threats{};  ///< In each column, the lowest of its threats that an answer would take.
};

/// Nothing if it cannot always answer, or the other side's cells hold a line.
std::optional<FollowUp> follow_up_in(const Game& game) {
  const Rules& rules = game.rules();
  if (!rules.gravity || game.outcome() != Outcome::ongoing) return std::nullopt;
  const Colour leader = game.to_move();
  const Colour follower = opponent(leader);
  FollowUp found;
  Board board = game.board();
  for (const Cell lowest : game.legal_moves()) {
    for (Cell cell = lowest; cell.row <= rules.size.height; cell.row += 2) {
      if (cell.row == rules.size.height) return std::nullopt;
      board.set(cell, leader);
      board.set(above(cell), follower);
      if (!is_threat(game, follower, above(cell))) continue;
      // The game ends there, so the rest of the column is nobody's.
      found.threats.push_back(above(cell));
      break;
    }
  }
  if (board.has_line(leader, rules.connect)) return std::nullopt;
  found.wins = board.has_line(follower, rules.connect);
  return found;
}

/// A plan, and how many moves of its line make it plain.
struct Point {
  Plan plan;
  std::size_t moves = 0;
};

/// A line, as one side sees it.
class Course {
 public:
  Course(const Game& game, const std::vector<Cell>& line, Colour player)
      : player_(player), first_(player == game.to_move() ? 0 : 1), line_(line), games_{game} {
    for (const Cell move : line) games_.push_back(after_move(games_.back(), move));
  }

  /// The player must be the winner.
  [[nodiscard]] std::optional<Point> win() const {
    if (games_.back().outcome() == Outcome::ongoing) return follow_up(true);
    if (stones() == 1) return Point{plan(Tactic::line), line_.size()};
    if (stones() == 2) return finished(Tactic::fork);
    if (is_forcing()) return finished(Tactic::forcing);
    if (auto found = follow_up(true)) return found;
    const bool is_long = stones() > short_win_stones;
    if (auto found = is_long ? later_follow_up() : std::nullopt) return found;

    Point found = finished(Tactic::attack);
    const bool is_fork = found.plan.finish != Finish::no_safe_move;
    if (!is_fork) found.plan.tactic = Tactic::zugzwang;
    name_oldest(is_fork ? found.plan.cells : std::vector{line_.back()}, found.plan);
    // Every win ends in a fork or a zugzwang. A far fork that nothing on the board points to tells nothing.
    if (is_fork && is_long && found.plan.threat_stone > 1) return std::nullopt;
    return found;
  }

  /// From the player's first stone on.
  [[nodiscard]] std::optional<Point> follow_up(bool must_win) const {
    const std::optional<FollowUp> found = stones() == 0 ? std::nullopt : follow_up_in(after(1));
    if (!found || found->wins != must_win) return std::nullopt;
    return following(Tactic::follow_up, *found, 1);
  }

 private:
  /// How many the player has in the line.
  [[nodiscard]] int stones() const { return static_cast<int>((line_.size() + 1 - first_) / 2); }
  /// How many moves of the line lead up to that stone of the player's, and include it.
  [[nodiscard]] std::size_t moves_to(int stone) const {
    return stone == 0 ? 0 : first_ + (2 * static_cast<std::size_t>(stone)) - 1;
  }
  [[nodiscard]] const Game& after(int stone) const { return games_[moves_to(stone)]; }
  [[nodiscard]] Plan plan(Tactic tactic) const { return {tactic, player_, line_[first_]}; }

  [[nodiscard]] bool is_forcing() const {
    for (int stone = 1; stone < stones() - 1; ++stone) {
      if (playable_threats(after(stone), player_).empty()) return false;
    }
    return true;
  }

  [[nodiscard]] Point following(Tactic tactic, const FollowUp& answers, int stone) const {
    Plan found = plan(tactic);
    found.wins = answers.wins;
    found.finish = Finish::following_up;
    found.cells = answers.threats;
    return {found, moves_to(stone)};
  }

  /// The first place in the line from which following up wins, by a threat that stands there.
  [[nodiscard]] std::optional<Point> later_follow_up() const {
    for (int stone = 2; stone < stones() - 1; ++stone) {
      const std::optional<FollowUp> answers = follow_up_in(after(stone));
      if (!answers || answers->threats.empty()) continue;
      Point found = following(Tactic::zugzwang, *answers, stone);
      name_oldest(answers->threats, found.plan);
      return found;
    }
    return std::nullopt;
  }

  /// With what the loser faces at its last move. Since it holds out, nothing that it has can help.
  /// A fork is plain as soon as it stands. That no move is safe is plain once one has been tried.
  [[nodiscard]] Point finished(Tactic tactic) const {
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
    return {found, found.finish == Finish::no_safe_move ? line_.size() : moves_to(stones() - 1)};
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
    const std::optional<Point> point = score == 0 ? course.follow_up(false) : course.win();
    if (!point) continue;
    line.resize(point->moves);
    return point->plan;
  }
  return std::nullopt;
}

}  // namespace inarow::explain
