// Says with Landlock what may be read and written. The numbers are those of landlock(7), since the system's
// headers may be older than its kernel.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>

#include "contest/process/isolation/enclosure.hpp"

namespace inarow::contest {
namespace {

constexpr long create_ruleset_call = 444;
constexpr long add_rule_call = 445;
constexpr long restrict_self_call = 446;

constexpr std::uint64_t may_execute = 1;
constexpr std::uint64_t may_write_file = 2;
constexpr std::uint64_t may_read_file = 4;
constexpr std::uint64_t may_list = 8;

// Version 1 has 13 rights. Version 2 adds moving between folders, and version 3 truncating.
std::uint64_t known_rights(long version) { return (std::uint64_t{1} << (12 + std::min(version, 3L))) - 1; }

bool grant(int ruleset, const char* path, std::uint64_t rights) {
  struct [[gnu::packed]] {
    std::uint64_t rights;
    std::int32_t place;
  } rule{rights, open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
  if (rule.place < 0) return true;
  struct stat status{};
  fstat(rule.place, &status);
  if (!S_ISDIR(status.st_mode)) rule.rights &= ~may_list;
  const bool granted =
      S_ISLNK(status.st_mode) || rule.rights == 0 || syscall(add_rule_call, ruleset, 1, &rule, 0) == 0;
  close(rule.place);
  return granted;
}

}  // namespace

Refusal enter_landlock(const Enclosure& enclosure) noexcept {
  const long version = syscall(create_ruleset_call, nullptr, 0, 1);
  if (version < 1) return refused("finding it");
  const std::uint64_t all = known_rights(version);
  const auto ruleset = static_cast<int>(syscall(create_ruleset_call, &all, sizeof all, 0));
  if (ruleset < 0) return refused("making rules");
  const auto grant_each = [&](const auto& paths, std::uint64_t rights) {
    return std::ranges::all_of(paths,
                               [&](std::string_view path) { return grant(ruleset, path.data(), rights); });
  };
  // Java and the sanitizers read /proc. Landlock itself closes the memory and the files of other processes.
  const bool entered = grant_each(enclosure.readable, may_list) &&
                       grant_each(enclosure.uncovered, may_execute | may_read_file) &&
                       grant_each(harmless_devices, may_read_file | may_write_file) &&
                       grant(ruleset, "/proc", may_read_file | may_list) &&
                       grant(ruleset, enclosure.folder.c_str(), all) &&
                       syscall(restrict_self_call, ruleset, 0) == 0;
  const Refusal refusal = entered ? Refusal{} : refused("applying rules");
  close(ruleset);
  return refusal;
}

}  // namespace inarow::contest
