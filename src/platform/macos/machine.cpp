#include "platform/machine.hpp"

#include <mach/mach.h>
#include <sys/sysctl.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <thread>

namespace inarow::platform {

std::uint64_t physical_memory() {
  std::uint64_t bytes = 0;
  std::size_t size = sizeof bytes;
  return sysctlbyname("hw.memsize", &bytes, &size, nullptr, 0) == 0 ? bytes : 0;
}

// What Activity Monitor does not count as used: free pages, cached files, and what programs offer to give up.
std::optional<std::uint64_t> free_memory(const std::string& /*root*/) {
  static const host_t host = mach_host_self();
  vm_statistics64_data_t pages{};
  mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
  vm_size_t page_bytes = 0;
  if (host_page_size(host, &page_bytes) != KERN_SUCCESS ||
      host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
          KERN_SUCCESS)
    return std::nullopt;
  // Pages that were read ahead count both as free and as cached.
  const std::uint64_t unused = pages.free_count - std::min(pages.free_count, pages.speculative_count);
  return (unused + pages.external_page_count + pages.purgeable_count) * page_bytes;
}

std::vector<unsigned> allowed_cores() {
  std::vector<unsigned> cores(std::thread::hardware_concurrency());
  std::iota(cores.begin(), cores.end(), 0U);
  return cores;
}

// macOS has no quotas, and a useful `ulimit -v` cannot be set there.
std::optional<std::uint64_t> core_quota(const std::string& /*root*/) { return std::nullopt; }
std::optional<std::uint64_t> room_under_own_limits() { return std::nullopt; }
unsigned most_threads() { return std::numeric_limits<unsigned>::max(); }

std::uint64_t resident_bytes() {
  mach_task_basic_info_data_t task{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  const auto status =
      task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&task), &count);
  return status == KERN_SUCCESS ? task.resident_size : 0;
}

}  // namespace inarow::platform
