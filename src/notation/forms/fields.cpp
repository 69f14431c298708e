#include "notation/forms/fields.hpp"

#include <algorithm>
#include <cstdint>

#include "notation/grid.hpp"
#include "notation/read/symbols.hpp"
#include "notation/read/tokens.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

enum class Topic : std::uint8_t {
  none,
  width,
  height,
  size,
  connect,
  maybe_connect,
  gravity,
  no_gravity,
  zero_based,
  turn
};

// "board_width", "boardWidth" and "Board width" are one name.
Topic topic_of(std::string_view written) {
  std::string name(written);
  std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-'; });
  if (is_one_of(name, {"width", "w", "columns", "cols", "boardwidth", "numcols", "numcolumns", "ncols"}))
    return Topic::width;
  if (is_one_of(name, {"height", "h", "rows", "boardheight", "numrows", "nrows"})) return Topic::height;
  if (is_one_of(name, {"size", "boardsize", "shape"})) return Topic::size;
  if (is_one_of(name, {"connect", "inarow", "ninrow", "connectn", "winlength"})) return Topic::connect;
  if (is_one_of(name, {"k"})) return Topic::maybe_connect;
  if (is_one_of(name, {"gravity"})) return Topic::gravity;
  if (is_one_of(name, {"nogravity"})) return Topic::no_gravity;
  if (is_one_of(name, {"zerobased", "zeroindexed"})) return Topic::zero_based;
  const bool is_turn = is_one_of(name, {"tomove", "toplay", "sidetomove", "turn", "player", "currentplayer",
                                        "nextplayer", "firstplayer", "startingplayer", "starter"});
  return is_turn ? Topic::turn : Topic::none;
}

// Other tools also write the rows first, and few boards are taller than wide.
void state_size(const Field& field, Size size, ReadOptions& options) {
  if (options.size == Size{size.height, size.width}) return;
  if (!options.size && size.height > size.width) {
    throw InputError(say("size_order",
                         "'{}' is {}, with the columns or the rows first; say which with --board",
                         printable(field.name), to_string(size)));
  }
  check_size(size, options.size);
  options.size = size;
}

}  // namespace

bool is_field(std::string_view name) { return topic_of(name) != Topic::none; }

std::optional<Size> size_spelled(std::string_view text) {
  const std::size_t times = text.find_first_of("xX*");
  const bool is_size = times != std::string_view::npos && integer_of(trim(text.substr(0, times))) > 0 &&
                       integer_of(trim(text.substr(times + 1))) > 0;
  return is_size ? std::optional(parse_size(text)) : std::nullopt;
}

void state_fields(const Fields& fields, ReadOptions& options) {
  std::optional<int> width;
  std::optional<int> height;
  for (const Field& field : fields) {
    const Topic topic = topic_of(field.name);
    const std::optional<int> number = integer_of(field.value);
    if (topic == Topic::width) width = number;
    if (topic == Topic::height) height = number;
    if (const auto size = topic == Topic::size ? size_spelled(field.value) : std::nullopt)
      state_size(field, *size, options);
    if (topic != Topic::connect || options.connect || field.value.empty()) continue;
    if (!number || *number < 1 || *number > max_side) {
      throw InputError(
          say("field_number", "'{}' must be a whole number from 1 to {}", printable(field.name), max_side));
    }
    options.connect = number;
  }
  if (!width || !height) return;
  const Size size = Board({*width, *height}).size();
  check_size(size, options.size);
  options.size = size;
}

void check_fields(const Fields& fields, const ReadOptions& options, const Rules& rules) {
  const auto [width, height] = rules.size;
  for (const Field& field : fields) {
    const Topic topic = topic_of(field.name);
    const std::optional<int> number = integer_of(field.value);
    const bool other_size =
        (topic == Topic::width && number != width) || (topic == Topic::height && number != height) ||
        (topic == Topic::size && number != rules.size.cells() && (number != width || number != height));
    std::string_view flag;
    if (number && other_size && !options.size) flag = "--board";
    if (number && topic == Topic::maybe_connect && *number != rules.connect && !options.connect)
      flag = "--connect";
    const bool is_off = is_one_of(field.value, {"false", "no", "off", "0", ""});
    if (rules.gravity && !field.value.empty() && topic == (is_off ? Topic::gravity : Topic::no_gravity))
      flag = "--no-gravity";
    if (topic == Topic::zero_based && !is_off && !options.zero_based && !options.one_based)
      flag = "--zero-based";
    if (flag.empty()) continue;
    throw InputError(say("field_differs", "'{}' is {}, which is not the default; give {}",
                         printable(field.name), printable(field.value), flag));
  }
}

std::optional<int> connect_in(const Fields& fields, std::optional<int> stated) {
  for (const Field& field : fields) {
    if (!stated && topic_of(field.name) == Topic::maybe_connect) stated = integer_of(field.value);
  }
  return stated;
}

std::optional<Message> doubt_of_turn(const Fields& fields, std::string_view second) {
  for (const Field& field : fields) {
    if (second.empty() || !names_stone(field.value, second) || topic_of(field.name) != Topic::turn) continue;
    return say("field_turn", "'{}' is {}, so that side may have started; say who did with --first-player",
               printable(field.name), printable(field.value));
  }
  return std::nullopt;
}

}  // namespace inarow::text
