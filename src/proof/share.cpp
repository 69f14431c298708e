#include "proof/share.hpp"

#include <array>
#include <cstddef>

namespace inarow::proof {
namespace {

using checker::Cells;

/// A smaller step would not show.
constexpr double least_weight = 1e-5;

/// The playable cells, with only the first of those that a symmetry of the stones maps to each other.
Cells distinct_moves(const checker::Board& board, const std::array<Cells, 2>& stones) {
  const Cells taken = stones[0] | stones[1];
  Cells moves;
  for (int cell = 0; cell < board.cells(); ++cell)
    moves[cell] = !taken[cell] && (!board.gravity || cell % board.height == 0 || taken[cell - 1]);
  for (int symmetry = 1; symmetry < board.symmetries(); ++symmetry) {
    if (board.image(stones[0], symmetry) != stones[0] || board.image(stones[1], symmetry) != stones[1])
      continue;
    for (const int cell : checker::Each(moves))
      moves[cell] = checker::first(board.image(Cells().set(cell), symmetry)) >= cell;
  }
  return moves;
}

}  // namespace

double walked_share(const checker::Claim& claim, std::span<const int> path) {
  std::array<Cells, 2> stones;
  double share = 0;
  double weight = 1;
  for (std::size_t i = 0; i < path.size() && weight > least_weight; ++i) {
    if (i >= claim.moves.size() && (path.size() - i) % 2 == 1) {
      const Cells replies = distinct_moves(claim.board, stones);
      weight /= static_cast<double>(replies.count());
      share += weight * static_cast<double>(replies.count() - (replies >> path[i]).count());
      if (!replies[path[i]]) break;
    }
    stones[i % 2].set(path[i]);
  }
  return share;
}

}  // namespace inarow::proof
