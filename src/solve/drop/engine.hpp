// The engine with gravity: null-window alpha-beta on bitboards, repeated as in MTD(f) until the score is
// exact. It has a lock-free transposition table, static proofs by follow-up and pairing strategies, books and
// a cache. Time is exponential in the empty cells; memory is whatever the table is given.
// See docs/methods/solving.md.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "solve/drop/ranks/leader.hpp"
#include "solve/drop/search/kernel.hpp"
#include "solve/drop/search/settled_share.hpp"
#include "solve/drop/stored/journal.hpp"
#include "solve/drop/stored/knowledge.hpp"
#include "solve/engine.hpp"

namespace inarow::solve::drop {

class DropEngine final : public Engine, private Observer {
 public:
  /// By default, with the fastest kernel.
  explicit DropEngine(std::shared_ptr<Knowledge> knowledge, std::unique_ptr<Kernel> kernel = nullptr)
      : knowledge_(std::move(knowledge)), kernel_(kernel ? std::move(kernel) : make_kernel(layout_)) {
    kernel_->set_observer(this);
  }

  /// Call it before the first `enter`. Siblings gain from the journal, but add nothing to it.
  void keep_journal(std::unique_ptr<Journal> journal) { journal_ = std::move(journal); }
  /// Shares the hard tests of the `only` seat with other ranks. Call it before the first `enter`.
  void lead(const Ranks& ranks);

  [[nodiscard]] std::unique_ptr<Engine> sibling() const override;
  void enter(support::Work& work, Seat seat) override;
  void show_progress() override { share_.show_on(work_); }
  void leave() override;
  void stop_after(std::uint64_t nodes) override { kernel_->stop_after(nodes); }
  [[nodiscard]] std::uint64_t nodes() const noexcept override { return kernel_->nodes_with_siblings(); }
  [[nodiscard]] Sources take_sources() override { return knowledge_->take_sources(); }

  [[nodiscard]] std::optional<int> booked_score(const Game& game) override {
    const Bounds bounds = knowledge_->booked(layout_.position_of(game));
    return bounds.is_exact() ? std::optional(bounds.lower) : std::nullopt;
  }
  void narrow(const Game& game, Bounds& bounds, Strength strength) override {
    narrow(layout_.position_of(game), bounds, strength);
  }
  [[nodiscard]] bool reaches(const Game& game, int wanted) override {
    return reaches(layout_.position_of(game), wanted);
  }
  /// A part is a column, from the centre outwards.
  [[nodiscard]] std::size_t parts() const noexcept override { return layout_.columns_from_centre().size(); }
  void score_moves(const Game& game, Strength strength, std::size_t first, std::size_t end,
                   MoveScores& scores) override;
  [[nodiscard]] std::vector<Cell> ordered_moves(const Game& game) const override;
  [[nodiscard]] bool keeps(const Game& game, Cell move, int score) override;
  [[nodiscard]] std::vector<Cell> continuation(const Game& game, int score) override;
  /// Here and below, a position is of a game that goes on, or is a full board with no line.
  [[nodiscard]] int score_of(const BitPosition& position, Strength strength = Strength::exact);

 private:
  void settled(const Result& result) override;
  void passing(std::span<const Step> path) override;
  void narrow(const BitPosition& position, Bounds& bounds, Strength strength);
  [[nodiscard]] bool reaches(const BitPosition& position, int wanted);
  [[nodiscard]] Bounds known(const BitPosition& position) const;
  /// Narrows `bounds` until they settle whether the score is `wanted` or more.
  void settle(const BitPosition& position, int wanted, Bounds& bounds);
  /// True if it finds a quick win for either side.
  bool look_for_quick_win(const BitPosition& position, Bounds& bounds);
  void settle_sign(const BitPosition& position, Bounds& bounds);

  std::shared_ptr<Knowledge> knowledge_;
  const BitLayout& layout_ = knowledge_->layout();
  std::unique_ptr<Kernel> kernel_;
  std::unique_ptr<Journal> journal_;
  std::unique_ptr<Leader> leader_;
  SettledShare share_;
  // Of the Work that was entered last.
  support::Work* work_ = nullptr;
  Seat seat_ = Seat::only;
  std::vector<Proved> proved_;
  std::uint64_t nodes_before_ = 0;
};

/// With the books, the cache and the checkpoint of `options`. Throws as Solver's constructor does.
[[nodiscard]] std::unique_ptr<DropEngine> make_drop_engine(const SolverOptions& options);

}  // namespace inarow::solve::drop
