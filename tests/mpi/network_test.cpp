// Ranks on two hosts, one of which is killed in mid-run.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <set>
#include <span>
#include <thread>
#include <tuple>

#include "harness/matchers.hpp"
#include "solve/drop/stored/journal.hpp"
#include "two_hosts.hpp"

namespace inarow::mpi {
namespace {

class LongNetwork : public testing::Test {
 protected:
  /// Returns the traffic of the run.
  std::uint64_t run_to_end(int ranks, const Words& arguments, const std::string& answer) {
    const std::uint64_t before = hosts.traffic();
    const harness::Result result = harness::run_command(hosts.on_ranks(ranks, arguments));
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(harness::holds(result.out, answer)) << result.out;
    return hosts.traffic() - before;
  }

  /// Kills rank 1, on the far host, after so much traffic, and once the checkpoint has `saved` bytes. Rank 0
  /// may then hang in MPI, so a last save is not certain.
  void run_until_killed(int ranks, const Words& arguments, std::uint64_t traffic, std::uintmax_t saved) {
    const std::uint64_t due = hosts.traffic() + traffic;
    harness::Process run(hosts.on_ranks(ranks, arguments));
    const auto is_due = [&] {
      std::error_code absent;
      const std::uintmax_t bytes = std::filesystem::file_size(folder / "killed/inarow-checkpoint", absent);
      return hosts.traffic() >= due && !absent && bytes >= saved;
    };
    for (int waits = 0; waits < 60'000 && !is_due(); ++waits)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    EXPECT_TRUE(hosts.is_running(0));
    hosts.kill_rank(1);
    const harness::Result result = run.finish();
    EXPECT_NE(result.status, 0);
    EXPECT_EQ(result.out, "");
    for (int rank = 0; rank < ranks; ++rank) EXPECT_FALSE(hosts.is_running(rank)) << rank;
  }

  TwoHosts hosts;
  harness::TemporaryFolder folder;
  /// Far more than it takes to start the ranks.
  std::uint64_t much_traffic = 10 * run_to_end(2, {"--version"}, "inarow-mpi");
};

TEST_F(LongNetwork, TheCounterResumesOnOtherRanksAfterAKill) {
  const Words count{"count", "--board", "6x7", "--threads", "1"};
  const Words saving = count + Words{"--checkpoint", folder / "killed"};
  const std::string tromps = "1523281696228\n";
  const std::uint64_t on_two = run_to_end(2, count, tromps);
  const std::uint64_t on_three = run_to_end(3, count, tromps);
  ASSERT_GT(std::min(on_two, on_three), much_traffic);
  run_until_killed(2, saving, on_two * 3 / 4, 150);
  // A count's traffic hardly varies, so less of it means that layers were not counted again.
  EXPECT_LT(run_to_end(3, saving, tromps), on_three * 9 / 10);
}

using Fact = std::tuple<solve::drop::Bitboard, int, int>;

/// In the order in which they were proved.
std::vector<Fact> facts_in(const std::string& checkpoint) {
  solve::drop::Journal journal({.size = {5, 10}, .checkpoint = checkpoint});
  std::vector<Fact> facts;
  for (const auto& result : journal.results(0, SIZE_MAX))
    facts.emplace_back(result.key, result.bounds.lower, result.bounds.upper);
  return facts;
}

TEST_F(LongNetwork, TheSolverResumesOnOtherRanksAfterAKill) {
  const Words solve{"solve", "--board", "5x10", "-w", "-a", "--no-cache", "--threads", "1", "--memory", "1G"};
  const auto saving_in = [&](const char* name) { return solve + Words{"--checkpoint", folder / name, ""}; };
  const std::string tromps = "Black to move. A draw.";
  const std::uint64_t whole = run_to_end(2, saving_in("whole"), tromps);
  ASSERT_GT(whole, much_traffic);
  run_until_killed(2, saving_in("killed"), whole / 4, 100'000);
  const std::vector<Fact> saved = facts_in(folder / "killed");
  ASSERT_GT(saved.size(), 1000U);
  run_to_end(3, saving_in("killed"), tromps);

  // A run from the start proves many of the saved facts. One that is given them need not.
  const std::set<Fact> known(saved.begin(), saved.end());
  const auto is_known = [&](const Fact& fact) { return known.contains(fact); };
  const std::vector<Fact> all = facts_in(folder / "killed");
  ASSERT_GE(all.size(), saved.size());
  const auto proved_again = std::ranges::count_if(std::span(all).subspan(saved.size()), is_known);
  EXPECT_LT(10 * proved_again, std::ranges::count_if(facts_in(folder / "whole"), is_known));
}

}  // namespace
}  // namespace inarow::mpi
