#include "solve/free/engine.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#include "inarow/errors.hpp"

namespace inarow::solve::free {
namespace {

constexpr std::uint64_t first_turn_nodes = 2000;

/// Within what the stones that are left allow.
Bounds possible(const Position& position, Bounds bounds) {
  return bounds.with({-position.other_stones(), position.mover_stones()});
}

Position position_of(const Grid& grid, const Game& game) {
  Position position{.open = grid.all()};
  for (const Cell cell : game.moves()) position = position.after(grid.number_of(cell));
  return position;
}

}  // namespace

Survey survey_of(const Grid& grid, const Game& game) {
  const Position position = position_of(grid, game);
  Survey survey;
  for (const Cells stones : {position.mover, position.other}) {
    Lines lines;
    lines.collect(grid, stones, position.open, unlimited);
    survey.add(lines);
  }
  return survey;
}

std::unique_ptr<Engine> FreeEngine::sibling() const {
  return std::make_unique<FreeEngine>(grid().rules().size, grid().rules().connect, shared_);
}

void FreeEngine::enter(support::Work& work, Seat /*seat*/) {
  work.poll();
  search_.enter(work);
  stop_at_ = never;
}

void FreeEngine::leave() { shared_->nodes += search_.nodes() - std::exchange(reported_, search_.nodes()); }

void FreeEngine::stop_after(std::uint64_t nodes) {
  stop_at_ = search_.nodes() + std::min(nodes, never - search_.nodes());
}

void FreeEngine::narrow(const Game& game, Bounds& bounds, Strength strength) {
  narrow(position_of(grid(), game), bounds, strength);
}

void FreeEngine::narrow(const Position& position, Bounds& bounds, Strength strength) {
  bounds = possible(position, bounds);
  settle_sign(position, bounds);
  // The quickest win first, since each further stone multiplies the work.
  while (strength == Strength::exact && !bounds.is_exact()) {
    test(position, bounds.lower > 0 ? bounds.upper : bounds.lower + 1, bounds);
  }
}

bool FreeEngine::reaches(const Game& game, int wanted) {
  const Position position = position_of(grid(), game);
  Bounds bounds = possible(position, {});
  test(position, wanted, bounds);
  return bounds.lower >= wanted;
}

bool FreeEngine::keeps(const Game& game, Cell move, int score) {
  return keeps(position_of(grid(), game), grid().number_of(move), score);
}

bool FreeEngine::keeps(const Position& position, int cell, int score) {
  if (has(filling_cells(position), cell)) return position.mover_stones() >= score;
  const Position next = position.after(cell);
  Bounds bounds = possible(next, {.lower = -score});
  if (score == 0) {
    settle_sign(next, bounds);
  } else if (bounds.lower == -score) {
    test(next, 1 - score, bounds);
  }
  return bounds.lower <= -score;
}

void FreeEngine::score_moves(const Game& game, Strength strength, std::size_t /*first*/, std::size_t /*end*/,
                             MoveScores& scores) {
  const Position position = position_of(grid(), game);
  Bounds own;
  narrow(position, own, strength);
  const Bounds known{.lower = -own.upper,
                     .upper = own.lower >= 0 && survives_a_pass(position) ? 0 : max_cells};
  const Cells winning = filling_cells(position);
  for (const int cell : SetBits(position.open)) {
    std::optional<int>& score = scores[static_cast<std::size_t>(cell)];
    score = has(winning, cell) ? own.value(strength)
                               : scores[static_cast<std::size_t>(first_alike(position, cell))];
    if (score) continue;
    Bounds bounds = known;
    narrow(position.after(cell), bounds, strength);
    score = -bounds.value(strength);
  }
}

std::vector<Cell> FreeEngine::best_moves(const Game& game, int score) {
  const Position position = position_of(grid(), game);
  if (score == 0 && survives_a_pass(position)) return game.legal_moves();
  std::vector<Cell> moves;
  Cells best = 0;
  for (const int cell : SetBits(position.open)) {
    const int alike = first_alike(position, cell);
    if (alike == cell ? !keeps(position, cell, score) : !has(best, alike)) continue;
    best |= only(cell);
    moves.push_back(grid().cell_of(cell));
  }
  return moves;
}

std::optional<Cell> FreeEngine::winning_move(const Game& game, int wanted) {
  const Position position = position_of(grid(), game);
  const auto proof = prove({.open = position.open,
                            .attacker = position.mover,
                            .defender = position.other,
                            .stones = position.mover_stones() + 1 - wanted});
  return proof && proof->wins ? std::optional(grid().cell_of(proof->cell)) : std::nullopt;
}

std::vector<Cell> FreeEngine::ordered_moves(const Game& game) const {
  const Survey survey = survey_of(grid(), game);
  std::vector<Cell> moves = game.legal_moves();
  std::ranges::sort(moves, {}, [&](Cell move) {
    return std::pair(~survey.weight(grid().number_of(move)), grid().number_of(move));
  });
  return moves;
}

bool FreeEngine::test(const Position& position, int wanted, Bounds& bounds, std::uint64_t give_up_at) {
  if (bounds.settles(wanted)) return true;
  // The mover scores 0 or less as soon as the other side fails to score more than its negative.
  const bool own = wanted > 0;
  const int aim = own ? wanted : 1 - wanted;
  const int left = own ? position.mover_stones() : position.other_stones();
  const auto proof = prove({.open = position.open,
                            .attacker = own ? position.mover : position.other,
                            .defender = own ? position.other : position.mover,
                            .stones = aim == 1 ? unlimited : left + 1 - aim,
                            .attacker_moves = own},
                           give_up_at);
  if (!proof) return false;
  const int won = std::max(aim, left + 1 - proof->stones);
  if (proof->wins == own) {
    bounds.lower = own ? won : wanted;
  } else {
    bounds.upper = own ? wanted - 1 : -won;
  }
  if (bounds.lower > bounds.upper) throw CheckError("two proofs about one position disagree");
  return true;
}

/// A search with unlimited stones can lose itself beside a quick win, and one side's win can be far easier to
/// prove than the other's failure. So the questions take turns, which grow longer.
void FreeEngine::settle_sign(const Position& position, Bounds& bounds) {
  for (std::uint64_t turn = first_turn_nodes; !bounds.has_sign(); turn *= 2) {
    const std::uint64_t end = search_.nodes() + (turn / 4);
    for (bool going = true; going && !bounds.has_sign();) {
      const bool own = bounds.upper > 0 && bounds.upper >= -bounds.lower;
      going = test(position, own ? bounds.upper : bounds.lower + 1, bounds, end);
    }
    for (const int wanted : {1, 0}) test(position, wanted, bounds, search_.nodes() + turn);
  }
}

std::optional<Proof> FreeEngine::prove(const Attack& attack, std::uint64_t give_up_at) {
  const auto proof = search_.prove(attack, std::min(give_up_at, stop_at_));
  if (!proof && stop_at_ <= give_up_at) throw NodesSpent();
  return proof;
}

/// Whether the other side could not win even if it were to move. No move loses then, since a stone never
/// harms its owner.
bool FreeEngine::survives_a_pass(const Position& position) {
  const Position passed{position.open, position.other, position.mover};
  Bounds bounds = possible(passed, {.lower = 0});
  settle_sign(passed, bounds);
  return bounds.upper == 0;
}

Cells FreeEngine::filling_cells(const Position& position) const {
  Cells winning = 0;
  grid().for_each_line(position.mover, position.open, [&](Cells line) {
    if (std::has_single_bit(line & position.open)) winning |= line & position.open;
  });
  return winning;
}

int FreeEngine::first_alike(const Position& position, int cell) const {
  int first = cell;
  for (const Symmetry& symmetry : grid().symmetries()) {
    if (symmetry.keeps(position.mover) && symmetry.keeps(position.other))
      first = std::min<int>(first, symmetry.image[cell]);
  }
  return first;
}

}  // namespace inarow::solve::free
