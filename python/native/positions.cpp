#include "native/positions.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include "support/text/concat.hpp"

namespace inarow::python {
namespace {

using support::concat;

/// As `Form` in inarow/_packing.py.
enum class Form : std::int16_t { text, list, moves, board, planes_first, planes_last, waiting_planes };

struct Head {
  Form form;
  std::int16_t width;  // 0 where the position does not state it, as for the rest.
  std::int16_t height;
  std::int16_t connect;
  std::int16_t gravity;  // 1 with it, and -1 without.
};

class FirstPlaneWaits : public InputError {
 public:
  FirstPlaneWaits()
      : InputError(
            "the first plane has more stones, so it is not the mover's; swap the planes, or give the whole "
            "observation with its action_mask") {}
};

/// A position that is text, the cells of a board, or else columns from 0.
class Unpacked {
 public:
  Unpacked(std::string_view position, ReadOptions given) : options(std::move(given)) {
    Head head{};
    if (position.size() < sizeof head) throw InputError("this is no position");
    std::memcpy(&head, position.data(), sizeof head);
    position.remove_prefix(sizeof head);
    if (head.connect != 0) take_rules({{head.width, head.height}, head.connect, head.gravity > 0});
    if (head.form == Form::text) {
      text = position;
      return;
    }
    numbers = numbers_in(position);
    const Size size = head.width == 0 ? options.size.value_or(Size{}) : Size{head.width, head.height};
    const Form form = head.form == Form::list ? form_of_list(size) : head.form;
    if (head.form == Form::list && form == Form::moves) take_list();
    if (form == Form::moves) return;
    shape = size;
    if (form != Form::board) flatten_planes(form);
    if (std::cmp_not_equal(numbers.size(), size.cells())) {
      throw InputError(concat("the observation has ", numbers.size(), " cells, but ", to_string(size),
                              " has ", size.cells(), "; give its size as --board"));
    }
  }

  [[nodiscard]] Game play_columns() const {
    const Size size = options.size.value_or(Size{});
    Game game(
        {size, options.connect ? *options.connect : default_connect(size, options.gravity), options.gravity});
    std::vector<int> heights(static_cast<std::size_t>(size.width));
    for (const int column : numbers) {
      const auto refusal = [&](const auto&... cause) {
        return InputError(concat("moves[", game.moves().size(), "]: ", cause...));
      };
      if (column < 0 || column >= size.width)
        throw refusal("a column must be from ", first_, " to ", first_ + size.width - 1, ", not ",
                      first_ + column);
      if (game.outcome() != Outcome::ongoing) throw refusal("the game is over");
      const int row = ++heights[static_cast<std::size_t>(column)];
      if (row > size.height) throw refusal("column ", first_ + column, " is full");
      game.play({row, column + 1});
    }
    return game;
  }

  [[nodiscard]] std::string as_json() const {
    const std::size_t width = shape ? static_cast<std::size_t>(shape->width) : numbers.size();
    const int first = shape || options.zero_based ? 0 : 1;
    std::string rows;
    for (std::size_t i = 0; i < numbers.size(); ++i)
      support::append(rows, i == 0 ? "" : i % width == 0 ? "], [" : ", ", numbers[i] + first);
    return shape ? concat("[[", rows, "]]") : concat('[', rows, ']');
  }

  ReadOptions options;
  std::optional<std::string_view> text;
  std::optional<Size> shape;
  std::vector<int> numbers;
  bool has_mover_first = false;  ///< It came as planes that say so.

 private:
  void take_rules(const Rules& own) {
    if (options.size.value_or(own.size) != own.size)
      throw InputError(
          concat("--board is ", to_string(*options.size), ", but the game has ", to_string(own.size)));
    if (options.connect.value_or(own.connect) != own.connect)
      throw InputError(concat("--connect is ", *options.connect, ", but the game has ", own.connect));
    if (!options.gravity && own.gravity) throw InputError("--no-gravity is given, but the game has gravity");
    options = {.size = own.size,
               .connect = own.connect,
               .gravity = own.gravity,
               .zero_based = options.zero_based,
               .one_based = options.one_based};
  }

  /// No game fills a board of four columns or more from three of them, and none has more moves than cells.
  [[nodiscard]] Form form_of_list(Size size) const {
    if (std::cmp_equal(numbers.size(), 3 * size.cells())) return Form::planes_first;
    if (std::cmp_not_equal(numbers.size(), size.cells())) return Form::moves;
    const bool is_board =
        !options.gravity || !options.empty.empty() || (size.width > 3 && std::ranges::max(numbers) <= 2);
    return is_board ? Form::board : Form::moves;
  }

