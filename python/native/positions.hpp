// Reads positions in the plain forms that inarow/_positions.py hands over.
#pragma once

#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "request/front_end.hpp"
#include "request/question/arguments.hpp"

namespace inarow::python {

/// A board's width and its cells, top row first. Width 0 is a flat list: columns, or else a whole board.
/// Width -1 is a flat list that must be a board.
using Numbers = std::pair<int, std::vector<double>>;
/// The width, height and K of a game, and its columns.
using Played = std::tuple<int, int, int, std::vector<double>>;
using Given = std::variant<std::string, Numbers, Played>;

[[nodiscard]] DropGame replay(const Played& played);
/// Under the board, K and first player of `arguments`. AnyGame is Game or DropGame.
template <class AnyGame>
[[nodiscard]] AnyGame read_game(const Given& given, const request::Arguments& arguments,
                                const Control& control, request::FrontEnd& front_end);
/// On all cores. An InputError gives the lowest index that is at fault.
template <class AnyGame>
[[nodiscard]] std::vector<AnyGame> read_games(const std::vector<Given>& given,
                                              const request::Arguments& arguments, const Control& control,
                                              request::FrontEnd& front_end);
/// As the input of a question. With zero-based, the question is left to judge the columns.
[[nodiscard]] std::string as_text(const Given& given, const request::Arguments& arguments);

}  // namespace inarow::python
