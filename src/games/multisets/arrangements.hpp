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
#include "support/work/work.hpp"

namespace inarow::games {

class Arrangements {
 public:
  /// Whether their planes stay small, and their numbers within 16 bits.
  [[nodiscard]] static bool has_few_windows(int width, int connect);

  Arrangements(support::Work& work, int width, int connect, int rows);

  /// The wide planes that `count` needs for each thread.
  [[nodiscard]] std::size_t scratch_size() const;
  /// Sets the heights of the columns, and the bit of a word that has the bottom stone of each.
  void prepare(const Heights& heights, const std::vector<int>& first_bits);
  /// Replaces each word of stones by its count, in which equal columns are told apart.
  void count(BatchWords& words, void* scratch, bool may_be_wide = true) const;

 private:
  using Places = std::vector<int>;
  /// A plane's number times 8. The processor can scale that to an address, which it cannot do by 64.
  using Index = std::uint32_t;

  /// K - 2 columns. Any two of the others, one at each end, make a window of them.
  struct Core {
    Places columns;
    Places others;
  };

  void add_groups(const Places& middle, const std::map<Places, Index>& windows);
  void add_paths(const Places& middle, Places side, const std::map<Places, Index>& windows);
  void add_line(const Core& core, int row, int slope);
  /// The plane that tells where two stones differ. It is all ones if either is missing.
  Index difference(int first_place, int first_row, int second_place, int second_row);

  /// A parameter of 0 stands for the value that this object has.
  template <std::size_t Others, class Plane>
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
  std::vector<Core> cores_;
  std::size_t windows_ = 0;
  std::vector<Index> paths_;  ///< For each group, the windows of its left paths, then of its right paths.

  Heights heights_;
  std::vector<int> first_bits_;
  std::vector<std::array<std::uint8_t, 2>> differences_;  ///< The pairs of neighbouring stones.
  std::vector<Index> difference_indexes_;
  /// For each core, its number of lines. For each line, the differences within the core, then those with
  /// each other column on its left, then on its right.
  std::vector<Index> lines_;
};

}  // namespace inarow::games
