// A whole family: retrograde analysis, as for an endgame table. It is a breadth-first search backwards from
// the finished boards, on bit sets indexed by a combinatorial number system, reduced by the board's
// symmetries. It holds 3 bits a state, and takes O(greatest distance * slides * states / 64) word operations.
// See docs/methods/sliding.md.
#include <atomic>
#include <numeric>

#include "inarow/slide.hpp"
#include "slide/family/hardest.hpp"
#include "slide/family/ranking.hpp"
#include "slide/family/table_file.hpp"

namespace inarow {

Survey survey(const SlideFamily& family, const Control& control, const SurveyOptions& options) {
  using slide::BackwardSearch;
  const slide::FamilyIndex layout(family);
  support::Work work(control);
  __uint128_t more_words = options.hardest != 0 ? slide::Hardest::words_needed(layout) : 0;
  if (options.save) more_words += slide::DistanceRecorder::words_needed(layout);
  BackwardSearch::require_memory(layout, BackwardSearch::Boards::all, more_words, work);

  // Opened first, so that a path that cannot be written is refused before the work.
  std::optional<support::StoredFileWriter> file;
  if (options.save) file.emplace(*options.save, slide::table_kind);
  std::optional<slide::Hardest> hardest;
  if (options.hardest != 0) hardest.emplace(layout, work);
  slide::DistanceRecorder recorder(layout, work);

  Survey result;
  std::vector<std::uint64_t>& histogram = result.boards_by_distance;
  BackwardSearch search(layout, BackwardSearch::Boards::all, work);
  for (bool more = true; more; more = search.advance()) {
    std::atomic<std::uint64_t> total = 0;
    search.for_each_block([&](std::size_t block, slide::ConstWords boards) {
      const std::uint64_t count = slide::count_bits(boards);
      if (count == 0) return;
      total +=
          count * static_cast<unsigned>(std::popcount(layout.symmetries().distinct(search.blocks()[block])));
      if (hardest) hardest->keep(block, search.distance(), boards);
    });
    histogram.push_back(total);
    if (options.on_distance) options.on_distance(total);
    if (file) recorder.record(search);
  }
  // The farthest states may all belong to boards that the other colour solves sooner.
  while (!histogram.empty() && histogram.back() == 0) histogram.pop_back();
  const std::uint64_t boards = slide::choose(family.size.cells(), layout.stones()) * layout.colourings();
  result.unsolvable = boards - std::accumulate(histogram.begin(), histogram.end(), std::uint64_t{0});

  if (file) slide::write_table(*file, family, recorder.distances(), work);
  if (hardest) hardest->list(search.blocks(), options.hardest, result);
  return result;
}

}  // namespace inarow
