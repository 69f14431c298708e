#include "slide/family/reorderer.hpp"

#include <algorithm>

#include "slide/family/ranking.hpp"
#include "support/work/cpu.hpp"

namespace inarow::slide {
namespace {

/// Ranking one member takes about as long as filling this many table entries.
constexpr std::uint64_t entries_per_member = 32;
constexpr int longest_tabled_half = 22;
constexpr std::uint64_t runs_between_polls = 4096;
constexpr std::uint64_t ranked_words_between_polls = 4096;

/// The entries of each table, or 0 if the family's sets are too small for tables.
std::size_t table_entries(const FamilyIndex& layout) noexcept {
  const int low = std::popcount(layout.low());
  const int half = std::min(layout.stones(), std::max(low, layout.family().size.cells() - low));
  if (half > longest_tabled_half || bit(half) / entries_per_member > layout.colourings()) return 0;
  return bit(half);
}

void add_member(Words set, std::uint64_t index) noexcept { set[index / 64] |= Mask{1} << (index % 64); }

}  // namespace

Reorderer::Reorderer(const FamilyIndex& layout, support::Work& work)
    : work_(&work),
      images_(work, table_entries(layout)),
      ranks_(work, images_.size()),
      places_(work, images_.size()),
      run_starts_(work, images_.size()) {
  std::array<std::uint32_t, longest_tabled_half + 1> seen{};
  for (std::size_t half = 0; half < ranks_.size(); ++half) ranks_[half] = seen[std::popcount(half)]++;
}

std::uint64_t Reorderer::bytes_needed(const FamilyIndex& layout) noexcept {
  return table_entries(layout) * (3 * sizeof(std::uint32_t) + sizeof(std::uint64_t));
}

void Reorderer::apply(const Reordering& reordering, ConstWords set, Words result) {
  const std::size_t words = (choose(reordering.length, reordering.ones) + 63) / 64;
  std::ranges::fill(result.first(words), 0);
  const std::uint64_t entries = bit(reordering.low) + bit(reordering.length - reordering.low);
  if (images_.size() != 0 && count_bits(set.first(words)) > entries / entries_per_member) {
    support::with_best_instructions([&] { apply_by_tables(reordering, set, result); });
    return;
  }
  for (std::size_t word = 0; word < words; ++word) {
    for (const int place : SetBits(set[word])) {
      const Mask member =
          unrank(word * 64 + static_cast<unsigned>(place), reordering.length, reordering.ones);
      add_member(result, rank(permute(reordering.to, member)));
    }
    if ((word + 1) % ranked_words_between_polls == 0) work_->poll();
  }
}

void Reorderer::fill_images(const Reordering& reordering, int first, int count) noexcept {
  std::uint32_t* const images = images_.data();
  for (int position = 0; position < count; ++position) {
    const auto image = static_cast<std::uint32_t>(bit(reordering.to[first + position] - first));
    const std::size_t known = bit(position);
    for (std::size_t half = 0; half < known; ++half) images[known + half] = images[half] | image;
  }
}

INAROW_FLATTENED void Reorderer::apply_by_tables(const Reordering& reordering, ConstWords set, Words result) {
  const int high = reordering.length - reordering.low;
  // Both by the number of ones in the high half.
  std::array<std::uint64_t, longest_tabled_half + 1> run_lengths{};
  std::array<const std::uint32_t*, longest_tabled_half + 1> run_places{};

  fill_images(reordering, 0, reordering.low);
  std::uint32_t* next_place = places_.data();
  for (int high_ones = 0; high_ones <= high; ++high_ones) {
    const int low_ones = reordering.ones - high_ones;
    run_lengths[high_ones] = choose(reordering.low, low_ones);
    run_places[high_ones] = next_place;
    next_place += run_lengths[high_ones];
  }
  for (std::size_t half = 0; half < bit(reordering.low); ++half) {
    const int high_ones = reordering.ones - std::popcount(half);
    if (high_ones < 0 || high_ones > high) continue;
    places_[static_cast<std::size_t>(run_places[high_ones] - places_.data()) + ranks_[half]] =
        ranks_[images_[half]];
  }

  fill_images(reordering, reordering.low, high);
  std::uint64_t start = 0;
  for (std::size_t half = 0; half < bit(high); ++half) {
    run_starts_[half] = start;
    start += run_lengths[std::popcount(half)];
  }

  for (std::size_t half = 0; half < bit(high); ++half) {
    const std::uint64_t length = run_lengths[std::popcount(half)];
    const std::uint32_t* const places = run_places[std::popcount(half)];
    const std::uint64_t from = run_starts_[half];
    const std::uint64_t to = run_starts_[images_[half]];
    for (std::uint64_t done = 0; done < length; done += 64) {
      const Mask in_run = first_bits(static_cast<int>(std::min<std::uint64_t>(length - done, 64)));
      for (const int place : SetBits(bits_from(set.data(), from + done) & in_run)) {
        add_member(result, to + places[done + static_cast<unsigned>(place)]);
      }
    }
    if ((half + 1) % runs_between_polls == 0) work_->poll();
  }
}

}  // namespace inarow::slide
