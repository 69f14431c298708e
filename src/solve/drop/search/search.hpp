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
#include <array>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "solve/drop/ordering/judge.hpp"
#include "solve/drop/ordering/ordering.hpp"
#include "solve/drop/search/moves.hpp"
#include "solve/drop/search/node.hpp"
#include "solve/drop/search/observer.hpp"
#include "solve/drop/search/recall.hpp"
#include "solve/drop/search/shared_table.hpp"
#include "solve/drop/search/shortcuts.hpp"
#include "solve/drop/search/trail.hpp"
#include "support/work/cpu.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

/// What the threads of a search share. Its plain members change only between searches.
template <class Geometry>
struct Team {
  using Word = typename Geometry::Word;

  Team(const BitLayout& layout, const OrderModel& order, SharedTable<Word>& table)
      : geometry(layout), lines(layout), model(order), shared(table) {
    if (!network_serves(layout)) model.network = nullptr;
  }

  void poll() const {
    work->poll();
    if (called_off.stop_requested()) throw Interrupted();
  }

  Geometry geometry;
  LineSets<Word> lines;
  OrderModel model;
  SharedTable<Word>& shared;
  support::Work* work = nullptr;
  std::stop_token called_off;  ///< When another process has ended the test.
  Observer* observer = nullptr;
  std::vector<Step> resumed;        ///< The path of an earlier run, a step for each number of stones in turn.
  std::uint64_t allowance = never;  ///< The effort after which a search throws NodesSpent.
  bool several_threads = false;
  std::atomic<bool> finished{false};  ///< A thread has the answer, or has paused.
  BusyMarks busy;
};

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
        trail_(team.busy) {}
  ~Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  [[nodiscard]] std::uint64_t nodes() const noexcept { return nodes_; }
  [[nodiscard]] std::uint64_t effort() const noexcept { return nodes_ + (nodes_per_forecast * forecasts_); }

  void begin_test() noexcept {
    judge_.sleep();
    recall_ = nullptr;
  }
  /// For the rest of a test that has turned out to be hard. Either may be null.
  void take_care(Recall<Geometry>* recall, Opinions* opinions, std::size_t thread) noexcept {
    judge_.wake(opinions, thread);
    recall_ = recall;
    unfinished_ = {};
  }

  /// A lower bound of `wanted` or more, or an upper bound below it. Nothing after `budget` positions, or
  /// if the table must grow or the team has finished. The side to move must not be able to win at once.
  [[nodiscard]] std::optional<int> run(const BitPosition& position, int wanted, std::uint64_t budget) {
    Node<Word> root = node_of(geometry_, position);
    assert((root.mover_threats & geometry_.playable(root.stones)) == 0);
    if (root.moves == 0) return -win_score(geometry_.cells, position.count + 2);
    pause_at_ = nodes_ + std::min(budget, never - nodes_);
    give_up_at_ = effort() + team_.allowance;
    check_at_ = std::min(check_at_, pause_at_);
    trail_.forget();
    last_stone_ = geometry_.cells + 2 - 2 * std::max(wanted, 1 - wanted);
    tabled_below_ = last_stone_ - untabled_depth;
    recalled_below_ = recall_ == nullptr ? 0 : tabled_below_;
    if (recall_ != nullptr)
      tabled_below_ =
          std::clamp(position.count + least_tabled_levels, last_stone_ - recalled_depth, tabled_below_);
    abandon_from_ = nowhere;
    root_count_ = position.count;
    resumed_until_ = team_.resumed.empty() ? -1 : team_.resumed.back().count;
    locate(root, position.count);
    const Bounds known = TranspositionTable<Word>::find(*root.bucket, root.key);
    if (known.settles(wanted)) return known.lower >= wanted ? known.lower : known.upper;
    const std::uint64_t before = nodes_;
    const int found =
        visit(root, team_.lines.status_of(root.mover, root.stones), position.count, wanted, true);
    report_nodes();
    if (abandon_from_ != nowhere) return std::nullopt;
    keep(root, Bounds::proved_by(found, wanted), nodes_ - before);
    return found;
  }

 private:
  static constexpr int nowhere = max_bits;
  static constexpr std::uint64_t nodes_per_check = 128;
  static constexpr std::uint64_t nodes_per_poll = 2048;
  static constexpr std::uint64_t polls_per_path = 32;
  static constexpr std::uint64_t least_observed_nodes = 256;
  /// A move that the judge looks ahead to costs about as much as so many positions.
  static constexpr std::uint64_t nodes_per_forecast = 4;
  /// With no more moves than this left to matter, searching again is cheaper than the table.
  static constexpr int untabled_depth = 6;
  /// With no more than this, the recall alone serves better. But threads need some levels to meet on.
  static constexpr int recalled_depth = 16;
  static constexpr int least_tabled_levels = 10;

  /// The move that is being tried in a position of the path.
  struct Turn {
    const Node<Word>* child;
    std::size_t moves;
    std::size_t left;
    int wanted;
  };

  /// Only then do they have a key and a bucket.
  [[nodiscard]] INAROW_KERNEL_INLINE bool are_children_tabled(int count) const noexcept {
    return count < tabled_below_;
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
    if (++nodes_ >= check_at_) check_in(count);
    assert(node.moves != 0 && count == count_bits(node.stones));
    Moves<Word> moves;  // Not cleared, which would cost more than the node.
    if (const int bound = list_children(geometry_, node, count, wanted, moves); bound != no_bound) {
      if (recall_ != nullptr) recall_->note_ending(count, node, moves, bound >= wanted);
      return bound;
    }

    const bool tabled = are_children_tabled(count);
    for (std::size_t i = 0; tabled && i < moves.size; ++i) locate(moves.nodes[i], count + 1);
    for (std::size_t i = 0; count < recalled_below_ && i < moves.size; ++i) recall_->prefetch(moves.nodes[i]);
    if (const auto strategy = prove_statically(geometry_, moves, count, wanted); strategy.child != nullptr) {
      if (recall_ != nullptr) recall_->note_strategy(count, strategy);
      return strategy.bound;
    }
    if (recall_ != nullptr) recall_->begin_moves(count, node);
    const int known = queue_unsettled(moves, count, wanted);
    if (known >= wanted) return known;
    rank(node, status, count, wanted, hopeful, moves);
    const bool weighty = moves.queued > 1 && judge_.considers(last_stone_ - count);
    if (weighty && judge_.is_worth_asking(count, last_stone_ - count))
      reconsider(node, status, count, wanted, hopeful, moves);
    if (count <= resumed_until_ && tabled) resume(count, wanted, moves);
    const std::uint64_t before = nodes_;
    const int found = descend(node, status, count, wanted, hopeful, moves);
    if (weighty && abandon_from_ == nowhere) judge_.note_work(count, nodes_ - before);
    return std::max(known, found);
  }

  [[gnu::noinline]] void reconsider(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful, Moves<Word>& moves) {
    const bool near_root = judge_.is_near_root(count, last_stone_ - count);
    for (std::size_t i = 0; near_root && i < moves.queued; ++i) {
      const int merit = ordering_.fixed_merit(node, status, moves.child_at(i), count, wanted > 0);
      moves.queue[i] = Moves<Word>::entry(merit, moves.index_at(i));
    }
    judge_.reorder(moves, count, last_stone_ - count, wanted, hopeful || near_root,
                   [&](Node<Word> child, int stones) -> std::optional<bool> {
                     if (++forecasts_ % (nodes_per_poll / nodes_per_forecast) == 0) check_forecasts();
                     if (!are_children_tabled(stones - 1)) return std::nullopt;
                     locate(child, stones);
                     const std::optional<int> bound = look_up(child, wanted);
                     return bound ? std::optional(*bound >= wanted) : std::nullopt;
                   });
    if (!are_children_tabled(count)) return;
    // A change of mind after a pause would waste half a proof.
    const std::pair<Word, int>& unfinished = unfinished_[static_cast<std::size_t>(count)];
    moves.move_to_front([&](const Node<Word>& child) { return std::pair(child.key, wanted) == unfinished; });
  }

  /// Another first move than the earlier run's would waste what that had proved.
  [[gnu::noinline]] void resume(int count, int wanted, Moves<Word>& moves) const noexcept {
    const int place = count - team_.resumed.front().count;
    if (place < 0) return;
    const Step& step = team_.resumed[static_cast<std::size_t>(place)];
    moves.move_to_front(
        [&](const Node<Word>& child) { return child.key == step.child && wanted == step.wanted; });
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

  /// The same, for a move of the position on the path that has `count` stones.
  [[nodiscard]] INAROW_KERNEL_INLINE std::optional<int> take_from_table(const Node<Word>& child, int count,
                                                                        int wanted) noexcept {
    const std::optional<int> known = look_up(child, wanted);
    if (known && recall_ != nullptr) recall_->note_tabled(count, child, *known >= wanted);
    return known;
  }

  /// Queues the moves that the recall and the table leave open, and returns the best bound of the others.
  INAROW_KERNEL_INLINE int queue_unsettled(Moves<Word>& moves, int count, int wanted) noexcept {
    int best = no_bound;
    moves.queued = 0;
    for (std::size_t i = 0; i < moves.size && best < wanted; ++i) {
      const Node<Word>& child = moves.nodes[i];
      if (const auto works = count < recalled_below_ ? recall_->recall(count, child) : std::nullopt) {
        best = std::max(best, *works ? wanted : wanted - 1);
      } else if (const auto known =
                     are_children_tabled(count) ? take_from_table(child, count, wanted) : std::nullopt) {
        best = std::max(best, *known);
      } else {
        moves.queue[moves.queued++] = Moves<Word>::entry(0, i);
      }
    }
    return best;
  }

  INAROW_KERNEL_INLINE int descend(const Node<Word>& node, const LineStatus<Word>& status, int count,
                                   int wanted, bool hopeful, Moves<Word>& moves) {
    const bool shared = team_.several_threads && are_children_tabled(count);
    const std::size_t open = moves.queued;
    if (shared && join_promising_move(moves)) hopeful = true;
    int best = no_bound;
    for (std::size_t i = 0; i < moves.queued && best < wanted; ++i) {
      const Node<Word>& child = moves.child_at(i);
      if (shared && i < open && (i > 0 || !hopeful) && busy(child) != Busy::no) {
        moves.queue[moves.queued++] = moves.queue[i];
        continue;
      }
      path_[static_cast<std::size_t>(count)] = {&child, moves.size, moves.queued - i, wanted};
      const bool child_hopeful = !hopeful || i > 0;
      const int found = shared ? try_shared(child, status, count, wanted, child_hopeful)
                               : try_move(child, status, count, wanted, child_hopeful);
      if (abandon_from_ <= count) {
        if (are_children_tabled(count)) unfinished_[static_cast<std::size_t>(count)] = {child.key, wanted};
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
  INAROW_KERNEL_INLINE int try_move(const Node<Word>& child, const LineStatus<Word>& status, int count,
                                    int wanted, bool hopeful) {
    const std::uint64_t before = nodes_;
    const int found = visit(child, team_.lines.play(status, child.last_bit), count + 1, 1 - wanted, hopeful);
    if (abandon_from_ != nowhere) return 0;
    if (are_children_tabled(count)) keep(child, Bounds::proved_by(found, 1 - wanted), nodes_ - before);
    if (recall_ != nullptr) recall_->note_searched(count, child, -found >= wanted, count < recalled_below_);
    return -found;
  }

  INAROW_KERNEL_INLINE void keep(const Node<Word>& node, Bounds bounds, std::uint64_t nodes) const {
    TranspositionTable<Word>::store(*node.bucket, node.key, bounds, nodes);
    if (nodes >= least_observed_nodes && team_.observer != nullptr)
      team_.observer->settled({node.key, bounds, nodes});
  }

  INAROW_KERNEL_INLINE int try_shared(const Node<Word>& child, const LineStatus<Word>& status, int count,
                                      int wanted, bool hopeful) {
    while (true) {
      if (const auto known = take_from_table(child, count, wanted)) return *known;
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
  INAROW_KERNEL_INLINE bool join_promising_move(Moves<Word>& moves) const noexcept {
    return moves.move_to_front(
        [this](const Node<Word>& child) { return busy(child) == Busy::expecting_success; });
  }

  void report_nodes() noexcept {
    team_.shared.add_nodes(nodes_ - reported_);
    reported_ = nodes_;
  }

  /// One position near the root of a wide board may look ahead to hundreds of thousands of moves.
  void check_forecasts() {
    team_.poll();
    if (effort() >= give_up_at_) throw NodesSpent();
    // Others may be waiting for this thread.
    if (team_.several_threads || team_.shared.wants_pause()) check_at_ = poll_at_ = 0;
  }

  void report_path(int count) const {
    std::vector<Step> steps;
    for (int above = root_count_; above < count && are_children_tabled(above); ++above) {
      const Turn& turn = path_[static_cast<std::size_t>(above)];
      steps.push_back({turn.child->key, above, turn.wanted, static_cast<int>(turn.moves),
                       static_cast<int>(turn.moves - turn.left)});
    }
    team_.observer->passing(steps);
  }

  /// Looks for reasons to leave this position, which has `count` stones, or an ancestor.
  [[gnu::noinline]] void check_in(int count) {
    check_at_ = std::min(nodes_ + nodes_per_check, pause_at_);
    if (nodes_ >= pause_at_ || effort() >= give_up_at_) abandon_from_ = 0;
    if (nodes_ >= poll_at_) {
      poll_at_ = nodes_ + nodes_per_poll;
      report_nodes();
      team_.poll();
      if (++polls_ % polls_per_path == 0 && team_.observer != nullptr) report_path(count);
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
  Judge<Geometry> judge_;
  Recall<Geometry>* recall_ = nullptr;
  Trail<Word> trail_;
  /// By the number of stones: the key of the child that was last abandoned, and the score that was wanted.
  std::array<std::pair<Word, int>, max_bits> unfinished_{};
  std::array<Turn, max_bits> path_{};  ///< By the number of stones.
  std::uint64_t nodes_ = 0;
  std::uint64_t polls_ = 0;
  std::uint64_t forecasts_ = 0;
  std::uint64_t reported_ = 0;
  std::uint64_t check_at_ = nodes_per_check;
  std::uint64_t poll_at_ = nodes_per_poll;
  std::uint64_t pause_at_ = never;
  std::uint64_t give_up_at_ = never;
  int root_count_ = 0;
  int tabled_below_ = 0;  ///< Positions with fewer stones look their children up.
  int recalled_below_ = 0;
  int resumed_until_ = -1;
  int last_stone_ = 0;          ///< No win after this many stones bears on the question.
  int abandon_from_ = nowhere;  ///< Positions on the path with this many stones or more return no result.
};

}  // namespace inarow::solve::drop
