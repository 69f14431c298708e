#include "support/work/work.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <latch>
#include <limits>
#include <thread>

#include "harness/errors.hpp"
#include "inarow/errors.hpp"
#include "support/work/buffer.hpp"
#include "support/work/thread_pool.hpp"

namespace inarow::support {
namespace {

using harness::message_of;
using namespace std::chrono_literals;

TEST(Work, VisitsEveryIndexOnceWithAnyThreadsAndGrain) {
  for (const unsigned threads : {1U, 2U, 5U}) {
    Work work({.threads = threads});
    for (const std::size_t count : {0, 1, 7, 1000}) {
      for (const std::size_t grain :
           {std::size_t{0}, std::size_t{3}, std::numeric_limits<std::size_t>::max()}) {
        std::vector<int> visits(count);
        std::vector<std::size_t> by_worker(threads);
        work.parallel_for(count, grain, [&](std::size_t begin, std::size_t end, unsigned worker) {
          by_worker.at(worker) += end - begin;
          for (std::size_t i = begin; i < end; ++i) ++visits.at(i);
        });
        EXPECT_EQ(visits, std::vector<int>(count, 1));
      }
    }
  }
}

TEST(Work, TheFirstFailureStopsTheOthersAndIsTheOneThrown) {
  Work work({.threads = 3});
  std::latch all_inside(3);
  const auto fail_one = [&](std::size_t begin, std::size_t /*end*/, unsigned /*worker*/) {
    all_inside.arrive_and_wait();
    if (begin == 1) throw CheckError("the real cause");
    for (;; std::this_thread::yield()) work.poll();
  };
  EXPECT_EQ(message_of<CheckError>([&] { work.parallel_for(3, 1, fail_one); }), "the real cause");
  EXPECT_NO_THROW(work.poll());
}

TEST(Work, EndsAtAStopRequestOrTheTimeLimit) {
  std::stop_source source;
  Work stoppable({.stop = source.get_token()});
  stoppable.poll();
  source.request_stop();
  EXPECT_THROW(stoppable.poll(), Interrupted);

  Work timed({.time_limit = 5ms});
  std::this_thread::sleep_for(6ms);
  EXPECT_EQ(message_of<LimitError>([&] { timed.poll(); }), "the time limit of 5 ms was reached");
}

TEST(Work, ReportsTheStageAndTheMemory) {
  Progress seen;
  Work work({.on_progress = [&](const Progress& progress) { seen = progress; }});
  work.stage("sorting", 10);
  work.advance(4);
  work.charge(123);
  for (; seen.stage.text.empty(); std::this_thread::sleep_for(5ms)) work.poll();
  EXPECT_EQ(seen.stage.text, "sorting");
  EXPECT_EQ(seen.done, 4U);
  EXPECT_EQ(seen.total, 10U);
  EXPECT_EQ(seen.memory_bytes, 123U);
}

TEST(Work, KeepsToItsBudget) {
  Work work({.memory_bytes = 2048});
  work.charge(2000);
  EXPECT_EQ(message_of<LimitError>([&] { work.charge(49); }), "the memory limit of 2 KiB was reached");
  EXPECT_THROW(work.charge(std::numeric_limits<std::uint64_t>::max()), LimitError);
  EXPECT_EQ(message_of<LimitError>([&] { work.require(1536, "the table"); }),
            "the table needs 1.5 KiB, but the memory limit leaves 48 bytes");
  work.charge(48);
  work.release(2000);
  EXPECT_EQ(work.memory_used(), 48U);
  EXPECT_EQ(work.memory_peak(), 2048U);
}

TEST(Buffer, IsZeroedAlignedAndCountedAtEverySize) {
  Work work({.memory_bytes = 16 << 20});
  for (const std::size_t size : {0, 1, 1000, 70000, 600001}) {
    Buffer<std::uint32_t> buffer(work, size);
    EXPECT_EQ(work.memory_used(), size * 4);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(buffer.data()) % 64, 0U);
    EXPECT_EQ(std::count(buffer.begin(), buffer.end(), 0), static_cast<std::ptrdiff_t>(size));
    std::ranges::fill(buffer, 7);
    Buffer<std::uint32_t> other(work, 5);
    other = std::move(buffer);
    EXPECT_EQ(other.size(), size);
    EXPECT_EQ(work.memory_used(), size * 4);
  }
  EXPECT_EQ(work.memory_used(), 0U);
}

TEST(Buffer, RefusesWhatDoesNotFit) {
  Work small({.memory_bytes = 100});
  EXPECT_THROW(Buffer<char>(small, 101), LimitError);
  Work boundless({.memory_bytes = std::numeric_limits<std::uint64_t>::max()});
  EXPECT_THROW(Buffer<std::uint64_t>(boundless, std::size_t{1} << 61U), LimitError);
  EXPECT_THROW(Buffer<char>(boundless, std::size_t{1} << 60U), LimitError);
  EXPECT_EQ(boundless.memory_used(), 0U);
}

TEST(ThreadPool, NoWorkerOutlivesItsRound) {
  ThreadPool pool(3);
  for (int round = 0; round < 3000; ++round) {
    std::vector<int> runs(3);
    std::atomic<int> inside{0};
    pool.run([&](unsigned worker) {
      ++inside;
      ++runs.at(worker);
      if (round % 100 == 0) std::this_thread::sleep_for(100us * (worker + 1));
      --inside;
    });
    ASSERT_EQ(inside, 0);
    ASSERT_EQ(runs[0], 1);
  }
}

}  // namespace
}  // namespace inarow::support
