// Counts the permutations of a multiset's columns that have no line, for a batch of multisets at once.
//
// A window is K columns side by side. A permutation is a middle of K - 1 columns, and a path of windows to
// each side. Once the middle and the sets of columns on each side are fixed, any two paths go together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "games/bit_matrix.hpp"
#include "games/multisets/tuples.hpp"
#include "support/work.hpp"

namespace inarow::games {

class Arrangements {
 public:
  /// So that a window's number fits in 16 bits.
  [[nodiscard]] static bool can_number_windows(int width, int connect);

  Arrangements(support::Work& work, int width, int connect, int rows);

  /// The wide planes that `count` needs for each thread.
  [[nodiscard]] std::size_t scratch_size() const;
  /// Sets the heights of the columns, and the bit of a word that has the bottom stone of each.
  void prepare(const Heights& heights, const std::vector<int>& first_bits);
  /// Replaces each word of stones by its count, in which equal columns are told apart.
  void count(BatchWords& words, void* scratch, bool may_be_wide = true) const;

 private:
  using Places = std::vector<int>;
  using Index = std::uint16_t;

  void add_groups(const Places& middle);
  void add_paths(const Places& middle, Places side);
  void add_lines(const Places& places, const Heights& heights, const std::vector<int>& first_bits,
                 std::vector<Index>& lines);
  Index difference(int first_bit, int second_bit);

  /// A parameter of 0 stands for the value that this object has.
  template <std::size_t Steps, class Plane>
  void test_windows(const Plane* differences, Plane* windows) const;
  template <std::size_t Length, class Plane>
  void add_pairs(BitMatrix<Plane>& digits, const Plane* windows) const;

  support::Charge charge_;
  int width_;
  int connect_;
  int rows_;
  std::size_t left_length_;   ///< Columns to the left of the middle.
  std::size_t right_length_;  ///< As many, or one more.
  bool takes_half_;           ///< Of a permutation and its mirror image, only one is tried.
  std::map<Places, Index> window_numbers_;
  std::vector<Index> paths_;  ///< For each group, the windows of its left paths, then of its right paths.

  std::vector<std::array<std::uint8_t, 2>> differences_;  ///< The pairs of neighbouring stones.
  std::vector<int> difference_numbers_;
  std::vector<Index>
      tests_;  ///< For each window: its number, its count of lines, and K - 1 differences a line.
};

}  // namespace inarow::games
