// Uniform positions of one number of stones, without repeats. They are sampled until most samples are
// repeats, which shows that the set is small. The rest is then listed and shuffled.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "inarow/count.hpp"
#include "play/met_positions.hpp"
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
  using Receiver = std::function<void(const Game&)>;

  [[nodiscard]] Game new_game() const { return Game({question_.size, question_.connect, question_.gravity}); }
  [[nodiscard]] std::string key_of(const Game& game) const;
  void draw_more();
  /// Hands over the samples that `met` finds new.
  void draw(const SampleOptions& round, MetPositions& met, const Receiver& receive) const;
  void list_the_rest();
  void keep(const Game& game);

  CountQuestion question_;
  std::uint64_t seed_;
  support::Work* work_;
  support::Random random_{seed_, static_cast<std::uint64_t>(question_.stones.value_or(0))};
  MetPositions met_{seed_, *work_};
  support::Charge memory_{*work_};
  std::vector<SampleOptions> rounds_;
  std::vector<std::string> waiting_;  ///< Games, a row and a column to two bytes.
  bool listed_ = false;
};

}  // namespace inarow::play
