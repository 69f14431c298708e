// Reads a position that is given as its moves or as a board.
#pragma once

#include <string_view>

#include "app/command.hpp"
#include "inarow/board.hpp"

namespace inarow::app {

/// For a board, some game that reaches it. Throws InputError when there is none.
[[nodiscard]] DropGame read_position(std::string_view text, const Invocation& invocation,
                                     const Control& control);

/// The position that the argument FILE spells out, or else the one in that file or on standard input.
[[nodiscard]] DropGame read_position_argument(const Invocation& invocation);

}  // namespace inarow::app
