#include "learner.hpp"

#include <algorithm>
#include <cmath>

#include "support/work/cpu.hpp"

namespace inarow::fit {
namespace {

using solve::drop::Network;

constexpr float output_rate = 0.1F;
constexpr float row_rate = 0.25F;
constexpr float decay = 0.002F;
/// Openings have little ease, and would count for nothing if errors were not scaled up towards this.
constexpr float least_ease = 0.02F;

std::int8_t rounded(float weight, int scale) {
  return static_cast<std::int8_t>(
      std::lrint(std::clamp(weight * static_cast<float>(scale), -127.0F, 127.0F)));
}

}  // namespace

Learner::Learner(support::Random& random) {
  const auto noise = [&](double width) { return static_cast<float>((uniform(random) - 0.5) * width); };
  for (Row& row : rows_) std::ranges::generate(row.weights, [&] { return noise(0.06); });
  for (Row& output : outputs_) {
    for (std::size_t unit = 0; unit < Network::units; ++unit) {
      output.weights[unit] = (unit % 2 == 0 ? 0.12F : -0.12F) + noise(0.1);
    }
  }
}

float Learner::learn(const Example& example, float rate) {
  return support::with_best_instructions([&] { return step(example, rate); });
}

INAROW_KERNEL_INLINE float Learner::step(const Example& example, float rate) {
  Units hidden{};
  for (const std::uint16_t row : example.rows) {
    for (std::size_t unit = 0; unit < Network::units; ++unit) hidden[unit] += rows_[row].weights[unit];
  }
  Row& output = outputs_[example.role];
  Units slopes{};
  float log_odds = 0;
  float hidden_squares = 0;
  float slope_squares = 0;
  for (std::size_t unit = 0; unit < Network::units; ++unit) {
    hidden[unit] = std::max(hidden[unit], 0.0F);
    slopes[unit] = static_cast<float>(hidden[unit] > 0) * output.weights[unit];
    log_odds += hidden[unit] * output.weights[unit];
    hidden_squares += hidden[unit] * hidden[unit];
    slope_squares += slopes[unit] * slopes[unit];
  }
  const float ease = 1 / (1 + std::exp(-log_odds));
  const float error = (ease - example.ease) / std::sqrt(ease + least_ease);

  // No weight may leave the range of its byte.
  const auto descend = [&](Row& row, const Units& gradient, float squares, float share, int scale) {
    row.mean_square_gradient += (error * error * squares / Network::units - row.mean_square_gradient) / 256;
    const float stride = share * rate * error / std::sqrt(row.mean_square_gradient + 1e-7F);
    const float limit = 127.0F / static_cast<float>(scale);
    for (std::size_t unit = 0; unit < Network::units; ++unit) {
      const float weight = row.weights[unit] * (1 - rate * decay) - stride * gradient[unit];
      row.weights[unit] = std::min(std::max(weight, -limit), limit);
    }
  };
  descend(output, hidden, hidden_squares, output_rate, Network::output_scale);
  for (const std::uint16_t row : example.rows)
    descend(rows_[row], slopes, slope_squares, row_rate, Network::row_scale);
  return error * error;
}

void Learner::round_into(Network& network) const {
  for (std::size_t unit = 0; unit < Network::units; ++unit) {
    for (std::size_t role = 0; role < outputs_.size(); ++role) {
      network.outputs[role][unit] = rounded(outputs_[role].weights[unit], Network::output_scale);
    }
  }
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t unit = 0; unit < Network::units; ++unit) {
      network.rows[row][Network::place_in_row(unit)] = rounded(rows_[row].weights[unit], Network::row_scale);
    }
  }
}

}  // namespace inarow::fit
