#include "solve/drop/engine.hpp"

#include <utility>

namespace inarow::solve::drop {

DropEngine::DropEngine(const SolverOptions& options)
    : knowledge_(std::make_shared<Knowledge>(options)), kernel_(make_kernel(layout_)) {}

DropEngine::DropEngine(std::shared_ptr<Knowledge> knowledge, std::unique_ptr<Kernel> kernel)
    : knowledge_(std::move(knowledge)), kernel_(std::move(kernel)) {}

std::unique_ptr<Engine> DropEngine::sibling() const {
  return std::make_unique<DropEngine>(knowledge_, kernel_->sibling());
}

void DropEngine::enter(support::Work& work, Seat seat) {
  proved_.clear();
  nodes_before_ = kernel_->nodes();
  kernel_->stop_after(never);
  const auto recall = [this](const BitPosition& position) { return knowledge_->recall(position); };
  const auto learn = [this, seat](const BitPosition& position, Bounds bounds) {
    knowledge_->note_search();
    if (seat == Seat::only && knowledge_->has_cache()) proved_.emplace_back(position, bounds);
  };
  scorer_.emplace(layout_, *kernel_, work, Scorer::Memory{recall, learn}, seat);
}

void DropEngine::leave() {
  if (!proved_.empty()) knowledge_->keep(proved_, kernel_->nodes() - nodes_before_);
}

void DropEngine::narrow(const Game& game, Bounds& bounds, Strength strength) {
  scorer_->narrow(layout_.position_of(game), bounds, strength);
}

bool DropEngine::reaches(const Game& game, int wanted) {
  return scorer_->reaches(layout_.position_of(game), wanted);
}

void DropEngine::score_moves(const Game& game, Strength strength, std::size_t first, std::size_t end,
                             MoveScores& scores) {
  const BitPosition position = layout_.position_of(game);
  const int at_once = strength == Strength::weak ? 1 : score_of_win_in(game, 1);
  for (const int column : std::span(layout_.columns_from_centre()).subspan(first, end - first)) {
    if (!layout_.is_open(position, column)) continue;
    scores[static_cast<std::size_t>(column)] =
        layout_.wins(position, column) ? at_once : -scorer_->score(layout_.after(position, column), strength);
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
  return scorer_->achieves(layout_.position_of(game), move.column - 1, score);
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

}  // namespace inarow::solve::drop
