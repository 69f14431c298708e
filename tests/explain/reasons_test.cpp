// Holds every claim of an explanation against plain minimax, and against playing its moves out.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "../solve/free_minimax.hpp"
#include "../solve/minimax.hpp"
#include "inarow/errors.hpp"
#include "inarow/explain.hpp"

namespace inarow {
namespace {

using Cells = std::vector<Cell>;
/// The mover's score after a move.
using Oracle = std::function<int(const Game&, Cell)>;

Game then(Game game, Cell move) {
  game.play(move);
  return game;
}

bool is_won(const Game& game) { return game.outcome() == Outcome::black || game.outcome() == Outcome::white; }

Cells winning_moves(const Game& game) {
  Cells moves = game.legal_moves();
  std::erase_if(moves, [&](Cell move) { return !is_won(then(game, move)); });
  return moves;
}

bool completes(const Game& game, Colour player, Cell cell) {
  Board board = game.board();
  if (!board.contains(cell) || board.at(cell)) return false;
  board.set(cell, player);
  return board.has_line(player, game.rules().connect);
}

/// Where the side that has just moved would win, if it could move again.
Cells open_threats(const Game& game) {
  Cells cells = game.legal_moves();
  std::erase_if(cells, [&](Cell cell) { return !completes(game, opponent(game.to_move()), cell); });
  return cells;
}

Cells safe_moves(const Game& game) {
  Cells moves = game.legal_moves();
  std::erase_if(moves, [&](Cell move) { return !winning_moves(then(game, move)).empty(); });
  return moves;
}

bool is_forked(const Game& game) { return game.outcome() == Outcome::ongoing && safe_moves(game).empty(); }

/// Whether answering in the same column never loses, or with `must_win` always wins, whatever is played.
bool following_up_holds(const Game& game, bool must_win) {
  if (game.outcome() != Outcome::ongoing) return is_won(game) || !must_win;
  return std::ranges::all_of(game.legal_moves(), [&](Cell move) {
    const Game led = then(game, move);
    return led.outcome() == Outcome::ongoing && move.row < game.rules().size.height &&
           following_up_holds(then(led, {move.row + 1, move.column}), must_win);
  });
}

/// Whether some way of playing on, however silly, passes the test.
bool can_come(const Game& game, const std::function<bool(const Game&)>& test, std::set<std::string>& seen) {
  if (!seen.insert(to_string(game.board())).second) return false;
  return test(game) || std::ranges::any_of(game.legal_moves(),
                                           [&](Cell move) { return can_come(then(game, move), test, seen); });
}

bool can_come(const Game& game, const std::function<bool(const Game&)>& test) {
  std::set<std::string> seen;
  return can_come(game, test, seen);
}

class Judge {
 public:
  void check(Solver& solver, const Game& game, const Oracle& oracle) {
    SCOPED_TRACE(to_string(game.board()));
    oracle_ = oracle;
    check_threats(game);
    Cells explained;
    explain_moves(solver, game, [&](const MoveExplanation& found) {
      SCOPED_TRACE(testing::Message() << "row " << found.move.row << ", column " << found.move.column);
      explained.push_back(found.move);
      check_move(game, found);
      EXPECT_TRUE(explain_move(solver, game, found.move) == found);
    });
    EXPECT_TRUE(explained == game.legal_moves());
  }

  std::map<Reason, int> reasons;
  std::set<Finish> finishes;
  int unreachable = 0;
  int later_follow_ups = 0;

 private:
  [[nodiscard]] int best_score(const Game& game) const {
    int best = -game.rules().size.cells();
    for (const Cell move : game.legal_moves()) best = std::max(best, oracle_(game, move));
    return best;
  }

  void check_threats(const Game& game) {
    std::size_t expected = 0;
    for (int i = 0; i < game.rules().size.cells(); ++i) {
      const Cell cell{(i / game.rules().size.width) + 1, (i % game.rules().size.width) + 1};
      for (const Colour player : {Colour::black, Colour::white})
        expected += completes(game, player, cell) ? 1 : 0;
    }
    const std::vector<Threat> threats = find_threats(game);
    EXPECT_EQ(threats.size(), expected);
    for (const Threat& threat : threats) {
      EXPECT_TRUE(completes(game, threat.player, threat.cell));
      EXPECT_EQ(threat.playable, std::ranges::count(game.legal_moves(), threat.cell) == 1);
      if (!threat.cut_off_by) continue;
      ++unreachable;
      EXPECT_FALSE(
          can_come(game, [&](const Game& later) { return later.board().at(threat.cell).has_value(); }));
    }
  }

