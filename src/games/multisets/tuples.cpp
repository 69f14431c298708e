#include "games/multisets/tuples.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <ranges>
#include <utility>

#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow::games {
namespace {

// So that a holder, and the number of holders, fit in 32 bits.
constexpr std::size_t most_tuples = std::size_t{1} << 29U;

template <class Visit>
void descend(const Alphabet& alphabet, const Heights& heights, std::size_t place, Tuple& tuple,
             const Visit& visit) {
  if (place >= std::min(heights.size(), tuple.size())) {
    visit();
    return;
  }
  const std::vector<Column>& columns = alphabet[to_size(heights[place])];
  for (const auto column : std::views::reverse(columns)) {
    if (place > 0 && column < tuple[place - 1]) break;
    tuple[place] = column;
    descend(alphabet, heights, place + 1, tuple, visit);
  }
}

}  // namespace

Alphabet make_alphabet(const Task& task) {
  Alphabet alphabet{{1}};
  for (int height = 1; height <= task.rows(); ++height) {
    std::vector<Column> columns;
    for (const Column top : {2U, 3U}) {
      for (const Column below : alphabet.back()) {
        const Column column = stones_of(below) | (top << to_size(height - 1));
        const int rest = height - task.rules.connect;
        const Column run = rest < 0 ? 0 : column >> to_size(rest);
        if (rest < 0 || (blacks_of(run) != 0 && blacks_of(run) != task.rules.connect))
          columns.push_back(column);
      }
    }
    alphabet.push_back(std::move(columns));
  }
  return alphabet;
}

template <class Visit>
void Tuples::for_each_run(const Tuple& tuple, const Visit& visit) const {
  for (std::size_t first = 0, end = 0; first < heights_.size(); first = end) {
    while (end < heights_.size() && tuple[end] == tuple[first]) ++end;
    visit(tuple[first], static_cast<std::uint32_t>(end - first));
  }
}

Tuples::Tuples(support::Work& work, const Alphabet& alphabet, Heights heights)
    : heights_(std::move(heights)),
      stones_(std::reduce(heights_.begin(), heights_.end())),
      columns_(std::size_t{2} << to_size(heights_.back())),
      starts_(to_size(stones_) + 2),
      holder_starts_(work, ((to_size(stones_) + 1) * columns_) + 1) {
  Tuple tuple{};
  std::size_t seen = 0;
  descend(alphabet, heights_, 0, tuple, [&] {
    if (++seen % 16384 == 0) work.poll();
    if (seen == most_tuples)
      throw LimitError(Limit::memory, support::say("table_too_large", "a table is larger than any memory"));
    const std::size_t blacks = to_size(std::popcount(word_of(tuple)));
    ++starts_[blacks];
    for_each_run(tuple,
                 [&](Column column, std::uint32_t) { ++holder_starts_[(blacks * columns_) + column]; });
  });
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), std::size_t{0});
  std::exclusive_scan(holder_starts_.begin(), holder_starts_.end(), holder_starts_.begin(), std::uint32_t{0});
  words_ = {work, starts_.back()};
  symmetries_ = {work, starts_.back()};
  holders_ = {work, holder_starts_[holder_starts_.size() - 1]};

  std::vector<std::uint32_t> filled(starts_.size());
  std::vector<std::uint32_t> next_holder(holder_starts_.begin(), holder_starts_.end());
  descend(alphabet, heights_, 0, tuple, [&] {
    if (++seen % 16384 == 0) work.poll();
    const std::uint64_t word = word_of(tuple);
    const std::size_t blacks = to_size(std::popcount(word));
    const std::uint32_t index = filled[blacks]++;
    std::uint32_t symmetry = 1;
    for_each_run(tuple, [&](Column column, std::uint32_t copies) {
      holders_[next_holder[(blacks * columns_) + column]++] = (8 * index) + copies;
      for (; copies > 1; --copies) symmetry *= copies;
    });
    words_[starts_[blacks] + index] = word;
    symmetries_[starts_[blacks] + index] = static_cast<std::uint8_t>(symmetry);
  });
}

std::uint64_t Tuples::word_of(const Tuple& tuple) const noexcept {
  std::uint64_t word = 0;
  for (std::size_t place = 0; place < heights_.size(); ++place)
    word = (word << to_size(heights_[place])) | (tuple[place] ^ (1U << to_size(heights_[place])));
  return word;
}

Tuple Tuples::at(std::size_t index) const noexcept {
  Tuple tuple{};
  std::uint64_t word = words_[index];
  for (std::size_t place = heights_.size(); place-- > 0; word >>= to_size(heights_[place])) {
    const Column above = 1U << to_size(heights_[place]);
    tuple[place] = above | (static_cast<Column>(word) & (above - 1));
  }
  return tuple;
}

std::size_t Tuples::index_of(const Tuple& tuple) const noexcept {
  const std::uint64_t word = word_of(tuple);
  const int blacks = std::popcount(word);
  const std::uint64_t* found =
      std::lower_bound(words() + start(blacks), words() + start(blacks + 1), word, std::greater());
  return static_cast<std::size_t>(found - words());
}

std::size_t Tuples::count_from(int blacks, Column least) const noexcept {
  if (blacks < 0 || blacks > stones_) return 0;
  const std::span all(words() + start(blacks), words() + start(blacks + 1));
  if (height_of(least) < heights_.front()) return all.size();
  if (height_of(least) > heights_.front()) return 0;
  const std::size_t shift = to_size(stones_ - heights_.front());
  const auto is_in = [&](std::uint64_t word) { return word >> shift >= stones_of(least); };
  return static_cast<std::size_t>(std::ranges::partition_point(all, is_in) - all.begin());
}

}  // namespace inarow::games
