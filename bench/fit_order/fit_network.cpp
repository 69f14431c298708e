#include "fit_network.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "inarow/errors.hpp"
#include "learner.hpp"
#include "solve/drop/board/geometry.hpp"
#include "solve/drop/ordering/forecast.hpp"

namespace inarow::fit {
namespace {

using Geometry = solve::drop::FourLinesInLanes;
using Forecast = solve::drop::Forecast<Geometry>;
using Node = solve::drop::Node<Geometry::Word>;
using Children = solve::drop::Children<Geometry::Word>;

constexpr double first_rate = 0.004;
constexpr std::size_t most_examples = 200'000;
constexpr int lessons_per_example = 3;
constexpr std::uint64_t games_per_rounding = 64;
/// In log-odds: how far from the best the prover's move, a second move to learn from, and the reply stray.
constexpr double move_spread = 0.15;
constexpr double second_move_spread = 1;
constexpr double reply_spread = 1;
/// A game with less ease than this has little more to teach.
constexpr double hopeless = 0.002;

class SelfPlay {
 public:
  explicit SelfPlay(std::uint64_t seed) : random_(seed) { round_network(); }

  void round_network() { learner_.round_into(*network_); }
  [[nodiscard]] std::unique_ptr<solve::drop::Network> take_network() { return std::move(network_); }
  [[nodiscard]] double take_mean_error() {
    return std::exchange(errors_, 0) / std::max(std::exchange(lessons_, 0), 1.0);
  }

  /// The side to move after a random opening tries to prove a random score.
  void play(const Geometry& geometry, double rate) {
    const Forecast forecast(geometry, *network_);
    const int wanted = random_score();
    Node node = solve::drop::node_of(geometry, {});
    Children moves{};
    int count = 0;
    for (const int opening = below(1 + below(14)); count < opening; ++count) {
      if (forecast.settle(node, count, 0, moves)) return;
      const int size = static_cast<int>(moves.size);
      const int left = below(size);
      const int right = below(size);
      node = moves.nodes[static_cast<std::size_t>(left + right + below(2)) / 2];
    }
    Forecast::Replies replies{};
    for (; !forecast.settle(node, count, wanted, moves); count += 2) {
      std::vector<double> odds(moves.size);
      for (std::size_t i = 0; i < moves.size; ++i)
        odds[i] = forecast.log_odds(moves.nodes[i], count + 1, wanted);
      const std::size_t chosen = pick(odds, move_spread);
      odds[chosen] = -std::numeric_limits<double>::infinity();
      if (moves.size > 1)
        study(geometry, moves.nodes[pick(odds, second_move_spread)], count + 1, wanted, rate, replies);
      const double ease = study(geometry, moves.nodes[chosen], count + 1, wanted, rate, replies);
      if (replies.moves.size == 0 || (ease < hopeless && below(2) == 0)) return;
      odds.resize(replies.moves.size);
      for (std::size_t i = 0; i < odds.size(); ++i) odds[i] = -solve::drop::log_odds_of(replies.eases[i]);
      node = replies.moves.nodes[pick(odds, reply_spread)];
    }
  }

 private:
  int below(int bound) { return static_cast<int>(random_.below(static_cast<std::uint64_t>(bound))); }

  /// Mostly a draw or a win, and otherwise a quicker win or a slow loss.
  int random_score() {
    const int hurry = below(10) < 3 ? 1 + below(1 + below(9)) : 0;
    return below(2) == 0 ? 1 + hurry : -hurry;
  }

  /// A draw from the softmax, as the greatest after Gumbel noise.
  std::size_t pick(std::vector<double> log_odds, double spread) {
    for (double& value : log_odds)
      value -= spread * solve::drop::Network::result_scale * std::log(-std::log(uniform(random_)));
    return static_cast<std::size_t>(std::ranges::max_element(log_odds) - log_odds.begin());
  }

  /// Makes an example of the move to `node`, and learns from a few recent ones.
  double study(const Geometry& geometry, const Node& node, int count, int wanted, double rate,
               Forecast::Replies& replies) {
    const auto nothing_known = [](const Node&, int) { return std::optional<bool>(); };
    const double ease = Forecast(geometry, *network_).look_ahead(node, count, wanted, nothing_known, replies);
    solve::drop::FeatureReader<Geometry>::read(geometry, node, count, wanted, features_);
    if (examples_.size() < most_examples) examples_.emplace_back();
    Example& example = examples_[made_++ % most_examples];
    example.rows.assign(features_.rows.data(), features_.rows.data() + features_.size);
    example.role = features_.role;
    example.ease = static_cast<float>(ease);
    // Early examples come from a network that soon changes, so the window starts short.
    const std::uint64_t window = std::min<std::uint64_t>(examples_.size(), 1000 + made_ / 20);
    for (int lesson = 0; lesson < lessons_per_example; ++lesson, ++lessons_) {
      errors_ += learner_.learn(examples_[(made_ - 1 - random_.below(window)) % most_examples],
                                static_cast<float>(rate));
    }
    return ease;
  }

  support::Random random_;
  Learner learner_{random_};
  std::unique_ptr<solve::drop::Network> network_ = std::make_unique<solve::drop::Network>();
  solve::drop::Features features_{};
  std::vector<Example> examples_;
  std::uint64_t made_ = 0;
  double errors_ = 0;
  double lessons_ = 0;
};

}  // namespace

std::unique_ptr<solve::drop::Network> fit_network(std::span<const Size> sizes, std::uint64_t games,
                                                  std::uint64_t seed, std::ostream& log) {
  std::vector<Geometry> geometries;
  for (const Size size : sizes) {
    const solve::drop::BitLayout layout(size, 4);
    if (layout.bits() > 64 || !solve::drop::network_serves(layout)) {
      throw InputError(to_string(size) +
                       ": a board must be at least 4x4, with width x (height + 1) up to 64");
    }
    geometries.emplace_back(layout);
  }
  SelfPlay self_play(seed);
  for (std::uint64_t game = 1; game <= games; ++game) {
    const double done = static_cast<double>(game) / static_cast<double>(games);
    self_play.play(geometries[game % geometries.size()], first_rate * (1.01 - done));
    if (game % games_per_rounding == 0 || game == games) self_play.round_network();
    if (game * 10 % games < 10) log << game << " games: error " << self_play.take_mean_error() << '\n';
  }
  return self_play.take_network();
}

}  // namespace inarow::fit
