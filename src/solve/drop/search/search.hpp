// Null-window alpha-beta: does the side to move score `wanted` or more?
//
// Before it descends, a position looks at all its children at once. It ends there if one of them has
// no safe reply, or is settled by a static proof or by the table. The children's buckets are fetched
// from memory while the proofs are tried. In a hard test, each result also comes with its reason, by which
// a Recall settles other positions.
//
// Threads all search from the root and share the table, as in ABDADA. Where one move should be enough,
// a thread joins whichever move another is busy with. Where all must be tried, it puts that move off.
// It leaves a position once the table shows that another has settled it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "solve/drop/ordering/judge.hpp"
#include "solve/drop/ordering/ordering.hpp"
#include "solve/drop/search/levels.hpp"
#include "solve/drop/search/meter.hpp"
#include "solve/drop/search/moves.hpp"
#include "solve/drop/search/node.hpp"
#include "solve/drop/search/recall.hpp"
#include "solve/drop/search/route.hpp"
#include "solve/drop/search/shortcuts.hpp"
#include "solve/drop/search/team.hpp"
#include "solve/drop/search/trail.hpp"
#include "support/work/cpu.hpp"

namespace inarow::solve::drop {

/// One thread's search. `Wide` compiles it for the instructions of support/work/cpu.hpp.
template <class Geometry, bool Wide>
class Search {
 public:
  using Word = typename Geometry::Word;

  explicit Search(Team<Geometry>& team)
      : team_(team),
        table_(team.shared.table()),
        geometry_(team.geometry),
        ordering_(geometry_, team.lines, team.model),
        judge_(geometry_, team.model.network),
        trail_(team.busy),
        meter_(team) {}
  ~Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  [[nodiscard]] std::uint64_t nodes() const noexcept { return meter_.nodes(); }
  [[nodiscard]] std::uint64_t effort() const noexcept { return meter_.effort(); }

  void begin_test() noexcept {
    is_careful_ = false;
    judge_.sleep();
    recall_ = nullptr;
  }
  /// For the rest of a test that has turned out to be hard. Either may be null.
  void take_care(Recall<Geometry>* recall, Opinions* opinions, std::size_t thread) noexcept {
    is_careful_ = true;
    judge_.wake(opinions, thread);
    recall_ = recall;
    route_.forget_abandoned();
  }

  /// A lower bound of `wanted` or more, or an upper bound below it. Nothing after `budget` positions, or
  /// if the table must grow or the team has finished. The side to move must not be able to win at once.
  [[nodiscard]] std::optional<int> run(const BitPosition& position, int wanted, std::uint64_t budget) {
    Node<Word> root = node_of(geometry_, position);
    assert((root.mover_threats & geometry_.playable(root.stones)) == 0);
    if (root.moves == 0) return -win_score(geometry_.cells, position.count + 2);
    meter_.begin(budget);
    trail_.forget();
    route_.begin(position.count, team_.resumed);
    levels_ = Levels(geometry_.cells, position.count, wanted, recall_ != nullptr);
    abandon_from_ = nowhere;
    locate(root, position.count);
    const Bounds known = TranspositionTable<Word>::find(*root.bucket, root.key);
    if (known.settles(wanted)) return known.lower >= wanted ? known.lower : known.upper;
    const std::uint64_t before = meter_.nodes();
    const LineStatus<Word> status = team_.lines.status_of(root.mover, root.stones);
    assert(is_careful_ || recall_ == nullptr);
    const int found = is_careful_ ? visit<true>(root, status, position.count, wanted, true)
                                  : visit<false>(root, status, position.count, wanted, true);
    meter_.report_nodes();
    if (abandon_from_ != nowhere) return std::nullopt;
    keep(root, Bounds::proved_by(found, wanted), meter_.nodes() - before);
    return found;
  }

 private:
  static constexpr int nowhere = max_bits;
  static constexpr std::uint64_t least_observed_nodes = 256;

  INAROW_KERNEL_INLINE void locate(Node<Word>& node, int count) const noexcept {
    node.key = node.mover | (node.stones + geometry_.bottom_row);
    // Later in the game, a search hardly ever meets both mirror images.
    if (2 * count <= geometry_.cells) {
      node.key = std::min(node.key, mirrored(node.key, geometry_.width, geometry_.stride));
    }
    node.bucket = table_.bucket(hash_of(node.key));
    __builtin_prefetch(node.bucket);
  }

  /// Without `Careful`, it never checks for the recall or the judge, which saves easy tests a twentieth.
  template <bool Careful>
  INAROW_KERNEL_INLINE int visit(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                 int wanted, bool hopeful) {
    if constexpr (Wide) {
      return visit_wide<Careful>(node, status, count, wanted, hopeful);
    } else {
      return visit_plain(node, status, count, wanted, hopeful);
    }
  }
  template <bool Careful>
  [[gnu::noinline]] INAROW_WIDE_TARGET int visit_wide(const Node<Word>& node, const LineStatus<Word>& status,
                                                      int count, int wanted, bool hopeful) {
    return expand<Careful>(node, status, count, wanted, hopeful);
  }
  /// One copy serves all tests, to keep the browser's download small.
  [[gnu::noinline]] int visit_plain(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful) {
    return expand<true>(node, status, count, wanted, hopeful);
  }

