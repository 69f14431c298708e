// The profiles of a board, which are the sorted heights of its columns, in the order of the count.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "games/multisets/tuples.hpp"
#include "games/task.hpp"

namespace inarow::games {

struct Profile {
  /// What is left when a column of this height loses its top stone.
  struct Parent {
    int height = 0;
    std::size_t index = 0;  ///< In the layer before.
    int copies = 0;         ///< The columns of this height.
    bool is_last_use = false;
  };

  Heights heights;
  int full = 0;  ///< Columns.
  std::vector<Parent> parents{};
  /// With as many black stones as the moves give. Like `mean_bits` it is only a forecast.
  double multisets = 0;
  double mean_bits = 0;  ///< The length of a typical weight.
};

class Profiles {
 public:
  /// Leaves out the layers after one that is larger than any memory.
  Profiles(support::Work& work, const Task& task, const Alphabet& alphabet);

  /// A forecast for the weights that are needed at once, if they have `more_bits` than is typical.
  [[nodiscard]] std::uint64_t peak_bytes(int more_bits, std::size_t digit_limit) const;

  [[nodiscard]] std::size_t layers() const noexcept { return layers_.size(); }
  [[nodiscard]] const std::vector<Profile>& layer(int stones) const { return layers_[to_size(stones)]; }
  /// What a weight must be divided by to give a chance. It is the least that keeps all weights whole.
  /// For a count of games it is 1, as is `multiplier`.
  [[nodiscard]] const BigCount& scale(int stones, int full) const {
    return scales_[to_size(stones)][to_size(full)];
  }
  [[nodiscard]] BigCount largest_scale() const;
  /// Turns the weight of a parent into its part of the weight of a child with these stones and full columns.
  [[nodiscard]] BigCount multiplier(int stones, int full, bool fills_column) const;

 private:
  void find_scales();
  void add_layer();
  void forecast_layer(std::vector<double>& sequences);

  Task task_;
  const Alphabet* alphabet_;
  std::vector<std::vector<BigCount>> scales_;  ///< 0 where no board has such numbers.
  std::vector<std::vector<Profile>> layers_;
};

}  // namespace inarow::games
