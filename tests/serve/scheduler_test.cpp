#include "app/serve/scheduler.hpp"

#include <gtest/gtest.h>

#include "support/work/work.hpp"

namespace inarow::serve {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;

bool always_wanted(const Progress& /*progress*/) { return true; }

Job endless_job() {
  return {.run = [](const Control& control, request::Session& /*session*/) -> request::ApiAnswer {
    for (support::Work work(control);;) work.poll();
  }};
}

Job job_needing(std::uint64_t bytes) {
  return {.run = [=](const Control& control, request::Session& /*session*/) {
    support::Work(control).require(bytes, "the job");
    return request::ApiAnswer{"done"};
  }};
}

TEST(Scheduler, SendsOnAJobThatNeedsMoreTime) {
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 1);
  EXPECT_FALSE(scheduler.run_quickly(endless_job(), always_wanted));
}

TEST(Scheduler, GivesEachSeatItsShareOfTheMemory) {
  // Four quick seats of 4 MiB leave 24 MiB for each of two long ones.
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 2);
  EXPECT_TRUE(scheduler.run_quickly(job_needing(4 * mebibyte), always_wanted));
  EXPECT_FALSE(scheduler.run_quickly(job_needing((4 * mebibyte) + 1), always_wanted));
  const Lane::Ticket seat = scheduler.admit({});
  EXPECT_NO_THROW(scheduler.run_long(job_needing(24 * mebibyte), *seat, always_wanted));
  EXPECT_THROW(scheduler.run_long(job_needing((24 * mebibyte) + 1), *seat, always_wanted), LimitError);
}

TEST(Scheduler, FreesASeatWithItsTicket) {
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 1);
  Lane::Ticket seat = scheduler.admit({});
  EXPECT_THROW(std::ignore = scheduler.admit({}), request::Refusal);
  seat.reset();
  EXPECT_NE(scheduler.admit({}), nullptr);
}

TEST(Scheduler, KeepsASolverForTheSameGameOnly) {
  Scheduler scheduler({.memory_bytes = 64 * mebibyte}, 2);
  const auto searched_before = [&](const std::string& board) {
    std::uint64_t searched = 0;
    const request::ApiCall call("solve", {{"board", board}, {"connect", "3"}});
    const Job job{.game = board, .run = [&](const Control& control, request::Session& session) {
                    if (session.solver) searched = session.solver->positions_searched();
                    return call.answer(control, session);
                  }};
    scheduler.run_long(job, *scheduler.admit(job), always_wanted);
    return searched;
  };
  EXPECT_EQ(searched_before("4x4"), 0U);
  EXPECT_EQ(searched_before("4x3"), 0U);
  EXPECT_GT(searched_before("4x4"), 0U);
}

}  // namespace
}  // namespace inarow::serve