  /// `node` has `count` stones and a safe move, but none that wins. `hopeful`: some move is expected to work.
  template <bool Careful>
  INAROW_KERNEL_INLINE int expand(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                  int wanted, bool hopeful) {
    if (meter_.count_node()) check_in(count);
    assert(node.moves != 0 && count == count_bits(node.stones));
    Moves<Word> moves;  // Not cleared, which would cost more than the node.
    if (const int bound = list_children(geometry_, node, count, wanted, moves); bound != no_bound) {
      if (Careful && recall_ != nullptr) recall_->note_ending(count, node, moves, bound >= wanted);
      return bound;
    }

    const bool tabled = levels_.are_children_tabled(count);
    for (std::size_t i = 0; tabled && i < moves.size; ++i) locate(moves.nodes[i], count + 1);
    const bool recalled = Careful && levels_.are_children_recalled(count);
    for (std::size_t i = 0; recalled && i < moves.size; ++i) recall_->prefetch(moves.nodes[i]);
    if (const auto strategy = prove_statically(geometry_, moves, count, wanted); strategy.child != nullptr) {
      if (Careful && recall_ != nullptr) recall_->note_strategy(count, strategy);
      return strategy.bound;
    }
    if (Careful && recall_ != nullptr) recall_->begin_moves(count, node);
    moves.queue_all();
    // Ranking first gives the table's buckets time to arrive. The recall's are near, and it drops more moves.
    if (!recalled) rank(node, status, count, wanted, hopeful, moves);
    const int known = drop_settled<Careful>(moves, count, wanted);
    if (known >= wanted) return known;
    if (recalled) rank(node, status, count, wanted, hopeful, moves);
    const int moves_left = levels_.moves_left(count);
    const bool weighty = Careful && moves.queued > 1 && judge_.considers(moves_left);
    if (weighty && judge_.is_worth_asking(count, moves_left))
      reconsider(node, status, count, wanted, hopeful, moves);
    if (route_.may_resume(count) && tabled) route_.put_resumed_first(count, wanted, moves);
    const std::uint64_t before = meter_.nodes();
    const int found = descend<Careful>(node, status, count, wanted, hopeful, moves);
    if (weighty && abandon_from_ == nowhere) judge_.note_work(count, meter_.nodes() - before);
    return std::max(known, found);
  }

  [[gnu::noinline]] void reconsider(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful, Moves<Word>& moves) {
    const bool near_root = judge_.is_near_root(count, levels_.moves_left(count));
    for (std::size_t i = 0; near_root && i < moves.queued; ++i) {
      const int merit = ordering_.fixed_merit(node, status, moves.child_at(i), count, wanted > 0);
      moves.queue[i] = Moves<Word>::entry(merit, moves.index_at(i));
    }
    judge_.reorder(moves, count, levels_.moves_left(count), wanted, hopeful || near_root,
                   [&](Node<Word> child, int stones) -> std::optional<bool> {
                     meter_.count_forecast();
                     if (!levels_.are_children_tabled(stones - 1)) return std::nullopt;
                     locate(child, stones);
                     const std::optional<int> bound = look_up(child, wanted);
                     return bound ? std::optional(*bound >= wanted) : std::nullopt;
                   });
    if (levels_.are_children_tabled(count)) route_.put_abandoned_first(count, wanted, moves);
  }

