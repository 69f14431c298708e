// Tests one position of each of many random games. That a win takes exactly N stones is shown by two shallow
// searches, so only the few positions that pass need the deep ones, which show that no other move wins.
#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "play/careful_games.hpp"
#include "play/position_key.hpp"
#include "play/steps.hpp"
#include "solve/engine.hpp"

namespace inarow {
namespace play {
namespace {

constexpr int most_empty_cells = 30;

StoneRange puzzle_stones(const WinPuzzleQuestion& question) {
  const int cells = question.size.cells();
  if (question.win_in < 1 || question.win_in > (cells + 1) / 2) {
    throw InputError(support::say("win_in_range", "a win on {} takes from 1 to {} stones, not {}",
                                  to_string(question.size), (cells + 1) / 2, question.win_in));
  }
  const int most = cells - ((2 * question.win_in) - 1);
  if (!question.stones) return {std::max(0, std::min(cells - most_empty_cells, most - 4)), most};
  check_stones(*question.stones, question.size);
  if (question.stones->least > most) {
    throw InputError(support::say("win_in_room", "a win in {} needs a position of at most {} stones",
                                  question.win_in, most));
  }
  return {question.stones->least, std::min(question.stones->most, most)};
}

class PuzzleFinder {
 public:
  PuzzleFinder(const WinPuzzleQuestion& question, const Rules& rules, support::Work& work)
      : engine_(solve::make_engine({.size = question.size,
                                    .connect = question.connect,
                                    .built_in_book = question.built_in_book,
                                    .gravity = question.gravity})),
        stones_(puzzle_stones(question)),
        win_in_(question.win_in),
        games_(rules, engine_->ordered_moves(Game(rules))),
        memory_(work) {
    engine_->enter(work, solve::Seat::only);
  }

  /// A new puzzle, if this random game has one.
  std::optional<WinPuzzle> try_game(support::Random random) {
    const int stones =
        stones_.least +
        static_cast<int>(random.below(static_cast<std::uint64_t>(stones_.most - stones_.least) + 1));
    games_.play(stones, random);
    const bool may_fit = win_in_ == 1 ? games_.can_win() : !games_.can_win() && !games_.must_block();
    if (!may_fit || games_.stones() < stones_.least) return std::nullopt;
    Game game = games_.game();
    const std::optional<Cell> move = only_winning_move(game);
    if (!move || !found_.insert(position_key(game, Likeness::symmetry)).second) return std::nullopt;
    memory_.add(bytes_per_key);
    return WinPuzzle{std::move(game), *move};
  }

 private:
  std::optional<Cell> only_winning_move(const Game& game) {
    const int score = score_of_win_in(game, (2 * win_in_) - 1);
    if (engine_->reaches(game, score + 1) || !engine_->reaches(game, score)) return std::nullopt;
    std::optional<Cell> winner;
    // A second win that is nearly as quick is far cheaper to find than one of any length.
    for (const int wanted : {score, std::max(1, score - 3), 1}) {
      for (const Cell move : engine_->ordered_moves(game)) {
        if (move == winner || !engine_->achieves(game, move, wanted)) continue;
        if (winner) return std::nullopt;
        winner = move;
      }
    }
    return winner;
  }

  std::unique_ptr<solve::Engine> engine_;
  StoneRange stones_;
  int win_in_;
  CarefulGames games_;
  support::Charge memory_;
  std::set<std::string> found_;
};

}  // namespace
}  // namespace play

std::uint64_t make_win_puzzles(const WinPuzzleQuestion& question,
                               const std::function<void(const WinPuzzle&)>& receive, const Control& control) {
  support::Work work(control);
  work.stage(support::say("finding_puzzles", "finding puzzles"), question.puzzles);
  play::PuzzleFinder finder(question, {question.size, question.connect, question.gravity}, work);
  std::uint64_t found = 0;
  for (std::uint64_t game = 0, give_up_at = fruitless_games; found < question.puzzles && game < give_up_at;
       ++game) {
    work.poll();
    const std::optional<WinPuzzle> puzzle = finder.try_game(support::Random(question.seed, game));
    if (!puzzle) continue;
    receive(*puzzle);
    ++found;
    work.advance();
    give_up_at = game + 1 + fruitless_games;
  }
  return found;
}

std::uint64_t make_drop_puzzles(const DropPuzzleQuestion& question,
                                const std::function<void(const DropPuzzle&)>& receive,
                                const Control& control) {
  const auto by_column = [&](const WinPuzzle& puzzle) {
    receive({DropGame(puzzle.game), puzzle.move.column});
  };
  return make_win_puzzles(question, by_column, control);
}

}  // namespace inarow
