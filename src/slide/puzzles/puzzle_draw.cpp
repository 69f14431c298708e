#include <algorithm>
#include <numeric>

#include "slide/family/backward_search.hpp"
#include "slide/puzzles/puzzles.hpp"
#include "support/numbers/random.hpp"
#include "support/text/message.hpp"
#include "support/work/key_table.hpp"

namespace inarow {
namespace slide {
namespace {

constexpr std::uint64_t draws_between_polls = 4096;

struct Draw {
  std::uint64_t number;  ///< Among all candidates: by block, then by board, then by symmetry.
  std::size_t turn;

  friend auto operator<=>(const Draw&, const Draw&) = default;
};

/// The first `count` places of a Fisher-Yates shuffle of [0, total), sorted by number.
std::vector<Draw> draw_numbers(std::uint64_t total, std::uint64_t count, std::uint64_t seed,
                               support::Work& work) {
  support::Random random(seed);
  support::KeyTable<std::uint64_t> touched(work, 1);
  support::Buffer<std::uint64_t> numbers(work, (2 * count) + 1);  // Of those places.
  const auto at = [&](std::uint64_t place) -> std::uint64_t& {
    const std::uint32_t unused = touched.size();
    const std::uint32_t entry = touched.number({&place, 1});
    if (entry == unused) numbers[entry] = place;
    return numbers[entry];
  };
  std::vector<Draw> draws;
  for (std::size_t turn = 0; turn < count; ++turn) {
    if (turn % draws_between_polls == 0) work.poll();
    const std::uint64_t first = at(turn);
    draws.push_back({std::exchange(at(turn + random.below(total - turn)), first), turn});
  }
  support::sort_polling(work, draws);
  return draws;
}

int nth_bit(Mask word, std::uint64_t n) {
  for (; n > 0; --n) word &= word - 1;
  return lowest(word);
}

}  // namespace

Puzzles draw_puzzles(const PuzzleQuestion& question, support::Work& work) {
  const FamilyIndex layout(question.family);
  const auto kind = question.unique ? BackwardSearch::Boards::with_one_solution : BackwardSearch::Boards::all;
  BackwardSearch::require_memory(layout, kind, layout.blocks() + 1, work);
  BackwardSearch search(layout, kind, work);
  Puzzles puzzles{.uniform = true};
  while (search.distance() < question.distance) {
    if (!search.advance()) return puzzles;
  }

  const auto symmetries_of = [&](std::size_t block) {
    return layout.symmetries().distinct(search.blocks()[block]);
  };
  support::Buffer<std::uint64_t> starts(work, layout.blocks() + 1);
  search.for_each_block([&](std::size_t block, ConstWords boards) {
    starts[block + 1] = count_bits(boards) * static_cast<unsigned>(std::popcount(symmetries_of(block)));
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const std::uint64_t total = starts[layout.blocks()];
  const std::uint64_t count = std::min(total, question.puzzles);
  work.require(count * bytes_per_puzzle, support::say("puzzle_list", "a list of {} puzzles", count));

  work.stage(support::say("stage_drawing_puzzles", "drawing puzzles"));
  const std::vector<Draw> draws = draw_numbers(total, count, question.seed, work);
  for (puzzles.boards.reserve(count); puzzles.boards.size() < count;
       puzzles.boards.emplace_back(question.family.size)) {
    if (puzzles.boards.size() % draws_between_polls == 0) work.poll();
  }
  search.for_each_block([&](std::size_t block, ConstWords boards) {
    const Mask symmetries = symmetries_of(block);
    const auto images = static_cast<unsigned>(std::popcount(symmetries));
    std::size_t word = 0;
    std::uint64_t passed = 0;
    for (auto draw = std::ranges::lower_bound(draws, Draw{starts[block], 0});
         draw != draws.end() && draw->number < starts[block + 1]; ++draw) {
      const std::uint64_t number = draw->number - starts[block];
      for (; passed + static_cast<unsigned>(std::popcount(boards[word])) <= number / images; ++word) {
        passed += static_cast<unsigned>(std::popcount(boards[word]));
      }
      const auto place = static_cast<unsigned>(nth_bit(boards[word], number / images - passed));
      const Stones stones = layout.stones_at(search.blocks()[block], word * 64 + place);
      const Permutation& to = layout.symmetries().all()[nth_bit(symmetries, number % images)];
      puzzles.boards[draw->turn] =
          layout.geometry().to_board({permute(to, stones.black), permute(to, stones.white)});
    }
  });
  return puzzles;
}

}  // namespace slide

Puzzles make_puzzles(const PuzzleQuestion& question, const Control& control) {
  const bool small = count_boards(question.family) <= max_uniform_family;
  if (question.distance < 0)
    throw InputError(support::say("negative_distance", "a distance cannot be negative"));
  support::Work work(control);
  return small ? slide::draw_puzzles(question, work) : slide::search_puzzles(question, work);
}

}  // namespace inarow
