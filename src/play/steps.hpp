// What the long questions of this layer share. Each is made of many calls of the other engines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "inarow/play.hpp"
#include "support/numbers/random.hpp"
#include "support/work/work.hpp"

namespace inarow::play {

/// Whether a stone of that colour would make a line on some cell that can be played now.
[[nodiscard]] bool can_make_line(const Game& game, Colour colour);

/// Throws InputError unless a game on this board can go on with these numbers of stones.
void check_stones(StoneRange stones, Size size);

/// How many positions of `question` have each number of stones in the range. Throws LimitError, with
/// their number, if they are too many to list.
[[nodiscard]] std::vector<std::uint64_t> count_to_list(CountQuestion question, StoneRange stones,
                                                       support::Work& work);

/// Hands `receive` a game for each position of `question`.
void list_games(const CountQuestion& question, const std::function<void(Game)>& receive, support::Work& work);

/// Gathers games into batches that keep all cores busy, but are done soon enough to stream.
class Batcher {
 public:
  using Handler = std::function<void(std::span<Game>)>;

  Batcher(support::Work& work, Handler handle) : work_(&work), handle_(std::move(handle)) {}

  void add(Game game);
  /// Handles the games that are left.
  void flush();

 private:
  support::Work* work_;
  Handler handle_;
  std::vector<Game> games_;
  std::size_t per_thread_ = 4;
};

/// The same on every machine, which std::shuffle is not.
template <class Item>
void shuffle(std::vector<Item>& items, support::Random& random) {
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[static_cast<std::size_t>(random.below(left))]);
  }
}

}  // namespace inarow::play
