// The moves that one thread is trying, so that a search which was stopped can take the same way again.
// Another first move would waste half a proof. Nothing here can change an answer.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "solve/drop/search/levels.hpp"
#include "solve/drop/search/moves.hpp"
#include "solve/drop/search/observer.hpp"

namespace inarow::solve::drop {

/// Every `count` is the number of stones of the position whose moves are tried. Only tabled children have
/// the keys by which they are found again.
template <class Word>
class Route {
 public:
  /// `resumed` is the path of an earlier run, a step for each number of stones in turn.
  void begin(int root_count, std::span<const Step> resumed) noexcept {
    root_count_ = root_count;
    resumed_ = resumed;
    resumed_until_ = resumed.empty() ? -1 : resumed.back().count;
  }

  INAROW_KERNEL_INLINE void enter(int count, int wanted, const Moves<Word>& moves,
                                  std::size_t place) noexcept {
    turns_[static_cast<std::size_t>(count)] = {&moves.child_at(place), moves.size, moves.queued - place,
                                               wanted};
  }
  /// The way to the position that is being searched, as far as the table holds it.
  [[nodiscard]] std::vector<Step> steps_to(int count, const Levels& levels) const {
    std::vector<Step> steps;
    for (int above = root_count_; above < count && levels.are_children_tabled(above); ++above) {
      const Turn& turn = turns_[static_cast<std::size_t>(above)];
      steps.push_back({turn.child->key, above, turn.wanted, static_cast<int>(turn.moves),
                       static_cast<int>(turn.moves - turn.left)});
    }
    return steps;
  }

  [[nodiscard]] INAROW_KERNEL_INLINE bool may_resume(int count) const noexcept {
    return count <= resumed_until_;
  }
  /// Needs `may_resume`.
  [[gnu::noinline]] void put_resumed_first(int count, int wanted, Moves<Word>& moves) const noexcept {
    const int place = count - resumed_.front().count;
    if (place < 0) return;
    const Step& step = resumed_[static_cast<std::size_t>(place)];
    moves.move_to_front(
        [&](const Node<Word>& child) { return child.key == step.child && wanted == step.wanted; });
  }

  INAROW_KERNEL_INLINE void note_abandoned(int count, int wanted, const Node<Word>& child) noexcept {
    abandoned_[static_cast<std::size_t>(count)] = {child.key, wanted};
  }
  void put_abandoned_first(int count, int wanted, Moves<Word>& moves) const noexcept {
    const std::pair<Word, int>& abandoned = abandoned_[static_cast<std::size_t>(count)];
    moves.move_to_front([&](const Node<Word>& child) { return std::pair(child.key, wanted) == abandoned; });
  }
  void forget_abandoned() noexcept { abandoned_ = {}; }

 private:
  struct Turn {
    const Node<Word>* child;
    std::size_t moves;
    std::size_t left;
    int wanted;
  };

  std::array<Turn, max_bits> turns_{};
  /// The key of the child that was last abandoned, and the score that was wanted.
  std::array<std::pair<Word, int>, max_bits> abandoned_{};
  std::span<const Step> resumed_;
  int resumed_until_ = -1;
  int root_count_ = 0;
};

}  // namespace inarow::solve::drop
