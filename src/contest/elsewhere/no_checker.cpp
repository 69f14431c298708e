// Stands in for `process` where that is not built.
#include "inarow/contest.hpp"

namespace inarow {

void require_checker() {
  throw InputError(
      "check runs other programs, which needs Linux, or WSL on Windows, and a build with the checker");
}

CheckReport check_solution(const CheckQuestion& /*question*/, const Control& /*control*/) {
  require_checker();
  return {};
}

ClassReport check_class(const CheckQuestion& /*question*/, std::span<const std::filesystem::path> /*paths*/,
                        const Control& /*control*/) {
  require_checker();
  return {};
}

}  // namespace inarow
