#include "slide/family/symmetries.hpp"

#include <algorithm>

#include "rules/symmetry.hpp"

namespace inarow::slide {

Symmetries::Symmetries(Size size) : cells_(size.cells()) {
  for (const BoardSymmetry symmetry : all_symmetries(size)) {
    Permutation permutation{};
    for (int cell = 0; cell < cells_; ++cell) {
      const auto [row, column] = symmetry.image({cell / size.width + 1, cell % size.width + 1}, size);
      permutation[cell] = static_cast<std::uint8_t>((row - 1) * size.width + column - 1);
    }
    if (std::ranges::find(all_, permutation) == all_.end()) all_.push_back(permutation);
  }
  // Any slope that lies along no mirror axis will do.
  for (int cell = 0; cell < cells_; ++cell) weights_[cell] = 2 * (cell / size.width) + cell % size.width;
}

Symmetries::Images Symmetries::images(Mask cells) const noexcept {
  Images images;
  for (const int cell : SetBits(cells)) {
    for (std::size_t index = 0; index < all_.size(); ++index) {
      images.cells[index] |= bit(all_[index][cell]);
      images.weights[index] += weights_[all_[index][cell]];
    }
  }
  return images;
}

Symmetries::Images Symmetries::moved(Images images, int lost, int gained) const noexcept {
  for (std::size_t index = 0; index < all_.size(); ++index) {
    const Permutation& to = all_[index];
    images.cells[index] ^= bit(to[lost]) | bit(to[gained]);
    images.weights[index] += weights_[to[gained]] - weights_[to[lost]];
  }
  return images;
}

std::size_t Symmetries::canonical(const Images& images) const noexcept {
  const auto key = [&](std::size_t index) {
    return (static_cast<__uint128_t>(images.weights[index]) << 64U) | images.cells[index];
  };
  std::size_t best = 0;
  __uint128_t least = key(0);
  for (std::size_t index = 1; index < all_.size(); ++index) {
    best = key(index) < least ? index : best;
    least = std::min(least, key(index));
  }
  return best;
}

Mask Symmetries::distinct(Mask cells) const noexcept {
  const auto seen = images(cells).cells;
  Mask firsts = 0;
  for (std::size_t index = 0; index < all_.size(); ++index) {
    firsts |= bit(static_cast<int>(std::ranges::find(seen, seen[index]) - seen.begin()));
  }
  return firsts;
}

// Burnside's lemma: the mean number of sets that a symmetry keeps, and those are its unions of cycles.
std::uint64_t Symmetries::count_classes(int cells) const {
  __uint128_t kept = 0;
  for (const Permutation& to : all_) {
    std::array<std::uint64_t, max_slide_cells + 1> unions{1};
    for (Mask left = first_bits(cells_); left != 0;) {
      int length = 0;
      for (int cell = lowest(left); (left & bit(cell)) != 0; cell = to[cell], ++length) left ^= bit(cell);
      for (int size = cells; size >= length; --size) unions[size] += unions[size - length];
    }
    kept += unions[cells];
  }
  return static_cast<std::uint64_t>(kept / all_.size());
}

}  // namespace inarow::slide
