#include "notation/read/transcript.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "notation/read/symbols.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// One reading of a text, or why it failed.
struct Attempt {
  std::optional<Transcript> read{};
  std::optional<InputError> error{};

  // An error without a place came after all the text was read.
  [[nodiscard]] auto progress() const {
    return std::tuple(error->line() == 0, error->line(), error->column());
  }
};

template <class Read>
Attempt attempt_reading(Read read) {
  try {
    return {.read = read()};
  } catch (const InputError& error) {
    return {.error = error};
  }
}

class Transcriber {
 public:
  Transcriber(std::string_view plain, const ReadOptions& options, const Signs* file)
      : plain_(plain), options_(options), file_(file), size_(options.size.value_or(Size{})) {}

  [[nodiscard]] Transcript read() const {
    std::string_view part = plain_;
    std::string_view line = trim(part);
    // What programs write in bulk comes first.
    if (options_.gravity && std::ranges::all_of(line, is_digit) &&
        std::cmp_not_equal(line.size(), size_.cells()) && (line.size() > 2 || !plain_.starts_with(' '))) {
      return as_moves(line.empty() ? MoveList{} : read_digits(plain_, line, options_), line);
    }
    if (auto grid = read_tidy_grid(line, rules())) return {std::move(*grid), line};
    const std::string_view verdict = line.substr(0, line.find(' '));
    if (verdict == "no" && line.size() > 2 && line.find('\n') == std::string_view::npos)
      return {Message{.text = printable(line.substr(3), 200)}, line};
    if (verdict == "yes")
      return as_moves(read_moves(plain_, tokenize(plain_, line.substr(3)), options_), trim(line.substr(3)));
    if (line.starts_with('"') && line.find('"', 1) == line.size() - 1) part = line.substr(1, line.size() - 2);
    return read_both_ways(part);
  }

  [[nodiscard]] Transcript read_only_as_board() const { return read_as_board(plain_); }

 private:
  [[nodiscard]] GridRules rules() const {
    GridRules rules = grid_rules(options_);
    rules.in_batch = file_ != nullptr;
    return rules;
  }

  [[nodiscard]] Transcript read_both_ways(std::string_view part) const {
    const std::vector<Token> tokens = tokenize(plain_, without_code(part));
    const std::vector<std::string_view> words = values_of(tokens);
    if (!may_be_moves(tokens, words)) return read_as_board(part);
    Attempt moves =
        attempt_reading([&] { return as_moves(read_moves(plain_, tokens, options_, file_), trim(part)); });
    const MoveList* list = moves.read ? &std::get<MoveList>(moves.read->content) : nullptr;
    const bool several_lines = has_mark(tokens, Mark::line_end);
    const bool all_cells = !words.empty() && std::ranges::all_of(words, spells_cells);
    if (list != nullptr && !several_lines && !all_cells && list->fits(size_)) return std::move(*moves.read);
    Attempt board = attempt_reading([&] { return read_as_board(part); });
    if (list == nullptr) {
      if (board.read) return std::move(*board.read);
      throw InputError(board.progress() > moves.progress() ? *board.error : *moves.error);
    }
    if (board.read) return choose(std::move(*moves.read), std::move(*board.read));
    // Rows with empty cells are a board with a fault, and not moves from 0.
    const bool in_rows = list->joined || (all_cells && list->scores.at == nullptr && words.size() > 1 &&
                                          words[0].size() > 1 && !is_named_move(words[0]));
    if (in_rows && std::ranges::any_of(words, [](std::string_view word) { return word.starts_with('0'); }) &&
        !options_.zero_based) {
      throw InputError(*board.error);
    }
    return std::move(*moves.read);
  }

  // Only saves time, and the error of a reading that cannot start.
  [[nodiscard]] bool may_be_moves(std::span<const Token> tokens,
                                  std::span<const std::string_view> words) const {
    if (has_mark(tokens, Mark::bar) || has_mark(tokens, Mark::slash) || depth_of(tokens) > 1) return false;
    if (words.empty()) return true;
    const std::string_view first = words[0];
    if (first.empty() || first[0] == ' ') return false;
    return is_digit(first[0]) || integer_of(first) || is_named_move(first) ||
           !spells_cells(first_glyph(first)) ||
           (is_letter(first[0]) && to_lower(first[0]) - 'a' < size_.width);
  }

