#include "slide/family/colour_masks.hpp"

#include <algorithm>

#include "slide/family/ranking.hpp"
#include "support/work/cpu.hpp"

namespace inarow::slide {

ColourMasks::ColourMasks(const FamilyIndex& layout, support::Work& work)
    : layout_(&layout), black_(work, static_cast<std::size_t>(layout.stones()) * layout.words()) {
  constexpr std::size_t words_per_fill = 2048;
  work.parallel_for(layout.words(), words_per_fill,
                    [&](std::size_t begin, std::size_t end, unsigned /*worker*/) { fill(begin, end); });
}

// From one rank to the next only a few positions change, so each change flips the rest of its word.
void ColourMasks::fill(std::size_t first_word, std::size_t end_word) noexcept {
  const int stones = layout_->stones();
  Mask colouring = unrank(first_word * 64, stones, layout_->family().black);
  for (std::size_t word = first_word; word < end_word; ++word) {
    std::array<std::uint64_t, max_slide_cells> by_position{};
    Mask previous = 0;
    const std::uint64_t ranks = std::min<std::uint64_t>(64, layout_->colourings() - word * 64);
    for (std::uint64_t place = 0; place < ranks; ++place) {
      for (const int position : SetBits(colouring ^ previous)) by_position[position] ^= ~Mask{0} << place;
      previous = std::exchange(colouring, next_in_rank(colouring));
    }
    for (int position = 0; position < stones; ++position) {
      black_[static_cast<std::size_t>(position) * layout_->words() + word] = by_position[position];
    }
  }
}

void ColourMasks::add_finished(Mask holes, Words set) const noexcept {
  support::with_best_instructions([&] {
    constexpr std::size_t tile = 64;  // every position's tile stays in the nearest cache
    std::array<std::uint64_t, tile> all_black{};
    std::array<std::uint64_t, tile> any_black{};
    for (std::size_t first = 0; first < set.size(); first += tile) {
      const std::size_t words = std::min(tile, set.size() - first);
      for (const Line& line : layout_->geometry().lines()) {
        if ((line.cells & holes) != 0) continue;
        std::fill_n(all_black.begin(), words, ~Mask{0});
        std::fill_n(any_black.begin(), words, 0);
        for (const int cell : SetBits(line.cells)) {
          const ConstWords black = of(layout_->position(cell, ~holes), Colour::black).words.subspan(first);
          for (std::size_t word = 0; word < words; ++word) {
            all_black[word] &= black[word];
            any_black[word] |= black[word];
          }
        }
        for (std::size_t word = 0; word < words; ++word)
          set[first + word] |= all_black[word] | ~any_black[word];
      }
    }
  });
}

}  // namespace inarow::slide
