// Null-window alpha-beta: does the side to move score `wanted` or more?
//
// Before it descends, a position looks at all its children at once. It ends there if one of them has
// no safe reply, or is settled by a static proof or by the table. The children's buckets are fetched
// from memory while the proofs are tried and the moves ranked.
//
// Threads all search from the root and share the table, as in ABDADA. Where one move should be enough,
// a thread joins whichever move another is busy with. Where all must be tried, it puts that move off.
// It leaves a position once the table shows that another has settled it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "solve/ordering/ordering.hpp"
#include "solve/proofs/follow_up.hpp"
#include "solve/proofs/pairing.hpp"
#include "solve/search/node.hpp"
#include "solve/search/shared_table.hpp"
#include "solve/search/trail.hpp"
#include "support/cpu.hpp"
#include "support/work.hpp"

namespace inarow::solve {

/// What the threads of a search share. Its plain members change only between searches.
template <class Geometry>
struct Team {
  using Word = typename Geometry::Word;

  Team(const BitLayout& layout, SharedTable<Word>& table) : geometry(layout), lines(layout), shared(table) {}

  Geometry geometry;
  LineSets<Word> lines;
  SharedTable<Word>& shared;
  support::Work* work = nullptr;
  bool several_threads = false;
  std::atomic<bool> finished{false};  ///< A thread has the answer, or has paused.
  BusyMarks busy;
};

/// One thread's search. `Wide` compiles it for the instructions of support/cpu.hpp.
template <class Geometry, bool Wide>
class Search {
 public:
  using Word = typename Geometry::Word;

  explicit Search(Team<Geometry>& team)
      : team_(team),
        table_(team.shared.table()),
        geometry_(team.geometry),
        ordering_(geometry_, team.lines),
        trail_(team.busy) {}
  ~Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  [[nodiscard]] std::uint64_t nodes() const noexcept { return nodes_; }

  /// A lower bound of `wanted` or more, or an upper bound below it. Nothing after `budget` positions, or
  /// if the table must grow or the team has finished. The side to move must not be able to win at once.
  [[nodiscard]] std::optional<int> run(const BitPosition& position, int wanted, std::uint64_t budget) {
    Node<Word> root = node_of(position);
    assert((root.mover_threats & geometry_.playable(root.stones)) == 0);
    if (root.moves == 0) return -win_score(geometry_.cells, position.count + 2);
    pause_at_ = nodes_ + std::min(budget, never - nodes_);
    check_at_ = std::min(check_at_, pause_at_);
    trail_.forget();
    last_stone_ = geometry_.cells + 2 - 2 * std::max(wanted, 1 - wanted);
    abandon_from_ = nowhere;
    locate(root, position.count);
    const Bounds known = TranspositionTable<Word>::find(*root.bucket, root.key);
    if (known.settles(wanted)) return known.lower >= wanted ? known.lower : known.upper;
    const std::uint64_t before = nodes_;
    const int found =
        visit(root, team_.lines.status_of(root.mover, root.stones), position.count, wanted, true);
    report_nodes();
    if (abandon_from_ != nowhere) return std::nullopt;
    TranspositionTable<Word>::store(*root.bucket, root.key, Bounds::proved_by(found, wanted),
                                    nodes_ - before);
    return found;
  }

 private:
  static constexpr std::size_t max_columns = Geometry::word_bits / 2;
  static constexpr int nowhere = max_bits;
  static constexpr std::uint64_t nodes_per_check = 128;
  static constexpr std::uint64_t nodes_per_poll = 2048;
  /// With no more moves than this left to matter, searching again is cheaper than the table.
  static constexpr int untabled_depth = 6;

  struct Moves {
    std::array<Node<Word>, max_columns> children;
    std::size_t size;
    /// Merit times `max_columns`, plus the index of the child. A move that is put off comes twice.
    std::array<int, 2 * max_columns> queue;
    std::size_t queued;

    [[nodiscard]] INAROW_KERNEL_INLINE const Node<Word>& child_at(std::size_t place) const noexcept {
      return children[static_cast<std::size_t>(queue[place]) % max_columns];
    }
  };

  [[nodiscard]] Node<Word> node_of(const BitPosition& position) const noexcept {
    Node<Word> node{};
    node.mover = static_cast<Word>(position.mover);
    node.stones = static_cast<Word>(position.stones);
    node.mover_threats = geometry_.threats(node.mover) & geometry_.board & ~node.stones;
    node.other_threats = geometry_.threats(node.mover ^ node.stones) & geometry_.board & ~node.stones;
    node.moves = safe_moves(geometry_, node.stones, node.other_threats);
    return node;
  }

