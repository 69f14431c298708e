#include "proof/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "solve/drop/board/geometry.hpp"
#include "solve/drop/ordering/forecast.hpp"

namespace inarow::proof {
namespace {

namespace drop = solve::drop;

/// Below each of these eases, a proof is large enough to repay looking a round further ahead.
constexpr std::array eases_for_rounds{0.45, 0.25, 0.14};

template <class Geometry>
void rank_on(const drop::BitLayout& layout, const drop::BitPosition& position, int wanted,
             std::vector<Cell>& moves, support::Work& work) {
  struct Candidate {
    Cell move;
    drop::Node<typename Geometry::Word> node;
    double ease;
  };
  const Geometry geometry(layout);
  const drop::Forecast<Geometry> forecast(geometry, *drop::built_in_network());
  const int stones = position.count + 1;
  std::vector<Candidate> candidates;
  candidates.reserve(moves.size());
  for (const Cell move : moves) {
    const auto node = drop::node_of(geometry, layout.after(position, move.column - 1));
    candidates.push_back({move, node, drop::ease_of(forecast.log_odds(node, stones, wanted))});
  }
  const auto is_easier = [](const Candidate& one, const Candidate& other) { return one.ease > other.ease; };
  std::ranges::sort(candidates, is_easier);

  int rounds = 0;
  for (const double ease : eases_for_rounds) rounds += candidates.front().ease < ease ? 1 : 0;
  if (rounds > 0) {
    const auto nothing_known = [&](const auto& /*node*/, int /*stones*/) {
      if (rounds > 1) work.poll();
      return std::optional<bool>();
    };
    const auto best = std::span(candidates).first(std::min<std::size_t>(moves.size(), 3 + rounds));
    typename drop::Forecast<Geometry>::Replies replies{};
    // Each opinion errs in its own way, so the first keeps a quarter of the say.
    for (Candidate& one : best)
      one.ease *= std::pow(forecast.look_ahead(one.node, stones, wanted, nothing_known, replies, rounds), 3);
    std::ranges::sort(best, is_easier);
  }
  std::ranges::transform(candidates, moves.begin(), &Candidate::move);
}

}  // namespace

bool can_rank(const Rules& rules) {
  return rules.gravity && drop::built_in_network() != nullptr &&
         drop::network_serves(drop::BitLayout(rules.size, rules.connect));
}

void rank_moves(const Game& game, int wanted, std::vector<Cell>& moves, support::Work& work) {
  const drop::BitLayout layout(game.rules().size, game.rules().connect);
  const auto rank =
      layout.bits() <= 64 ? rank_on<drop::FourLines<std::uint64_t>> : rank_on<drop::AnyLines<drop::Bitboard>>;
  rank(layout, layout.position_of(game), wanted, moves, work);
}

}  // namespace inarow::proof
