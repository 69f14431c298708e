// Null-window alpha-beta on bitboards, repeated as in MTD(f) until the score is exact. It has a lock-free
// transposition table, static proofs by follow-up and pairing strategies, and a linear model to order moves.
// Time is exponential in the empty cells; memory is whatever the table is given. See docs/solving-method.md.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "solve/search/scorer.hpp"
#include "solve/stored/knowledge.hpp"
#include "support/text/concat.hpp"

namespace inarow {
namespace {

using solve::BitPosition;
using solve::Bounds;
using solve::Scorer;

/// The score of playing in an open column.
int column_score(const solve::BitLayout& layout, Scorer& scorer, const BitPosition& position, int column,
                 Strength strength) {
  if (layout.wins(position, column)) {
    return strength == Strength::weak ? 1 : solve::win_score(layout.cells(), position.count + 1);
  }
  const BitPosition next = layout.after(position, column);
  return strength == Strength::weak ? -scorer.sign(next) : -scorer.score(next);
}

std::vector<int> columns_achieving(const solve::BitLayout& layout, Scorer& scorer,
                                   const BitPosition& position, int score) {
  std::vector<int> columns;
  for (const int column : layout.columns_from_centre()) {
    if (layout.is_open(position, column) && scorer.achieves(position, column, score))
      columns.push_back(column + 1);
  }
  if (columns.empty()) throw CheckError("no move achieves the score that was proved");
  std::ranges::sort(columns);
  return columns;
}

/// Plays the game out by the rules, and checks that it ends as `score` says.
std::vector<int> perfect_line(const solve::BitLayout& layout, Scorer& scorer, const solve::PackedBook* book,
                              const DropGame& start, int score) {
  std::vector<int> line;
  DropGame game = start;
  std::string_view booked;
  for (int kept = score; game.outcome() == Outcome::ongoing; kept = -kept) {
    const BitPosition position = layout.position_of(game);
    if (booked.empty() && book != nullptr) booked = book->line_from(position);
    line.push_back(booked.empty() ? scorer.best_column(position, kept) + 1 : booked.front());
    if (!booked.empty()) booked.remove_prefix(1);
    game.play(line.back());
  }
  if (game.outcome() != outcome_of_score(start, score) ||
      std::cmp_not_equal(line.size(), moves_to_end(start, score))) {
    throw CheckError("the line of perfect play does not end as the score says");
  }
  return line;
}

}  // namespace

class Solver::State {
 public:
  /// What siblings share, besides the table.
  struct Shared {
    explicit Shared(SolverOptions given) : options(std::move(given)) {}

    SolverOptions options;
    solve::BitLayout layout{options.size, options.connect};
    solve::Knowledge knowledge{options, layout};
    std::atomic<std::uint64_t> default_memory = 0;
  };

  explicit State(SolverOptions options)
      : shared_(std::make_shared<Shared>(std::move(options))), engine_(make_engine(layout())) {}
  State(std::shared_ptr<Shared> shared, std::unique_ptr<solve::Engine> engine)
      : shared_(std::move(shared)), engine_(std::move(engine)) {}

  [[nodiscard]] std::unique_ptr<State> sibling() const {
    return std::make_unique<State>(shared_, engine_->sibling());
  }

  [[nodiscard]] const SolverOptions& options() const noexcept { return shared_->options; }
  [[nodiscard]] const solve::BitLayout& layout() const noexcept { return shared_->layout; }
  [[nodiscard]] std::uint64_t nodes() const noexcept { return engine_->nodes_with_siblings(); }
  [[nodiscard]] const solve::PackedBook* packed_book() const noexcept {
    return shared_->knowledge.packed_book();
  }

  /// Runs one question. What it has proved is kept even if it is stopped.
  void ask(const DropGame& game, const Control& control,
           const std::function<void(Scorer&, const BitPosition&)>& question) {
    check(game);
    support::Work work(with_memory(control));
    work.stage(support::say("solving", "solving"));
    std::vector<solve::Proved> proved;
    Scorer::Memory memory = recalling();
    if (shared_->knowledge.has_cache()) {
      memory.learn = [&](const BitPosition& position, Bounds bounds) {
        proved.emplace_back(position, bounds);
      };
    }
    Scorer scorer(layout(), *engine_, work, std::move(memory));
    const std::uint64_t before = engine_->nodes();
    try {
      question(scorer, layout().position_of(game));
    } catch (const CheckError&) {
      throw;
    } catch (const Error&) {
      shared_->knowledge.keep(proved, engine_->nodes() - before);
      throw;
    }
    shared_->knowledge.keep(proved, engine_->nodes() - before);
  }

  /// Asks `parts` questions about each game, on all threads. They are numbered game by game.
  void ask_each(std::span<const DropGame> games, std::size_t parts, const Control& control,
                const std::function<void(Scorer&, const BitPosition&, std::size_t)>& question) {
    for (std::size_t index = 0; index < games.size(); ++index) {
      try {
        check(games[index]);
      } catch (const InputError& error) {
        throw InputError(support::concat("index ", index, ": ", error.what()));
      }
    }
    const std::size_t count = games.size() * parts;
    support::Work work(with_memory(control));
    work.stage(support::say("solving", "solving"), count);
    Scorer whole(layout(), *engine_, work, recalling());
    std::vector<std::unique_ptr<solve::Engine>> siblings;
    std::vector<Scorer> lanes;
    while (count > 1 && lanes.size() < work.threads()) {
      lanes.push_back(whole.in_lane(*siblings.emplace_back(engine_->sibling())));
    }
    work.parallel_for(count, 1, [&](std::size_t number, std::size_t /*end*/, unsigned lane) {
      question(lanes.empty() ? whole : lanes[lane], layout().position_of(games[number / parts]), number);
      work.advance();
    });
  }