  INAROW_KERNEL_INLINE void locate(Node<Word>& node, int count) const noexcept {
    node.key = node.mover | (node.stones + geometry_.bottom_row);
    // Later in the game, a search hardly ever meets both mirror images.
    if (2 * count <= geometry_.cells) {
      node.key = std::min(node.key, mirrored(node.key, geometry_.width, geometry_.stride));
    }
    node.bucket = table_.bucket(hash_of(node.key));
    __builtin_prefetch(node.bucket);
  }

  INAROW_KERNEL_INLINE int visit(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                 int wanted, bool hopeful) {
    if constexpr (Wide) {
      return visit_wide(node, status, count, wanted, hopeful);
    } else {
      return visit_plain(node, status, count, wanted, hopeful);
    }
  }
  [[gnu::noinline]] INAROW_WIDE_TARGET int visit_wide(const Node<Word>& node, const LineStatus<Word>& status,
                                                      int count, int wanted, bool hopeful) {
    return expand(node, status, count, wanted, hopeful);
  }
  [[gnu::noinline]] int visit_plain(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful) {
    return expand(node, status, count, wanted, hopeful);
  }

  /// `node` has `count` stones and a safe move, but none that wins. `hopeful`: some move is expected to work.
  INAROW_KERNEL_INLINE int expand(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                  int wanted, bool hopeful) {
    if (++nodes_ >= check_at_) check_in();
    assert(node.moves != 0 && count == count_bits(node.stones));
    if (count >= geometry_.cells - 2) return 0;
    const int worst = -win_score(geometry_.cells, count + 4);
    if (worst >= wanted) return worst;

    Moves moves;  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing it would cost more than the node
    moves.size = 0;
    const int quickest_win = win_score(geometry_.cells, count + 3);
    for (Word rest = node.moves; rest != 0; rest &= rest - 1) {
      Node<Word>& child = moves.children[moves.size++];
      play(geometry_, node, lowest_bit(rest), child);
      if (child.moves == 0) return quickest_win;
    }
    if (quickest_win <= wanted) return quickest_win - 1;

    const bool tabled = last_stone_ - count > untabled_depth;
    for (std::size_t i = 0; tabled && i < moves.size; ++i) locate(moves.children[i], count + 1);
    for (std::size_t i = 0; i < moves.size; ++i) {
      const int proved = static_bound(moves.children[i], count + 1, wanted);
      if (proved >= wanted) return proved;
    }
    rank(node, status, count, wanted, hopeful, moves);
    const int known = queue_unsettled(moves, wanted, tabled);
    return known >= wanted ? known : std::max(known, descend(node, status, count, wanted, hopeful, moves));
  }

  /// A score that the side that has just moved is sure of.
  [[nodiscard]] INAROW_KERNEL_INLINE int static_bound(const Node<Word>& node, int count,
                                                      int wanted) const noexcept {
    const int proved =
        FollowUp(geometry_, node.mover ^ node.stones, node.stones, count, wanted).bound(node.other_threats);
    if (proved >= wanted || wanted > 0 || (geometry_.cells - count) % 2 == 0) return proved;
    return Pairing(geometry_, node.stones, wanted).bound(node.mover);
  }

  INAROW_KERNEL_INLINE void rank(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                 int wanted, bool hopeful, Moves& moves) const noexcept {
    moves.queue[0] = 0;
    if (moves.size == 1) return;
    for (std::size_t i = 0; i < moves.size; ++i) {
      const Node<Word>& child = moves.children[i];
      const int merit = hopeful ? ordering_.merit(node, status, child, count, wanted > 0)
                                : ordering_.rough_merit(status, child, count);
      moves.queue[i] = merit * static_cast<int>(max_columns) + static_cast<int>(i);
    }
  }

  /// What the table says of the move to `child`: a bound that settles it, or nothing.
  [[nodiscard]] INAROW_KERNEL_INLINE static std::optional<int> look_up(const Node<Word>& child,
                                                                       int wanted) noexcept {
    const Bounds known = TranspositionTable<Word>::find(*child.bucket, child.key);
    if (-known.upper >= wanted) return -known.upper;
    if (-known.lower < wanted) return -known.lower;
    return std::nullopt;
  }

  /// Sorts the moves that the table leaves open, and returns the best bound of the others.
  INAROW_KERNEL_INLINE static int queue_unsettled(Moves& moves, int wanted, bool tabled) noexcept {
    int best = no_bound;
    moves.queued = 0;
    for (std::size_t i = 0; i < moves.size && best < wanted; ++i) {
      if (const auto known = tabled ? look_up(moves.children[i], wanted) : std::nullopt) {
        best = std::max(best, *known);
        continue;
      }
      const int entry = moves.queue[i];
      std::size_t at = moves.queued++;
      for (; at > 0 && moves.queue[at - 1] < entry; --at) moves.queue[at] = moves.queue[at - 1];
      moves.queue[at] = entry;
    }
    return best;
  }

