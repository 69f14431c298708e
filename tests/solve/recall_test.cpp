// A hard test settles positions by the reasons of others. Here every test is treated as hard.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "harness/harness.hpp"
#include "minimax.hpp"
#include "solve/drop/engine.hpp"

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