  void check_move(const Game& game, const MoveExplanation& found) {
    const std::vector<Reason> given = found.reasons();
    for (const Reason reason : given) ++reasons[reason];
    const auto has = [&](Reason reason) { return std::ranges::count(given, reason) == 1; };
    const Game next = then(game, found.move);
    EXPECT_EQ(found.score, oracle_(game, found.move));
    // These are given whenever they hold.
    EXPECT_EQ(has(Reason::wins), is_won(next));
    EXPECT_EQ(has(Reason::blocks), !is_won(next) && completes(game, next.to_move(), found.move));
    EXPECT_EQ(has(Reason::allows_win), !winning_moves(next).empty());
    EXPECT_EQ(has(Reason::allows_win), has(Reason::leaves_threat) || has(Reason::plays_under_threat));
    EXPECT_EQ(has(Reason::forks), is_forked(next));
    EXPECT_EQ(has(Reason::allows_fork),
              winning_moves(next).empty() && std::ranges::any_of(next.legal_moves(), [&](Cell reply) {
                return is_forked(then(next, reply));
              }));
    for (const Effect& effect : found.effects) check_effect(game, found.move, effect);

    ASSERT_TRUE(!found.line.empty() && found.line.front() == found.move);
    const std::vector<Game> games = replay(game, found.line);
    if (has(Reason::no_short_reason)) {
      EXPECT_EQ(games.back().outcome(), outcome_of_score(game, found.score));
    }
    if (found.plan) {
      const int score = found.plan->player == game.to_move() ? found.score : -found.score;
      EXPECT_TRUE(found.plan->wins ? score > 0 : score == 0);
      check_plan(*found.plan, games);
    }
    const int best = best_score(game);
    const bool misses_fork = found.score <= 0 && best > 0 && winning_stone(game, best) <= 2;
    EXPECT_TRUE(found.missed || !misses_fork);
    if (!found.missed) return;
    EXPECT_TRUE(found.score <= 0 && found.missed->wins && found.missed->player == game.to_move());
    EXPECT_GT(best, 0);
    EXPECT_EQ(oracle_(game, found.missed_line.at(0)), best);
    check_plan(*found.missed, replay(game, found.missed_line));
  }

  /// The game before the line and after each move. All but the first must be best.
  [[nodiscard]] std::vector<Game> replay(const Game& game, const Cells& line) const {
    std::vector<Game> games{game};
    for (const Cell move : line) {
      EXPECT_TRUE(games.size() == 1 || oracle_(games.back(), move) == best_score(games.back()));
      games.push_back(then(games.back(), move));
    }
    return games;
  }

  static void check_effect(const Game& game, Cell move, const Effect& effect) {
    const Game next = then(game, move);
    const Colour mover = game.to_move();
    const Cell above{move.row + 1, move.column};
    EXPECT_EQ(effect.cells.empty(), effect.reason == Reason::draws);
    EXPECT_TRUE(effect.reason != Reason::draws || !can_come(next, is_won));
    for (const Cell cell : effect.cells) {
      const bool is_open = std::ranges::count(game.legal_moves(), cell) == 1;
      const bool loses_there = std::ranges::count(winning_moves(next), cell) == 1;
      const bool must_block = open_threats(next) == Cells{cell} && safe_moves(next) == Cells{cell};
      const std::map<Reason, bool> holds{
          {Reason::blocks, cell == move},
          {Reason::threatens, must_block},
          {Reason::gives_up_threat, must_block && cell == above && completes(game, mover, cell)},
          {Reason::makes_threat, !completes(game, mover, cell) && completes(next, mover, cell) &&
                                     std::ranges::count(next.legal_moves(), cell) == 0},
          {Reason::leaves_threat, loses_there && is_open},
          {Reason::plays_under_threat, loses_there && !is_open && cell == above}};
      EXPECT_TRUE(holds.at(effect.reason)) << to_string(effect.reason);
    }
  }

