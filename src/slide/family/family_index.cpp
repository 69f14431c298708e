#include "slide/family/family_index.hpp"

#include <algorithm>

#include "slide/family/ranking.hpp"
#include "support/text/concat.hpp"
#include "support/work/cpu.hpp"

namespace inarow {

BigCount count_boards(const SlideFamily& family) {
  slide::check_family(family);
  const int cells = family.size.cells();
  return BigCount(slide::choose(cells, family.black)) * slide::choose(cells - family.black, family.white);
}

namespace slide {

using support::concat;

void check_family(const SlideFamily& family) {
  check_shape(family.size, family.connect);
  if (family.black < 0 || family.white < 0)
    throw InputError(support::say("negative_stones", "a number of stones cannot be negative"));
  if (family.black > family.size.cells() - family.white) {
    throw InputError(support::say("stones_do_not_fit",
                                  "{} black and {} white stones do not fit on a {} board", family.black,
                                  family.white, to_string(family.size)));
  }
}

std::string describe(const SlideFamily& family) {
  return concat(to_string(family.size), " boards with ", family.black, " black and ", family.white,
                " white stones and lines of ", family.connect);
}

FamilyIndex::FamilyIndex(const SlideFamily& family)
    : family_(family), geometry_(family.size, family.connect), symmetries_(family.size) {
  check_family(family);
  const int cells = family.size.cells();
  for (const int cell : SetBits(geometry_.all())) {
    Mask wider = low_;
    for (const Permutation& to : symmetries_.all()) wider |= bit(to[cell]);
    if (std::popcount(wider) <= (cells + 1) / 2) low_ = wider;
  }
  for (const int cell : SetBits(geometry_.all())) {
    before_[cell] = (low_ & bit(cell)) != 0 ? low_ & first_bits(cell) : low_ | first_bits(cell);
  }
  blocks_ = symmetries_.count_classes(cells - stones());
  colourings_ = choose(stones(), family.black);
}

support::Buffer<Mask> FamilyIndex::list_blocks(support::Work& work) const {
  constexpr std::uint64_t poll_interval = 8192;
  support::Buffer<Mask> list(work, blocks_);
  Mask holes = first_bits(family_.size.cells() - stones());
  for (std::uint64_t tried = 1, found = 0; found < blocks_; holes = next_in_rank(holes), ++tried) {
    if (symmetries_.canonical(symmetries_.images(holes)) == 0) list[found++] = holes;
    if (tried % poll_interval == 0) work.poll();
  }
  return list;
}

Stones FamilyIndex::stones_at(Mask holes, std::uint64_t index) const noexcept {
  const Mask occupied = geometry_.all() & ~holes;
  Mask colouring = unrank(index, stones(), family_.black);
  Mask black = 0;
  for (const Mask half : {occupied & low_, occupied & ~low_}) {
    for (const int cell : SetBits(half)) {
      black |= (colouring & 1U) * bit(cell);
      colouring >>= 1U;
    }
  }
  return {black, occupied ^ black};
}

FamilyIndex::Place FamilyIndex::locate(std::span<const Mask> list, const Stones& stones) const noexcept {
  return support::with_best_instructions([&] {
    const Symmetries::Images images = symmetries_.images(geometry_.all() & ~(stones.black | stones.white));
    const std::size_t symmetry = symmetries_.canonical(images);
    const Mask holes = images.cells[symmetry];
    Mask colouring = 0;
    for (const int cell : SetBits(stones.black)) {
      colouring |= bit(position(symmetries_.all()[symmetry][cell], ~holes));
    }
    return Place{find_block(list, holes), rank(colouring)};
  });
}

std::size_t find_block(std::span<const Mask> list, Mask holes) noexcept {
  std::size_t first = 0;
  for (std::size_t length = list.size(); length > 1; length -= length / 2) {
    first += list[first + length / 2] <= holes ? length / 2 : 0;
  }
  return !list.empty() && list[first] == holes ? first : list.size();
}

}  // namespace slide
}  // namespace inarow
