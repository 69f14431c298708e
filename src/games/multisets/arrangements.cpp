#include "games/multisets/arrangements.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace inarow::games {
namespace {

// Two windows that are no columns: one fills up an odd number of paths, and one stands for an empty path.
constexpr std::uint16_t never_free = 0;
constexpr std::uint16_t always_free = 1;

constexpr std::size_t count_digits = 22;  // For 10!.

// A side has at most four columns, since K is at least 3. Paths are taken two at a time.
constexpr std::size_t most_paths = 24;
constexpr std::size_t paths_of(std::size_t length) { return length <= 2 ? 2 : length * paths_of(length - 1); }

// Adds three planes: `sum` keeps the low bits and `carry` takes the high ones.
template <class Plane>
INAROW_IN_KERNEL void add_planes(Plane& sum, const Plane& first, const Plane& second, Plane& carry) {
  const Plane odd = first ^ second;
  carry = (first & second) | (odd & sum);
  sum ^= odd;
}

// Adds one or more planes to a number, from the digit given. One more plane must be there to write to.
template <class Plane>
INAROW_IN_KERNEL void add_to_digits(Plane* digit, const Plane* end, Plane* planes, std::size_t count) {
  for (; count > 1; count = (count + 1) / 2, ++digit) {
    planes[count] = Plane{};
    Plane sum = *digit;
    for (std::size_t index = 0; index < count; index += 2)
      add_planes(sum, planes[index], planes[index + 1], planes[index / 2]);
    *digit = sum;
  }
  for (Plane carry = planes[0]; digit < end; ++digit) {
    *digit ^= carry;
    carry &= ~*digit;
  }
}

template <class Plane>
INAROW_IN_KERNEL void follow_paths(const std::uint16_t*& numbers, const Plane* windows, std::size_t length,
                                   Plane* free) {
  for (std::size_t path = 0; path < paths_of(length); ++path) {
    Plane all = windows[*numbers++];
    for (std::size_t step = 1; step < length; ++step) all &= windows[*numbers++];
    free[path] = all;
  }
}

}  // namespace

bool Arrangements::can_number_windows(int width, int connect) {
  int both_ways = 1;
  for (int place = 0; place < connect; ++place) both_ways *= width - place;
  return both_ways / 2 < 65000;
}

Arrangements::Arrangements(support::Work& work, int width, int connect, int rows)
    : charge_(work),
      width_(width),
      connect_(connect),
      rows_(rows),
      left_length_(to_size(width - connect + 1) / 2),
      right_length_(to_size(width - connect + 2) / 2),
      takes_half_(to_size(width) >= (2 * right_length_) + 2) {
  Places places(to_size(width));
  std::iota(places.begin(), places.end(), 0);
  do {
    work.poll();
    const Places middle(places.begin(), places.begin() + connect - 1);
    // These two columns change places in the mirror.
    if (!takes_half_ || middle[right_length_ - left_length_] < middle.back()) add_groups(middle);
    std::reverse(places.begin() + connect - 1, places.end());
  } while (std::ranges::next_permutation(places).found);
  charge_.add((sizeof(Index) * paths_.capacity()) +
              (window_numbers_.size() * to_size(160 + (12 * rows * connect))));
}

void Arrangements::add_groups(const Places& middle) {
  for (unsigned on_left = 0; on_left < 1U << (left_length_ + right_length_); ++on_left) {
    if (to_size(std::popcount(on_left)) != left_length_) continue;
    std::array<Places, 2> sides;
    for (int place = 0, other = 0; place < width_; ++place) {
      if (std::ranges::count(middle, place) == 0) sides[(on_left >> to_size(other++)) & 1U].push_back(place);
    }
    add_paths({middle.rbegin(), middle.rend()}, sides[1]);
    add_paths(middle, sides[0]);
  }
}

void Arrangements::add_paths(const Places& middle, Places side) {
  const std::size_t end = paths_.size() + (paths_of(side.size()) * std::max<std::size_t>(side.size(), 1));
  if (side.empty()) paths_.push_back(always_free);
  do {
    Places window = middle;
    for (const int place : side) {
      window.push_back(place);
      const Places key = window.front() < window.back() ? window : Places(window.rbegin(), window.rend());
      paths_.push_back(window_numbers_.try_emplace(key, window_numbers_.size() + 2).first->second);
      window.erase(window.begin());
    }
  } while (std::ranges::next_permutation(side).found);
  paths_.resize(end, never_free);
}

std::size_t Arrangements::scratch_size() const {
  return window_numbers_.size() + 2 + to_size(3 * rows_ * width_ * width_ / 2);
}

Arrangements::Index Arrangements::difference(int first_bit, int second_bit) {
  const auto [low, high] = std::minmax(first_bit, second_bit);
  int& number = difference_numbers_[to_size((64 * low) + high)];
  if (number < 0) {
    number = static_cast<int>(differences_.size());
    differences_.push_back({static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high)});
  }
  return static_cast<Index>(number);
}

