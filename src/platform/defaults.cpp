// The default limits of a call, from what the machine offers.
#include <algorithm>
#include <cstddef>
#include <limits>

#include "inarow/control.hpp"
#include "platform/machine.hpp"

namespace inarow {

unsigned available_threads() {
  const auto cores = std::min<std::uint64_t>(platform::allowed_cores().size(), platform::most_threads());
  return std::max(1U, static_cast<unsigned>(std::min(cores, platform::core_quota().value_or(cores))));
}

std::uint64_t default_memory_bytes() {
  const auto most =
      std::min<std::uint64_t>(platform::physical_memory(), std::numeric_limits<std::size_t>::max());
  const std::uint64_t room = std::min(
      {most, platform::free_memory().value_or(most), platform::room_under_own_limits().value_or(most)});
  // The rest is for stacks, page tables and whatever else is not a table. 0 would mean "the default".
  return std::max<std::uint64_t>(1, room / 5 * 4);
}

std::string_view version() noexcept { return INAROW_VERSION; }

}  // namespace inarow
