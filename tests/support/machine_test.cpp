#include "platform/machine.hpp"

#include <gtest/gtest.h>
#include <pthread.h>
#include <sched.h>

#include "harness/harness.hpp"
#include "inarow/control.hpp"
#include "platform/processor.hpp"
#include "support/work/thread_pool.hpp"

namespace inarow::platform {
namespace {

class Machine : public testing::Test {
 protected:
  void SetUp() override {
    put("proc/meminfo", "MemTotal:  9000 kB\nMemFree:  10 kB\nMemAvailable:  8000 kB\n");
  }
  void put(const std::string& name, std::string_view text) const { harness::write_file(root_ / name, text); }
  void put_group(const std::string& name, std::string_view text) const { put("sys/fs/cgroup/" + name, text); }
  [[nodiscard]] std::string root() const { return root_.path(); }

 private:
  harness::TemporaryFolder root_;
};

TEST_F(Machine, WithoutGroupsHasAllItsAvailableMemory) {
  EXPECT_EQ(free_memory(root()), 8000U * 1024);
  EXPECT_FALSE(core_quota(root()));
  EXPECT_FALSE(free_memory(root() + "/nothing"));
}

TEST_F(Machine, TakesTheTightestAncestorInVersion2) {
  put("proc/self/cgroup", "0::/outer/inner\n");
  put_group("outer/inner/memory.max", "max\n");
  put_group("outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(free_memory(root()), 8000U * 1024);
  EXPECT_FALSE(core_quota(root()));

  put_group("outer/memory.max", "5000\n");
  put_group("outer/memory.current", "3000\n");
  put_group("outer/memory.stat", "anon 2300\ninactive_file 500\nactive_file 200\n");
  put_group("outer/cpu.max", "150000 100000\n");
  EXPECT_EQ(free_memory(root()), 2700U);
  EXPECT_EQ(core_quota(root()), 2U);

  put_group("outer/memory.stat", "inactive_file 500\nslab_reclaimable 300\nslab_unreclaimable 900\n");
  EXPECT_EQ(free_memory(root()), 2800U);

  put_group("outer/memory.high", "2000\n");
  EXPECT_EQ(free_memory(root()), 0U);
}

TEST_F(Machine, FindsAContainersOwnGroupInVersion1) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n3:memory:/docker/1f\n");
  put_group("memory/memory.limit_in_bytes", "5000\n");
  put_group("memory/memory.usage_in_bytes", "3000\n");
  put_group("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\ntotal_active_file 0\n");
  put_group("cpu/cpu.cfs_quota_us", "-1\n");
  put_group("cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(free_memory(root()), 2500U);
  EXPECT_FALSE(core_quota(root()));
  put_group("cpu/cpu.cfs_quota_us", "300000\n");
  EXPECT_EQ(core_quota(root()), 3U);
}

TEST_F(Machine, KeepsToTheLimitOfAHiddenAncestorInVersion1) {
  put("proc/self/cgroup", "3:memory:/job/step\n");
  put_group("memory/memory.limit_in_bytes", "9223372036854771712\n");
  put_group("memory/memory.usage_in_bytes", "3000\n");
  put_group("memory/memory.stat", "cache 0\nhierarchical_memory_limit 4000\nhierarchical_memsw_limit 9000\n");
  EXPECT_EQ(free_memory(root()), 1000U);
}

TEST(Processor, AvoidsPextOnAmdBeforeZen3) {
  EXPECT_TRUE(runs_pext_in_microcode("AuthenticAMD", 0x00660F01));   // Excavator
  EXPECT_TRUE(runs_pext_in_microcode("AuthenticAMD", 0x00830F10));   // Zen 2
  EXPECT_TRUE(runs_pext_in_microcode("HygonGenuine", 0x00900F01));   // Dhyana
  EXPECT_FALSE(runs_pext_in_microcode("AuthenticAMD", 0x00A20F10));  // Zen 3
  EXPECT_FALSE(runs_pext_in_microcode("AuthenticAMD", 0x00B40F40));  // Zen 5
  EXPECT_FALSE(runs_pext_in_microcode("GenuineIntel", 0x000306C3));  // Haswell
}

TEST(Processor, NamesTheKernelsThatLinuxSaysItHas) {
  const std::string cpuinfo = harness::read_file("/proc/cpuinfo");
  const auto has = [&](const std::string& flag) {
    return cpuinfo.find(' ' + flag + ' ') != std::string::npos;
  };
  std::string expected = has("avx2") && has("bmi2") ? "AVX2" : "portable";
  if (has("avx512f")) expected += ", AVX-512";
  const std::string start = "inarow " + std::string(version()) + "\nvector kernels: ";
  const std::string program = harness::program_path();
  EXPECT_EQ(harness::run_command({"env", "-u", "INAROW_PORTABLE", program, "--version"}).out,
            start + expected + '\n');
  EXPECT_EQ(harness::run_command({"env", "INAROW_PORTABLE=", program, "--version"}).out,
            start + "portable\n");
}

TEST(Threads, HaveALargeStackWhereTheDefaultIsSmall) {
  pthread_attr_t usual{};
  pthread_attr_t small{};
  ASSERT_EQ(pthread_getattr_default_np(&usual), 0);
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, std::size_t{128} << 10U);  // as with musl
  ASSERT_EQ(pthread_setattr_default_np(&small), 0);
  std::atomic<std::size_t> stack_bytes{0};
  support::ThreadPool(2).run([&](unsigned worker) {
    if (worker == 0) return stack_bytes.wait(0);
    pthread_attr_t own{};
    std::size_t bytes = 1;
    pthread_getattr_np(pthread_self(), &own);
    pthread_attr_getstacksize(&own, &bytes);
    pthread_attr_destroy(&own);
    stack_bytes = bytes;
    stack_bytes.notify_all();
  });
  pthread_setattr_default_np(&usual);
  pthread_attr_destroy(&usual);
  EXPECT_GE(stack_bytes, thread_stack_bytes);
}

TEST_F(Machine, ThreadsFollowTheAffinity) {
  cpu_set_t all{};
  cpu_set_t one{};
  ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(available_threads(), 1U);
  ASSERT_EQ(sched_setaffinity(0, sizeof all, &all), 0);
}

}  // namespace
}  // namespace inarow::platform
