// Checks a question, gives it a Work and hands it to the engine. What holds for both games is here.
#include <algorithm>
#include <exception>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "solve/engine.hpp"
#include "support/text/concat.hpp"

namespace inarow {
namespace {

using solve::Engine;
using solve::Seat;

/// So much of a batch is done on the calling thread, since it takes less time than starting another.
constexpr std::size_t tasks_before_threads = 64;
constexpr std::uint64_t batch_nodes_before_threads = 4000;
constexpr std::size_t games_in_parts = 64;

std::vector<Cell> sorted_best_moves(Engine& engine, const Game& game, int score) {
  std::vector<Cell> best = engine.best_moves(game, score);
  if (best.empty()) throw CheckError("no move achieves the score that was proved");
  std::ranges::sort(best, {}, [](Cell cell) { return std::pair(cell.column, cell.row); });
  return best;
}

/// The labels of many games. A task is one game, since its moves share much of their work. But each of the
/// last games is a task for each part of its moves, so that the threads end together.
class Labelling {
 public:
  Labelling(std::span<const Game> games, const LabelOptions& options, std::size_t parts)
      : games_(games), options_(options), parts_(options.score_only ? 1 : parts), labels_(games.size()) {
    for (std::size_t i = 0; !options.score_only && i < games.size(); ++i)
      labels_[i].move_scores.resize(move_slots(games[i].rules()));
  }

  [[nodiscard]] std::size_t tasks() const noexcept { return whole_ + ((games_.size() - whole_) * parts_); }

  /// Different tasks may be run side by side.
  void run(Engine& engine, std::size_t task) {
    const bool is_whole = task < whole_;
    const std::size_t place = is_whole ? task * parts_ : (whole_ * parts_) + task - whole_;
    const std::size_t count = is_whole ? parts_ : 1;
    const Game& game = games_[place / parts_];
    Label& label = labels_[place / parts_];
    if (options_.score_only) {
      label.score = engine.score(game, options_.strength);
    } else {
      engine.score_moves(game, options_.strength, place % parts_, (place % parts_) + count,
                         label.move_scores);
    }
    std::ranges::fill(std::span(done_).subspan(place, count), 1);
  }

  void hand_over(const LabelReceiver& receive) {
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      if (std::ranges::min(std::span(done_).subspan(i * parts_, parts_)) == 0) continue;
      if (!options_.score_only) labels_[i].score = *std::ranges::max(labels_[i].move_scores);
      receive(i, std::move(labels_[i]));
    }
  }

 private:
  std::span<const Game> games_;
  LabelOptions options_;
  std::size_t parts_;
  std::size_t whole_ = games_.size() - std::min(games_.size(), games_in_parts);
  std::vector<Label> labels_;
  std::vector<std::uint8_t> done_ = std::vector<std::uint8_t>(games_.size() * parts_);
};

}  // namespace

class Solver::State {
 public:
  /// What siblings share, besides what their engines do.
  struct Shared {
    explicit Shared(SolverOptions given) : options(std::move(given)) {}

    SolverOptions options;
    solve::SteadyMemory memory;
  };

  State(std::shared_ptr<Shared> common, std::unique_ptr<Engine> own)
      : shared(std::move(common)), engine(std::move(own)) {}

  /// Runs one question. What it has proved is kept even if it is stopped.
  template <class Question>
  auto ask(const Game& game, const Control& control, const Question& question) {
    check(game);
    lanes_.clear();  // Their memory is this question's.
    support::Work work(shared->memory(control));
    work.stage(support::say("solving", "solving"));
    engine->enter(work, Seat::only);
    engine->show_progress();
    try {
      auto answer = question(*engine);
      engine->leave();
      return answer;
    } catch (const CheckError&) {
      throw;
    } catch (const Error&) {
      engine->leave();
      throw;
    }
  }

  void label(std::span<const Game> games, const LabelOptions& options, const LabelReceiver& receive,
             const Control& control) {
    for (std::size_t index = 0; index < games.size(); ++index) {
      try {
        check(games[index]);
      } catch (const InputError& error) {
        throw InputError(support::concat("index ", index, ": ", error.what()));
      }
    }
    Labelling labelling(games, options, engine->parts());
    support::Work work(shared->memory(control));
    work.stage(support::say("solving", "solving"), labelling.tasks());
    engine->enter(work, labelling.tasks() == 1 ? Seat::only : Seat::first);
    std::exception_ptr stopped;
    try {
      run_side_by_side(labelling, run_first_tasks(labelling, work), work);
    } catch (const CheckError&) {
      throw;
    } catch (const Error&) {
      stopped = std::current_exception();
    }
    engine->leave();
    for (const auto& lane : lanes_) lane->leave();
    labelling.hand_over(receive);
    if (stopped) std::rethrow_exception(stopped);
  }