  INAROW_KERNEL_INLINE void rank(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                 int wanted, bool hopeful, Moves<Word>& moves) const noexcept {
    if (moves.queued <= 1) return;
    for (std::size_t place = 0; place < moves.queued; ++place) {
      const Node<Word>& child = moves.child_at(place);
      const int merit = hopeful ? ordering_.merit(node, status, child, count, wanted > 0)
                                : ordering_.rough_merit(status, child, count);
      moves.insert(place, Moves<Word>::entry(merit, moves.index_at(place)));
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

  /// The same, for a move of the position on the path that has `count` stones. A bound that counts towards
  /// that position's result must come from here, or its reason would leave the move out.
  template <bool Careful>
  [[nodiscard]] INAROW_KERNEL_INLINE std::optional<int> take_from_table(const Node<Word>& child, int count,
                                                                        int wanted) noexcept {
    const std::optional<int> known = look_up(child, wanted);
    if (Careful && known && recall_ != nullptr) recall_->note_tabled(count, child, *known >= wanted);
    return known;
  }

  /// Takes out the moves that the recall or the table settles, and returns the best of their bounds.
  template <bool Careful>
  INAROW_KERNEL_INLINE int drop_settled(Moves<Word>& moves, int count, int wanted) noexcept {
    int best = no_bound;
    const std::size_t queued = std::exchange(moves.queued, 0);
    for (std::size_t i = 0; i < queued && best < wanted; ++i) {
      const Node<Word>& child = moves.child_at(i);
      if (const auto works = Careful && levels_.are_children_recalled(count) ? recall_->recall(count, child)
                                                                             : std::nullopt) {
        best = std::max(best, *works ? wanted : wanted - 1);
      } else if (const auto known = levels_.are_children_tabled(count)
                                        ? take_from_table<Careful>(child, count, wanted)
                                        : std::nullopt) {
        best = std::max(best, *known);
      } else {
        moves.queue[moves.queued++] = moves.queue[i];
      }
    }
    return best;
  }

  template <bool Careful>
  INAROW_KERNEL_INLINE int descend(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                   int wanted, bool hopeful, Moves<Word>& moves) {
    const bool shared = team_.several_threads && levels_.are_children_tabled(count);
    const std::size_t open = moves.queued;
    if (shared && join_promising_move(moves)) hopeful = true;
    int best = no_bound;
    for (std::size_t i = 0; i < moves.queued && best < wanted; ++i) {
      const Node<Word>& child = moves.child_at(i);
      if (shared && i < open && (i > 0 || !hopeful) && busy(child) != Busy::no) {
        moves.queue[moves.queued++] = moves.queue[i];
        continue;
      }
      route_.enter(count, wanted, moves, i);
      const bool child_hopeful = !hopeful || i > 0;
      const int found = shared ? try_shared<Careful>(child, status, count, wanted, child_hopeful)
                               : try_move<Careful>(child, status, count, wanted, child_hopeful);
      if (abandon_from_ <= count) {
        if (levels_.are_children_tabled(count)) route_.note_abandoned(count, wanted, child);
        return 0;
      }
      best = std::max(best, found);
      if (open > 1 && (hopeful || found >= wanted))
        ordering_.note_outcome(count, child.last_bit, found >= wanted);
      if (moves.size > 1 && found >= wanted) ordering_.note_best(count, node.last_bit, child.last_bit);
    }
    return best;
  }

  /// The bound that the move to `child` gives its parent, which has `status`, `count` and `wanted`.
  template <bool Careful>
  INAROW_KERNEL_INLINE int try_move(const Node<Word>& child, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful) {
    const std::uint64_t before = meter_.nodes();
    const int found =
        visit<Careful>(child, team_.lines.play(status, child.last_bit), count + 1, 1 - wanted, hopeful);
    if (abandon_from_ != nowhere) return 0;
    if (levels_.are_children_tabled(count))
      keep(child, Bounds::proved_by(found, 1 - wanted), meter_.nodes() - before);
    if (Careful && recall_ != nullptr)
      recall_->note_searched(count, child, -found >= wanted, levels_.are_children_recalled(count));
    return -found;
  }

  INAROW_KERNEL_INLINE void keep(const Node<Word>& node, Bounds bounds, std::uint64_t nodes) const {
    TranspositionTable<Word>::store(*node.bucket, node.key, bounds, nodes);
    if (nodes >= least_observed_nodes && team_.observer != nullptr)
      team_.observer->settled({node.key, bounds, nodes});
  }

  template <bool Careful>
  INAROW_KERNEL_INLINE int try_shared(const Node<Word>& child, const LineStatus<Word>& status, int count,
                                      int wanted, bool hopeful) {
    while (true) {
      if (const auto known = take_from_table<Careful>(child, count, wanted)) return *known;
      trail_.push(child, count + 1, 1 - wanted, hopeful ? Busy::expecting_failure : Busy::expecting_success,
                  meter_.nodes());
      const int found = try_move<Careful>(child, status, count, wanted, hopeful);
      trail_.pop();
      if (abandon_from_ != count + 1) return found;
      abandon_from_ = nowhere;
    }
  }

  [[nodiscard]] INAROW_KERNEL_INLINE Busy busy(const Node<Word>& node) const noexcept {
    return team_.busy.find(hash_of(node.key));
  }

  /// Threads rank moves by their own experience. Left to that, each would prove the same thing its own way.
  INAROW_KERNEL_INLINE bool join_promising_move(Moves<Word>& moves) const noexcept {
    return moves.move_to_front(
        [this](const Node<Word>& child) { return busy(child) == Busy::expecting_success; });
  }

  /// Decides whether to leave this position, which has `count` stones, or an ancestor.
  [[gnu::noinline]] void check_in(int count) {
    if (meter_.must_pause([&] { return route_.steps_to(count, levels_); })) abandon_from_ = 0;
    if (!team_.several_threads) return;
    if (team_.finished.load(std::memory_order_relaxed)) abandon_from_ = 0;
    trail_.mark(meter_.nodes());
    abandon_from_ = std::min(abandon_from_, trail_.first_settled());
  }

  Team<Geometry>& team_;
  const TranspositionTable<Word>& table_;
  Geometry geometry_;
  Ordering<Geometry> ordering_;
  Judge<Geometry> judge_;
  bool is_careful_ = false;
  Recall<Geometry>* recall_ = nullptr;
  Trail<Word> trail_;
  Route<Word> route_;
  Meter<Geometry> meter_;
  Levels levels_;
  int abandon_from_ = nowhere;  ///< Positions on the path with this many stones or more return no result.
};

}  // namespace inarow::solve::drop
