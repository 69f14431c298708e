#include "solve/drop/engine.hpp"

#include "inarow/errors.hpp"

namespace inarow::solve::drop {
namespace {

/// A test for a high score looks only a few moves ahead, and costs little beside one for the sign.
constexpr int quick_win_moves = 14;
/// But not when it reaches this close to the end of the game.
constexpr int least_quick_score = 5;

}  // namespace

std::unique_ptr<DropEngine> make_drop_engine(const SolverOptions& options) {
  auto engine = std::make_unique<DropEngine>(std::make_shared<Knowledge>(options));
  if (options.checkpoint) engine->keep_journal(std::make_unique<Journal>(options));
  return engine;
}

void DropEngine::lead(const Ranks& ranks) {
  leader_ = std::make_unique<Leader>(ranks, layout_, *kernel_, journal_.get());
}

std::unique_ptr<Engine> DropEngine::sibling() const {
  return std::make_unique<DropEngine>(knowledge_, kernel_->sibling());
}

void DropEngine::enter(support::Work& work, Seat seat) {
  work.poll();
  if (journal_) journal_->enter(work);
  if (seat != Seat::further) kernel_->enter(work);
  if (journal_) journal_->hand_over(*kernel_, work);
  share_.show_on(nullptr);
  kernel_->stop_after(never);
  work_ = &work;
  seat_ = seat;
  proved_.clear();
  nodes_before_ = kernel_->nodes();
}

void DropEngine::leave() {
  if (!proved_.empty()) knowledge_->keep(proved_, kernel_->nodes() - nodes_before_);
  if (journal_) journal_->save_or_warn();
}

void DropEngine::settled(const Result& result) {
  if (journal_) journal_->add(result);
  if (leader_) leader_->tell(result);
}

void DropEngine::passing(std::span<const Step> path) {
  share_.pass(path);
  if (journal_) journal_->pass(path);
}

void DropEngine::score_moves(const Game& game, Strength strength, std::size_t first, std::size_t end,
                             MoveScores& scores) {
  const BitPosition position = layout_.position_of(game);
  const int at_once = strength == Strength::weak ? 1 : score_of_win_in(game, 1);
  for (const int column : std::span(layout_.columns_from_centre()).subspan(first, end - first)) {
    if (!layout_.is_open(position, column)) continue;
    scores[static_cast<std::size_t>(column)] =
        layout_.wins(position, column) ? at_once : -score_of(layout_.after(position, column), strength);
  }
}

std::vector<Cell> DropEngine::ordered_moves(const Game& game) const {
  const BitPosition position = layout_.position_of(game);
  std::vector<Cell> moves;
  moves.reserve(parts());
  for (const int column : layout_.columns_from_centre()) {
    if (layout_.is_open(position, column)) moves.push_back(layout_.next_cell(position, column));
  }
  return moves;
}

bool DropEngine::keeps(const Game& game, Cell move, int score) {
  const BitPosition position = layout_.position_of(game);
  if (layout_.wins(position, move.column - 1)) return score_of_win_in(game, 1) >= score;
  return !reaches(layout_.after(position, move.column - 1), 1 - score);
}

std::vector<Cell> DropEngine::continuation(const Game& game, int score) {
  BitPosition position = layout_.position_of(game);
  std::vector<Cell> line;
  for (const char column : knowledge_->booked_line(position)) {
    line.push_back(layout_.next_cell(position, column - 1));
    position = layout_.after(position, column - 1);
  }
  return line.empty() ? Engine::continuation(game, score) : line;
}

void DropEngine::narrow(const BitPosition& position, Bounds& bounds, Strength strength) {
  bounds = bounds.with(known(position));
  const bool quick = look_for_quick_win(position, bounds);
  settle_sign(position, bounds);
  // Of the tests that remain, start with those likeliest to be near the score.
  while (strength == Strength::exact && !bounds.is_exact()) {
    settle(position, (bounds.lower > 0) == quick ? bounds.upper : bounds.lower + 1, bounds);
  }
}

int DropEngine::score_of(const BitPosition& position, Strength strength) {
  Bounds bounds;
  narrow(position, bounds, strength);
  return bounds.value(strength);
}

bool DropEngine::reaches(const BitPosition& position, int wanted) {
  Bounds bounds = known(position);
  settle(position, wanted, bounds);
  return bounds.lower >= wanted;
}

Bounds DropEngine::known(const BitPosition& position) const {
  const int cells = layout_.cells();
  if (position.count == cells) return {0, 0};
  if (layout_.can_win_now(position)) {
    return {win_score(cells, position.count + 1), win_score(cells, position.count + 1)};
  }
  const Bounds possible{-win_score(cells, position.count + 2), win_score(cells, position.count + 3)};
  const Bounds bounds = possible.with(knowledge_->recall(position));
  if (bounds.lower > bounds.upper)
    throw CheckError("a book or the cache gives a score that the rules or another of them rule out");
  return bounds;
}

void DropEngine::settle(const BitPosition& position, int wanted, Bounds& bounds) {
  if (bounds.settles(wanted)) return;
  share_.begin_test();
  bounds = bounds.with(leader_ && seat_ == Seat::only ? leader_->test(position, wanted, *work_)
                                                      : kernel_->test(position, wanted, *work_, seat_));
  if (bounds.lower > bounds.upper) throw CheckError("two proofs about one position disagree");
  knowledge_->note_search();
  if (seat_ == Seat::only && knowledge_->has_cache()) proved_.emplace_back(position, bounds);
}

bool DropEngine::look_for_quick_win(const BitPosition& position, Bounds& bounds) {
  for (int moves = 6; moves <= quick_win_moves && bounds.lower <= 0 && bounds.upper >= 0; moves += 4) {
    const int score = win_score(layout_.cells(), position.count + moves);
    if (score < least_quick_score) break;
    settle(position, score, bounds);
    settle(position, 1 - score, bounds);
    if (bounds.lower > 0 || bounds.upper < 0) return true;
  }
  return false;
}

void DropEngine::settle_sign(const BitPosition& position, Bounds& bounds) {
  // First ask whether the side that does not get the last cell wins: following up refutes that cheaply.
  int first = (layout_.cells() - position.count) % 2 == 1 ? 0 : 1;
  // But on four rows White wins most openings, so one test can answer both. Black's wins pay for that.
  if (layout_.size().height == 4 && layout_.connect() == 4 && layout_.is_opening(position)) first = 1 - first;
  settle(position, first, bounds);
  settle(position, 1 - first, bounds);
}

}  // namespace inarow::solve::drop
