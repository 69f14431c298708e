// The network in floating point, and gradient descent on it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solve/drop/ordering/network.hpp"
#include "support/numbers/random.hpp"

namespace inarow::fit {

/// In (0, 1).
[[nodiscard]] inline double uniform(support::Random& random) noexcept {
  return (static_cast<double>(random.next() >> 12U) + 0.5) * 0x1p-52;
}

struct Example {
  std::vector<std::uint16_t> rows;
  std::size_t role = 0;
  float ease = 0;
};

class Learner {
 public:
  /// Starts from small random weights.
  explicit Learner(support::Random& random);

  /// One step of RMSProp on the cross-entropy. Returns the squared error before it, scaled as the step is.
  float learn(const Example& example, float rate);
  void round_into(solve::drop::Network& network) const;

 private:
  using Units = std::array<float, solve::drop::Network::units>;
  struct Row {
    alignas(32) Units weights{};
    float mean_square_gradient = 1e-3F;
  };

  float step(const Example& example, float rate);

  std::vector<Row> rows_{solve::drop::first_row::end};
  std::array<Row, solve::drop::Features::roles> outputs_;
};

}  // namespace inarow::fit