void Arrangements::add_lines(const Places& places, const Heights& heights, const std::vector<int>& first_bits,
                             std::vector<Index>& lines) {
  for (int slope = -1; slope <= 1; ++slope) {
    int end = rows_;
    for (int step = 0; step < connect_; ++step)
      end = std::min(end, heights[to_size(places[to_size(step)])] - (slope * step));
    for (int row = slope < 0 ? connect_ - 1 : 0; row < end; ++row) {
      const auto bit = [&](int step) {
        return first_bits[to_size(places[to_size(step)])] + row + (slope * step);
      };
      for (int step = 1; step < connect_; ++step) lines.push_back(difference(bit(step - 1), bit(step)));
    }
  }
}

void Arrangements::prepare(const Heights& heights, const std::vector<int>& first_bits) {
  differences_.clear();
  difference_numbers_.assign(64 * 64, -1);
  // Windows with equally many lines stand together, so that the processor foresees the end of each loop.
  std::vector<std::vector<Index>> by_count(to_size(3 * rows_) + 1);
  std::vector<Index> lines;
  for (const auto& [places, number] : window_numbers_) {
    lines.clear();
    add_lines(places, heights, first_bits, lines);
    const auto count = static_cast<Index>(lines.size() / to_size(connect_ - 1));
    by_count[count].insert(by_count[count].end(), {number, count});
    by_count[count].insert(by_count[count].end(), lines.begin(), lines.end());
  }
  tests_.clear();
  for (const std::vector<Index>& some : by_count) tests_.insert(tests_.end(), some.begin(), some.end());
}

// Stones in a row are no line if two neighbours differ.
template <std::size_t Steps, class Plane>
INAROW_IN_KERNEL void Arrangements::test_windows(const Plane* differences, Plane* windows) const {
  const std::size_t steps = Steps != 0 ? Steps : to_size(connect_ - 1);
  windows[never_free] = Plane{};
  windows[always_free] = ~Plane{};
  for (const Index *numbers = tests_.data(), *last = numbers + tests_.size(); numbers != last;) {
    const Index window = *numbers++;
    const Index lines = *numbers++;
    Plane free = ~Plane{};
    for (const Index* end = numbers + (lines * steps); numbers != end; numbers += steps) {
      Plane broken = differences[numbers[0]];
      for (std::size_t step = 1; step < steps; ++step) broken |= differences[numbers[step]];
      free &= broken;
    }
    windows[window] = free;
  }
}

template <std::size_t Length, class Plane>
INAROW_IN_KERNEL void Arrangements::add_pairs(BitMatrix<Plane>& digits, const Plane* windows) const {
  const std::size_t left_length = Length != 0 ? Length : left_length_;
  const std::size_t right_length = Length != 0 ? Length : right_length_;
  constexpr std::size_t enough_fours = 64;
  std::array<Plane, enough_fours + (most_paths * most_paths / 4)> fours;
  std::size_t count = 0;
  Plane ones{};
  Plane twos{};
  for (const Index *numbers = paths_.data(), *end = numbers + paths_.size(); numbers != end;) {
    std::array<Plane, Length != 0 ? paths_of(Length) : most_paths> lefts;
    std::array<Plane, Length != 0 ? paths_of(Length) : most_paths> rights;
    follow_paths(numbers, windows, left_length, lefts.data());
    follow_paths(numbers, windows, right_length, rights.data());
    for (std::size_t left = 0; left < paths_of(left_length); left += 2) {
      for (std::size_t right = 0; right < paths_of(right_length); right += 2) {
        Plane first;
        Plane second;
        add_planes(ones, lefts[left] & rights[right], lefts[left] & rights[right + 1], first);
        add_planes(ones, lefts[left + 1] & rights[right], lefts[left + 1] & rights[right + 1], second);
        add_planes(twos, first, second, fours[count++]);
      }
    }
    if (count >= enough_fours || numbers == end)
      add_to_digits(&digits.planes[takes_half_ ? 3 : 2], &digits.planes[count_digits], fours.data(),
                    std::exchange(count, 0));
  }
  digits.planes[takes_half_ ? 1 : 0] = ones;
  digits.planes[takes_half_ ? 2 : 1] = twos;
}

void Arrangements::count(BatchWords& words, void* scratch, bool may_be_wide) const {
  const auto kernel = [&]<class Plane>(std::size_t first_word) {
    auto* windows = static_cast<Plane*>(scratch);
    Plane* differences = windows + window_numbers_.size() + 2;
    BitMatrix<Plane> matrix;
    matrix.load(&words[first_word]);
    Plane* next = differences;
    for (const auto [first, second] : differences_) *next++ = matrix.planes[first] ^ matrix.planes[second];
    matrix = {};
    // Constants for the standard game let the compiler unroll its loops.
    connect_ == 4 ? test_windows<3>(differences, windows) : test_windows<0>(differences, windows);
    left_length_ == 2 && right_length_ == 2 ? add_pairs<2>(matrix, windows) : add_pairs<0>(matrix, windows);
    matrix.unload(&words[first_word]);
  };
  for_each_part(kernel, may_be_wide);
}

}  // namespace inarow::games