 private:
  void check(const DropGame& game) const {
    if (game.board().size() != layout().size() || game.connect() != layout().connect()) {
      throw InputError(support::concat("the game is ", to_string(game.board().size()),
                                       " with K = ", game.connect(), ", but the solver is for ",
                                       to_string(layout().size()), " with K = ", layout().connect()));
    }
    solve::check_ongoing(game);
  }

  Control with_memory(Control control) {
    if (control.memory_bytes != 0) return control;
    // Asked once, since later the table itself would count as memory that is not free.
    if (std::uint64_t unset = 0; shared_->default_memory == unset) {
      shared_->default_memory.compare_exchange_strong(unset, default_memory_bytes());
    }
    control.memory_bytes = shared_->default_memory;
    return control;
  }

  [[nodiscard]] Scorer::Memory recalling() const {
    return {.recall = [this](const BitPosition& position) { return shared_->knowledge.recall(position); }};
  }

  std::shared_ptr<Shared> shared_;
  std::unique_ptr<solve::Engine> engine_;
};

Solver::Solver(SolverOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Solver::Solver(std::unique_ptr<State> state) : state_(std::move(state)) {}
Solver::~Solver() = default;
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;

Solver Solver::sibling() const { return Solver(state_->sibling()); }
const SolverOptions& Solver::options() const noexcept { return state_->options(); }
std::uint64_t Solver::positions_searched() const noexcept { return state_->nodes(); }

int Solver::score(const DropGame& game, const Control& control, Strength strength) {
  int found = 0;
  state_->ask(game, control, [&](Scorer& scorer, const BitPosition& position) {
    found = strength == Strength::weak ? scorer.sign(position) : scorer.score(position);
  });
  return found;
}

std::vector<std::optional<int>> Solver::column_scores(const DropGame& game, const Control& control,
                                                      Strength strength) {
  const solve::BitLayout& layout = state_->layout();
  std::vector<std::optional<int>> scores(static_cast<std::size_t>(layout.size().width));
  state_->ask(game, control, [&](Scorer& scorer, const BitPosition& position) {
    for (const int column : layout.columns_from_centre()) {
      if (!layout.is_open(position, column)) continue;
      scores[static_cast<std::size_t>(column)] = column_score(layout, scorer, position, column, strength);
    }
  });
  return scores;
}

std::vector<int> Solver::scores(std::span<const DropGame> games, const Control& control, Strength strength) {
  std::vector<int> found(games.size());
  state_->ask_each(games, 1, control, [&](Scorer& scorer, const BitPosition& position, std::size_t index) {
    found[index] = strength == Strength::weak ? scorer.sign(position) : scorer.score(position);
  });
  return found;
}

std::vector<std::vector<std::optional<int>>> Solver::column_scores_of_all(std::span<const DropGame> games,
                                                                          const Control& control,
                                                                          Strength strength) {
  const solve::BitLayout& layout = state_->layout();
  const std::size_t width = layout.columns_from_centre().size();
  std::vector found(games.size(), std::vector<std::optional<int>>(width));
  state_->ask_each(games, width, control,
                   [&](Scorer& scorer, const BitPosition& position, std::size_t number) {
                     const int column = layout.columns_from_centre()[number % width];
                     if (!layout.is_open(position, column)) return;
                     found[number / width][static_cast<std::size_t>(column)] =
                         column_score(layout, scorer, position, column, strength);
                   });
  return found;
}

std::vector<int> Solver::best_columns(const DropGame& game, const Control& control) {
  std::vector<int> columns;
  state_->ask(game, control, [&](Scorer& scorer, const BitPosition& position) {
    columns = columns_achieving(state_->layout(), scorer, position, scorer.score(position));
  });
  return columns;
}

Solution Solver::solve(const DropGame& game, const Control& control) {
  Solution solution;
  state_->ask(game, control, [&](Scorer& scorer, const BitPosition& position) {
    solution.score = scorer.score(position);
    solution.outcome = outcome_of_score(game, solution.score);
    solution.best_columns = columns_achieving(state_->layout(), scorer, position, solution.score);
    solution.line = perfect_line(state_->layout(), scorer, state_->packed_book(), game, solution.score);
  });
  return solution;
}

Outcome outcome_of_score(const DropGame& game, int score) noexcept {
  if (score == 0) return Outcome::draw;
  return (score > 0) == (game.to_move() == Colour::black) ? Outcome::black : Outcome::white;
}

int moves_to_end(const DropGame& game, int score) noexcept {
  const int empty = game.board().size().cells() - static_cast<int>(game.moves().size());
  if (score == 0) return empty;
  // The winner's stones are the odd ones of those to come if it is to move, and the even ones if not.
  const int last_chance = empty - (empty % 2 == (score > 0 ? 1 : 0) ? 0 : 1);
  return last_chance - 2 * (std::abs(score) - 1);
}

int winning_stone(const DropGame& game, int score) noexcept {
  return score == 0 ? 0 : (moves_to_end(game, score) + 1) / 2;
}

}  // namespace inarow
