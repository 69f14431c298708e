#include "app/solve/position_text.hpp"

#include <unistd.h>

#include <filesystem>
#include <string>

#include "board/text.hpp"
#include "inarow/count.hpp"
#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::app {
namespace {

/// A board may start with a digit too, but 0 is its only one.
bool is_move_list(std::string_view bytes) {
  std::string storage;
  const std::string_view plain = text::trim(text::decode(bytes, storage));
  return plain.empty() ||
         (text::is_digit(plain.front()) && plain.find_first_of("123456789") != std::string_view::npos);
}

}  // namespace

DropGame read_position(std::string_view text, const Invocation& invocation, const Control& control) {
  const std::optional<Size> size = invocation.board();
  if (is_move_list(text)) return parse_game(text, size.value_or(Size{}), invocation.connect());
  const Board board = parse_board(text);
  if (size && *size != board.size()) {
    throw InputError(
        support::concat("the board is ", to_string(board.size()), ", but --board says ", to_string(*size)));
  }
  const Legality legality = check_position(board, invocation.connect(), control);
  if (!legality.game) throw InputError("not a position: " + legality.reason);
  return *legality.game;
}

DropGame read_position_argument(const Invocation& invocation) {
  const std::string argument = invocation.text("FILE").value_or("-");
  const bool only_moves = argument.find_first_not_of("0123456789, ") == std::string::npos;
  std::error_code ignored;
  if (argument == "-" && isatty(STDIN_FILENO) != 0) {
    note("type the moves or draw the board, then press Ctrl-D");
  }
  if (argument == "-" || (!only_moves && std::filesystem::exists(argument, ignored))) {
    const std::string input = invocation.read_input();
    DropGame game = read_position(input, invocation, invocation.control());
    if (game.moves().empty() && is_move_list(input)) {
      throw InputError("the input is empty; for the empty board, give '' as the position");
    }
    return game;
  }
  try {
    return read_position(argument, invocation, invocation.control());
  } catch (const InputError& error) {
    if (error.line() == 0 || is_move_list(argument)) throw;
    throw InputError(support::concat("'", text::printable(argument),
                                     "' is neither a file nor a position: ", error.what()));
  }
}

}  // namespace inarow::app
