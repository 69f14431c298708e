#include "notation/examination.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "notation/file.hpp"
#include "notation/forms/forms.hpp"
#include "notation/read/other_boards.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"
#include "support/work/work.hpp"

namespace inarow {
namespace text {
namespace {

using support::say;

Message joined(const Message& first, const Message& second) {
  return say("and_also", "{}; {}", first, second);
}

Rules rules_on(Size size, const ReadOptions& options) {
  return {size, options.connect ? *options.connect : default_connect(size, options.gravity), options.gravity};
}

// A chat puts a text between lines of three backquotes. They become blanks, so that every place stays.
std::string_view without_fence(std::string_view plain, std::string& storage) {
  const std::string_view text = trim(plain);
  if (!is_fence(text) || !text.ends_with("\n```")) return plain;
  std::string blanked(plain);
  const auto start = blanked.begin() + (text.data() - plain.data());
  std::fill_n(start, text.find('\n'), ' ');
  std::fill_n(start + std::ssize(text) - 3, 3, ' ');
  return storage = std::move(blanked);
}

InputError size_unsaid() {
  return InputError(
      say("tic_tac_toe_or_not",
          "this is tic-tac-toe, or a game on 7x6; give the size with --board, as in --board 3x3"));
}

void heed_fields(const Fields& fields, const ReadOptions& options, Examination& result) {
  check_fields(fields, options, result.rules);
  if (!result.open_question) result.open_question = doubt_of_turn(fields, result.second_side);
}

Examination examine_moves(const MoveList& list, const ReadOptions& options, const Control& control) {
  const Rules rules = rules_on(options.size.value_or(Size{}), options);
  Examination result{
      .rules = rules, .game = Game(rules), .moves_given = list.moves.size(), .from_moves = true};
  const int connect = options.connect.value_or(3);
  result.may_be_tic_tac_toe = !options.gravity && !options.size && connect <= 3 && list.fits({3, 3});
  // Before anyone can have a line, the game stands the same on both boards.
  if (result.may_be_tic_tac_toe && std::ssize(list.moves) >= (2 * connect) - 1) throw size_unsaid();
  support::Work work(control);
  if (std::optional<BadMove> bad = play_moves(list, *result.game, [&] { work.poll(); })) {
    result.fault = std::move(bad->cause);
    result.fault_place = bad->at;
  }
  return result;
}

// The fast way, only for a legal game in digits, which is the bulk of most batches.
bool play_digits(std::string_view line, const ReadOptions& options, Examination& result) {
  const Size size = options.size.value_or(Size{});
  if (!options.gravity || size.width > widest_for_digits ||
      std::cmp_greater_equal(line.size(), size.cells()) || !std::ranges::all_of(line, is_digit)) {
    return false;
  }
  result.rules = rules_on(size, options);
  Game& game = result.game.emplace(result.rules);
  for (const char digit : line) {
    const Cell top{size.height, digit - (options.zero_based ? '0' : '1') + 1};
    if (game.outcome() != Outcome::ongoing || !game.board().contains(top) || game.board().at(top))
      return false;
    game.drop(top.column);
  }
  result.moves_given = line.size();
  result.from_moves = true;
  result.text = line;
  return true;
}

// The board as written is taken, unless it has a rival that is a position too: the other colour's start where
// nothing says who started, or a layout that another line of the file has shown. Other readings give a hint.
Examination examine_board(Grid grid, const ReadOptions& options, const Control& control, const Signs* file,
                          bool with_hint) {
  Examination result{.rules = rules_on(grid.size, options)};
  std::optional<support::Work> work;  // One time limit holds for all the searches.
  if (control.time_limit) work.emplace(control);
  const auto search = [&](const Board& board) {
    return find_game(board, result.rules.connect, options.gravity, work ? work->part() : control);
  };
  if (start_by_numbers(grid) && grid.start == Start::customary) {
    result.notes.push_back(
        say("more_stones", "{} has more stones, so it started and is called Black", grid.black_name));
  }
  if (options.first_player.empty() && options.to_move.empty() && grid.lead() == 0)
    result.second_side = grid.white_name;
  Board board = to_board(grid);
  FoundGame found = search(board);
  for (const Sign sign : other_layouts) {
    const bool unsaid = sign == Sign::other_started && grid.start == Start::unknown;
    const bool is_rival = unsaid || (file != nullptr && file->has(sign) &&
                                     (sign != Sign::other_started || grid.start != Start::stated));
    if (!is_rival && (found.game || !with_hint || result.hint)) continue;
    const std::optional<Grid> other = other_board(grid, sign, options);
    FoundGame rival = other ? search(to_board(*other)) : FoundGame{};
    if (!rival.game) continue;
    if (found.game) {
      result.open_question = either_board(*other, sign);
    } else if (unsaid) {
      found = std::move(rival);
    } else {
      result.hint = would_be_position(*other, sign, file != nullptr);
    }
  }
  result.game = std::move(found.game);
  if (result.game) return result;
  result.board = std::move(board);
  result.fault = std::move(found.reason);
  return result;
}

Examination examine_transcript(Transcript transcript, const ReadOptions& options, const Control& control,
                               const Signs* file, bool with_hint) {
  if (transcript.refusal) throw InputError(*transcript.refusal);
  if (auto* reason = std::get_if<Message>(&transcript.content))
    return {.rules = rules_on(options.size.value_or(Size{}), options),
            .fault = std::move(*reason),
            .text = transcript.text};
  const auto* list = std::get_if<MoveList>(&transcript.content);
  Examination result = list != nullptr ? examine_moves(*list, options, control)
                                       : examine_board(std::get<Grid>(std::move(transcript.content)), options,
                                                       control, file, with_hint);
  if (transcript.open_question) result.open_question = std::move(transcript.open_question);
  result.text = transcript.text;
  result.is_spaced_list = list != nullptr && list->moves.size() > 1 &&
                          result.text.size() > list->moves.size() &&
                          result.text.find_first_not_of("0123456789 \t") == std::string_view::npos;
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
                    const Signs* file, bool with_hint) {
  if (Examination result; play_digits(plain, options, result)) return result;
  const std::optional<Statement> statement = read_form(plain, options);
  if (!statement)
    return examine_transcript(transcribe(plain, options, file), options, control, file, with_hint);
  if (file != nullptr && statement->options.gravity != options.gravity)
    throw InputError(say("needs_no_gravity", "this game has no gravity, so a batch needs --no-gravity"));
  try {
    Examination result =
        examine_transcript(transcribe(*statement, file), statement->options, control, file, with_hint);
    result.text = trim(plain);
    result.fault_place = {};
    result.is_spaced_list = false;
    result.from_moves = result.from_moves && statement->is_history;
    result.connect_stated = statement->options.connect != options.connect;
    heed_fields(statement->fields, statement->options, result);
    return result;
  } catch (const InputError& error) {
    throw statement->blame(error);
  }
}

Examination PositionFile::examine(Line line, const Control& control, bool with_hint) const {
  const FileRow* found = row(line.number);
  if (found == nullptr) return text::examine(line.text, options_for(line.text), control, &signs_, with_hint);
  if (found->fault) throw InputError(*found->fault);
  try {
    const ReadOptions stated = options_of(*found);
    Examination result = text::examine(line.text, stated, control, &signs_, with_hint);
    result.connect_stated = result.connect_stated || stated.connect != options_.connect;
    heed_fields(found->fields, stated, result);
    return result;
  } catch (const InputError& error) {
    throw InputError(error.cause());  // Its place is in the cell, not in the line.
  }
}

Examination examine_whole(std::string_view bytes, const ReadOptions& options, const Control& control,
                          std::string& plain) {
  check_options(options);
  std::optional<OnlyRow> row = read_only_row(bytes, options);
  std::string storage;
  plain = row ? std::string_view(row->text) : without_fence(decode(bytes, storage), storage);
  if (!row) return examine(plain, options, control);
  try {
    Examination result = examine(plain, row->options, control);
    result.notes.insert(result.notes.begin(), row->notes.begin(), row->notes.end());
    result.connect_stated = result.connect_stated || row->options.connect != options.connect;
    heed_fields(row->fields, row->options, result);
    result.fault_place = {};
    return result;
  } catch (const InputError& error) {
    throw InputError(say("in_row", "in the table's row: {}", error.cause()));
  }
}

Reading to_reading(Examination examination, std::string_view plain) {
  if (examination.may_be_tic_tac_toe) throw size_unsaid();
  if (examination.open_question && !examination.fault) throw InputError(*examination.open_question);
  if (!examination.fault)
    return {std::move(*examination.game), examination.from_moves, std::move(examination.notes)};
  // The notes may explain the fault, and would be lost with it.
  Message cause = *examination.fault;
  if (examination.hint) cause = joined(cause, *examination.hint);
  for (const Message& note : examination.notes) cause = joined(cause, note);
  if (examination.moves_given && !examination.fault_place.empty())
    throw fault_at(plain, examination.fault_place, cause);
  if (examination.moves_given)
    throw InputError(say("at_move", "move {}: {}", examination.game->moves().size() + 1, cause));
  throw InputError(say("not_a_position", "not a position: {}", cause));
}

Ruling to_ruling(Examination examination) {
  Ruling ruling{.board = std::move(examination.board),
                .remark = std::move(examination.fault),
                .notes = std::move(examination.notes),
                .rules = examination.rules};
  if (!examination.game) {
    if (!ruling.board) return ruling;
    ruling.stones = ruling.board->stones(Colour::black) + ruling.board->stones(Colour::white);
    name_lines(*ruling.board, ruling.rules.connect, *ruling.remark);
    if (examination.hint) ruling.remark = joined(*ruling.remark, *examination.hint);
    return ruling;
  }
  // An open question is none here: whoever started, and wherever columns count from, the game stands
  // the same.
  const Game& game = *examination.game;
  if (!examination.open_question) ruling.board = game.board();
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
  std::string plain;
  text::Examination examination = text::examine_whole(text, options, control, plain);
  return text::to_reading(std::move(examination), plain);
}

Reading read_position(std::span<const int> cells, Size shape, const ReadOptions& options,
                      const Control& control) {
  text::check_options(options);
  text::Grid grid = text::read_array(cells, shape, text::grid_rules(options));
  return text::to_reading(text::examine_board(std::move(grid), options, control, nullptr, true), "");
}

DropGame parse_game(std::string_view text, Size size, int connect) {
  return DropGame(read_position(text, {.size = size, .connect = connect}).game);
}

Ruling referee(std::string_view text, const ReadOptions& options, const Control& control) {
  std::string plain;
  return text::to_ruling(text::examine_whole(text, options, control, plain));
}

}  // namespace inarow