  void check(const Game& game) const {
    solve::check_rules(game.rules(), shared->options.rules());
    solve::check_ongoing(game);
  }

  std::shared_ptr<Shared> shared;
  std::unique_ptr<Engine> engine;

 private:
  /// Returns how many it has done.
  std::size_t run_first_tasks(Labelling& labelling, support::Work& work) const {
    if (labelling.tasks() > 1 && work.control().threads != 1) engine->stop_after(batch_nodes_before_threads);
    std::size_t task = 0;
    try {
      for (; task < std::min(labelling.tasks(), tasks_before_threads); ++task, work.advance())
        labelling.run(*engine, task);
    } catch (const solve::NodesSpent&) {  // NOLINT(bugprone-empty-catch): the table keeps what was done
    }
    engine->stop_after(solve::never);
    return task;
  }

  void run_side_by_side(Labelling& labelling, std::size_t first, support::Work& work) {
    if (first == labelling.tasks()) return;
    lanes_.resize(work.threads() - 1);
    for (auto& lane : lanes_) {
      if (!lane) lane = engine->sibling();
    }
    for (const auto& lane : lanes_) lane->enter(work, Seat::further);
    work.parallel_for(labelling.tasks() - first, 1,
                      [&](std::size_t task, std::size_t /*end*/, unsigned worker) {
                        labelling.run(worker == 0 ? *engine : *lanes_[worker - 1], first + task);
                        work.advance();
                      });
  }

  std::vector<std::unique_ptr<Engine>> lanes_;  ///< For each thread of a batch but the first.
};

Solver::Solver(const SolverOptions& options) : Solver(options, solve::make_engine(options)) {}
Solver::Solver(const SolverOptions& options, std::unique_ptr<Engine> engine)
    : state_(std::make_unique<State>(std::make_shared<State::Shared>(options), std::move(engine))) {}
Solver::Solver(std::unique_ptr<State> state) : state_(std::move(state)) {}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Solver Solver::sibling() const {
  return Solver(std::make_unique<State>(state_->shared, state_->engine->sibling()));
}
const SolverOptions& Solver::options() const noexcept { return state_->shared->options; }
std::uint64_t Solver::positions_searched() const noexcept { return state_->engine->nodes(); }
Sources Solver::take_sources() { return state_->engine->take_sources(); }

int Solver::score(const Game& game, const Control& control, Strength strength) {
  return state_->ask(game, control, [&](Engine& engine) { return engine.score(game, strength); });
}

MoveScores Solver::move_scores(const Game& game, const Control& control, Strength strength) {
  return state_->ask(game, control, [&](Engine& engine) {
    MoveScores scores(move_slots(game.rules()));
    engine.score_moves(game, strength, 0, engine.parts(), scores);
    return scores;
  });
}

std::vector<Cell> Solver::best_moves(const Game& game, const Control& control) {
  return state_->ask(game, control,
                     [&](Engine& engine) { return sorted_best_moves(engine, game, engine.score(game)); });
}

Solution Solver::solve(const Game& game, const Control& control, const std::function<void(int)>& on_score) {
  return state_->ask(game, control, [&](Engine& engine) {
    const int score = engine.score(game);
    if (on_score) on_score(score);
    return Solution{score, outcome_of_score(game, score), sorted_best_moves(engine, game, score),
                    engine.perfect_line(game, score)};
  });
}

std::vector<Cell> Solver::line(const Game& game, const Control& control) {
  return state_->ask(game, control,
                     [&](Engine& engine) { return engine.perfect_line(game, engine.score(game)); });
}

std::optional<int> Solver::booked_score(const Game& game) {
  state_->check(game);
  return state_->engine->booked_score(game);
}

void Solver::label(std::span<const Game> games, const LabelOptions& options, const LabelReceiver& receive,
                   const Control& control) {
  state_->label(games, options, receive, control);
}

std::vector<int> Solver::best_columns(const DropGame& game, const Control& control) {
  std::vector<int> columns;
  for (const Cell move : best_moves(game, control)) columns.push_back(move.column);
  return columns;
}

std::vector<int> Solver::scores(std::span<const DropGame> games, const Control& control, Strength strength) {
  std::vector<int> found;
  const auto keep = [&](std::size_t /*index*/, const Label& one) { found.push_back(one.score); };
  label(std::vector<Game>(games.begin(), games.end()), {strength, true}, keep, control);
  return found;
}

std::vector<MoveScores> Solver::column_scores_of_all(std::span<const DropGame> games, const Control& control,
                                                     Strength strength) {
  std::vector<MoveScores> found;
  const auto keep = [&](std::size_t /*index*/, Label one) { found.push_back(std::move(one.move_scores)); };
  label(std::vector<Game>(games.begin(), games.end()), {strength}, keep, control);
  return found;
}

}  // namespace inarow
