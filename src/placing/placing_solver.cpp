#include <algorithm>
#include <cstdlib>

#include "inarow/errors.hpp"
#include "inarow/placing.hpp"
#include "placing/scorer.hpp"

namespace inarow {

class PlacingSolver::State {
 public:
  State(Size size, int connect) : search_(size, connect) {}

  [[nodiscard]] const placing::Search& search() const noexcept { return search_; }

  /// Calls `question` with a scorer and the position of the game.
  template <class Question>
  auto ask(const Game& game, Control control, const Question& question) {
    const placing::Position position = placing::position_of(search_.grid(), game);
    if (control.memory_bytes == 0) {
      // Asked once, since later the table itself would count as memory that is not free.
      if (default_memory_ == 0) default_memory_ = default_memory_bytes();
      control.memory_bytes = default_memory_;
    }
    support::Work work(std::move(control));
    work.stage(support::say("proving", "searching for a proof"));
    placing::Scorer scorer(search_, work);
    return question(scorer, position);
  }

  [[nodiscard]] std::vector<Cell> listed(placing::Cells cells) const {
    std::vector<Cell> list;
    for (const int cell : placing::SetBits(cells)) list.push_back(search_.grid().cell_of(cell));
    std::ranges::sort(list, {}, [](Cell cell) { return std::pair(cell.column, cell.row); });
    return list;
  }

 private:
  placing::Search search_;
  std::uint64_t default_memory_ = 0;
};

PlacingSolver::PlacingSolver(Size size, int connect) : state_(std::make_unique<State>(size, connect)) {}
PlacingSolver::~PlacingSolver() = default;
PlacingSolver::PlacingSolver(PlacingSolver&& other) noexcept = default;
PlacingSolver& PlacingSolver::operator=(PlacingSolver&& other) noexcept = default;

Rules PlacingSolver::rules() const noexcept { return state_->search().grid().rules(); }

std::uint64_t PlacingSolver::positions_searched() const noexcept { return state_->search().nodes(); }

int PlacingSolver::score(const Game& game, const Control& control, Strength strength) {
  return state_->ask(game, control, [&](placing::Scorer& scorer, const placing::Position& position) {
    return scorer.score(position, strength);
  });
}

std::vector<std::optional<int>> PlacingSolver::cell_scores(const Game& game, const Control& control,
                                                           Strength strength) {
  return state_->ask(game, control, [&](placing::Scorer& scorer, const placing::Position& position) {
    return scorer.cell_scores(position, strength);
  });
}

std::vector<Cell> PlacingSolver::best_cells(const Game& game, const Control& control) {
  return state_->ask(game, control, [&](placing::Scorer& scorer, const placing::Position& position) {
    return state_->listed(scorer.best_cells(position, scorer.score(position)));
  });
}

PlacingSolution PlacingSolver::solve(const Game& game, const Control& control) {
  return state_->ask(game, control, [&](placing::Scorer& scorer, placing::Position position) {
    const int score = scorer.score(position);
    PlacingSolution solution{.score = score,
                             .outcome = outcome_of_score(game, score),
                             .best_cells = state_->listed(scorer.best_cells(position, score))};
    Game replayed = game;
    for (int movers = score; replayed.outcome() == Outcome::ongoing; movers = -movers) {
      const int cell = scorer.best_cell(position, movers);
      position = position.after(cell);
      replayed.play(solution.line.emplace_back(state_->search().grid().cell_of(cell)));
    }
    if (replayed.outcome() != solution.outcome ||
        std::cmp_not_equal(solution.line.size(), moves_to_end(game, score))) {
      throw CheckError("the line of perfect play does not end as the score says");
    }
    return solution;
  });
}

Outcome outcome_of_score(const Game& game, int score) noexcept {
  if (score == 0) return Outcome::draw;
  return (score > 0) == (game.to_move() == Colour::black) ? Outcome::black : Outcome::white;
}

int moves_to_end(const Game& game, int score) noexcept {
  if (score != 0) return (2 * winning_stone(game, score)) - (score > 0 ? 1 : 0);
  return game.rules().size.cells() - static_cast<int>(game.moves().size());
}

int winning_stone(const Game& game, int score) noexcept {
  const int empty = game.rules().size.cells() - static_cast<int>(game.moves().size());
  const int winners_stones = (empty + (score > 0 ? 1 : 0)) / 2;
  return score == 0 ? 0 : winners_stones + 1 - std::abs(score);
}

}  // namespace inarow
