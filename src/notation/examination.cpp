#include "notation/examination.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "notation/read/symbols.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow {
namespace text {
namespace {

using support::say;

Message joined(const Message& first, const Message& second) {
  return say("and_also", "{}; {}", first, second);
}

Examination examine_moves(MoveList list, const ReadOptions& options) {
  Examination result{.game = Game({options.size.value_or(Size{}), options.connect, options.gravity}),
                     .moves_given = list.moves.size(),
                     .notes = std::move(list.notes)};
  if (std::optional<BadMove> bad = play_moves(list, *result.game)) {
    result.fault = std::move(bad->cause);
    result.fault_place = bad->at;
  }
  return result;
}

// Many programs keep the bottom row first in their array.
bool is_upside_down(const Board& board, const ReadOptions& options, const Control& control) {
  const auto [width, height] = board.size();
  Board turned(board.size());
  for (int row = 1; row <= height; ++row) {
    for (int column = 1; column <= width; ++column)
      turned.set({height + 1 - row, column}, board.at({row, column}));
  }
  return options.gravity && find_game(turned, options.connect, true, control).game;
}

Examination examine_board(Grid grid, const ReadOptions& options, const Control& control, bool with_hint) {
  Examination result{.notes = std::move(grid.notes)};
  const auto lead = [&] {
    return std::ranges::count(grid.symbols, 'B') - std::ranges::count(grid.symbols, 'W');
  };
  if (grid.start != Start::stated && lead() < 0) {
    grid.swap_colours();
    if (grid.start == Start::customary) {
      result.notes.push_back(
          say("more_stones", "{} has more stones, so it started and is called Black", grid.black_name));
    }
  }
  Board board = to_board(grid);
  FoundGame found = find_game(board, options.connect, options.gravity, control);
  const bool undecided = grid.start == Start::unknown && lead() == 0;
  if (undecided || (with_hint && !found.game && lead() <= 0)) {
    grid.swap_colours();
    FoundGame swapped = find_game(to_board(grid), options.connect, options.gravity, control);
    if (swapped.game && !undecided) {
      result.hint = say("swapped_colours", "it would be a position if {} had started: --first-player {}",
                        grid.black_name, grid.black_name);
    } else if (swapped.game && found.game) {
      result.open_question =
          say("who_started", "either {} or {} may have started; say which with --first-player",
              grid.white_name, grid.black_name);
    } else if (swapped.game) {
      found = std::move(swapped);
    }
  }
  result.game = std::move(found.game);
  if (result.game) return result;
  if (with_hint && !result.hint && grid.start != Start::stated && is_upside_down(board, options, control))
    result.hint = say("upside_down", "it would be a position upside down: write the top row first");
  result.board = std::move(board);
  result.fault = std::move(found.reason);
  return result;
}

void name_lines(const Board& board, int connect, Message& remark) {
  constexpr std::size_t most_named = 16;
  for (const Colour colour : {Colour::black, Colour::white}) {
    const std::vector<Cell> cells = board.cells_on_lines(colour, connect);
    if (cells.empty()) continue;
    std::string names =
        write_moves(std::span(cells).first(std::min(cells.size(), most_named)), {.gravity = false});
    std::ranges::replace(names, ',', ' ');
    if (cells.size() > most_named) names += " ...";
    remark = joined(remark, colour == Colour::black ? say("black_line", "Black has a line at {}", names)
                                                    : say("white_line", "White has a line at {}", names));
  }
}

}  // namespace

Examination examine(std::string_view plain, const ReadOptions& options, const Control& control,
                    const BatchForm& form, bool with_hint) {
  if (options.size) (void)Board(*options.size);  // Refuses an impossible size.
  auto [content, text] = transcribe(plain, options, form);
  if (auto* reason = std::get_if<Message>(&content)) return {.fault = std::move(*reason), .text = text};
  auto* list = std::get_if<MoveList>(&content);
  Examination result = list != nullptr
                           ? examine_moves(std::move(*list), options)
                           : examine_board(std::get<Grid>(std::move(content)), options, control, with_hint);
  result.text = text;
  return result;
}

Reading to_reading(Examination examination, std::string_view plain) {
  if (examination.open_question) throw InputError(*examination.open_question);
  if (!examination.fault)
    return {std::move(*examination.game), examination.moves_given.has_value(), std::move(examination.notes)};
  // The notes may explain the fault, and would be lost with it.
  Message cause = *examination.fault;
  if (examination.hint) cause = joined(cause, *examination.hint);
  for (const Message& note : examination.notes) cause = joined(cause, note);
  if (examination.moves_given) throw fault_at(plain, examination.fault_place, cause);
  throw InputError(say("not_a_position", "not a position: {}", cause));
}

Ruling to_ruling(Examination examination, const ReadOptions& options) {
  Ruling ruling{.board = std::move(examination.board),
                .remark = std::move(examination.fault),
                .notes = std::move(examination.notes)};
  if (!examination.game) {
    if (!ruling.board) return ruling;
    ruling.stones = ruling.board->stones(Colour::black) + ruling.board->stones(Colour::white);
    name_lines(*ruling.board, options.connect, *ruling.remark);
    if (examination.hint) ruling.remark = joined(*ruling.remark, *examination.hint);
    return ruling;
  }
  // An open question is none here: whoever started, the game stands the same.
  const Game& game = *examination.game;
  ruling.board = game.board();
  ruling.stones = static_cast<int>(game.moves().size());
  if (ruling.remark && game.outcome() == Outcome::ongoing) {
    ruling.bad_move = ruling.stones + 1;
    return ruling;
  }
  ruling.outcome = game.outcome();
  if (game.outcome() == Outcome::ongoing) ruling.to_move = game.to_move();
  if (ruling.remark) {
    const std::size_t extra = *examination.moves_given - game.moves().size();
    ruling.remark = extra == 1 ? say("move_ignored", "1 move after the end was ignored")
                               : say("moves_ignored", "{} moves after the end were ignored", extra);
  }
  return ruling;
}

}  // namespace text

Reading read_position(std::string_view text, const ReadOptions& options, const Control& control) {
  std::string storage;
  const std::string_view plain = text::decode(text, storage);
  return text::to_reading(text::examine(plain, options, control), plain);
}

Reading read_position(std::span<const int> cells, Size shape, const ReadOptions& options,
                      const Control& control) {
  if (std::cmp_not_equal(cells.size(), Board(shape).size().cells())) {
    throw InputError(
        support::say("array_size", "{} numbers do not fill a {} board", cells.size(), to_string(shape)));
  }
  text::check_size(shape, options.size);
  const std::array symbols{text::find_symbol("-1"), text::find_symbol("0"), text::find_symbol("1"),
                           text::find_symbol("2")};
  std::vector<text::Spot> spots;
  spots.reserve(cells.size());
  const std::string_view no_text = "";
  for (const int cell : cells) {
    if (cell < -1 || cell > 2)
      throw InputError(support::say("array_cell", "a cell must be 0, 1, 2 or -1, not {}", cell));
    spots.push_back({symbols.at(static_cast<std::size_t>(cell) + 1), no_text});
  }
  text::Grid grid;
  try {
    grid = text::colour_cells(no_text, spots, options.first_player).grid;
  } catch (const InputError& error) {
    throw InputError(error.cause_message());  // An array has no lines and columns of text.
  }
  grid.size = shape;
  return text::to_reading(text::examine_board(std::move(grid), options, control, true), no_text);
}

Ruling referee(std::string_view text, const ReadOptions& options, const Control& control) {
  std::string storage;
  return text::to_ruling(text::examine(text::decode(text, storage), options, control), options);
}

}  // namespace inarow
