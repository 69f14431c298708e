// The engine without gravity: it turns the search's proofs into scores. It takes one core, and siblings share
// their memory but not their tables.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "solve/engine.hpp"
#include "solve/free/search.hpp"

namespace inarow::solve::free {

/// Neither side has a line.
struct Position {
  Cells open = 0;
  Cells mover = 0;
  Cells other = 0;

  /// How many stones each side has left. That is also its score for a win with the next one.
  [[nodiscard]] constexpr int mover_stones() const noexcept { return (std::popcount(open) + 1) / 2; }
  [[nodiscard]] constexpr int other_stones() const noexcept { return std::popcount(open) / 2; }
  [[nodiscard]] constexpr Position after(int cell) const noexcept {
    return {open & ~only(cell), other, mover | only(cell)};
  }
};

/// Of the lines of both sides, for a game that goes on. A cell's number is its slot in a MoveScores.
[[nodiscard]] Survey survey_of(const Grid& grid, const Game& game);

class FreeEngine final : public Engine {
 public:
  struct Shared {
    /// Tables outlive each call's Work, so they borrow from this one, and the calls do the accounts.
    support::Work ledger{Control{.memory_bytes = never}};
    std::atomic<std::uint64_t> nodes = 0;
  };

  FreeEngine(Size size, int connect, std::shared_ptr<Shared> shared = std::make_shared<Shared>())
      : shared_(std::move(shared)), search_(size, connect, shared_->ledger) {}

  [[nodiscard]] std::unique_ptr<Engine> sibling() const override;
  void enter(support::Work& work, Seat seat) override;
  void leave() override;
  void stop_after(std::uint64_t nodes) override;
  [[nodiscard]] std::uint64_t nodes() const noexcept override { return shared_->nodes; }

  void narrow(const Game& game, Bounds& bounds, Strength strength) override;
  [[nodiscard]] bool reaches(const Game& game, int wanted) override;
  [[nodiscard]] std::optional<Cell> winning_move(const Game& game, int wanted) override;
  void score_moves(const Game& game, Strength strength, std::size_t first, std::size_t end,
                   MoveScores& scores) override;
  /// By the weight of their lines, and then as a board is written.
  [[nodiscard]] std::vector<Cell> ordered_moves(const Game& game) const override;
  [[nodiscard]] bool keeps(const Game& game, Cell move, int score) override;
  [[nodiscard]] std::vector<Cell> best_moves(const Game& game, int score) override;

 private:
  [[nodiscard]] const Grid& grid() const noexcept { return search_.grid(); }
  void narrow(const Position& position, Bounds& bounds, Strength strength);
  [[nodiscard]] bool keeps(const Position& position, int cell, int score);
  /// Narrows `bounds` until they settle whether the score is `wanted` or more. False if it gave up.
  bool test(const Position& position, int wanted, Bounds& bounds, std::uint64_t give_up_at = never);
  void settle_sign(const Position& position, Bounds& bounds);
  [[nodiscard]] std::optional<Proof> prove(const Attack& attack, std::uint64_t give_up_at = never);
  [[nodiscard]] bool survives_a_pass(const Position& position);
  [[nodiscard]] Cells filling_cells(const Position& position) const;
  /// The first of the cells to which the position's symmetries take this one.
  [[nodiscard]] int first_alike(const Position& position, int cell) const;

  std::shared_ptr<Shared> shared_;
  Search search_;
  std::uint64_t stop_at_ = never;
  std::uint64_t reported_ = 0;
};

}  // namespace inarow::solve::free
