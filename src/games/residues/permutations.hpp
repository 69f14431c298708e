// Tries every permutation of the columns of many boards, but for mirror images, and counts those with no
// line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/bit_matrix.hpp"
#include "games/task.hpp"
#include "support/work/buffer.hpp"

namespace inarow::games {

class Permutations {
 public:
  Permutations(support::Work& work, const Task& task);

  /// The wide planes of scratch that `count` needs.
  [[nodiscard]] std::size_t windows() const noexcept { return last_columns_.size(); }
  /// Each column has `Task::rows` bits of a word.
  void count(const BatchWords& black, const BatchWords& white, void* scratch, BatchWords& counts,
             bool may_be_wide = true) const;

 private:
  /// K - 1 columns, and the end of the windows that begin with them.
  struct Start {
    std::vector<std::uint8_t> columns;
    std::size_t end = 0;
  };

  template <std::size_t Connect, std::size_t Rows, class Plane>
  void find_lines(const BitMatrix<Plane>& stones, Plane* has_line) const;
  template <std::size_t Windows, class Plane>
  void count_free(const Plane* has_line, BitMatrix<Plane>& counts) const;

  std::size_t width_;
  std::size_t rows_;
  std::size_t connect_;
  std::vector<Start> starts_;
  std::vector<std::uint8_t> last_columns_;     ///< By window.
  support::Buffer<std::uint16_t> windows_of_;  ///< By permutation, then from left to right.
};

}  // namespace inarow::games
