// Uniform positions of one number of stones, without repeats. They are sampled until most samples are
// repeats, which shows that the set is small. The rest is then listed and shuffled.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inarow/count.hpp"
#include "solve/board/bit_layout.hpp"
#include "support/numbers/random.hpp"
#include "support/work/work.hpp"

namespace inarow::play {

class PositionSource {
 public:
  /// `question` must make sense, give the stones, and be of games that go on.
  PositionSource(CountQuestion question, std::uint64_t seed, support::Work& work);

  /// Nothing once every position has been given.
  [[nodiscard]] std::optional<DropGame> next();

 private:
  void sample_more();
  void list_the_rest();
  /// Unless the position has been met before.
  void keep(const std::vector<int>& columns);

  CountQuestion question_;
  solve::BitLayout layout_;
  support::Random random_;
  support::Work* work_;
  support::Charge memory_;
  std::set<solve::Bitboard> met_;
  std::vector<std::string> waiting_;  ///< Games, a column to a byte.
  std::uint64_t samples_ = 32;        ///< In the next draw. It does not depend on how many are wanted.
  bool listed_ = false;
};

}  // namespace inarow::play