  void check_plan(const Plan& plan, const std::vector<Game>& games) {
    std::vector<Game> after_stones{games.front()};
    for (std::size_t i = 1; i < games.size(); ++i) {
      if (games[i].to_move() != plan.player) after_stones.push_back(games[i]);
    }
    ASSERT_TRUE(after_stones.at(1).moves().back() == plan.first_move);
    if (plan.tactic == Tactic::line) {
      EXPECT_TRUE(is_won(after_stones[1]));
      return;
    }
    if (plan.tactic == Tactic::follow_up) {
      EXPECT_EQ(plan.finish, Finish::following_up);
      check_finish(plan, after_stones[1]);
      return;
    }
    EXPECT_EQ(is_won(games.back()), plan.finish == Finish::no_safe_move);
    if (is_won(games.back())) after_stones.pop_back();
    check_finish(plan, after_stones.back());
    const std::size_t stones = after_stones.size() - 1;
    EXPECT_EQ(plan.tactic == Tactic::fork, stones == 1);
    for (std::size_t i = 1; plan.tactic == Tactic::forcing && i < stones; ++i) {
      EXPECT_EQ(open_threats(after_stones[i]).size(), 1U);
      EXPECT_TRUE(safe_moves(after_stones[i]) == open_threats(after_stones[i]));
    }
    if (plan.tactic != Tactic::zugzwang && plan.tactic != Tactic::attack) return;
    EXPECT_EQ(plan.tactic == Tactic::zugzwang,
              plan.finish == Finish::no_safe_move || plan.finish == Finish::following_up);
    EXPECT_TRUE(plan.finish != Finish::no_safe_move || games.back().moves().back() == plan.threat);
    EXPECT_TRUE(plan.tactic != Tactic::attack || stones < 5 || plan.threat_stone <= 1);
    later_follow_ups += plan.finish == Finish::following_up ? 1 : 0;
    const Cell threat = plan.threat.value_or(Cell{0, 0});
    EXPECT_EQ(std::ranges::count(plan.cells, threat), 1);
    for (std::size_t i = 0; i <= stones; ++i)
      EXPECT_EQ(completes(after_stones[i], plan.player, threat),
                std::cmp_greater_equal(i, plan.threat_stone));
  }

  /// Whoever keeps to the column of a threat that is named loses on that very cell.
  static void check_following_up(const Plan& plan, const Game& last) {
    EXPECT_TRUE(following_up_holds(last, plan.wins));
    for (const Cell threat : plan.cells) {
      Game game = last;
      while (game.outcome() == Outcome::ongoing) game.drop(threat.column);
      EXPECT_TRUE(is_won(game) && game.moves().back() == threat && game.board().at(threat) == plan.player);
    }
  }

  void check_finish(const Plan& plan, const Game& last) {
    finishes.insert(plan.finish);
    if (plan.finish == Finish::following_up) return check_following_up(plan, last);
    EXPECT_TRUE(is_forked(last));
    const Cells open = open_threats(last);
    if (plan.finish == Finish::two_threats) {
      EXPECT_TRUE(open.size() >= 2 && plan.cells == open);
      return;
    }
    Cells expected = open;
    EXPECT_EQ(open.size(), plan.finish == Finish::no_safe_move ? 0U : 1U);
    for (const Cell move : open.empty() ? last.legal_moves() : open) {
      expected.push_back({move.row + 1, move.column});
      EXPECT_TRUE(winning_moves(then(last, move)) == Cells{expected.back()});
    }
    EXPECT_TRUE(plan.cells == expected);
  }

