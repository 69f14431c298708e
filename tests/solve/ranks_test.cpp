// Solving on several ranks, for which threads stand in here. tests/mpi runs the real ones.
#include <gtest/gtest.h>

#include <algorithm>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "minimax.hpp"
#include "solve/drop/engine.hpp"
#include "solve/drop/ranks/helper.hpp"

namespace inarow::solve::drop {
namespace {

using Role = std::function<void(const Ranks&)>;

/// Runs each role as a rank.
void play_roles(const std::vector<Role>& roles, Ranks common = {}) {
  std::vector<std::string> letters(roles.size());
  std::barrier meeting(static_cast<std::ptrdiff_t>(roles.size()));
  std::vector<std::thread> threads;
  common.size = roles.size();
  for (common.own = 0; common.own < roles.size(); ++common.own) {
    common.exchange = [&, own = common.own](const std::string& letter) {
      letters[own] = letter;
      meeting.arrive_and_wait();
      std::vector<std::string> all = letters;
      meeting.arrive_and_wait();
      return all;
    };
    threads.emplace_back(roles[common.own], common);
  }
  for (std::thread& thread : threads) thread.join();
}

Role leading(const SolverOptions& options, const std::function<void(Solver&)>& ask) {
  return [=](const Ranks& ranks) {
    auto engine = make_drop_engine(options);
    engine->lead(ranks);
    Solver solver(options, std::move(engine));
    ask(solver);
    dismiss(ranks);
  };
}

Role helping(const Control& control = {.threads = 1}) {
  return [=](const Ranks& ranks) { help(ranks, control); };
}

/// A rank that answers each of rank 0's letters as it is told.
Role scripted(const std::function<Letter(const Letter&)>& reply) {
  return [=](const Ranks& ranks) {
    for (Letter heard; heard.head.order != Order::leave;)
      heard = exchange_letters(ranks, reply(heard)).front();
  };
}

Ranks eager_ranks() { return {.pause = std::chrono::microseconds(0), .shares_easy_tests = true}; }

TEST(SolveRanks, AgreeWithMinimax) {
  for (const auto& [size, connect] : {std::pair{Size{4, 4}, 3}, {{5, 4}, 4}, {{3, 6}, 3}}) {
    oracle::Minimax minimax(size, connect);
    const auto ask = [&](Solver& solver) {
      for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const DropGame game = oracle::random_game(solver.rules().size, solver.rules().connect,
                                                  solver.rules().size.cells() - 12, seed);
        EXPECT_EQ(solver.score(game, {.threads = 1}), minimax.score(game)) << to_string(game);
      }
    };
    play_roles({leading({.size = size, .connect = connect}, ask), helping(), helping()}, eager_ranks());
  }
}

TEST(SolveRanks, AgreeWithOneRankWhateverTheirThreadsAndMemory) {
  for (const auto& [size, stones] : {std::pair{Size{7, 6}, 14}, {{9, 7}, 34}}) {
    const SolverOptions options{.size = size, .built_in_book = false};
    Solver plain(options);
    const auto ask = [&, given = stones](Solver& solver) {
      for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Game game = oracle::random_game(options.size, 4, given, seed);
        EXPECT_EQ(solver.solve(game, {.threads = 1}), plain.solve(game, {.threads = 1})) << seed;
      }
    };
    play_roles(
        {leading(options, ask), helping({.threads = 2}), helping({.threads = 1, .memory_bytes = 65'536})},
        {.pause = std::chrono::microseconds(200), .shares_easy_tests = true});
  }
}

TEST(SolveRanks, HearNothingOfEasyTests) {
  int searches = 0;
  const auto count = [&](const Letter& heard) {
    searches += heard.head.order == Order::search ? 1 : 0;
    return Letter{};
  };
  const auto ask = [](Solver& solver) { EXPECT_EQ(solver.score(Game(solver.rules())), 0); };
  play_roles({leading({.size = {4, 4}}, ask), scripted(count)});
  EXPECT_EQ(searches, 0);
}

TEST(SolveRanks, GoOnAfterALimitOrAStop) {
  const auto ask = [](Solver& solver) {
    const Game empty(solver.rules());
    EXPECT_THROW(static_cast<void>(solver.score(empty, {.time_limit = std::chrono::milliseconds(30)})),
                 LimitError);
    std::stop_source stop;
    const auto stop_now = [&](const Progress& /*progress*/) { stop.request_stop(); };
    EXPECT_THROW(static_cast<void>(solver.score(empty, {.stop = stop.get_token(), .on_progress = stop_now})),
                 Interrupted);
    const Game late = oracle::random_game({9, 7}, 4, 40, 1);
    EXPECT_EQ(solver.score(late), Solver(solver.options()).score(late));
  };
  play_roles({leading({.size = {9, 7}}, ask), helping()}, eager_ranks());
}

/// A test that takes far longer than a round.
struct HardTest {
  explicit HardTest(Size size, Observer* observer = nullptr) : layout(size, 4) {
    kernel->set_observer(observer);
    kernel->enter(work);
  }

  BitLayout layout;
  std::unique_ptr<Kernel> kernel = make_kernel(layout);
  support::Work work{{.threads = 1}};
};

Role claiming(Bounds answer) {
  return scripted([=](const Letter& heard) {
    return Letter{{.answer = heard.head.order == Order::search ? answer : Bounds{}}};
  });
}

TEST(SolveRanks, TakeTheFirstAnswerUnlessTwoDisagree) {
  const auto testing = [](const std::function<void(const std::function<Bounds()>&)>& check) {
    return [=](const Ranks& ranks) {
      HardTest hard({9, 7});
      Leader leader(ranks, hard.layout, *hard.kernel, nullptr);
      check([&] { return leader.test({}, 1, hard.work); });
      dismiss(ranks);
    };
  };
  play_roles({testing([](const auto& test) { EXPECT_EQ(test(), Bounds{.lower = 2}); }), claiming({}),
              claiming({.lower = 2})});
  play_roles({testing([](const auto& test) { EXPECT_THROW(test(), CheckError); }), claiming({.upper = 0}),
              claiming({.lower = 2})});
}

/// Keeps what a search tells, up to its first long path.
class FirstPath final : public Observer {
 public:
  /// On one thread, having heard of these marks.
  explicit FirstPath(std::span<const Mark> heard) {
    hard_.kernel->hear({}, heard);
    EXPECT_THROW(static_cast<void>(hard_.kernel->test_with_others({}, 1, hard_.work, {})), Interrupted);
  }

  std::vector<Bitboard> keys;
  std::vector<Mark> marks;

 private:
  void settled(const Result& /*result*/) override {}
  void passing(std::span<const Step> path) override {
    if (path.size() < 16) return;  // Near the root, nothing has yet taken enough work to be marked.
    for (const Step& step : path) keys.push_back(step.child);
    marks = hard_.kernel->marks();
    throw Interrupted();
  }

  HardTest hard_{{6, 7}, this};
};

TEST(SolveRanks, ARankOfOneThreadKeepsOutOfAnothersWay) {
  const FirstPath first({});
  EXPECT_EQ(FirstPath({}).keys, first.keys);
  EXPECT_NE(FirstPath(first.marks).keys, first.keys);
}

TEST(SolveRanks, OneCheckpointHoldsTheWorkOfAllAndServesAnyNumber) {
  const harness::TemporaryFolder folder;
  const SolverOptions options{.size = {8, 4}, .checkpoint = folder.path()};
  const auto solve = [](Solver& solver) {
    EXPECT_EQ(solver.score(Game(solver.rules()), {.threads = 1}, Strength::weak), -1);
    return solver.positions_searched();
  };
  std::vector<Result> told;
  const auto listen = [&](const Ranks& ranks) {
    for (Order order = Order::none; order != Order::leave;) {
      const std::vector<Letter> letters = exchange_letters(ranks, {});
      told.insert(told.end(), letters[1].results.begin(), letters[1].results.end());
      order = letters[0].head.order;
    }
  };
  play_roles({leading(options, solve), helping(), listen});
  const std::vector<Result> saved = Journal(options).results(0, SIZE_MAX);
  ASSERT_FALSE(told.empty());
  EXPECT_NE(std::ranges::find(saved, told.front().key, &Result::key), saved.end());
  EXPECT_NE(std::ranges::find(saved, told.back().key, &Result::key), saved.end());

  Solver fresh({.size = options.size});
  const std::uint64_t whole = solve(fresh);
  std::size_t handed_on = 0;
  const auto count = [&](const Letter& heard) {
    handed_on += heard.head.order == Order::resume ? heard.results.size() : 0;
    return Letter{};
  };
  const auto resume = [&](Solver& solver) { EXPECT_LT(solve(solver), whole / 2); };
  play_roles({leading(options, resume), helping(), helping(), scripted(count)}, eager_ranks());
  EXPECT_EQ(handed_on, saved.size());
  Solver plain(options);
  resume(plain);
}

TEST(SolveRanks, ResultsThatAreHeardSaveWork) {
  const harness::TemporaryFolder folder;
  const SolverOptions options{.size = {5, 4}, .checkpoint = folder.path()};
  EXPECT_EQ(Solver(options).score(Game(options.rules()), {.threads = 1}), 0);
  const auto nodes_after = [&](std::span<const Result> heard) {
    const auto kernel = make_kernel(BitLayout(options.size, 4));
    support::Work work({.threads = 1});
    kernel->enter(work);
    kernel->hear(heard, {});
    EXPECT_EQ(kernel->test_with_others({}, 0, work, {}).lower, 0);
    return kernel->nodes();
  };
  EXPECT_LT(nodes_after(Journal(options).results(0, SIZE_MAX)), nodes_after({}) / 2);
}

TEST(SolveRanks, RefuseALetterThatIsCutDamagedOrOfAnotherVersion) {
  const Letter letter{.results = {{.key = 1}}, .marks = {{1, 2}}};
  const auto changed = [&](const std::function<std::string(const std::string&)>& change) {
    return exchange_letters({.exchange = [&](const std::string& own) { return std::vector{change(own)}; }},
                            letter);
  };
  EXPECT_EQ(changed(std::identity{}).at(0).marks.at(0).value, 2U);
  EXPECT_THROW(changed([](const std::string& own) { return '9' + own; }), InputError);
  EXPECT_THROW(changed([](const std::string& own) { return own.substr(0, own.size() - 1); }), CheckError);
  EXPECT_THROW(changed([](std::string own) { return own.replace(own.size() / 2, 1, "?"); }), CheckError);
}

}  // namespace
}  // namespace inarow::solve::drop
