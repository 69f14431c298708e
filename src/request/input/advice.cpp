#include "request/input/advice.hpp"

#include <optional>
#include <utility>

#include "support/text/message.hpp"

namespace inarow::request {
namespace {

using support::say;

std::optional<Message> without_batch(const Message& message) {
  const std::string_view code = message.code;
  if (code == "several_rows") return say("one_row_only", "the table has several rows; give one at a time");
  if (code == "after_board")
    return say("one_board_only", "leftover text after the board; give one board at a time");
  if (code == "too_long") return say("one_position_only", "this is too long for one position");
  if (code == "lines_joined")
    return say("one_game_only", "the lines are several games or one; give one game, on one line");
  if (code == "row_in_batch")
    return say("row_needs_size", "a line of {} needs its size from --board", message.values.front());
  if (code != "boards_joined") return std::nullopt;
  return say("one_board_or_size",
             "the lines are several boards or one of {}; give one at a time, or --board {}",
             message.values.front(), message.values.back());
}

}  // namespace

Message fit_advice(Message message, const Arguments& arguments) {
  if (auto other = arguments.declares("batch") ? std::nullopt : without_batch(message))
    return std::move(*other);
  if (message.code == "stone_or_empty" && !arguments.declares("empty")) {
    return say("respell_circle",
               "{} is a stone or an empty cell; write stones as B and W, and empty cells as O",
               message.values.front());
  }
  for (Message& value : message.values) {
    Message fitted = fit_advice(value, arguments);
    if (fitted.text == value.text) continue;
    message.text.replace(message.text.rfind(value.text), value.text.size(), fitted.text);
    value = std::move(fitted);
  }
  return message;
}

}  // namespace inarow::request
