#include <algorithm>

#include "inarow/board.hpp"
#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow {

int default_connect(Size size, bool gravity) {
  constexpr int usual = Rules{}.connect;
  constexpr int least_gomoku_side = 9;
  if (!gravity && size == Size{3, 3}) return 3;
  if (std::max(size.width, size.height) < usual) {
    throw InputError(support::say(
        "connect_too_long", "no line of 4 fits on {}x{}: say with --connect how many stones make a line",
        size.width, size.height));
  }
  if (!gravity && std::min(size.width, size.height) >= least_gomoku_side) {
    throw InputError(support::say(
        "connect_unsaid", "on {}x{} without gravity a line may be of 4 or 5: say which with --connect",
        size.width, size.height));
  }
  return usual;
}

}  // namespace inarow
