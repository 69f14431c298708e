#include "platform/machine.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "platform/windows/win32.hpp"

// It needs the header above.
#include <psapi.h>

namespace inarow::platform {
namespace {

MEMORYSTATUSEX memory_status() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status;
}

PROCESS_MEMORY_COUNTERS own_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

}  // namespace

std::uint64_t physical_memory() { return memory_status().ullTotalPhys; }

// Windows promises no more than memory and its paging file can hold, so either may run out first.
std::optional<std::uint64_t> free_memory(const std::string& /*root*/) {
  const MEMORYSTATUSEX status = memory_status();
  return std::min(status.ullAvailPhys, status.ullAvailPageFile);
}

std::vector<unsigned> allowed_cores() {
  std::vector<unsigned> cores;
  DWORD_PTR allowed = 0;
  DWORD_PTR present = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present) {
    for (; allowed != 0; allowed &= allowed - 1)
      cores.push_back(static_cast<unsigned>(std::countr_zero(allowed)));
  } else {
    cores.resize(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
    std::iota(cores.begin(), cores.end(), 0U);
  }
  return cores;
}

std::optional<std::uint64_t> core_quota(const std::string& /*root*/) { return std::nullopt; }

std::optional<std::uint64_t> room_under_own_limits() {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  if (!QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr))
    return {};
  const DWORD limited = job.BasicLimitInformation.LimitFlags;
  if ((limited & (JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_JOB_MEMORY)) == 0) return {};
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  if ((limited & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0) limit = job.ProcessMemoryLimit;
  if ((limited & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0)
    limit = std::min<std::uint64_t>(limit, job.JobMemoryLimit);
  return limit - std::min<std::uint64_t>(limit, own_memory().PagefileUsage);
}

// A stack is only reserved, which no limit counts.
unsigned most_threads() { return std::numeric_limits<unsigned>::max(); }

std::uint64_t resident_bytes() { return own_memory().WorkingSetSize; }

}  // namespace inarow::platform
