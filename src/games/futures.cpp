// A stone that lies on no line which its owner can still complete only takes up room, whatever its colour.
// So it is painted grey, and boards that then look the same are merged.
#include <array>
#include <string>
#include <utility>

#include "games/engines.hpp"
#include "games/weight_table.hpp"

namespace inarow::games {
namespace {

class FutureBoard {
 public:
  static constexpr char empty = '.';
  static constexpr char grey = '#';

  FutureBoard(const Rules& rules, std::string cells) : rules_(rules), cells_(std::move(cells)) {}

  [[nodiscard]] const std::string& cells() const noexcept { return cells_; }

  [[nodiscard]] std::vector<Cell> legal_moves() const {
    std::vector<Cell> moves;
    for (int column = 1; column <= rules_.size.width; ++column) {
      for (int row = 1; row <= rules_.size.height; ++row) {
        if (at({row, column}) != empty) continue;
        moves.push_back({row, column});
        break;
      }
    }
    return moves;
  }

  /// Returns whether the stone makes a line.
  bool play(Cell cell, char stone) {
    cells_[index(cell)] = stone;
    if (has_room(cell, stone)) return true;
    paint_if_idle(cell);
    for (const Cell direction : directions) {
      for (const int sign : {-1, 1}) {
        for (int steps = 1; steps < rules_.connect; ++steps)
          paint_if_idle(beyond(cell, direction, sign * steps));
      }
    }
    return false;
  }

 private:
  static constexpr std::array<Cell, 4> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

  static Cell beyond(Cell cell, Cell direction, int steps) {
    return {cell.row + (steps * direction.row), cell.column + (steps * direction.column)};
  }
  [[nodiscard]] std::size_t index(Cell cell) const {
    return to_size(((cell.row - 1) * rules_.size.width) + cell.column - 1);
  }
  [[nodiscard]] char at(Cell cell) const {
    const bool inside = cell.row >= 1 && cell.row <= rules_.size.height && cell.column >= 1 &&
                        cell.column <= rules_.size.width;
    return inside ? cells_[index(cell)] : grey;
  }
  // Whether a line through the cell holds only stones like it and `also`.
  [[nodiscard]] bool has_room(Cell cell, char also) const {
    for (const Cell direction : directions) {
      int length = 1;
      for (const int sign : {-1, 1}) {
        for (int steps = 1; length < rules_.connect; ++steps, ++length) {
          const char content = at(beyond(cell, direction, sign * steps));
          if (content != at(cell) && content != also) break;
        }
      }
      if (length >= rules_.connect) return true;
    }
    return false;
  }
  void paint_if_idle(Cell cell) {
    if (at(cell) != empty && at(cell) != grey && !has_room(cell, empty)) cells_[index(cell)] = grey;
  }

  Rules rules_;
  std::string cells_;
};

}  // namespace

Tally tally_by_futures(support::Work& work, const Task& task, const Message& stage) {
  work.stage(stage, to_size(task.moves));
  Rules rules = task.rules;
  rules.size.height = std::max(task.rows(), 1);
  const std::vector<BigCount> move_weights = task.move_weights();
  Tally tally{.line_free = {1}, .won = {0}};
  const std::size_t cells = to_size(rules.size.cells());
  WeightTable<char> next(work, cells);
  next.add(std::string(cells, FutureBoard::empty), BigCount(1).limbs());
  for (int moves = 1; moves <= task.moves; ++moves, work.advance()) {
    const WeightTable<char> layer = std::exchange(next, WeightTable<char>(work, cells));
    BigCount& line_free = tally.line_free.emplace_back();
    BigCount& won = tally.won.emplace_back();
    for (std::uint32_t entry = 1; entry < layer.keys().size(); ++entry) {
      const FutureBoard board(rules, {layer.keys()[entry].data(), cells});
      const BigCount before = layer.weight(entry);
      const std::vector<Cell> choices = board.legal_moves();
      const BigCount weight = task.by_chance ? before * move_weights[choices.size()] : before;
      for (const Cell cell : choices) {
        work.poll();
        FutureBoard after = board;
        const bool wins = after.play(cell, moves % 2 == 1 ? 'B' : 'W');
        (wins ? won : line_free) += weight;
        if (!wins && moves < task.moves) next.add(after.cells(), weight.limbs());
      }
    }
  }
  return tally;
}

}  // namespace inarow::games
