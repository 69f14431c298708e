#include "solve/drop/search/scorer.hpp"

#include <utility>

#include "inarow/errors.hpp"

namespace inarow::solve::drop {
namespace {

/// A test for a high score looks only a few moves ahead, and costs little beside one for the sign.
constexpr int quick_win_moves = 14;
/// But not when it reaches this close to the end of the game.
constexpr int least_quick_score = 5;

}  // namespace

Scorer::Scorer(const BitLayout& layout, Kernel& kernel, support::Work& work, Memory memory, Seat seat)
    : layout_(layout), kernel_(&kernel), work_(work), memory_(std::move(memory)), seat_(seat) {
  work_.poll();
  if (seat != Seat::further) kernel_->enter(work_);
}

void Scorer::narrow(const BitPosition& position, Bounds& bounds, Strength strength) {
  bounds = bounds.with(known(position));
  const bool quick = look_for_quick_win(position, bounds);
  settle_sign(position, bounds);
  // Of the tests that remain, start with those likeliest to be near the score.
  while (strength == Strength::exact && !bounds.is_exact()) {
    settle(position, (bounds.lower > 0) == quick ? bounds.upper : bounds.lower + 1, bounds);
  }
}

int Scorer::score(const BitPosition& position, Strength strength) {
  Bounds bounds;
  narrow(position, bounds, strength);
  return bounds.value(strength);
}

bool Scorer::reaches(const BitPosition& position, int score) {
  Bounds bounds = known(position);
  settle(position, score, bounds);
  return bounds.lower >= score;
}

bool Scorer::achieves(const BitPosition& position, int column, int score) {
  if (layout_.wins(position, column)) return win_score(layout_.cells(), position.count + 1) >= score;
  return !reaches(layout_.after(position, column), 1 - score);
}

int Scorer::best_column(const BitPosition& position, int score) {
  for (const int column : layout_.columns_from_centre()) {
    if (layout_.is_open(position, column) && achieves(position, column, score)) return column;
  }
  throw CheckError("no move achieves the score that was proved");
}

Bounds Scorer::known(const BitPosition& position) const {
  const int cells = layout_.cells();
  if (position.count == cells) return {0, 0};
  if (layout_.can_win_now(position)) {
    return {win_score(cells, position.count + 1), win_score(cells, position.count + 1)};
  }
  const Bounds possible{-win_score(cells, position.count + 2), win_score(cells, position.count + 3)};
  return memory_.recall ? possible.with(memory_.recall(position)) : possible;
}

void Scorer::settle(const BitPosition& position, int wanted, Bounds& bounds) {
  if (bounds.settles(wanted)) return;
  bounds = bounds.with(kernel_->test(position, wanted, work_, seat_));
  if (bounds.lower > bounds.upper) throw CheckError("two proofs about one position disagree");
  if (memory_.learn) memory_.learn(position, bounds);
}

bool Scorer::look_for_quick_win(const BitPosition& position, Bounds& bounds) {
  for (int moves = 6; moves <= quick_win_moves && bounds.lower <= 0 && bounds.upper >= 0; moves += 4) {
    const int score = win_score(layout_.cells(), position.count + moves);
    if (score < least_quick_score) break;
    settle(position, score, bounds);
    settle(position, 1 - score, bounds);
    if (bounds.lower > 0 || bounds.upper < 0) return true;
  }
  return false;
}

void Scorer::settle_sign(const BitPosition& position, Bounds& bounds) {
  // First ask whether the side that does not get the last cell wins: following up refutes that cheaply.
  const int first = (layout_.cells() - position.count) % 2 == 1 ? 0 : 1;
  settle(position, first, bounds);
  settle(position, 1 - first, bounds);
}

}  // namespace inarow::solve::drop