  INAROW_KERNEL_INLINE int descend(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                   int wanted, bool hopeful, Moves& moves) {
    const bool shared = team_.several_threads && last_stone_ - count > untabled_depth;
    const std::size_t open = moves.queued;
    if (shared && join_promising_move(moves)) hopeful = true;
    int best = no_bound;
    for (std::size_t i = 0; i < moves.queued && best < wanted; ++i) {
      const Node<Word>& child = moves.child_at(i);
      if (shared && i < open && (i > 0 || !hopeful) && busy(child) != Busy::no) {
        moves.queue[moves.queued++] = moves.queue[i];
        continue;
      }
      const bool child_hopeful = !hopeful || i > 0;
      const int found = shared ? try_shared(child, status, count, wanted, child_hopeful)
                               : try_move(child, status, count, wanted, child_hopeful);
      if (abandon_from_ <= count) return 0;
      best = std::max(best, found);
      if (open > 1 && (hopeful || found >= wanted))
        ordering_.note_outcome(count, child.last_bit, found >= wanted);
      if (moves.size > 1 && found >= wanted) ordering_.note_best(count, node.last_bit, child.last_bit);
    }
    return best;
  }

  /// The bound that the move to `child` gives its parent, which has `tally`, `count` and `wanted`.
  INAROW_KERNEL_INLINE int try_move(const Node<Word>& child, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful) {
    const std::uint64_t before = nodes_;
    const int found = visit(child, team_.lines.play(status, child.last_bit), count + 1, 1 - wanted, hopeful);
    if (abandon_from_ == nowhere && last_stone_ - count > untabled_depth) {
      TranspositionTable<Word>::store(*child.bucket, child.key, Bounds::proved_by(found, 1 - wanted),
                                      nodes_ - before);
    }
    return -found;
  }

  INAROW_KERNEL_INLINE int try_shared(const Node<Word>& child, const LineStatus<Word>& status, int count,
                                      int wanted, bool hopeful) {
    while (true) {
      if (const auto known = look_up(child, wanted)) return *known;
      trail_.push(child, count + 1, 1 - wanted, hopeful ? Busy::expecting_failure : Busy::expecting_success,
                  nodes_);
      const int found = try_move(child, status, count, wanted, hopeful);
      trail_.pop();
      if (abandon_from_ != count + 1) return found;
      abandon_from_ = nowhere;
    }
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Busy busy(const Node<Word>& node) const noexcept {
    return team_.busy.find(hash_of(node.key));
  }

  /// Threads rank moves by their own experience. Left to that, each would prove the same thing its own way.
  INAROW_KERNEL_INLINE bool join_promising_move(Moves& moves) const noexcept {
    for (std::size_t i = 0; i < moves.queued; ++i) {
      if (busy(moves.child_at(i)) != Busy::expecting_success) continue;
      for (; i > 0; --i) std::swap(moves.queue[i], moves.queue[i - 1]);
      return true;
    }
    return false;
  }

  void report_nodes() noexcept {
    team_.shared.add_nodes(nodes_ - reported_);
    reported_ = nodes_;
  }

  /// Looks for reasons to leave this position or an ancestor.
  [[gnu::noinline]] void check_in() {
    check_at_ = std::min(nodes_ + nodes_per_check, pause_at_);
    if (nodes_ >= pause_at_) abandon_from_ = 0;
    if (nodes_ >= poll_at_) {
      poll_at_ = nodes_ + nodes_per_poll;
      report_nodes();
      team_.work->poll();
      if (team_.shared.wants_pause()) abandon_from_ = 0;
    }
    if (!team_.several_threads) return;
    if (team_.finished.load(std::memory_order_relaxed)) abandon_from_ = 0;
    trail_.mark(nodes_);
    abandon_from_ = std::min(abandon_from_, trail_.first_settled());
  }

  Team<Geometry>& team_;
  const TranspositionTable<Word>& table_;
  Geometry geometry_;
  Ordering<Geometry> ordering_;
  Trail<Word> trail_;
  std::uint64_t nodes_ = 0;
  std::uint64_t reported_ = 0;
  std::uint64_t check_at_ = nodes_per_check;
  std::uint64_t poll_at_ = nodes_per_poll;
  std::uint64_t pause_at_ = never;
  int last_stone_ = 0;          ///< No win after this many stones bears on the question.
  int abandon_from_ = nowhere;  ///< Positions on the path with this many stones or more return no result.
};

}  // namespace inarow::solve