  // For a text that reads both ways, which takes 0, 1 and 2 alone, or b.
  [[nodiscard]] Transcript choose(Transcript moves, Transcript board) const {
    constexpr int widest_for_cells = 3;  // Up to here, 0, 1 and 2 can be all the columns.
    const MoveList& list = std::get<MoveList>(moves.content);
    const Grid& grid = std::get<Grid>(board.content);
    const bool stray_zero = list.zero() != nullptr && !options_.zero_based;
    const bool fits = list.fits(size_);
    bool is_moves = false;
    bool in_doubt = false;
    if (grid.size.height > 1 && !grid.folded) {
      is_moves = !options_.size && grid.size.width == 1 && !stray_zero;
      in_doubt = !options_.size && !is_moves && fits && list.zero() == nullptr;
    } else if (options_.size || grid.folded) {
      is_moves = fits || (list.is_numbered() && size_.width <= widest_for_cells && !stray_zero);
    } else {
      is_moves = list.is_numbered() || (fits && !grid.has_own_letters());
      in_doubt = !is_moves && fits;
    }
    if (in_doubt) {
      board.refusal =
          InputError(say("moves_or_board", "this is moves, or a board of {}; give the size with --board",
                         to_string(grid.size)));
    }
    return std::move(is_moves ? moves : board);
  }

  [[nodiscard]] Transcript as_moves(MoveList list, std::string_view line) const {
    if (list.scores.at != nullptr) line = trim({line.data(), list.scores.at});
    Transcript result{Message{}, line, list.scores.signs};
    const Move* zero = options_.zero_based ? nullptr : list.zero();
    if (list.bracketed && !options_.zero_based && !options_.one_based) weigh_first_column(list, result);
    if (zero != nullptr) result.refusal = fault_at(plain_, zero->text, zero_column(list));
    if (std::optional<InputError> stray = far_off_board(list)) result.refusal = std::move(stray);
    if (list.scores.doubt) {
      result.refusal =
          fault_at(plain_, *list.scores.doubt,
                   say("move_or_score",
                       "the {} is a move or a score; say which with --scores no or --scores yes, or "
                       "give CSV with its header",
                       *list.scores.doubt));
    }
    if (list.joined) {
      result.refusal = InputError(say(
          "lines_joined", "the lines are several games or one; give --batch, or write the game on one line"));
    }
    result.content = std::move(list);
    return result;
  }

  // "4,453", "44 53" and "R4 Y4" are written in some other way, or for another board, and are no games with
  // an illegal move.
  [[nodiscard]] std::optional<InputError> far_off_board(const MoveList& list) const {
    constexpr int two_moves = 11;
    constexpr int three_moves = 100;
    const bool numbered = list.is_numbered();
    const auto is_off = [&](const Move& move) {
      return (move.column > size_.width || move.row > size_.height) &&
             (!numbered || move.column >= two_moves);
    };
    const bool all_off = list.moves.size() > 1 && std::ranges::all_of(list.moves, is_off);
    const bool size_unsaid = !options_.gravity && !options_.size;
    const auto stray = std::ranges::find_if(list.moves, [&](const Move& move) {
      return is_off(move) &&
             (all_off || size_unsaid || (numbered && !list.bracketed && move.column >= three_moves));
    });
    if (stray == list.moves.end()) return std::nullopt;
    const std::string shown = printable(stray->text, 24);
    return fault_at(plain_, stray->text,
                    numbered ? column_out_of_range(*stray, size_.width, list.first_column)
                             : say("other_board", "{} is off the {} board; give the size with --board", shown,
                                   to_string(size_)));
  }

  // Nearly every program that prints a list counts from 0, and nearly every person from 1.
  void weigh_first_column(const MoveList& list, Transcript& result) const {
    const bool has_last = std::ranges::count(list.moves, size_.width, &Move::column) > 0;
    if (list.zero() != nullptr) result.signs.add(Sign::from_zero);
    if (has_last) result.signs.add(Sign::from_one);
    const bool file_from_zero = file_ != nullptr && file_->has(Sign::from_zero);
    if (!file_from_zero && (has_last || (file_ != nullptr && file_->has(Sign::from_one)))) return;
    const Message question = say(
        "first_column", "the columns of this list count from 0 or from 1; give --zero-based or --one-based");
    if (has_last) result.refusal = InputError(question);
    result.open_question = question;
  }

