// A fault put into either automaton of either route must not get past the double check.
#include <gtest/gtest.h>

#include <utility>

#include "count/counter.hpp"
#include "count/order/playable.hpp"
#include "count/plan.hpp"
#include "inarow/errors.hpp"
#include "stopped_count.hpp"

namespace inarow::count {
namespace {

constexpr int faulty_layer = 9;

// Loses one transition of each state at one cell.
class FaultyLines final : public LineAutomaton {
 public:
  explicit FaultyLines(std::unique_ptr<LineAutomaton> sound) : sound_(std::move(sound)) {}

  [[nodiscard]] std::size_t key_words() const override { return sound_->key_words(); }
  [[nodiscard]] Word affinity(int layer, const Word* key) const override {
    return sound_->affinity(layer, key);
  }
  std::size_t successors(int layer, const Word* key, Word origin, Word* out) const override {
    const std::size_t found = sound_->successors(layer, key, origin, out);
    return layer == faulty_layer && found > 2 ? found - 1 : found;
  }

 private:
  std::unique_ptr<LineAutomaton> sound_;
};

BigCount count_with_fault(Route faulty_route, bool in_lines, bool double_check) {
  const auto make_faulty = [&](support::Work& work, const Sweep& sweep, Route route) {
    Automata automata = make_automata(work, sweep, route);
    if (route == faulty_route && in_lines)
      automata.lines = std::make_unique<FaultyLines>(std::move(automata.lines));
    // Loses a single transition, that of the state which the empty board is in.
    const auto lose_one = [layers = 0](OrderLayer& layer) mutable {
      if (layers++ == faulty_layer) layer.successors[gap * layer.views + start_view] = 0;
    };
    if (route == faulty_route && !in_lines)
      automata.order = std::make_unique<TamperedOrder>(std::move(automata.order), lose_one);
    return automata;
  };
  return count_rows({.size = {5, 4}}, {}, {}, {.double_check = double_check}, {.make_automata = make_faulty})
      .front()
      .count;
}

TEST(CountDoubleCheck, CatchesAFaultInEitherAutomaton) {
  EXPECT_EQ(count_positions({.size = {5, 4}}, {}, {.double_check = true}), 3945711);
  for (const bool in_lines : {true, false}) {
    EXPECT_NE(count_with_fault(Route::fast, in_lines, false), 3945711);
    EXPECT_THROW(count_with_fault(Route::fast, in_lines, true), CheckError);
    EXPECT_THROW(count_with_fault(Route::double_check, in_lines, true), CheckError);
  }
}

// On nine rows the second route's lines need two words. Eight stones never reach the ninth.
TEST(CountDoubleCheck, AgreesOnATallBoard) {
  EXPECT_EQ(count_positions({.size = {7, 9}, .stones = 8}, {}, {.double_check = true}),
            count_positions({.size = {7, 8}, .stones = 8}));
}

// So a fault in the first route's playable boards does not carry over to the second's.
TEST(CountDoubleCheck, FindsThePlayableBoardsFromAnyGuess) {
  support::Work work({});
  const Sweep sweep = *sweep_for({.size = {4, 4}, .connect = 3, .first_column = 2});
  const Sweep too_free = *sweep_for({.size = {4, 4}, .connect = 4});
  BoardSets sets(work, 1024);
  const Set playable = playable_boards(sets, sweep, sweep.alternatives.front());
  const Set too_many = playable_boards(sets, too_free, too_free.alternatives.front());
  ASSERT_NE(too_many, playable);
  for (const Set guess : {no_boards, too_many}) {
    EXPECT_EQ(playable_boards_move_by_move(sets, sweep, sweep.alternatives.front(), guess), playable);
  }
}

}  // namespace
}  // namespace inarow::count
