// Strides against one layer at a time, on boards too tall to enumerate.
#include <gtest/gtest.h>

#include "count/counter.hpp"
#include "count/plan.hpp"
#include "harness/harness.hpp"
#include "support/numbers/random.hpp"

namespace inarow::count {
namespace {

struct Swept {
  Totals totals;
  int steps = 0;
};

Swept swept(const Sweep& sweep, Route route, bool in_strides) {
  support::Work work({});
  Swept result;
  const auto observe = [&](const PathTable& /*table*/, const OrderLayer& /*order*/) { ++result.steps; };
  result.totals = count_paths(work, sweep, make_automata(work, sweep, route),
                              {.observer = observe, .takes_strides = in_strides});
  return result;
}

// A position with some tall columns, of which about a third of the cells are then freed.
CountQuestion question_near_a_position(Size size, int connect, std::uint64_t seed) {
  support::Random random(seed);
  DropGame game(size, connect);
  for (int tries = 0; tries < 4 * size.cells() && game.outcome() == Outcome::ongoing; ++tries) {
    DropGame longer = game;
    const std::vector<int> legal = game.legal_moves();
    longer.play(legal[random.below(legal.size())]);
    if (longer.outcome() == Outcome::ongoing || random.below(8) == 0) game = longer;
  }
  CountQuestion question{.size = size, .connect = connect, .pattern = Pattern{game.board()}};
  question.up_to_mirror = seed % 3 == 0;
  for (int index = 0; index < size.cells(); ++index) {
    if (random.below(3) == 0)
      question.pattern->free_cells.push_back({index / size.width + 1, index % size.width + 1});
  }
  return question;
}

TEST(CountStrides, GiveWhatSingleLayersGiveForEveryCut) {
  for (const Size size : {Size{7, 3}, {7, 4}, {6, 6}, {7, 7}, {6, 8}, {7, 9}}) {
    for (std::uint64_t seed = 0; seed < (harness::sanitized ? 1 : 6); ++seed) {
      const int connect = size.width == 7 && seed % 2 == 1 ? 5 : 4;
      const CountQuestion question = question_near_a_position(size, connect, seed);
      const Plan plan(question, {Breakdown::outcome});
      SCOPED_TRACE(describe(question, {}));
      for (const Sweep& sweep : plan.sweeps()) {
        const Swept plain = swept(sweep, Route::fast, false);
        EXPECT_TRUE(sweep.folded || !plain.totals.empty());
        for (const Route route : {Route::fast, Route::double_check}) {
          const Swept strided = swept(sweep, route, true);
          EXPECT_EQ(strided.totals, plain.totals);
          EXPECT_GT(strided.steps, plain.steps) << "no stride was taken";
        }
      }
    }
  }
}

}  // namespace
}  // namespace inarow::count