  [[nodiscard]] Message zero_column(const MoveList& list) const {
    Message hint =
        say("zero_column", "a column must be from 1 to {}, not 0; for columns from 0, give --zero-based",
            size_.width);
    if (std::cmp_greater(list.moves.size(), size_.width) &&
        std::ranges::all_of(list.moves, [](const Move& move) { return move.column <= 2; })) {
      hint =
          say("zero_cell", "{}, or for a board of {} cells its size with --board", hint, list.moves.size());
    }
    return file_ == nullptr ? hint : say("others_in_doubt", "{}; if so, the other lines are in doubt", hint);
  }

  [[nodiscard]] Transcript as_board(Grid grid, std::string_view text) const {
    std::optional<InputError> refusal;
    if (grid.doubt) refusal = InputError(*grid.doubt);
    return {.content = std::move(grid), .text = text, .refusal = std::move(refusal)};
  }

  // The whole text, or else its start, if a game or scores follow.
  [[nodiscard]] Transcript read_as_board(std::string_view part) const {
    const std::string_view line = trim(part);
    const std::size_t bracket = line.find_last_of("]}");
    const std::size_t end = line.find_first_of(" \t", bracket == std::string_view::npos ? 0 : bracket);
    if (end == std::string_view::npos || line.find('\n') != std::string_view::npos)
      return as_board(read_grid(plain_, part, rules()), line);
    const std::string_view head = line.substr(0, end);
    const std::string_view rest = trim(line.substr(end));
    if (auto tidy = read_tidy_grid(head, rules()); tidy && may_follow(*tidy, rest))
      return {std::move(*tidy), head};
    Attempt whole = attempt_reading([&] { return as_board(read_grid(plain_, part, rules()), line); });
    if (whole.read && !whole.read->refusal) return std::move(*whole.read);
    Attempt start = attempt_reading([&] { return as_board(read_grid(plain_, head, rules()), head); });
    const Grid* grid = start.read ? &std::get<Grid>(start.read->content) : nullptr;
    // In "000 012 12" the last row is short; no board has only its first.
    const bool is_whole =
        grid != nullptr && (grid->size.height > 1 || head.find_first_not_of("BWO") == std::string_view::npos);
    if (is_whole && may_follow(*grid, rest)) return std::move(*start.read);
    if (!whole.read) throw InputError(*whole.error);
    return std::move(*whole.read);
  }

  // Whether it can be the game that `sample --game` prints after the board, or what `solve --batch` does.
  [[nodiscard]] bool may_follow(const Grid& grid, std::string_view rest) const {
    const std::vector<std::string_view> words = values_of(tokenize(plain_, rest));
    if (is_one_of(rest, {"error", "unknown"}) || are_scores(words, grid.size)) return true;
    if (!options_.gravity && !words.empty() && are_scores(std::span(words).first(1), grid.size)) return true;
    const auto stones = grid.symbols.size() - static_cast<std::size_t>(std::ranges::count(grid.symbols, 'O'));
    const auto is_move = [](std::string_view word) { return integer_of(word) || is_named_move(word); };
    const bool packed = words.size() == 1 && integer_of(rest) && grid.size.width <= widest_for_digits;
    return std::ranges::all_of(words, is_move) && (packed ? rest.size() : words.size()) == stones;
  }

  std::string_view plain_;
  const ReadOptions& options_;
  const Signs* file_;
  Size size_;
};

}  // namespace

void check_options(const ReadOptions& options) {
  if (options.size) (void)Board(*options.size);
  if (options.zero_based && options.one_based)
    throw InputError(say("both_bases", "--zero-based does not go with --one-based"));
  if (!options.first_player.empty() && !options.to_move.empty())
    throw InputError(say("both_sides", "--first-player does not go with --to-move"));
  if (options.to_move == "any") throw InputError(say("any_to_move", "--to-move needs a symbol, not 'any'"));
}

Transcript transcribe(std::string_view plain, const ReadOptions& options, const Signs* file) {
  return Transcriber(plain, options, file).read();
}

Transcript transcribe(const Statement& statement, const Signs* file) {
  const Transcriber transcriber(statement.text, statement.options, file);
  return statement.is_board ? transcriber.read_only_as_board() : transcriber.read();
}

}  // namespace inarow::text
