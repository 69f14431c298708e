// A second opinion on the order of moves, where the search below is large enough to pay for it.
//
// The network is about twenty times as slow as the linear order, and looking ahead with it thirty times
// slower again. Each errs in its own way, so their opinions are added.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "solve/ordering/forecast.hpp"
#include "solve/ordering/workload.hpp"
#include "solve/search/moves.hpp"

namespace inarow::solve {

/// One for each thread.
template <class Geometry>
class Judge {
 public:
  using Word = typename Geometry::Word;

  /// Without a network it considers nothing.
  Judge(const Geometry& geometry, const Network* network)
      : geometry_(geometry), network_(network), least_moves_left_(network != nullptr ? 15 : max_bits + 1) {}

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

  /// `hopeful`: the moves have their full linear merits. `known` is as for Forecast.
  template <class Known>
  void reorder(Moves<Word>& moves, int count, int moves_left, int wanted, bool hopeful,
               const Known& known) const {
    const Forecast<Geometry> forecast(geometry_, *network_);
    std::array<int, Moves<Word>::most> linear{};
    std::array<int, Moves<Word>::most> odds{};
    for (std::size_t place = 0; place < moves.queued; ++place) {
      const std::size_t index = moves.index_at(place);
      linear[index] = hopeful ? moves.merit_at(place) : 0;
      odds[index] = forecast.log_odds(moves.nodes[index], count + 1, wanted);
      moves.insert(place, Moves<Word>::entry(odds[index] + linear[index] * 3 / 4, index));
    }
    if (workload_.expected(count, moves_left) < work_for_looking_ahead) return;
    typename Forecast<Geometry>::Replies replies{};
    for (std::size_t place = 0; place < std::min(moves.queued, candidates); ++place) {
      const std::size_t index = moves.index_at(place);
      const int ahead =
          log_odds_of(forecast.look_ahead(moves.nodes[index], count + 1, wanted, known, replies));
      moves.insert(place, Moves<Word>::entry((3 * ahead + odds[index] + linear[index]) / 4, index));
    }
  }

 private:
  static constexpr std::int64_t work_for_network = 500;
  static constexpr std::int64_t work_for_looking_ahead = 20'000;
  static constexpr std::size_t candidates = 4;

  const Geometry& geometry_;
  const Network* network_;
  int least_moves_left_;
  Workload workload_;
};

}  // namespace inarow::solve
