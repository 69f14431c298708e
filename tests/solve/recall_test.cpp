// A hard test settles positions by the reasons of others. Here every test is treated as hard.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "harness/harness.hpp"
#include "minimax.hpp"
#include "solve/drop/board/geometry.hpp"
#include "solve/drop/engine.hpp"
#include "solve/drop/search/search.hpp"
#include "support/numbers/random.hpp"

namespace inarow::solve::drop {
namespace {

/// Without the network, whose order would be the other cause of a smaller search.
const OrderModel recalling{.network = nullptr, .is_always_careful = true};

struct Searched {
  int score;
  std::uint64_t nodes;
};

/// With a fresh table, so that no earlier result spares the recall its work.
Searched search(const DropGame& game, std::unique_ptr<Kernel> kernel, const Control& control) {
  const Size size = game.board().size();
  const SolverOptions options{.size = size, .connect = game.connect(), .built_in_book = false};
  DropEngine engine(std::make_shared<Knowledge>(options), std::move(kernel));
  support::Work work(control);
  engine.enter(work, Seat::only);
  return {engine.score(game), engine.nodes()};
}

constexpr std::uint64_t little_memory = 1U << 20U;

void check_against_minimax(int empty_cells, std::uint64_t games) {
  for (const auto& [size, connect] : {std::pair<Size, int>{{4, 4}, 3},
                                      {{5, 4}, 4},
                                      {{4, 5}, 4},
                                      {{5, 5}, 4},
                                      {{8, 4}, 4},
                                      {{9, 7}, 4},
                                      {{6, 5}, 5}}) {
    const BitLayout layout(size, connect);
    oracle::Minimax minimax(size, connect);
    for (std::uint64_t seed = 0; seed < games; ++seed) {
      const int stones = size.cells() - empty_cells + static_cast<int>(seed % 2);
      const DropGame game = oracle::random_game(size, connect, std::max(stones, 0), seed);
      SCOPED_TRACE(to_string(size) + " " + to_string(game));
      const Control control{.threads = 1, .memory_bytes = little_memory};
      ASSERT_EQ(search(game, make_kernel(layout, recalling), control).score, minimax.score(game));
      ASSERT_EQ(search(game, make_portable_kernel(layout, recalling), control).score, minimax.score(game));
    }
  }
}

TEST(SolveRecall, AgreesWithMinimax) { check_against_minimax(13, harness::sanitized ? 2 : 10); }
TEST(LongSolveRecall, AgreesWithMinimax) { check_against_minimax(16, 20); }

/// Told of a search's results, it holds each against a search that keeps no reasons.
class Auditor final : public Observer {
 public:
  void settled(const Result& result) override { results_.push_back(result); }
  void passing(std::span<const Step> /*path*/) override {}

  /// Returns how many there were.
  std::size_t audit(const BitLayout& layout) {
    const std::unique_ptr<Kernel> plain = make_kernel(layout);
    support::Work work(Control{.threads = 1, .memory_bytes = 64U << 20U});
    plain->enter(work);
    std::size_t audited = 0;
    for (const auto& [key, bounds, nodes] : results_) {
      const bool is_lower = bounds.lower != no_bound;
      const int wanted = is_lower ? bounds.lower : bounds.upper + 1;
      const Bounds truth = plain->test_if_easy(layout.position_of(key), wanted, work);
      if (!truth.settles(wanted)) continue;
      EXPECT_EQ(truth.lower >= wanted, is_lower) << to_string(layout.size());
      ++audited;
    }
    return audited;
  }

