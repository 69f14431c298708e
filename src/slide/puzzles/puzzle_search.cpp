// Effort is counted in states, never in time, and attempt i draws from random stream i.
// So the puzzles depend on the seed alone.
#include <algorithm>
#include <set>
#include <utility>

#include "slide/puzzles/puzzles.hpp"
#include "slide/search/search.hpp"
#include "support/numbers/random.hpp"

namespace inarow::slide {
namespace {

constexpr std::uint64_t states_per_attempt = 1'000'000;
constexpr std::uint64_t states_per_board = 200'000;
constexpr std::uint64_t states_per_swap = 25;
/// More solutions than this all count as equally many.
constexpr int solutions_told_apart = 32;
/// The search gives up after this many failed attempts, and as many more for each puzzle found.
constexpr std::uint64_t failures_allowed = 16;

/// How far a board is from being a puzzle: by moves, and then by the solutions or lines in the way.
using Miss = std::pair<int, std::int64_t>;

class Attempt {
 public:
  Attempt(const SearchContext& context, const PuzzleQuestion& question, std::uint64_t number,
          support::Work& work)
      : context_(&context), question_(&question), work_(&work), random_(question.seed, number) {}

  std::optional<Stones> run() {
    Stones stones = random_board();
    Miss miss = measure(stones, {unreachable, 0});
    for (; miss != Miss{}; states_ += states_per_swap) {
      if (states_ > states_per_attempt) return std::nullopt;
      work_->poll();
      const Stones changed = swap_two_cells(stones);
      if (changed == stones) continue;
      if (const Miss changed_miss = measure(changed, miss); changed_miss <= miss) {
        stones = changed;
        miss = changed_miss;
      }
    }
    return stones;
  }

 private:
  Mask random_cell() {
    return bit(static_cast<int>(random_.below(static_cast<unsigned>(question_->family.size.cells()))));
  }

  Stones random_board() {
    Stones stones;
    while (std::popcount(stones.black) < question_->family.black) stones.black |= random_cell();
    while (std::popcount(stones.white) < question_->family.white)
      stones.white |= random_cell() & ~stones.black;
    return stones;
  }

  Stones swap_two_cells(Stones stones) {
    const Mask first = random_cell();
    const Mask pair = first ^ random_cell();
    for (const Colour colour : both_colours) {
      if (std::has_single_bit(stones[colour] & pair)) stones[colour] ^= pair;
    }
    return stones;
  }

  /// Exact only if it is no worse than `rival`.
  Miss measure(const Stones& stones, Miss rival) {
    const int wanted = question_->distance;
    Search search(*context_, {stones}, *work_);
    const Search::Verdict verdict = search.run({std::min(wanted, unreachable - 1), states_per_board});
    const int moves = search.lower_bound();
    Miss miss{unreachable, 0};
    if (verdict == Search::Verdict::solved) {
      miss.first = wanted - moves;
      if (moves == 0 && wanted > 0) {
        miss.second = count_lines(stones);
      } else if (miss.first <= rival.first && (moves < wanted || question_->unique)) {
        miss.second = search.count_solutions(solutions_told_apart) - 1;
      }
    } else if (verdict == Search::Verdict::gave_up && moves > wanted) {
      miss.first = moves - wanted;
    }
    states_ += search.states();
    return miss;
  }

  [[nodiscard]] std::int64_t count_lines(const Stones& stones) const {
    return std::ranges::count_if(context_->geometry().lines(), [&](const Line& line) {
      return (line.cells & ~stones.black) == 0 || (line.cells & ~stones.white) == 0;
    });
  }

  const SearchContext* context_;
  const PuzzleQuestion* question_;
  support::Work* work_;
  support::Random random_;
  std::uint64_t states_ = 0;
};

/// True if the numbers of stones alone show that no board has the distance.
bool rules_out(const Geometry& geometry, const PuzzleQuestion& question) {
  const SlideFamily& family = question.family;
  if (geometry.lines().empty() || std::max(family.black, family.white) < family.connect) return true;
  const bool full = family.black + family.white == family.size.cells();
  if (full || family.connect == 1) return question.distance > 0;
  // A colour without stones cannot answer the first move.
  return std::min(family.black, family.white) == 0 && question.distance > 1;
}

}  // namespace

Puzzles search_puzzles(const PuzzleQuestion& question, support::Work& work) {
  const SearchContext context(question.family.size, question.family.connect);
  if (rules_out(context.geometry(), question)) return {.uniform = true};
  work.stage(support::say("stage_searching_for_puzzles", "searching for puzzles"), question.puzzles);
  Puzzles puzzles;
  std::set<std::pair<Mask, Mask>> seen;
  std::uint64_t attempts = 0;
  const auto goes_on = [&] {
    return seen.size() < question.puzzles && attempts - seen.size() < failures_allowed * (seen.size() + 1);
  };
  try {
    while (goes_on()) {
      const std::uint64_t threads = work.threads();
      std::vector<std::optional<Stones>> round(
          std::clamp(question.puzzles - seen.size(), threads, 8 * threads));
      work.parallel_for(round.size(), 1, [&](std::size_t index, std::size_t /*end*/, unsigned /*worker*/) {
        round[index] = Attempt(context, question, attempts + index, work).run();
      });
      for (auto found = round.begin(); found != round.end() && goes_on(); ++found, ++attempts) {
        const std::optional<Stones>& stones = *found;
        if (!stones || !seen.emplace(stones->black, stones->white).second) continue;
        work.charge(bytes_per_puzzle);
        puzzles.boards.push_back(context.geometry().to_board(*stones));
        work.advance();
      }
    }
  } catch (const LimitError& error) {
    if (puzzles.boards.empty()) throw;
    puzzles.stopped = std::make_shared<const LimitError>(error);
  } catch (const Interrupted&) {
    if (puzzles.boards.empty()) throw;
    throw InterruptedPuzzles(std::move(puzzles));
  }
  return puzzles;
}

}  // namespace inarow::slide
