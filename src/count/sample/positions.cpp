// Samples and lists, and how they are made with gravity.
#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "count/estimate.hpp"
#include "count/placing/placing.hpp"
#include "count/plan.hpp"
#include "count/sample/drawing.hpp"
#include "count/sample/rejection_sampler.hpp"
#include "count/sample/unranker.hpp"
#include "inarow/errors.hpp"
#include "support/text/message.hpp"
#include "support/work/cpu.hpp"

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

  void describe(const Stacks& board, bool with_game, Position& position) {
    board.copy_to(position.board);
    if (!with_game) return;
    if (finder_.find(board)) throw CheckError("internal error: no game reaches a board that was counted");
    position.moves = legal::replayed(position.board, question_->rules(), finder_.moves()).moves();
    position.game = finder_.moves();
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
  Automata automata{make_runs_automaton(work, sweep), nullptr};
  automata.order = make_order_automaton(work, sweep, Route::fast, automata.lines->mark_rules());
  return {work, std::move(automata), sweep.layers(), outcome};
}

std::vector<Stacks> stacks_of(const std::vector<std::uint8_t>& cells, const Sweep& sweep, Size size) {
  const auto layers = static_cast<std::size_t>(sweep.layers());
  std::vector<Stacks> boards(cells.size() / layers, Stacks(size));
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (cells[cell] != Unranker::no_stone)
      boards[cell / layers].push(static_cast<int>(cell % layers) / sweep.size.height, cells[cell]);
  }
  return boards;
}

void sample_by_rejection(support::Work& work, const CountQuestion& question, const Sweep& sweep,
                         const RejectionSampler& sampler, const SampleOptions& options,
                         const Receiver& receive) {
  constexpr std::uint64_t attempts_between_polls = 1 << 16U;
  const auto draw = [&](std::uint64_t first, std::span<Position> positions) {
    Judge judge(work, question, sweep);
    Stacks board(question.size);
    for (Position& position : positions) {
      support::Random random(options.seed, first++);
      for (;; work.poll()) {
        std::uint64_t attempts = attempts_between_polls;
        if (sampler.draw(random, attempts, judge.finder(), board) && judge.represents(board)) break;
      }
      judge.describe(board, options.with_games, position);
    }
  };
  sample_in_rounds(work, question.size, options.samples, receive, draw);
}

void sample_by_rank(support::Work& work, const CountQuestion& question, const Sweep& sweep,
                    const SampleOptions& options, const Receiver& receive) {
  refuse_if_hopeless(work, sweep, {});
  Unranker unranker = unranker_of(work, sweep, question.outcome);
  if (unranker.positions() == 0) refuse_empty_set();
  Judge judge(work, question, sweep);
  Position position{Board(question.size)};
  support::Random random(options.seed);
  for (std::uint64_t missing = options.samples; missing != 0;) {
    std::vector<BigCount> ranks(std::min<std::uint64_t>(missing, unranker.batch_size(question.size)));
    // Up to half of the boards give way to their mirror images.
    if (joins_mirror_images(question))
      ranks.resize(std::min(2 * ranks.size() + 16, unranker.batch_size(question.size)));
    for (BigCount& rank : ranks) rank = random_below(unranker.positions(), random);
    for (const Stacks& board : stacks_of(unranker.unrank(std::move(ranks)), sweep, question.size)) {
      work.poll();
      if (missing == 0 || !judge.represents(board)) continue;
      judge.describe(board, options.with_games, position);
      receive(position);
      --missing;
    }
  }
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
    count::sample_by_rank(work, question, *sweep, options, receive);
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
  count::Unranker unranker = count::unranker_of(work, *sweep, question.outcome);
  count::Judge judge(work, question, *sweep);
  Position position{Board(question.size)};
  std::vector<std::pair<std::string, legal::Stacks>> boards;
  for (BigCount next; next < unranker.positions();) {
    const std::vector<std::uint8_t> cells =
        unranker.unrank(count::next_ranks(next, unranker.positions(), unranker.batch_size(question.size)));
    for (legal::Stacks& board : count::stacks_of(cells, *sweep, question.size)) {
      work.poll();
      if (!judge.represents(board)) continue;
      board.copy_to(position.board);
      boards.emplace_back(to_string(position.board), std::move(board));
    }
  }
  if (total != boards.size()) throw CheckError("internal error: the list and the count differ");
  std::ranges::sort(boards, {}, &decltype(boards)::value_type::first);
  for (const auto& [text, board] : boards) {
    work.poll();
    judge.describe(board, options.with_games, position);
    receive(position);
  }
}

}  // namespace inarow
