#include "slide/batch_solver.hpp"

#include <algorithm>

namespace inarow {
namespace slide {
namespace {

// Costs, in searched states.
constexpr std::uint64_t cost_of_a_search = 16;
constexpr std::uint64_t cost_of_a_block = 200;
constexpr std::uint64_t cost_of_a_word = 4;
/// About a tenth of a second, so that no line waits long for a family.
constexpr std::uint64_t max_family_cost = 1'000'000;
constexpr std::uint64_t max_table_bytes = std::uint64_t{32} << 20U;
constexpr std::size_t max_families = 4096;

Distances record_all(const FamilyIndex& layout, DistanceRecorder& recorder, support::Work& work) {
  BackwardSearch search(layout, BackwardSearch::Boards::all, work);
  for (bool more = true; more; more = search.advance()) recorder.record(search);
  return recorder.distances();
}

}  // namespace

SolvedFamily::SolvedFamily(const SlideFamily& family, support::Work& work)
    : layout(family), recorder(layout, work), distances(record_all(layout, recorder, work)) {}

SlideDistance BatchSolver::answer(Size size, int connect, const Start& start, const Control& control,
                                  const SlideBatchOptions& options) {
  const SlideFamily family{size, connect, std::popcount(start.stones.black),
                           std::popcount(start.stones.white)};
  Family& known = find(family);
  if (known.credit && *known.credit < 0) solve(family, known, control);
  SlideDistance result;
  if (known.solved) {
    result.distance = known.solved->distances.distance(start);
    if (!options.count_solutions) return result;
  }

  Control rest = control;
  if (tables_ && rest.memory_bytes > tables_->memory_used()) rest.memory_bytes -= tables_->memory_used();
  support::Work work(std::move(rest));
  if (known.solved) {
    result.solutions = known.solved->distances.count_solutions(start, work);
    return result;
  }
  if (!context_ || context_->geometry().size() != size || context_->geometry().connect() != connect) {
    context_ = std::make_unique<const SearchContext>(size, connect);
  }
  Search search(*context_, start, work);
  try {
    if (search.run() == Search::Verdict::solved) result.distance = search.lower_bound();
    if (result.distance && options.count_solutions) result.solutions = search.count_solutions();
  } catch (const LimitError& cause) {
    throw search.unproven(cause);
  }
  if (known.credit) *known.credit -= static_cast<std::int64_t>(search.states() + cost_of_a_search);
  return result;
}

BatchSolver::Family& BatchSolver::find(const SlideFamily& family) {
  const std::array key{family.size.width, family.size.height, family.connect, family.black, family.white};
  if (const auto found = families_.find(key); found != families_.end()) return found->second;
  if (families_.size() == max_families) families_.clear();
  const FamilyIndex layout(family);
  const __uint128_t cost =
      layout.plane_words() * cost_of_a_word + static_cast<__uint128_t>(layout.blocks()) * cost_of_a_block;
  Family& known = families_[key];
  if (cost <= max_family_cost) known.credit = static_cast<std::int64_t>(cost);
  return known;
}

void BatchSolver::solve(const SlideFamily& family, Family& known, const Control& control) {
  known.credit.reset();
  if (!tables_) {
    const std::uint64_t share = control.memory_bytes == 0 ? max_table_bytes : control.memory_bytes / 4 + 1;
    tables_.emplace(Control{.threads = 1, .memory_bytes = std::min(share, max_table_bytes)});
  }
  try {
    known.solved = std::make_unique<const SolvedFamily>(family, *tables_);
  } catch (const LimitError&) {
    known.solved = nullptr;  // searching still gives every answer
  }
}

}  // namespace slide

std::vector<SlideDistance> shortest_distances(std::span<const SlideQuestion> questions,
                                              const Control& control, const SlideBatchOptions& options) {
  for (const SlideQuestion& question : questions) slide::check_shape(question.board.size(), question.connect);
  Control untimed = control;
  untimed.time_limit.reset();
  support::Work work(std::move(untimed));
  work.stage(support::say("stage_boards", "boards"), questions.size());

  std::vector<SlideDistance> answers(questions.size());
  std::vector<slide::BatchSolver> solvers(work.threads());
  const auto answer = [&](std::size_t index, unsigned worker, const Control& limits) {
    const auto& [board, connect, first] = questions[index];
    try {
      answers[index] =
          solvers[worker].answer(board.size(), connect, {slide::stones_of(board), first}, limits, options);
    } catch (const UnprovenError& error) {
      answers[index].stopped = std::make_shared<const UnprovenError>(error);
    } catch (const LimitError& error) {
      answers[index].stopped = std::make_shared<const LimitError>(error);
    }
  };

  Control limits = work.part();
  limits.threads = 1;
  limits.memory_bytes = std::max<std::uint64_t>(1, work.memory_limit() / work.threads());
  limits.time_limit = control.time_limit;
  const std::size_t grain = std::clamp<std::size_t>(questions.size() / work.threads() / 64, 1, 256);
  work.parallel_for(questions.size(), grain, [&](std::size_t begin, std::size_t end, unsigned worker) {
    for (std::size_t index = begin; index < end; ++index) answer(index, worker, limits);
    work.advance(end - begin);
  });

  // A board that outgrew its thread's share of the memory gets all of it.
  limits.memory_bytes = work.memory_limit();
  for (std::size_t index = 0; index < answers.size() && work.threads() > 1; ++index) {
    if (answers[index].stopped && answers[index].stopped->limit() == Limit::memory) answer(index, 0, limits);
  }
  return answers;
}

}  // namespace inarow
