#include "platform/machine.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <numeric>
#include <string_view>
#include <thread>
#include <vector>

#include "platform/thread.hpp"

namespace inarow::platform {
namespace {

using Amount = std::optional<std::uint64_t>;

// Empty if there is no such file.
std::string read_system_file(const std::string& path) {
  std::string text;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return text;
  std::array<char, 4096> piece{};
  for (ssize_t got = 0; (got = read(descriptor, piece.data(), piece.size())) > 0;) {
    text.append(piece.data(), static_cast<std::size_t>(got));
  }
  close(descriptor);
  return text;
}

// Nothing for "max" and "-1", which both mean no limit.
Amount number_after(std::string_view text, std::string_view key = "") {
  const std::size_t found = text.find(key);
  if (found == std::string_view::npos) return std::nullopt;
  const std::size_t start = std::min(text.find_first_not_of(" \t", found + key.size()), text.size());
  std::uint64_t value = 0;
  if (std::from_chars(text.data() + start, text.data() + text.size(), value).ec != std::errc{}) return {};
  return value;
}

void lower_to(Amount& least, Amount other) {
  if (other && (!least || *other < *least)) least = other;
}

struct ControlGroup {
  std::string folder;
  bool unified;  // version 2
};

// The process's groups and all their ancestors. In a container only the top one may be visible.
std::vector<ControlGroup> control_groups(const std::string& root, const std::string& controller) {
  std::vector<ControlGroup> groups;
  const std::string listing = read_system_file(root + "/proc/self/cgroup");
  for (std::string_view rest = listing; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));  // id:controllers:path
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    line.remove_prefix(line.find(':') + 1);
    const std::string controllers(line.substr(0, line.find(':')));
    const bool unified = controllers.empty();
    if (!unified && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    const std::string mount = root + "/sys/fs/cgroup" + (unified ? "" : '/' + controller);
    for (std::string path(line.substr(line.find(':') + 1)); path.size() > 1 && path.front() == '/';
         path.resize(path.rfind('/'))) {
      groups.push_back({mount + path + '/', unified});
    }
    groups.push_back({mount + '/', unified});
  }
  return groups;
}

Amount room_in(const ControlGroup& group) {
  const auto file = [&](const char* name) { return read_system_file(group.folder + name); };
  const std::string statistics = '\n' + file("memory.stat");
  const auto statistic = [&](const std::string& name) { return number_after(statistics, '\n' + name + ' '); };
  Amount limit = number_after(file(group.unified ? "memory.max" : "memory.limit_in_bytes"));
  // Version 1 tells the limit of ancestors that a container cannot see.
  lower_to(limit, group.unified ? number_after(file("memory.high")) : statistic("hierarchical_memory_limit"));
  if (!limit) return std::nullopt;
  const std::uint64_t used =
      number_after(file(group.unified ? "memory.current" : "memory.usage_in_bytes")).value_or(0);
  // Cached files, and the kernel's caches of names and inodes, count as used but give way.
  const std::string prefix = group.unified ? "" : "total_";
  const std::uint64_t reclaimable = statistic(prefix + "inactive_file").value_or(0) +
                                    statistic(prefix + "active_file").value_or(0) +
                                    statistic("slab_reclaimable").value_or(0);
  return *limit - std::min(*limit, used - std::min(used, reclaimable));
}

std::uint64_t own_bytes(std::string_view key) {
  return number_after(read_system_file("/proc/self/status"), key).value_or(0) * 1024;
}

Amount own_limit([[maybe_unused]] int resource) {
#ifndef __EMSCRIPTEN__
  rlimit limit{};
  if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) return limit.rlim_cur;
#endif
  return std::nullopt;
}

Amount room_under(int resource, std::string_view usage_key) {
  const Amount limit = own_limit(resource);
  if (!limit) return std::nullopt;
  return *limit - std::min(*limit, own_bytes(usage_key));
}

}  // namespace

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::vector<unsigned> allowed_cores() {
  std::vector<unsigned> cores;
#ifdef __linux__
  std::array<cpu_set_t, 8> allowed{};  // Linux can have 8192 cores.
  if (sched_getaffinity(0, sizeof allowed, allowed.data()) == 0) {
    const auto count = static_cast<std::size_t>(CPU_COUNT_S(sizeof allowed, allowed.data()));
    for (unsigned core = 0; cores.size() < count; ++core) {
      if (CPU_ISSET_S(core, sizeof allowed, allowed.data())) cores.push_back(core);
    }
    return cores;
  }
#endif
  cores.resize(std::thread::hardware_concurrency());
  std::iota(cores.begin(), cores.end(), 0U);
  return cores;
}

std::optional<std::uint64_t> free_memory(const std::string& root) {
  Amount least = number_after(read_system_file(root + "/proc/meminfo"), "MemAvailable:");
  if (least) *least *= 1024;
  for (const ControlGroup& group : control_groups(root, "memory")) lower_to(least, room_in(group));
  return least;
}

std::optional<std::uint64_t> core_quota(const std::string& root) {
  Amount least;
  for (const ControlGroup& group : control_groups(root, "cpu")) {
    const std::string text =
        read_system_file(group.folder + (group.unified ? "cpu.max" : "cpu.cfs_quota_us"));
    const Amount quota = number_after(text);
    if (!quota) continue;
    const Amount period = group.unified ? number_after(text, " ")
                                        : number_after(read_system_file(group.folder + "cpu.cfs_period_us"));
    if (period && *period != 0) lower_to(least, (*quota + *period - 1) / *period);
  }
  return least;
}

std::optional<std::uint64_t> room_under_own_limits() {
  Amount least = room_under(RLIMIT_AS, "VmSize:");
  lower_to(least, room_under(RLIMIT_DATA, "VmData:"));
  return least;
}

unsigned most_threads() {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  return 1;
#else
  Amount limit = own_limit(RLIMIT_AS);
  lower_to(limit, own_limit(RLIMIT_DATA));
  if (!limit) return std::numeric_limits<unsigned>::max();
  // Besides its stack, glibc may reserve a heap for each thread. Tables leave a fifth of the room.
  constexpr std::uint64_t heap = std::uint64_t{64} << 20U;
  return 1 +
         static_cast<unsigned>(std::min<std::uint64_t>(*limit / 6 / (thread_stack_bytes + heap), 1U << 30U));
#endif
}

std::uint64_t resident_bytes() { return own_bytes("VmRSS:"); }

}  // namespace inarow::platform
