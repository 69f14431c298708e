// Samples and lists, and how they are made with gravity.
#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "count/estimate.hpp"
#include "count/question.hpp"
#include "count/sample/drawing.hpp"
#include "count/sample/rejection_sampler.hpp"
#include "count/sample/unranker.hpp"
#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow {
namespace count {
namespace {

using legal::Stacks;

// One thread's means of judging the boards of a question.
class Judge {
 public:
  Judge(support::Work& work, const CountQuestion& question, const Sweep& sweep)
      : question_(&question), sweep_(&sweep), finder_(work, goal_of(question)) {}

  legal::GameFinder& finder() noexcept { return finder_; }

  /// Of two mirror images that both qualify, the lesser stands for the pair.
  bool represents(const Stacks& board) {
    if (!joins_mirror_images(*question_)) return true;
    const Stacks image = board.mirror_image();
    return !(image < board) || !fits_pattern(image) || finder_.find(image).has_value();
  }

  void add_game(const Stacks& board, Position& position) {
    if (finder_.find(board)) throw CheckError("internal error: no game reaches a board that was counted");
    position.moves = legal::replayed(position.board, question_->rules(), finder_.moves()).moves();
  }

 private:
  [[nodiscard]] bool fits_pattern(const Stacks& board) const {
    for (int column = 0; const ColumnRule& rule : sweep_->alternatives.front()) {
      const std::uint8_t* content = board.column(column++);
      if (!std::ranges::all_of(rule.cells, [&](std::uint8_t cell) { return (cell >> *content++ & 1U) != 0; }))
        return false;
    }
    return true;
  }

  const CountQuestion* question_;
  const Sweep* sweep_;
  legal::GameFinder finder_;
};

Unranker unranker_of(support::Work& work, const Sweep& sweep, std::optional<Outcome> outcome) {
  work.stage(support::say("stage_ordering_moves", "ordering moves"));
  std::unique_ptr<ColumnLines> lines = make_runs_automaton(work, sweep);
  auto order = make_order_automaton(work, sweep, Route::fast, lines->mark_rules());
  return {work, {std::move(lines), std::move(order)}, sweep.layers(), outcome};
}

class DropCatalogue final : public Catalogue {
 public:
  DropCatalogue(support::Work& work, const CountQuestion& question, const Sweep& sweep)
      : work_(&work),
        sweep_(&sweep),
        unranker_(unranker_of(work, sweep, question.outcome)),
        judge_(work, question, sweep),
        stacks_(question.size) {}

  [[nodiscard]] const BigCount& positions() const override { return unranker_.positions(); }
  [[nodiscard]] std::size_t batch_size() const override { return unranker_.batch_size(stacks_.size()); }

  void visit(std::vector<BigCount> ranks, const std::function<void(const Board&)>& see) override {
    const std::vector<std::uint8_t> cells = unranker_.unrank(std::move(ranks));
    Board board(stacks_.size());
    for (auto cell = cells.begin(); cell != cells.end(); work_->poll()) {
      stacks_.clear();
      for (int layer = 0; layer < sweep_->layers(); ++layer, ++cell) {
        if (*cell != Unranker::no_stone) stacks_.push(layer / sweep_->size.height, *cell);
      }
      if (!judge_.represents(stacks_)) continue;
      stacks_.copy_to(board);
      see(board);
    }
  }

  void add_game(Position& position) override {
    stacks_.copy_from(position.board);
    judge_.add_game(stacks_, position);
  }

 private:
  support::Work* work_;
  const Sweep* sweep_;
  Unranker unranker_;
  Judge judge_;
  Stacks stacks_;
};

void sample_by_rejection(support::Work& work, const CountQuestion& question, const Sweep& sweep,
                         const RejectionSampler& sampler, const SampleOptions& options,
                         const Receiver& receive) {
  constexpr std::uint64_t attempts_between_polls = 1 << 16U;
  const auto draw = [&](std::uint64_t& number, std::span<Position> positions) {
    Judge judge(work, question, sweep);
    Stacks board(question.size);
    for (Position& position : positions) {
      support::Random random(options.seed, number);
      for (;; work.poll()) {
        std::uint64_t attempts = attempts_between_polls;
        if (sampler.draw(random, attempts, judge.finder(), board) && judge.represents(board)) break;
      }
      board.copy_to(position.board);
      if (options.with_games) judge.add_game(board, position);
      ++number;
    }
  };
  sample_in_rounds(work, question.size, options.samples, receive, draw);
}

}  // namespace
}  // namespace count

void sample_positions(const CountQuestion& question, const SampleOptions& options,
                      const count::Receiver& receive, const Control& control) {
  if (!question.gravity) return count::placing::sample(question, options, receive, control);
  count::validate(question);
  const std::optional<count::Sweep> sweep = count::sweep_for(question);
  if (!sweep) count::refuse_empty_set();
  support::Work work(control);
  if (const auto sampler = count::RejectionSampler::make(work, question, *sweep)) {
    count::sample_by_rejection(work, question, *sweep, *sampler, options, receive);
  } else {
    count::refuse_if_hopeless(work, *sweep, {});
    count::DropCatalogue catalogue(work, question, *sweep);
    count::sample_by_rank(catalogue, count::joins_mirror_images(question) ? 2 : 1, options, receive);
  }
}

void list_positions(const CountQuestion& question, const ListOptions& options, const count::Receiver& receive,
                    const Control& control) {
  support::Work work(control);
  const BigCount total = count_positions(question, work.part(1, support::Shown::part));
  if (total > options.most) {
    throw LimitError(Limit::size, support::say("list_too_long",
                                               "there are {} such positions, and a list may have at most {}",
                                               total.to_string(), options.most));
  }
  if (total == 0) return;
  const std::uint64_t each =
      256 + 2 * static_cast<std::uint64_t>((question.size.width + 2) * (question.size.height + 3));
  const std::uint64_t bytes = (total * each).to_uint64().value_or(std::numeric_limits<std::uint64_t>::max());
  work.require(bytes, support::say("the_list", "the list"));
  work.charge(bytes);
  if (!question.gravity) return count::placing::list(work, question, total, options.with_games, receive);

  const std::optional<count::Sweep> sweep = count::sweep_for(question);
  if (!sweep) return;
  count::DropCatalogue catalogue(work, question, *sweep);
  count::list_catalogue(work, catalogue, total, options.with_games, receive);
}

}  // namespace inarow