 private:
  std::vector<Result> results_;
};

// A wrong recall seldom reaches the root, so this looks at the positions on the way.
void audit_searches(int empty_cells, std::uint64_t games) {
  for (const auto& [size, connect] : {std::pair<Size, int>{{7, 6}, 4},
                                      {{10, 4}, 4},
                                      {{9, 5}, 4},
                                      {{5, 7}, 4},
                                      {{13, 4}, 4},
                                      {{8, 7}, 4},
                                      {{8, 5}, 5}}) {
    const BitLayout layout(size, connect);
    Auditor auditor;
    for (std::uint64_t seed = 0; seed < games; ++seed) {
      const int stones = size.cells() - empty_cells + static_cast<int>(seed % 2);
      const BitPosition position = layout.position_of(oracle::random_game(size, connect, stones, seed));
      if (layout.can_win_now(position)) continue;
      const std::unique_ptr<Kernel> kernel = make_kernel(layout, recalling);
      support::Work work(Control{.threads = 1, .memory_bytes = 4 * little_memory});
      kernel->enter(work);
      kernel->set_observer(&auditor);
      for (const int wanted : {-2, 0, 1, 3})
        static_cast<void>(kernel->test(position, wanted, work, Seat::only));
    }
    EXPECT_GT(auditor.audit(layout), 0U) << to_string(size);
  }
}

TEST(SolveRecall, ProvesOnlyWhatASearchWithoutItDoes) { audit_searches(25, harness::sanitized ? 12 : 40); }
TEST(LongSolveRecall, ProvesOnlyWhatASearchWithoutItDoes) { audit_searches(28, 200); }

using Word = std::uint64_t;
using Lines = AnyLines<Word>;

/// The position with as many of the prover's stones given to the other side as its reason lets go.
BitPosition worst_colouring(const Lines& lines, Recall<Lines>& recall, BitPosition position,
                            bool mover_proves, support::Random& random) {
  // A recall keeps the reasons of moves, so it is told of one that led here.
  recall.note_searched(position.count - 1, node_of(lines, position), !mover_proves, true);
  const Bitboard provers = mover_proves ? position.mover : position.mover ^ position.stones;
  for (std::uint64_t turn = 0, bit = random.below(64); turn < 64; ++turn, bit = (bit + 27) % 64) {
    BitPosition worse = position;
    worse.mover ^= provers & (Bitboard{1} << bit);
    const auto others = static_cast<Word>(mover_proves ? worse.mover ^ worse.stones : worse.mover);
    if (lines.covered(others) == 0 &&
        recall.recall(position.count - 1, node_of(lines, worse)) == !mover_proves)
      position = worse;
  }
  return position;
}

/// Of at most `stones`, in which the side to move cannot win at once. Most are their own mirror image.
BitPosition symmetric_position(const BitLayout& layout, int stones, support::Random& random) {
  const int width = layout.size().width;
  BitPosition position;
  for (int tries = 0; tries < stones && position.count + 4 <= stones; ++tries) {
    const auto first = static_cast<int>(random.below(static_cast<std::uint64_t>(width)));
    const auto second = static_cast<int>(random.below(static_cast<std::uint64_t>(width)));
    BitPosition next = position;
    const auto play = [&](int column) {
      if (!layout.is_open(next, column)) return false;
      next = layout.after(next, column);
      return !layout.can_win_now(next);
    };
    if (play(first) && play(second) && play(width - 1 - first) && play(width - 1 - second)) position = next;
  }
  return position;
}

// A search seldom meets the colouring that would show a reason to be too weak, so this makes it.
void check_worst_colourings(const BitLayout& layout, int stones, int tries) {
  SCOPED_TRACE(to_string(layout.size()));
  support::Work work(Control{.threads = 1, .memory_bytes = 64U << 20U});
  const std::unique_ptr<Kernel> plain = make_kernel(layout);
  plain->enter(work);
  SharedTable<Word> table;
  Team<Lines> team(layout, recalling, table);
  team.work = &work;
  // As among threads, the table is asked again before each move. Here, a mirror image may be there by then.
  team.several_threads = true;
  Search<Lines, false> searcher(team);
  support::Random random(1);
  int recoloured = 0;
  for (int turn = 0; turn < tries; ++turn) {
    const BitPosition position =
        turn % 2 == 0 ? symmetric_position(layout, stones, random)
                      : layout.position_of(oracle::random_game(layout.size(), layout.connect(),
                                                               stones + turn / 2 % 4, random.below(never)));
    if (node_of(team.geometry, position).moves == 0) continue;
    const int wanted = static_cast<int>(random.below(6)) - 2;
    // As in a hard test, the table has results from before there was a recall.
    searcher.begin_test();
    if (searcher.run(position, wanted, 1 + random.below(100))) continue;
    Recall<Lines> recall(team.geometry, work, 16U << 10U);
    searcher.take_care(&recall, nullptr, 0);
    const std::uint64_t before = searcher.nodes();
    const std::optional<int> found = searcher.run(position, wanted, never);
    ASSERT_TRUE(found.has_value());
    const bool reaches = found >= wanted;
    if (searcher.nodes() == before) continue;

    const BitPosition worst = worst_colouring(team.geometry, recall, position, reaches, random);
    recoloured += worst.mover != position.mover ? 1 : 0;
    const bool still_reaches =
        layout.can_win_now(worst) || plain->test(worst, wanted, work, Seat::only).lower >= wanted;
    ASSERT_EQ(still_reaches, reaches) << "turn " << turn;
  }
  EXPECT_GT(recoloured, 0);
}

void check_worst_colourings(int tries) {
  check_worst_colourings(BitLayout({6, 4}, 4), 8, tries);
  check_worst_colourings(BitLayout({7, 4}, 4), 12, tries);
  check_worst_colourings(BitLayout({6, 5}, 4), 12, tries);
  check_worst_colourings(BitLayout({5, 5}, 5), 12, tries);
}

TEST(SolveRecall, ReasonsHoldInTheirWorstColouring) {
  check_worst_colourings(harness::sanitized ? 100 : 600);
}
TEST(LongSolveRecall, ReasonsHoldInTheirWorstColouring) { check_worst_colourings(20'000); }

TEST(SolveRecall, SavesWorkAndServesSeveralThreadsOrNoMemory) {
  const BitLayout layout({7, 4}, 4);
  const DropGame empty(layout.size(), 4);
  const Control control{.threads = 1, .memory_bytes = 64U << 20U};
  const Searched with = search(empty, make_kernel(layout, recalling), control);
  const Searched without = search(empty, make_kernel(layout, {.network = nullptr}), control);
  EXPECT_EQ(with.score, 0);
  EXPECT_LT(with.nodes, without.nodes);
  EXPECT_EQ(search(empty, make_kernel(layout, recalling), {.threads = 3}).score, 0);
  EXPECT_EQ(search(empty, make_kernel(layout, recalling), {.threads = 1, .memory_bytes = 33U << 10U}).score,
            0);
}

}  // namespace
}  // namespace inarow::solve::drop
