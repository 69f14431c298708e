// The ease of a move, by the network alone or by looking further. See network.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "solve/drop/ordering/network.hpp"
#include "solve/drop/ordering/opinions.hpp"
#include "solve/drop/search/moves.hpp"
#include "support/work/cpu.hpp"

namespace inarow::solve::drop {

/// The network's features need K = 4, and lines in all four directions.
[[nodiscard]] inline bool network_serves(const BitLayout& layout) noexcept {
  return layout.connect() == 4 && layout.steps().size() == 4;
}

[[nodiscard]] inline double ease_of(int log_odds) noexcept {
  return 1 / (1 + std::exp(-static_cast<double>(log_odds) / Network::result_scale));
}

[[nodiscard]] inline int log_odds_of(double ease) noexcept {
  ease = std::clamp(ease, 1e-6, 1 - 1e-6);
  return static_cast<int>(std::lround(std::log(ease / (1 - ease)) * Network::result_scale));
}

/// Every `node` has `count` stones and a safe move, but none that wins. Every `known(child, count)` says
/// whether the move to `child`, which has `count` stones, has been proved to work or to fail.
template <class Geometry>
class Forecast {
 public:
  using Word = typename Geometry::Word;

  /// The other side's moves, and for each the ease of the best answer. Empty if they need no search.
  struct Replies {
    Children<Word> moves;
    std::array<double, Children<Word>::most> eases;
  };

  /// `opinions` serve one test, in which a position's stones decide the score that is wanted.
  Forecast(const Geometry& geometry, const Network& network, Opinions* opinions = nullptr)
      : geometry_(geometry), network_(network), opinions_(opinions) {}

  /// Of the move that led to `node`, for a side that wants a score of `wanted` or more.
  [[nodiscard]] int log_odds(const Node<Word>& node, int count, int wanted) const {
    return opinion(node, 0, [&] {
      return support::with_best_instructions([&] {
        Features features;  // `read` fills what is used.
        FeatureReader<Geometry>::read(geometry_, node, count, wanted, features);
        return network_.log_odds(features);
      });
    });
  }

  /// The same by `look_ahead`.
  template <class Known>
  [[nodiscard]] int log_odds_ahead(const Node<Word>& node, int count, int wanted, const Known& known,
                                   int rounds) const {
    return opinion(node, rounds, [&] {
      Replies replies;  // `look_ahead` fills what is used.
      return log_odds_of(look_ahead(node, count, wanted, known, replies, rounds));
    });
  }

  /// Whether the side to move scores `wanted` or more, if that needs no search. Otherwise lists its moves.
  [[nodiscard]] std::optional<bool> settle(const Node<Word>& node, int count, int wanted,
                                           Children<Word>& moves) const {
    const int bound = support::with_best_instructions([&] {
      const int found = list_children(geometry_, node, count, wanted, moves);
      return found != no_bound ? found : prove_statically(geometry_, moves, count, wanted).bound;
    });
    if (bound == no_bound) return std::nullopt;
    moves.size = 0;
    return bound >= wanted;
  }

  /// The ease of the move that led to `node`, from that of the best answer to each reply. Each further
  /// round looks two moves deeper, and is about fifteen times as slow.
  template <class Known>
  [[nodiscard]] double look_ahead(const Node<Word>& node, int count, int wanted, const Known& known,
                                  Replies& replies, int rounds = 1) const {
    if (const auto refuted = settle(node, count, 1 - wanted, replies.moves)) return *refuted ? 0 : 1;
    double hardest = 1;
    for (std::size_t i = 0; i < replies.moves.size; ++i) {
      replies.eases[i] = best_ease(replies.moves.nodes[i], count + 1, wanted, known, rounds - 1);
      hardest = std::min(hardest, replies.eases[i]);
    }
    if (hardest == 0) return 0;
    // Sizes, as shares of the hardest reply's.
    double all = 0;
    for (std::size_t i = 0; i < replies.moves.size; ++i)
      all += std::pow(hardest / replies.eases[i], size_power);
    return hardest * std::pow(1 + unshared * (all - 1) + std::pow(hardest, size_power), -1 / size_power);
  }

 private:
  /// The size of a proof is its ease to the minus this.
  static constexpr double size_power = 5;
  /// How much of a further reply's proof is not in the table by then.
  static constexpr double unshared = 0.6;
  static constexpr std::size_t answers_pursued = 2;

  template <class Ask>
  [[nodiscard]] int opinion(const Node<Word>& node, int rounds, const Ask& ask) const {
    if (opinions_ == nullptr) return ask();
    const Word key = node.mover | (node.stones + geometry_.bottom_row);
    return opinions_->of(hash_of(key) + static_cast<std::uint64_t>(rounds), ask);
  }

  template <class Known>
  [[nodiscard]] double best_ease(const Node<Word>& node, int count, int wanted, const Known& known,
                                 int rounds) const {
    Moves<Word> moves;  // `settle` fills what is used.
    if (const auto works = settle(node, count, wanted, moves)) return *works ? 1 : 0;
    moves.queued = 0;
    for (std::size_t i = 0; i < moves.size; ++i) {
      const std::optional<bool> works = known(moves.nodes[i], count + 1);
      if (works == true) return 1;
      if (!works)
        moves.insert(moves.queued++, Moves<Word>::entry(log_odds(moves.nodes[i], count + 1, wanted), i));
    }
    if (moves.queued == 0) return 0;
    if (rounds == 0) return ease_of(moves.merit_at(0));
    double best = 0;
    Replies replies;  // `look_ahead` fills what is used.
    for (std::size_t place = 0; place < std::min(moves.queued, answers_pursued); ++place) {
      best = std::max(best, look_ahead(moves.child_at(place), count + 1, wanted, known, replies, rounds));
    }
    return best;
  }

  const Geometry& geometry_;
  const Network& network_;
  Opinions* opinions_;
};

}  // namespace inarow::solve::drop
