#include "games/multisets/arrangements.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace inarow::games {
namespace {

// Two windows that are no columns: one fills up an odd number of paths, and one stands for an empty path.
constexpr std::uint32_t never_free = 0;
constexpr std::uint32_t always_free = 8;
constexpr std::size_t made_up_windows = 2;

template <class Plane>
INAROW_IN_KERNEL const Plane& plane_at(const Plane* planes, std::size_t index) {
  return *reinterpret_cast<const Plane*>(reinterpret_cast<const char*>(planes) +
                                         (index * (sizeof(Plane) / 8)));
}

constexpr std::size_t count_digits = 22;  // For 10!.

// A side has at most four columns, since K is at least 3. Paths are taken two at a time.
constexpr std::size_t most_paths = 24;
constexpr std::size_t paths_of(std::size_t length) { return length <= 2 ? 2 : length * paths_of(length - 1); }

// Adds three planes: `sum` keeps the low bits and `carry` takes the high ones.
template <class Plane>
INAROW_IN_KERNEL void add_planes(Plane& sum, const Plane& first, const Plane& second, Plane& carry) {
  const Plane odd = first ^ second;
  carry = (odd & sum) | (~odd & first);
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

// Stones in a row are no line if two neighbours differ. The windows of a core stay in registers.
template <std::size_t Room, class Plane>
INAROW_IN_KERNEL void test_core(const std::uint32_t*& next, std::size_t within, std::size_t others,
                                const Plane* differences, Plane* windows) {
  std::array<Plane, Room*(Room - 1)> free;
  for (std::size_t left = 0; left < others; ++left) {
    for (std::size_t other = 0; other + 1 < others; ++other) free[(left * (others - 1)) + other] = ~Plane{};
  }
  for (std::uint32_t lines = *next++; lines != 0; --lines, next += 2 * others) {
    Plane broken{};
    for (std::size_t step = 0; step < within; ++step) broken |= plane_at(differences, *next++);
    std::array<Plane, Room> rights;
    for (std::size_t right = 0; right < others; ++right)
      rights[right] = plane_at(differences, next[others + right]);
    for (std::size_t left = 0; left < others; ++left) {
      const Plane so_far = broken | plane_at(differences, next[left]);
      for (std::size_t other = 0; other + 1 < others; ++other)
        free[(left * (others - 1)) + other] &= so_far | rights[other < left ? other : other + 1];
    }
  }
  for (std::size_t left = 0; left < others; ++left) {
    for (std::size_t other = 0; other + 1 < others; ++other) *windows++ = free[(left * (others - 1)) + other];
  }
}

template <class Plane>
INAROW_IN_KERNEL void follow_paths(const std::uint32_t*& numbers, const Plane* windows, std::size_t length,
                                   Plane* free) {
  for (std::size_t path = 0; path < paths_of(length); ++path) {
    Plane all = plane_at(windows, *numbers++);
    for (std::size_t step = 1; step < length; ++step) all &= plane_at(windows, *numbers++);
    free[path] = all;
  }
}

}  // namespace

bool Arrangements::has_few_windows(int width, int connect) {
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
  std::map<Places, Index> windows;
  windows_ = made_up_windows;
  // Sorting the tail backwards takes the next permutation to the next head.
  do {
    work.poll();
    const auto tail = places.begin() + connect - 2;
    const Core core{{places.begin(), tail}, {tail, places.end()}};
    std::reverse(tail, places.end());
    if (core.columns.front() > core.columns.back()) continue;
    cores_.push_back(core);
    for (const int left : core.others) {
      for (const int right : core.others) {
        if (left == right) continue;
        Places window = core.columns;
        window.insert(window.begin(), left);
        window.push_back(right);
        windows[{window.rbegin(), window.rend()}] = windows[window] = static_cast<Index>(8 * windows_++);
      }
    }
  } while (std::ranges::next_permutation(places).found);
  do {
    work.poll();
    const auto tail = places.begin() + connect - 1;
    const Places middle(places.begin(), tail);
    std::reverse(tail, places.end());
    // These two columns change places in the mirror.
    if (!takes_half_ || middle[right_length_ - left_length_] < middle.back()) add_groups(middle, windows);
  } while (std::ranges::next_permutation(places).found);
  charge_.add((sizeof(Index) * paths_.capacity()) + (cores_.size() * to_size(160 + (48 * rows * width))));
}

void Arrangements::add_groups(const Places& middle, const std::map<Places, Index>& windows) {
  for (unsigned on_left = 0; on_left < 1U << (left_length_ + right_length_); ++on_left) {
    if (to_size(std::popcount(on_left)) != left_length_) continue;
    std::array<Places, 2> sides;
    for (int place = 0, other = 0; place < width_; ++place) {
      if (std::ranges::count(middle, place) == 0) sides[(on_left >> to_size(other++)) & 1U].push_back(place);
    }
    add_paths({middle.rbegin(), middle.rend()}, sides[1], windows);
    add_paths(middle, sides[0], windows);
  }
}

void Arrangements::add_paths(const Places& middle, Places side, const std::map<Places, Index>& windows) {
  const std::size_t end = paths_.size() + (paths_of(side.size()) * std::max<std::size_t>(side.size(), 1));
  if (side.empty()) paths_.push_back(always_free);
  do {
    Places window = middle;
    for (const int place : side) {
      window.push_back(place);
      paths_.push_back(windows.at(window));
      window.erase(window.begin());
    }
  } while (std::ranges::next_permutation(side).found);
  paths_.resize(end, never_free);
}

std::size_t Arrangements::scratch_size() const {
  return windows_ + 1 + to_size(3 * rows_ * width_ * width_ / 2);
}

Arrangements::Index Arrangements::difference(int first_place, int first_row, int second_place,
                                             int second_row) {
  if (first_row >= heights_[to_size(first_place)] || second_row >= heights_[to_size(second_place)]) return 0;
  const auto first = static_cast<std::uint8_t>(first_bits_[to_size(first_place)] + first_row);
  const auto second = static_cast<std::uint8_t>(first_bits_[to_size(second_place)] + second_row);
  Index& index = difference_indexes_[to_size((64 * std::min(first, second)) + std::max(first, second))];
  if (index == 0) {
    differences_.push_back({first, second});
    index = static_cast<Index>(8 * differences_.size());
  }
  return index;
}

// `row` is that of the line's first stone, to the left of the core.
void Arrangements::add_line(const Core& core, int row, int slope) {
  const auto row_at = [&](std::size_t place) { return row + (slope * static_cast<int>(place + 1)); };
  const std::size_t last = core.columns.size() - 1;
  for (std::size_t place = 0; place <= last; ++place) {
    if (row_at(place) >= heights_[to_size(core.columns[place])]) return;
  }
  for (std::size_t place = 0; place < last; ++place)
    lines_.push_back(
        difference(core.columns[place], row_at(place), core.columns[place + 1], row_at(place + 1)));
  for (const int left : core.others) lines_.push_back(difference(left, row, core.columns.front(), row_at(0)));
  for (const int right : core.others)
    lines_.push_back(difference(core.columns.back(), row_at(last), right, row_at(last + 1)));
}

void Arrangements::prepare(const Heights& heights, const std::vector<int>& first_bits) {
  heights_ = heights;
  first_bits_ = first_bits;
  differences_.clear();
  difference_indexes_.assign(64 * 64, 0);
  lines_.clear();
  for (const Core& core : cores_) {
    lines_.push_back(0);
    const std::size_t start = lines_.size();
    for (int row = 0; row < rows_; ++row) {
      add_line(core, row, 0);
      if (row + connect_ <= rows_) add_line(core, row, 1);
      if (row + 1 >= connect_) add_line(core, row, -1);
    }
    lines_[start - 1] =
        static_cast<Index>((lines_.size() - start) / (core.columns.size() - 1 + (2 * core.others.size())));
  }
}

template <std::size_t Others, class Plane>
INAROW_IN_KERNEL void Arrangements::test_windows(const Plane* differences, Plane* windows) const {
  const std::size_t others = Others != 0 ? Others : cores_.front().others.size();
  *windows++ = Plane{};
  *windows++ = ~Plane{};
  for (const Index *next = lines_.data(), *end = next + lines_.size(); next != end;
       windows += others * (others - 1))
    test_core<Others != 0 ? Others : most_columns - 1>(next, to_size(connect_ - 3), others, differences,
                                                       windows);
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
    Plane* differences = windows + windows_;
    BitMatrix<Plane> matrix;
    matrix.load(&words[first_word]);
    Plane* next = differences;
    *next++ = ~Plane{};
    for (const auto [first, second] : differences_) *next++ = matrix.planes[first] ^ matrix.planes[second];
    matrix = {};
    // Constants for the standard game let the compiler unroll its loops.
    if (width_ == connect_ + 3) {
      test_windows<5>(differences, windows);
      add_pairs<2>(matrix, windows);
    } else {
      test_windows<0>(differences, windows);
      add_pairs<0>(matrix, windows);
    }
    matrix.unload(&words[first_word]);
  };
  for_each_part(kernel, may_be_wide);
}

}  // namespace inarow::games