  Oracle oracle_;
};

/// Of moves that give nothing away, where there are any. It goes on.
Game careful_game(const Rules& rules, int stones, support::Random& random) {
  for (Game game(rules);;) {
    Cells moves = safe_moves(game);
    std::erase_if(moves, [&](Cell move) { return then(game, move).outcome() != Outcome::ongoing; });
    if (moves.empty()) {
      game = Game(rules);
      continue;
    }
    game.play(moves[random.below(moves.size())]);
    if (std::ssize(game.moves()) == stones) return game;
  }
}

Oracle oracle_of(oracle::Minimax& minimax) {
  return
      [&minimax](const Game& game, Cell move) { return minimax.column_score(DropGame(game), move.column); };
}

void check_games_with_gravity(Judge& judge, int games_per_board) {
  struct Sample {
    Rules rules;
    int least_stones = 0;
  };
  support::Random random(1);
  for (const auto& [rules, least_stones] :
       {Sample{{{7, 6}, 4}, 28}, Sample{{{6, 5}, 4}, 17}, Sample{{{5, 4}, 4}, 10}, Sample{{{5, 4}, 3}, 5}}) {
    Solver solver({.size = rules.size, .connect = rules.connect});
    oracle::Minimax minimax(rules.size, rules.connect);
    for (int i = 0; i < games_per_board; ++i)
      judge.check(solver, careful_game(rules, least_stones + (i % 5), random), oracle_of(minimax));
  }
}

void check_games_without_gravity(Judge& judge, int games_per_board) {
  support::Random random(2);
  for (const Rules& rules : {Rules{{3, 3}, 3, false}, Rules{{4, 3}, 3, false}, Rules{{5, 5}, 4, false}}) {
    Solver solver({.size = rules.size, .connect = rules.connect, .gravity = false});
    const int least_stones = std::max(1, rules.size.cells() - 10);
    for (int i = 0; i < games_per_board; ++i) {
      const Game start = careful_game(rules, least_stones + (i % (rules.size.width == 3 ? 8 : 4)), random);
      reference::PlacingMinimax minimax(start);
      judge.check(solver, start,
                  [&](const Game& game, Cell move) { return minimax.score_after(game, move); });
    }
  }
}

void check_every_position(Judge& judge, Size size, int connect) {
  Solver solver({.size = size, .connect = connect});
  oracle::Minimax minimax(size, connect);
  oracle::for_each_position(DropGame(size, connect),
                            [&](const DropGame& start) { judge.check(solver, start, oracle_of(minimax)); });
}

TEST(Reasons, HoldAndAllOccurWithGravity) {
  Judge judge;
  check_games_with_gravity(judge, 40);
  check_every_position(judge, {3, 3}, 3);
  for (int reason = 0; reason < static_cast<int>(Reason::from_book); ++reason)
    EXPECT_GT(judge.reasons[static_cast<Reason>(reason)], 0) << to_string(static_cast<Reason>(reason));
  EXPECT_EQ(judge.finishes.size(), 4U);
  EXPECT_GT(judge.later_follow_ups, 0);
  EXPECT_GT(judge.unreachable, 0);
}

TEST(Reasons, HoldWithoutGravity) {
  Judge judge;
  check_games_without_gravity(judge, 16);
  for (const Reason reason :
       {Reason::blocks, Reason::threatens, Reason::forks, Reason::forces, Reason::draws, Reason::allows_win,
        Reason::allows_fork, Reason::allows_forcing, Reason::misses_win})
    EXPECT_GT(judge.reasons[reason], 0) << to_string(reason);
  EXPECT_TRUE(judge.finishes == std::set{Finish::two_threats});
}

TEST(LongReasons, HoldInManyMorePositions) {
  Judge judge;
  check_games_with_gravity(judge, 400);
  check_games_without_gravity(judge, 200);
  check_every_position(judge, {4, 3}, 3);
  check_every_position(judge, {3, 4}, 3);
  check_every_position(judge, {5, 2}, 2);
}

TEST(Reasons, OfAnOpeningStopWhereTheBookDoes) {
  Solver solver;
  const Game empty(Rules{});
  int rows = 0;
  explain_moves(solver, empty, [&](const MoveExplanation& found) {
    ++rows;
    EXPECT_EQ(found.from_book, found.move.column != 4);
    if (!found.from_book) return;
    Game game = empty;
    int score = found.score;
    for (const Cell move : found.line) {
      game.play(move);
      score = -score;
      EXPECT_EQ(solver.booked_score(game), score);
    }
    EXPECT_GE(found.line.size(), 8U);
  });
  EXPECT_EQ(rows, 7);
}

TEST(Reasons, AreRefusedForWhatCannotBePlayed) {
  Solver solver;
  EXPECT_THROW(std::ignore = explain_move(solver, Game(Rules{}), {2, 1}), InputError);
  EXPECT_THROW(std::ignore = explain_move(solver, Game(Rules{{5, 4}}), {1, 1}), InputError);
  EXPECT_THROW(std::ignore = explain_move(solver, parse_game("1212121", {}, 4), {1, 3}), InputError);
}

}  // namespace
}  // namespace inarow
