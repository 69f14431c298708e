#include "games/residues/permutations.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <string>

namespace inarow::games {

Permutations::Permutations(support::Work& work, const Task& task)
    : width_(to_size(task.rules.size.width)),
      rows_(to_size(task.rows())),
      connect_(to_size(task.rules.connect)) {
  std::string order(width_, 0);
  std::iota(order.begin(), order.end(), 0);
  std::map<std::string, std::uint16_t, std::less<>> numbers;
  std::size_t permutations = 0;
  do {
    if (++permutations % 4096 == 0) work.poll();
    std::string window = order.substr(0, connect_);
    if (window.front() > window.back() || numbers.contains(window)) continue;
    const std::vector<std::uint8_t> start(window.begin(), window.end() - 1);
    if (starts_.empty() || starts_.back().columns != start) starts_.push_back({start});
    numbers[window] = numbers[{window.rbegin(), window.rend()}] = static_cast<std::uint16_t>(windows());
    last_columns_.push_back(static_cast<std::uint8_t>(window.back()));
    starts_.back().end = windows();
  } while (std::ranges::next_permutation(order).found);

  windows_of_ = {work, permutations / 2 * (width_ - connect_ + 1)};
  std::uint16_t* next = windows_of_.data();
  do {
    if (++permutations % 4096 == 0) work.poll();
    if (order.front() > order.back()) continue;
    for (std::size_t first = 0; first + connect_ <= width_; ++first)
      *next++ = numbers.find(std::string_view(order).substr(first, connect_))->second;
  } while (std::ranges::next_permutation(order).found);
}

// First the cells of a next column that would complete a line, then the columns that have a stone there.
template <std::size_t Connect, std::size_t Rows, class Plane>
INAROW_IN_KERNEL void Permutations::find_lines(const BitMatrix<Plane>& stones, Plane* has_line) const {
  const std::size_t before = (Connect != 0 ? Connect : connect_) - 1;
  const std::size_t rows = Rows != 0 ? Rows : rows_;
  std::size_t window = 0;
  for (const Start& start : starts_) {
    std::array<const Plane*, 9> columns{};
    for (std::size_t place = 0; place < before; ++place)
      columns[place] = &stones.planes[start.columns[place] * rows];
    std::array<Plane, Rows != 0 ? Rows : 16> threats;
    for (std::size_t row = 0; row < rows; ++row) {
      threats[row] = columns[0][row];
      for (std::size_t place = 1; place < before; ++place) threats[row] &= columns[place][row];
    }
    for (std::size_t low = 0; low + before < rows; ++low) {
      Plane rising = columns[0][low];
      Plane falling = columns[0][low + before];
      for (std::size_t place = 1; place < before; ++place) {
        rising &= columns[place][low + place];
        falling &= columns[place][low + before - place];
      }
      threats[low + before] |= rising;
      threats[low] |= falling;
    }
    for (const std::size_t end = start.end; window < end; ++window) {
      const Plane* last = &stones.planes[last_columns_[window] * rows];
      Plane found = has_line[window];
      for (std::size_t row = 0; row < rows; ++row) found |= threats[row] & last[row];
      has_line[window] = found;
    }
  }
}

// Takes the permutations 128 at a time. Each digit of the counts halves their number.
template <std::size_t Windows, class Plane>
INAROW_IN_KERNEL void Permutations::count_free(const Plane* has_line, BitMatrix<Plane>& counts) const {
  const std::size_t length = Windows != 0 ? Windows : width_ - connect_ + 1;
  constexpr std::size_t digits = 21;  // For half of 10!.
  const std::uint16_t* next = windows_of_.data();
  const auto add = [](Plane& sum, const Plane& first, const Plane& second, Plane& carry)
                       __attribute__((always_inline)) {
                         const Plane differ = first ^ second;
                         carry = (differ & sum) | (~differ & first);
                         sum ^= differ;
                       };
  std::size_t left = windows_of_.size() / length;
  Plane lowest{};
  if (left % 2 == 1) {  // Three columns have three permutations, each one window.
    lowest = ~has_line[*next++];
    --left;
  }
  while (left != 0) {
    const auto take = [&](Plane& free) __attribute__((always_inline)) {
      free = ~has_line[next[0]];
      for (std::size_t place = 1; place < length; ++place) free &= ~has_line[next[place]];
      next += length;
    };
    std::array<Plane, 64> ones;
    const std::size_t taken = std::min(left / 2, ones.size());
    left -= 2 * taken;
    for (std::size_t index = 0; index < taken; ++index) {
      Plane first;
      Plane second;
      take(first);
      take(second);
      add(lowest, first, second, ones[index]);
    }
    for (std::size_t index = taken; index < ones.size(); ++index) ones[index] = Plane{};
    std::size_t digit = 1;
    for (std::size_t pairs = ones.size() / 2; pairs != 0; pairs /= 2, ++digit) {
      Plane sum = counts.planes[digit];
      for (std::size_t pair = 0; pair < pairs; ++pair)
        add(sum, ones[2 * pair], ones[(2 * pair) + 1], ones[pair]);
      counts.planes[digit] = sum;
    }
    for (Plane carry = ones[0]; digit < digits; ++digit) {
      const Plane old = counts.planes[digit];
      counts.planes[digit] = old ^ carry;
      carry &= old;
    }
  }
  counts.planes[0] = lowest;
}

void Permutations::count(const BatchWords& black, const BatchWords& white, void* scratch, BatchWords& counts,
                         bool may_be_wide) const {
  const auto kernel = [&]<class Plane>(std::size_t first_word) {
    auto* has_line = static_cast<Plane*>(scratch);
    std::memset(scratch, 0, windows() * sizeof(Plane));
    BitMatrix<Plane> matrix;
    for (const BatchWords* stones : {&black, &white}) {
      matrix.load(stones->data() + first_word);
      // Constants for the standard board let the compiler unroll its loops.
      connect_ == 4 && rows_ == 6 ? find_lines<4, 6>(matrix, has_line) : find_lines<0, 0>(matrix, has_line);
    }
    matrix = {};
    width_ == connect_ + 3 ? count_free<4>(has_line, matrix) : count_free<0>(has_line, matrix);
    matrix.unload(&counts[first_word]);
  };
  for_each_part(kernel, may_be_wide);
}

}  // namespace inarow::games
