#include <algorithm>
#include <list>
#include <numeric>
#include <utility>

#include "inarow/play.hpp"
#include "play/position_source.hpp"
#include "play/steps.hpp"
#include "solve/board/bit_layout.hpp"

namespace inarow {
namespace play {
namespace {

class DatasetMaker {
 public:
  using Receiver = std::function<void(const LabelledPosition&)>;

  DatasetMaker(Solver& solver, const DatasetQuestion& question, const Receiver& receive,
               const Control& control)
      : solver_(&solver),
        question_(question),
        receive_(&receive),
        layout_(solver.options().size, solver.options().connect),
        stones_(question.stones.value_or(default_stones(layout_.size()))),
        work_(control),
        batcher_(work_, [this](std::span<DropGame> games) { label(games); }) {
    check_stones(stones_, layout_.size());
  }

  std::uint64_t make() {
    if (question_.all) {
      take_all();
    } else {
      take_in_turn();
    }
    batcher_.flush();
    return taken_;
  }

 private:
  [[nodiscard]] CountQuestion positions_of(int stones) const {
    return {.size = layout_.size(),
            .connect = layout_.connect(),
            .outcome = Outcome::ongoing,
            .stones = stones,
            .up_to_mirror = question_.up_to_mirror};
  }

  void start_stage(std::uint64_t total) {
    work_.stage(support::say("labelling", "labelling positions"), total);
  }

  void take_all() {
    const auto counts = count_to_list(positions_of(0), stones_, work_);
    start_stage(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
    const auto take_or_skip = [&](DropGame game) {
      if (!take(std::move(game))) work_.advance();
    };
    for (int stones = stones_.least; stones <= stones_.most; ++stones) {
      list_games(positions_of(stones), take_or_skip, work_);
    }
  }

  void take_in_turn() {
    start_stage(question_.positions);
    std::list<PositionSource> sources;
    for (int stones = stones_.least; stones <= stones_.most; ++stones) {
      sources.emplace_back(positions_of(stones), question_.seed, work_);
    }
    auto source = sources.begin();
    while (taken_ < question_.positions && !sources.empty()) {
      if (source == sources.end()) source = sources.begin();
      std::optional<DropGame> game = source->next();
      if (!game) {
        source = sources.erase(source);
      } else if (take(std::move(*game))) {
        ++source;
      }
    }
  }

  bool take(DropGame game) {
    if (question_.unforced) {
      const solve::BitPosition position = layout_.position_of(game);
      if (layout_.can_win_now(position) || layout_.can_win_now(solve::passed(position))) return false;
    }
    ++taken_;
    batcher_.add(std::move(game));
    return true;
  }

  void label(std::span<DropGame> games) {
    std::vector<std::vector<std::optional<int>>> columns(games.size());
    std::vector<int> scores;
    if (question_.score_only) {
      scores = solver_->scores(games, work_.part(2));
    } else {
      columns = solver_->column_scores_of_all(games, work_.part(2));
      for (const auto& row : columns) scores.push_back(std::ranges::max(row).value_or(0));
    }
    for (std::size_t i = 0; i < games.size(); ++i, work_.advance()) {
      (*receive_)({.game = std::move(games[i]), .score = scores[i], .column_scores = std::move(columns[i])});
    }
  }

  Solver* solver_;
  DatasetQuestion question_;
  const Receiver* receive_;
  solve::BitLayout layout_;
  StoneRange stones_;
  support::Work work_;
  Batcher batcher_;
  std::uint64_t taken_ = 0;
};

}  // namespace
}  // namespace play

StoneRange default_stones(Size size) noexcept {
  const int cells = size.cells();
  return {std::max(0, cells - 34), std::min(cells - 1, std::max(30, cells - 12))};
}

std::uint64_t make_dataset(Solver& solver, const DatasetQuestion& question,
                           const std::function<void(const LabelledPosition&)>& receive,
                           const Control& control) {
  return play::DatasetMaker(solver, question, receive, control).make();
}

}  // namespace inarow
