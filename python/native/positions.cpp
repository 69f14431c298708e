#include "native/positions.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <sstream>

#include "inarow/errors.hpp"
#include "inarow/notation.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::python {
namespace {

using request::Arguments;
using support::concat;

bool is_whole_within(double number, int least, int most) {
  return number >= least && number <= most && number == std::floor(number);
}

std::string spelled(double number) { return (std::ostringstream() << number).str(); }

ReadOptions options_of(const Arguments& arguments) {
  return {
      .size = arguments.is_given("board") ? arguments.find<Size>("board") : std::nullopt,
      .connect = arguments.declares("connect") ? arguments.get<int>("connect") : Rules{}.connect,
      .gravity = !arguments.is_given("no-gravity"),
      .first_player = arguments.is_given("first-player") ? arguments.get<std::string>("first-player") : ""};
}

/// Nothing if the numbers are moves. No game fills a board of four columns or more from three of them.
std::optional<Size> shape_of(const Numbers& numbers, const ReadOptions& options) {
  const Size size = options.size.value_or(Size{});
  const auto& [width, values] = numbers;
  if (width > 0) return Size{width, static_cast<int>(values.size()) / width};
  if (width < 0) {
    if (std::cmp_equal(values.size(), size.cells())) return size;
    throw InputError(concat("the observation has ", values.size(), " cells, but ", to_string(size), " has ",
                            size.cells(), "; give its size as --board"));
  }
  const bool is_board = (size.width > 3 || !options.gravity) && std::cmp_equal(values.size(), size.cells()) &&
                        std::ranges::none_of(values, [](double value) { return value > 2; });
  return is_board ? std::optional(size) : std::nullopt;
}

std::vector<int> cells_of(const std::vector<double>& values, Size shape) {
  std::vector<int> cells;
  cells.reserve(values.size());
  for (const double value : values) {
    const auto place = static_cast<int>(cells.size());
    if (!is_whole_within(value, -1, 2)) {
      throw InputError(concat("cell [", place / shape.width, ", ", place % shape.width,
                              "] must be 0, 1, 2 or -1, not ", spelled(value)));
    }
    cells.push_back(static_cast<int>(value));
  }
  return cells;
}

Game play_columns(const std::vector<double>& columns, const ReadOptions& options) {
  if (!options.gravity && !columns.empty())
    throw InputError("without gravity, moves are cells such as 'b2', not columns");
  const Size size = options.size.value_or(Size{});
  Game game({size, options.connect, options.gravity});
  for (const double column : columns) {
    const auto refusal = [&](const auto&... cause) {
      return InputError(concat("moves[", game.moves().size(), "]: ", cause...));
    };
    if (!is_whole_within(column, 0, size.width - 1)) {
      throw refusal("a column must be from 0 to ", size.width - 1, ", not ", spelled(column));
    }
    if (game.outcome() != Outcome::ongoing) throw refusal("the game is over");
    const int from_one = static_cast<int>(column) + 1;
    if (game.board().at({size.height, from_one})) throw refusal("column ", from_one - 1, " is full");
    game.drop(from_one);
  }
  return game;
}

Game read_noting(const Given& given, const ReadOptions& options, const Control& control,
                 std::vector<Message>& notes) {
  if (const auto* const played = std::get_if<Played>(&given)) return replay(*played).game();
  if (const auto* const text = std::get_if<std::string>(&given)) {
    Reading reading = read_position(*text, options, control);
    notes = std::move(reading.notes);
    return std::move(reading.game);
  }
  const auto& numbers = std::get<Numbers>(given);
  const std::optional<Size> shape = shape_of(numbers, options);
  if (!shape) return play_columns(numbers.second, options);
  // An array's only note is that the side with more stones started, as it must in a board seen by the mover.
  return read_position(cells_of(numbers.second, *shape), *shape, options, control).game;
}

}  // namespace

DropGame replay(const Played& played) {
  const auto& [width, height, connect, columns] = played;
  return DropGame(play_columns(columns, {.size = Size{width, height}, .connect = connect}));
}

template <class AnyGame>
AnyGame read_game(const Given& given, const Arguments& arguments, const Control& control,
                  request::FrontEnd& front_end) {
  std::vector<Message> notes;
  AnyGame game(read_noting(given, options_of(arguments), control, notes));
  for (const Message& note : notes) front_end.note(note);
  return game;
}

template <class AnyGame>
std::vector<AnyGame> read_games(const std::vector<Given>& given, const Arguments& arguments,
                                const Control& control, request::FrontEnd& front_end) {
  struct Result {
    std::optional<AnyGame> game;
    std::vector<Message> notes;  // Without a game, the cause.
  };
  const ReadOptions options = options_of(arguments);
  const Control alone{.threads = 1,
                      .memory_bytes = control.memory_bytes,
                      .time_limit = control.time_limit,
                      .stop = control.stop};
  std::vector<Result> results(given.size());
  support::Work work(control);
  work.stage("reading", given.size());
  work.parallel_for(given.size(), 256, [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
    for (std::size_t index = begin; index < end; ++index) {
      try {
        results[index].game.emplace(read_noting(given[index], options, alone, results[index].notes));
      } catch (const InputError& error) {
        results[index].notes = {error.message()};
      }
    }
    work.advance(end - begin);
  });
  std::vector<AnyGame> games;
  games.reserve(given.size());
  for (auto& [game, notes] : results) {
    for (const Message& note : notes) {
      const std::string placed = concat("index ", games.size(), ": ", note.text);
      if (!game) throw InputError(placed);
      front_end.note({placed});
    }
    games.push_back(std::move(*game));
  }
  return games;
}

template Game read_game(const Given&, const Arguments&, const Control&, request::FrontEnd&);
template DropGame read_game(const Given&, const Arguments&, const Control&, request::FrontEnd&);
template std::vector<Game> read_games(const std::vector<Given>&, const Arguments&, const Control&,
                                      request::FrontEnd&);
template std::vector<DropGame> read_games(const std::vector<Given>&, const Arguments&, const Control&,
                                          request::FrontEnd&);

std::string as_text(const Given& given, const Arguments& arguments) {
  if (const auto* const text = std::get_if<std::string>(&given)) return *text;
  const ReadOptions options = options_of(arguments);
  if (const auto* const played = std::get_if<Played>(&given)) return to_string(replay(*played));
  const auto& numbers = std::get<Numbers>(given);
  const std::optional<Size> shape = shape_of(numbers, options);
  if (!shape && !(options.gravity && arguments.is_given("zero-based"))) {
    const Game game = play_columns(numbers.second, options);
    return write_moves(game.moves(), game.rules());
  }
  if (!shape) {
    // Alone and bare, 12 would be two moves.
    if (numbers.second.size() == 1) return concat("[", spelled(numbers.second.front()), "]");
    std::string moves;
    for (const double column : numbers.second) support::append(moves, spelled(column), ',');
    return moves;
  }
  std::string rows = "[[";
  for (int place = 0; const int cell : cells_of(numbers.second, *shape)) {
    if (place > 0) rows += place % shape->width == 0 ? "], [" : ", ";
    support::append(rows, cell);
    ++place;
  }
  return rows + "]]";
}

}  // namespace inarow::python
