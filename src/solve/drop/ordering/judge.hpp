// A second opinion on the order of moves, where the search below is large enough to pay for it.
//
// The network is far slower than the linear order, and looking ahead with it slower again. Each errs in
// its own way, so their opinions are added.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solve/drop/ordering/forecast.hpp"
#include "solve/drop/ordering/workload.hpp"
#include "solve/drop/search/moves.hpp"

namespace inarow::solve::drop {

/// One for each thread.
template <class Geometry>
class Judge {
 public:
  using Word = typename Geometry::Word;

  Judge(const Geometry& geometry, const Network* network) : geometry_(geometry), network_(network) {}

  /// It considers nothing until it is woken, nor ever without a network.
  void sleep() noexcept {
    least_moves_left_ = asleep;
    opinions_ = nullptr;
  }
  /// Earlier tests say little about the work of this one. `opinions` may be null.
  void wake(Opinions* opinions, std::size_t thread) noexcept {
    thread_ = thread;
    opinions_ = opinions;
    if (network_ != nullptr) least_moves_left_ = 15;
    workload_ = {};
  }

  /// The others need a position that it considers.
  [[nodiscard]] INAROW_KERNEL_INLINE bool considers(int moves_left) const noexcept {
    return moves_left >= least_moves_left_;
  }
  [[nodiscard]] INAROW_KERNEL_INLINE bool is_worth_asking(int count, int moves_left) const noexcept {
    return workload_.expected(count, moves_left) >= work_for_network;
  }
  INAROW_KERNEL_INLINE void note_work(int count, std::uint64_t nodes) noexcept {
    workload_.note(count, nodes);
  }

  /// There, how a move has lately fared is only noise, which would make two runs differ several times over.
  [[nodiscard]] bool is_near_root(int count, int moves_left) const noexcept {
    return workload_.expected(count, moves_left) >= work_for_rounds[1];
  }

  /// `weighed`: the moves' merits are more than rough ones. `known` is as for Forecast.
  template <class Known>
  void reorder(Moves<Word>& moves, int count, int moves_left, int wanted, bool weighed,
               const Known& known) const {
    const Forecast<Geometry> forecast(geometry_, *network_, opinions_);
    std::array<int, Moves<Word>::most> linear{};
    std::array<int, Moves<Word>::most> odds{};
    for (std::size_t place = 0; place < moves.queued; ++place) {
      const std::size_t index = moves.index_at(place);
      linear[index] = weighed ? moves.merit_at(place) : 0;
      odds[index] = forecast.log_odds(moves.nodes[index], count + 1, wanted);
      moves.insert(place, Moves<Word>::entry(odds[index] + linear[index] * 3 / 4, index));
    }
    const auto rounds = static_cast<int>(std::ranges::count_if(
        work_for_rounds, [&](std::int64_t work) { return workload_.expected(count, moves_left) >= work; }));
    if (rounds == 0) return;
    const std::size_t candidates = std::min(moves.queued, rounds == 1 ? 4 : most_candidates);
    for (std::size_t turn = 0; turn < candidates; ++turn) {
      // Threads that come here together begin at different moves, and each takes the others' opinions.
      const std::size_t place = (turn + thread_ * (candidates + 1) / 2) % candidates;
      const std::size_t index = moves.index_at(place);
      const int ahead = forecast.log_odds_ahead(moves.nodes[index], count + 1, wanted, known, rounds);
      moves.queue[place] = Moves<Word>::entry((3 * ahead + odds[index] + linear[index]) / 4, index);
    }
    for (std::size_t place = 1; place < candidates; ++place) moves.insert(place, moves.queue[place]);
  }

 private:
  static constexpr int asleep = max_bits + 1;
  static constexpr std::int64_t work_for_network = 500;
  static constexpr std::array<std::int64_t, 3> work_for_rounds{7'500, 125'000, 2'000'000};
  static constexpr std::size_t most_candidates = 7;

  const Geometry& geometry_;
  const Network* network_;
  Opinions* opinions_ = nullptr;
  std::size_t thread_ = 0;
  int least_moves_left_ = asleep;
  Workload workload_;
};

}  // namespace inarow::solve::drop
