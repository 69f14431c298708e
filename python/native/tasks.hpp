// What a job can be asked to do. A move is its place in a MoveScores, so columns count from 0.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"
#include "inarow/play.hpp"
#include "native/job.hpp"
#include "request/question/arguments.hpp"

namespace inarow::python {

/// As `Wanted` in inarow/_library.py.
enum class Wanted { game, score, move_scores, best_moves, choice };

/// In place of a score, as in inarow/_library.py.
inline constexpr int no_move = -1000;
inline constexpr int unknown = -1001;

/// Settings that were read once, and what keeps its state between calls. With neither, it only reads.
struct Engine {
  ReadOptions reading{};
  Control limits{};
  Strength strength = Strength::exact;
  std::shared_ptr<Solver> solver{};
  std::shared_ptr<Player> player{};

  /// A game is its width, height, K, gravity, outcome, number of moves, the moves, and then the legal moves.
  /// A choice is its move, whether that is proven, its score, and those rules.
  [[nodiscard]] std::vector<int> examine(Wanted wanted, std::string_view position,
                                         const Control& control) const;
};

struct Task {
  Json request;
  std::string_view data;
  const Engine& engine;
  Engine* to_open;
  Job& job;

  /// The request's "arguments", for its "question".
  [[nodiscard]] request::Arguments arguments() const;
};

/// Every question with its parameters, and the version.
Json declare(Task& task);
/// Refuses wrong arguments, and gives their record.
Json check(Task& task);
/// Gives the status. The data is the input: a position if the request says whether to "judge" it.
/// The reply comes as values, or "as_text".
Json ask(Task& task);

/// Sets up an engine, with the "part" that is named: "solver", "player" or none. Gives a solver's rules.
Json open(Task& task);
/// As Engine::examine. Without a position, how many a solver has searched.
Json examine(Task& task);
/// The data is many positions, each after its length. See `Table` in inarow/_labels.py for the job's table.
Json label(Task& task);
/// The data is a row of 16-bit numbers for each answer: the stones, the move, and the scores of all moves.
Json grade(Task& task);
/// For the share of a "count" among so many "positions".
Json interval(Task& task);

/// The picture that a notebook shows.
Json draw(Task& task);

}  // namespace inarow::python
