// Keeps a stream of positions distinct, in two to four bytes each. It is a chain of Bloom filters, so it errs
// in one direction only: of a long stream it turns away a few new positions in a thousand. The seed decides
// which, so a uniform draw stays uniform.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/work/buffer.hpp"
#include "support/work/work.hpp"

namespace inarow::play {

class MetPositions {
 public:
  MetPositions(std::uint64_t seed, support::Work& work) : seed_(seed), work_(&work) {}

  /// Never true twice for one key. Throws LimitError.
  [[nodiscard]] bool add(std::string_view key);

 private:
  std::uint64_t seed_;
  support::Work* work_;
  std::vector<support::Buffer<std::uint8_t>> filters_;  ///< Each is twice the size of the one before.
  std::uint64_t room_ = 0;                              ///< For keys, in the last.
};

}  // namespace inarow::play
