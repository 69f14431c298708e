#include "app/serve/scheduler.hpp"

#include <gtest/gtest.h>

#include "app/serve/refusal.hpp"
#include "support/work.hpp"

namespace inarow::app::serve {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;

bool always_wanted(const Progress& /*progress*/) { return true; }

Job endless_job() {
  return {.run = [](Json& record, const Control& control, Solver* /*solver*/) {
    record.set("half", "an answer");
    for (support::Work work(control);;) work.poll();
  }};
}

Job job_needing(std::uint64_t bytes) {
  return {.run = [=](Json& record, const Control& control, Solver* /*solver*/) {
    support::Work(control).require(bytes, "the job");
    record.set("done", true);
  }};
}

TEST(Scheduler, SendsOnAJobThatNeedsMoreTimeAndKeepsNothingOfIt) {
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 1);
  Json record = Json::object();
  EXPECT_FALSE(scheduler.run_quickly(endless_job(), record, always_wanted));
  EXPECT_EQ(record.dump(), "{}");
}

TEST(Scheduler, GivesEachSeatItsShareOfTheMemory) {
  // Four quick seats of 4 MiB leave 24 MiB for each of two long ones.
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 2);
  Json record = Json::object();
  EXPECT_TRUE(scheduler.run_quickly(job_needing(4 * mebibyte), record, always_wanted));
  EXPECT_FALSE(scheduler.run_quickly(job_needing((4 * mebibyte) + 1), record, always_wanted));
  const Lane::Ticket seat = scheduler.admit({});
  EXPECT_NO_THROW(scheduler.run_long(job_needing(24 * mebibyte), *seat, record, always_wanted));
  EXPECT_THROW(scheduler.run_long(job_needing((24 * mebibyte) + 1), *seat, record, always_wanted),
               LimitError);
}

TEST(Scheduler, FreesASeatWithItsTicket) {
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 1);
  Lane::Ticket seat = scheduler.admit({});
  EXPECT_THROW(std::ignore = scheduler.admit({}), Refusal);
  seat.reset();
  EXPECT_NE(scheduler.admit({}), nullptr);
}

TEST(Scheduler, KeepsASolverForTheSameGameOnly) {
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 1);
  const auto searched_before = [&](Size size) {
    std::uint64_t searched = 0;
    const Job job{.solver = SolverOptions{.size = size, .connect = 3},
                  .run = [&](Json& /*record*/, const Control& control, Solver* solver) {
                    searched = solver->positions_searched();
                    std::ignore = solver->score(DropGame(size, 3), control);
                  }};
    Json record = Json::object();
    scheduler.run_long(job, *scheduler.admit(job), record, always_wanted);
    return searched;
  };
  EXPECT_EQ(searched_before({4, 4}), 0U);
  EXPECT_GT(searched_before({4, 4}), 0U);
  EXPECT_EQ(searched_before({4, 3}), 0U);
}

}  // namespace
}  // namespace inarow::app::serve
