// Depth-first search for proofs with zones. See docs/methods/solving.md.
#pragma once

#include <cstdint>
#include <optional>

#include "solve/free/grid.hpp"
#include "solve/free/lines.hpp"
#include "solve/free/proof.hpp"
#include "solve/free/survey.hpp"
#include "solve/free/table.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::free {

class Search {
 public:
  Search(Size size, int connect, support::Work& ledger) : grid_(size, connect), table_(ledger) {}

  [[nodiscard]] const Grid& grid() const noexcept { return grid_; }
  /// The positions searched so far.
  [[nodiscard]] std::uint64_t nodes() const noexcept { return nodes_; }

  /// Call it once for each Work, which must last for the proofs that follow.
  void enter(support::Work& work);
  /// Neither side may have a line. Gives up when `nodes()` reaches `stop_at`; the table keeps what was done.
  [[nodiscard]] std::optional<Proof> prove(const Attack& attack, std::uint64_t stop_at);

 private:
  struct Moves;

  /// `examine`, compiled for the best instructions of this processor.
  [[nodiscard]] Proof visit(const Attack& attack);
  [[nodiscard]] Proof examine(Attack attack);
  [[nodiscard]] Proof answer_threats(const Attack& attack, const Lines& own, Cells threats);
  [[nodiscard]] Cells drop_paired_lines();
  [[nodiscard]] std::optional<Cells> find_blockade(const Attack& attack) const;
  [[nodiscard]] Moves list_moves(const Attack& attack) const;
  [[nodiscard]] Proof try_moves(const Attack& attack);
  void check_in();

  Grid grid_;
  Table table_;
  support::Work* work_ = nullptr;
  std::uint64_t nodes_ = 0;
  std::uint64_t stop_at_ = 0;
  std::uint64_t check_in_at_ = 0;
  // Of the position that was examined last, so a deeper call overwrites them.
  Lines attacking_;
  Lines defending_;
  Survey survey_;
};

}  // namespace inarow::solve::free
