#include "placing/scorer.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::placing {
namespace {

constexpr std::uint64_t first_turn_nodes = 2000;

int sign_of(Bounds bounds) { return static_cast<int>(bounds.lower > 0) - static_cast<int>(bounds.upper < 0); }
bool has_sign(Bounds bounds) { return sign_of(bounds) != 0 || bounds.lower == bounds.upper; }
int value_of(Bounds bounds, Strength strength) {
  return strength == Strength::weak ? sign_of(bounds) : bounds.lower;
}

/// Within what the stones that are left allow.
Bounds possible(const Position& position, Bounds bounds) {
  return {std::max(bounds.lower, -position.other_stones()), std::min(bounds.upper, position.mover_stones())};
}

std::string describe(const Rules& rules) {
  return support::concat(to_string(rules.size), " with K = ", rules.connect,
                         rules.gravity ? " and gravity" : " and no gravity");
}

}  // namespace

Position position_of(const Grid& grid, const Game& game) {
  using support::say;
  if (game.rules() != grid.rules()) {
    throw InputError(support::concat("the game is ", describe(game.rules()), ", but the solver is for ",
                                     describe(grid.rules())));
  }
  if (game.outcome() == Outcome::draw) throw InputError(say("over_draw", "the game is over: it is a draw"));
  if (game.outcome() != Outcome::ongoing) {
    throw InputError(game.outcome() == Outcome::black ? say("over_black", "the game is over: Black has won")
                                                      : say("over_white", "the game is over: White has won"));
  }
  Position position{.open = grid.all()};
  for (const Cell cell : game.moves()) position = position.after(grid.number_of(cell));
  return position;
}

Scorer::Scorer(Search& search, support::Work& work) : search_(&search) {
  work.poll();
  search.enter(work);
}

void Scorer::narrow(const Position& position, Bounds& bounds, Strength strength) {
  bounds = possible(position, bounds);
  settle_sign(position, bounds);
  // The quickest win first, since each further stone multiplies the work.
  while (strength == Strength::exact && bounds.lower < bounds.upper) {
    test(position, bounds.lower > 0 ? bounds.upper : bounds.lower + 1, bounds);
  }
}

int Scorer::score(const Position& position, Strength strength) {
  Bounds bounds;
  narrow(position, bounds, strength);
  return value_of(bounds, strength);
}

bool Scorer::achieves(const Position& position, int cell, int score) {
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

std::vector<std::optional<int>> Scorer::cell_scores(const Position& position, Strength strength) {
  Bounds own;
  narrow(position, own, strength);
  const Bounds known{.lower = -own.upper,
                     .upper = own.lower >= 0 && survives_a_pass(position) ? 0 : max_cells};
  const Cells winning = filling_cells(position);
  std::vector<std::optional<int>> scores(static_cast<std::size_t>(search_->grid().rules().size.cells()));
  for (const int cell : SetBits(position.open)) {
    std::optional<int>& score = scores[static_cast<std::size_t>(cell)];
    score = has(winning, cell) ? value_of(own, strength)
                               : scores[static_cast<std::size_t>(first_alike(position, cell))];
    if (score) continue;
    Bounds bounds = known;
    narrow(position.after(cell), bounds, strength);
    score = -value_of(bounds, strength);
  }
  return scores;
}

Cells Scorer::best_cells(const Position& position, int score) {
  if (score == 0 && survives_a_pass(position)) return position.open;
  Cells best = 0;
  for (const int cell : SetBits(position.open)) {
    const int alike = first_alike(position, cell);
    if (alike == cell ? achieves(position, cell, score) : has(best, alike)) best |= only(cell);
  }
  if (best == 0) throw CheckError("no move achieves the score that was proved");
  return best;
}

std::optional<int> Scorer::winning_cell(const Position& position, int stones) {
  const auto proof = prove(
      {.open = position.open, .attacker = position.mover, .defender = position.other, .stones = stones});
  return proof && proof->wins ? std::optional(proof->cell) : std::nullopt;
}

Survey Scorer::survey(const Position& position) const {
  Survey survey;
  for (const Cells stones : {position.mover, position.other}) {
    Lines lines;
    lines.collect(search_->grid(), stones, position.open, unlimited);
    survey.add(lines);
  }
  return survey;
}

int Scorer::best_cell(const Position& position, int score) {
  const Survey weights = survey(position);
  std::vector<int> cells;
  for (const int cell : SetBits(position.open)) cells.push_back(cell);
  std::ranges::sort(cells, {}, [&](int cell) { return std::pair(~weights.weight(cell), cell); });
  for (const int cell : cells) {
    if (achieves(position, cell, score)) return cell;
  }
  throw CheckError("no move achieves the score that was proved");
}

bool Scorer::test(const Position& position, int wanted, Bounds& bounds, std::uint64_t give_up_at) {
  if (bounds.lower >= wanted || bounds.upper < wanted) return true;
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
void Scorer::settle_sign(const Position& position, Bounds& bounds) {
  for (std::uint64_t turn = first_turn_nodes; !has_sign(bounds); turn *= 2) {
    const std::uint64_t end = search_->nodes() + (turn / 4);
    for (bool going = true; going && !has_sign(bounds);) {
      const bool own = bounds.upper > 0 && bounds.upper >= -bounds.lower;
      going = test(position, own ? bounds.upper : bounds.lower + 1, bounds, end);
    }
    for (const int wanted : {1, 0}) test(position, wanted, bounds, search_->nodes() + turn);
  }
}

std::optional<Proof> Scorer::prove(const Attack& attack, std::uint64_t give_up_at) {
  const auto proof = search_->prove(attack, std::min(give_up_at, stop_at_));
  if (!proof && stop_at_ <= give_up_at) throw NodesSpent();
  return proof;
}

/// Whether the other side could not win even if it were to move. No move loses then, since a stone never
/// harms its owner.
bool Scorer::survives_a_pass(const Position& position) {
  const Position passed{position.open, position.other, position.mover};
  Bounds bounds = possible(passed, {.lower = 0});
  settle_sign(passed, bounds);
  return bounds.upper == 0;
}

Cells Scorer::filling_cells(const Position& position) const {
  Cells winning = 0;
  search_->grid().for_each_line(position.mover, position.open, [&](Cells line) {
    if (std::has_single_bit(line & position.open)) winning |= line & position.open;
  });
  return winning;
}

int Scorer::first_alike(const Position& position, int cell) const {
  int first = cell;
  for (const Symmetry& symmetry : search_->grid().symmetries()) {
    if (symmetry.keeps(position.mover) && symmetry.keeps(position.other))
      first = std::min<int>(first, symmetry.image[cell]);
  }
  return first;
}

}  // namespace inarow::placing