  void take_list() {
    if (!options.gravity && !numbers.empty())
      throw InputError("without gravity, moves are cells such as 'b2', not columns");
    first_ = options.one_based ? 1 : 0;
    for (int& column : numbers) column -= first_;
  }

  /// Leaves 1 for the stones of the first plane, or the mover's if that is the second, and -1 for the others.
  void flatten_planes(Form form) {
    if (!options.empty.empty() || !options.first_player.empty() || !options.to_move.empty())
      throw InputError(
          "planes say whose each stone is, so they do not go with --empty, --first-player or --to-move");
    const auto width = static_cast<std::size_t>(shape->width);
    std::vector<int> cells(static_cast<std::size_t>(shape->cells()));
    const std::size_t planes = numbers.size() / cells.size();
    // Three planes are those of ConnectFourState::ObservationTensor in OpenSpiel: x, o and empty, from the
    // bottom.
    const bool is_tensor = planes == 3;
    if (is_tensor && (!options.gravity || options.bottom_row_first))
      throw InputError(
          "three planes are OpenSpiel's of Connect Four, and do not go with --no-gravity or "
          "--bottom-row-first");
    int lead = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t from = is_tensor ? cells.size() - width - (i / width * width) + (i % width) : i;
      const auto in = [&](std::size_t plane) {
        return numbers[form == Form::planes_first ? (plane * cells.size()) + from : (from * planes) + plane];
      };
      const int stones = in(0) + in(1);
      if (std::min(in(0), in(1)) < 0 || stones > 1 || (is_tensor && in(2) != 1 - stones)) {
        throw InputError(is_tensor
                             ? "each cell must have a 1 in just one of three planes, and 0 in the others"
                             : "planes must hold 0 and 1, with at most one 1 for each cell");
      }
      lead += cells[i] = form == Form::waiting_planes ? in(1) - in(0) : in(0) - in(1);
    }
    has_mover_first = form != Form::waiting_planes && !is_tensor;
    if (has_mover_first && lead > 0) throw FirstPlaneWaits();
    numbers = std::move(cells);
  }

  int first_ = 0;  // The number that the caller has for the left column.
};

}  // namespace

std::vector<int> numbers_in(std::string_view bytes) {
  std::vector<int> numbers(bytes.size() / 2);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    std::int16_t number = 0;
    std::memcpy(&number, &bytes[2 * i], 2);
    numbers[i] = number;
  }
  return numbers;
}

Game read_game(std::string_view position, const ReadOptions& options, const Control& control) {
  const Unpacked given(position, options);
  if (given.text) return read_position(*given.text, given.options, control).game;
  if (!given.shape) return given.play_columns();
  // The reader of text tells such a board from a list of [row, column].
  if (given.shape->width == 2 && !given.options.gravity)
    return read_position(given.as_json(), given.options, control).game;
  return read_position(given.numbers, *given.shape, given.options, control).game;
}

std::optional<bool> fits_other_starter(std::string_view position, const ReadOptions& options,
                                       const Control& control) try {
  if (!options.first_player.empty() || !options.to_move.empty() || !options.empty.empty())
    return std::nullopt;
  Unpacked given(position, options);
  const int other = std::ranges::count(given.numbers, 2) > 0 ? 2 : -1;
  if (!given.shape || std::ranges::count(given.numbers, 1) != std::ranges::count(given.numbers, other))
    return given.has_mover_first ? std::optional(false) : std::nullopt;
  for (int& cell : given.numbers) {
    if (cell == 1 || cell == other) cell = 1 + other - cell;
  }
  static_cast<void>(read_position(given.numbers, *given.shape, given.options, control));
  return true;
} catch (const FirstPlaneWaits&) {
  return true;
} catch (const InputError&) {
  return false;
}

std::string as_text(std::string_view position, const ReadOptions& options, bool judge) {
  const Unpacked given(position, options);
  if (given.text && !given.text->empty()) return std::string(*given.text);
  if (given.shape || (judge && !given.numbers.empty())) return given.as_json();
  const Game game = given.play_columns();
  // To a judge, no text is no input.
  return judge ? to_string(game.board()) : write_moves(game.moves(), game.rules(), options.zero_based);
}

}  // namespace inarow::python
