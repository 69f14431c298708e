// Perfect play of one game, on Game and Cell. drop/ has the engine with gravity, and free/ the one without.
// Solver, Player and the puzzles see only this.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "inarow/solve.hpp"
#include "solve/bounds.hpp"
#include "support/work/work.hpp"

namespace inarow::solve {

/// Use it from one thread at a time. A game must be of its rules and go on, and a move must be legal.
class Engine {
 public:
  Engine() = default;
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// An engine within the same memory, which another thread may use meanwhile. Any thread may ask for it.
  [[nodiscard]] virtual std::unique_ptr<Engine> sibling() const = 0;
  /// Call it once for each Work, which must last for the questions that follow.
  virtual void enter(support::Work& work, Seat seat) = 0;
  /// From now until `leave`, long searches may set the Work's stage and steps.
  virtual void show_progress() {}
  /// After the questions of a Work, answered or stopped. It hands what they proved to the cache.
  virtual void leave() = 0;
  /// Makes the questions throw NodesSpent after work worth about this many more positions. On one thread,
  /// and with the same memory, they stop at the same place every time. `enter` lifts it.
  virtual void stop_after(std::uint64_t nodes) = 0;
  /// The positions that it and its siblings have searched.
  [[nodiscard]] virtual std::uint64_t nodes() const noexcept = 0;
  [[nodiscard]] virtual Sources take_sources() { return {.search = true}; }

  /// The score, if a book has it. It needs no Work.
  [[nodiscard]] virtual std::optional<int> booked_score(const Game& /*game*/) { return std::nullopt; }
  /// Narrows `bounds` to the score, or to its sign. They hold what was proved even if it throws.
  virtual void narrow(const Game& game, Bounds& bounds, Strength strength) = 0;
  [[nodiscard]] int score(const Game& game, Strength strength = Strength::exact);
  /// Whether the mover scores `wanted` or more; and whether it does by this move.
  [[nodiscard]] virtual bool reaches(const Game& game, int wanted) = 0;
  [[nodiscard]] bool achieves(Game game, Cell move, int wanted);
  /// A move that wins with a score of `wanted` or more, which must be positive.
  [[nodiscard]] virtual std::optional<Cell> winning_move(const Game& game, int wanted);

  /// The scores of a position's moves come in so many parts, which siblings may find side by side.
  [[nodiscard]] virtual std::size_t parts() const noexcept { return 1; }
  /// Fills the slots that belong to the parts from `first` up to `end`.
  virtual void score_moves(const Game& game, Strength strength, std::size_t first, std::size_t end,
                           MoveScores& scores) = 0;

  /// The legal moves, the likeliest first. Of several best moves, perfect play takes the first of these.
  [[nodiscard]] virtual std::vector<Cell> ordered_moves(const Game& game) const = 0;
  /// From here on, `score` is the position's own. Knowing it makes them cheaper than `achieves`.
  [[nodiscard]] virtual bool keeps(const Game& game, Cell move, int score) = 0;
  [[nodiscard]] Cell first_keeping(const Game& game, std::span<const Cell> moves, int score);
  /// In any order.
  [[nodiscard]] virtual std::vector<Cell> best_moves(const Game& game, int score);
  /// One or more moves with which perfect play goes on.
  [[nodiscard]] virtual std::vector<Cell> continuation(const Game& game, int score);
  /// Plays the game out by the rules, and checks that it ends as `score` says.
  [[nodiscard]] std::vector<Cell> perfect_line(const Game& start, int score);
};

/// Throws as Solver's constructor does.
[[nodiscard]] std::unique_ptr<Engine> make_engine(const SolverOptions& options);
/// Whether the board is small enough for that.
[[nodiscard]] bool has_engine(const Rules& rules) noexcept;

/// Throws InputError, saying how it ended, for a game that is over.
void check_ongoing(const Game& game);
/// Throws InputError unless what was `asked` about has the rules of the `solver`.
void check_rules(const Rules& asked, const Rules& solver);

/// The default memory of an engine that outlasts its calls. The system is asked once, since later the
/// engine's table would count as memory that is not free. For any thread.
class SteadyMemory {
 public:
  [[nodiscard]] Control operator()(Control control);

 private:
  std::atomic<std::uint64_t> bytes_ = 0;
};

}  // namespace inarow::solve
