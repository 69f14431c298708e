// A small network that foresees how easy a proof will be. Nothing here can change an answer.
//
// A move's "ease" is 0 if it does not get the score that is wanted, and otherwise a small negative power
// of the size of its proof. The network gives the log-odds of that, in integers, so that a search takes
// the same course on every processor. bench/fit_order fits it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>

#include "solve/drop/ordering/features.hpp"

namespace inarow::solve::drop {

/// One hidden layer of rectified units, and an output for each role.
struct Network {
  static constexpr std::size_t units = 64;
  /// What stands for 1 in the first layer, in the outputs' weights, and in a result.
  static constexpr int row_scale = 64;
  static constexpr int output_scale = 256;
  static constexpr int result_scale = 256;

  std::array<std::array<std::int8_t, units>, first_row::end> rows;
  std::array<std::array<std::int8_t, units>, Features::roles> outputs;

  [[nodiscard]] INAROW_KERNEL_INLINE int log_odds(const Features& features) const noexcept {
    // Each lane is loaded with two weights, which shifts then part. The sums are unsigned, so that they
    // may wrap on a board far larger than any that was fitted.
    using Signed = std::int16_t __attribute__((vector_size(32)));
    using Lanes = std::uint16_t __attribute__((vector_size(32)));
    std::array<Lanes, units / 16> sums{};
    for (std::size_t i = 0; i < features.size; ++i) {
#pragma GCC unroll 2
      for (std::size_t part = 0; part < units / 32; ++part) {
        Lanes pairs;
        std::memcpy(&pairs, &rows[features.rows[i]][part * 32], sizeof pairs);
        sums[2 * part] += reinterpret_cast<Lanes>(reinterpret_cast<Signed>(pairs << 8U) >> 8U);
        sums[2 * part + 1] += reinterpret_cast<Lanes>(reinterpret_cast<Signed>(pairs) >> 8U);
      }
    }
    std::array<std::int16_t, units> hidden{};
    std::memcpy(hidden.data(), sums.data(), sizeof hidden);
    int sum = 0;
    for (std::size_t unit = 0; unit < units; ++unit) {
      sum += std::max<std::int16_t>(hidden[unit], 0) * outputs[features.role][unit];
    }
    return sum / (row_scale * output_scale / result_scale);
  }

  /// Where a row holds its weight for `unit`.
  [[nodiscard]] static constexpr std::size_t place_in_row(std::size_t unit) noexcept {
    return unit / 32 * 32 + unit % 16 * 2 + unit / 16 % 2;
  }
};

/// That of data/move-order.network. Null in a build without the file.
[[nodiscard]] const Network* built_in_network();

void write_network(const Network& network, const std::filesystem::path& file);

}  // namespace inarow::solve::drop
