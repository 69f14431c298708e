// Uniform positions of one number of stones, without repeats. They are sampled until most samples are
// repeats, which shows that the set is small. The rest is then listed and shuffled.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inarow/count.hpp"
#include "support/numbers/random.hpp"
#include "support/work/work.hpp"

namespace inarow::play {

class PositionSource {
 public:
  /// `question` must make sense, give the stones, and be of games that go on.
  PositionSource(CountQuestion question, std::uint64_t seed, support::Work& work);

  /// Nothing once every position has been given.
  [[nodiscard]] std::optional<Game> next();

 private:
  [[nodiscard]] Game new_game() const { return Game({question_.size, question_.connect, question_.gravity}); }
  void sample_more();
  void list_the_rest();
  /// Unless the position has been met before.
  void keep(const Game& game);

  CountQuestion question_;
  support::Random random_;
  support::Work* work_;
  support::Charge memory_;
  std::set<std::string> met_;
  std::vector<std::string> waiting_;  ///< Games, a row and a column to two bytes.
  std::uint64_t samples_ = 32;        ///< In the next draw. It does not depend on how many are wanted.
  bool listed_ = false;
};

}  // namespace inarow::play
