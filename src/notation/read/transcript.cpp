#include "notation/read/transcript.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "notation/read/symbols.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;
using Values = std::span<const std::string_view>;

enum class Form : std::uint8_t { moves, board, board_if_it_reads };

bool is_integer(std::string_view word) { return integer_of(word).has_value(); }
bool has_zero(std::string_view word) { return word.find('0') != std::string_view::npos; }
bool is_small(std::string_view word) {
  return word == "-1" || word.find_first_not_of("012") == std::string_view::npos;
}

// As many of 0, 1 and 2 as there are cells. On a narrow board, those can be all the columns.
bool is_flat_board(std::size_t cells, bool zeros, const ReadOptions& options) {
  const Size size = options.size.value_or(Size{});
  return std::cmp_equal(cells, size.cells()) &&
         (size.width > 3 || !options.gravity || (zeros && !options.zero_based));
}

Form form_of_numbers(std::span<const Token> tokens, Values words, const ReadOptions& options) {
  const bool zeros = std::ranges::any_of(words, has_zero);
  if (has_mark(tokens, Mark::line_end)) return Form::board_if_it_reads;
  if (is_small(words[0]) && is_flat_board(words[0].size(), has_zero(words[0]), options)) return Form::board;
  if (!std::ranges::all_of(words, is_small)) return Form::moves;
  if (is_flat_board(words.size(), zeros, options)) return Form::board;
  if (words.size() == 1) return Form::moves;
  if (!options.gravity || std::ranges::count(tokens, Mark::open, &Token::mark) > 1) return Form::board;
  const bool words_as_rows = words[0].size() > (words.size() > 2 ? 1U : 2U) && words[0][0] != '-' &&
                             words[0].size() == words[1].size() &&
                             options.size.value_or(Size{}).width <= widest_for_digits;
  if (words_as_rows) return Form::board;
  return has_mark(tokens, Mark::semicolon) ? Form::board_if_it_reads : Form::moves;
}

Form form_of_letters(Values words, bool several_lines, const ReadOptions& options) {
  const Size size = options.size.value_or(Size{});
  std::size_t letters = 0;
  bool columns = options.gravity;
  bool own_cells = true;
  for (const std::string_view word : words) {
    if (!several_lines && is_integer(word) && !has_zero(word.substr(0, 1))) break;
    letters += word.size();
    columns = columns && std::ranges::all_of(
                             word, [&](char c) { return is_letter(c) && to_lower(c) - 'a' < size.width; });
    own_cells = own_cells && word.find_first_not_of("BWObwo") == std::string_view::npos;
  }
  if (columns)
    return own_cells && (!options.size || std::cmp_equal(letters, size.cells())) ? Form::board : Form::moves;
  return several_lines || find_symbol(words[0]) != nullptr || spells_cells(words[0].substr(0, 1))
             ? Form::board
             : Form::moves;
}

Form form_of(std::span<const Token> tokens, const ReadOptions& options) {
  if (has_mark(tokens, Mark::bar) || has_mark(tokens, Mark::slash) || depth_of(tokens) > 1)
    return Form::board;
  const std::vector<std::string_view> words = values_of(tokens);
  if (words.empty()) return Form::moves;
  if (words[0].empty()) return Form::board;
  if (is_named_move(words[0])) return Form::moves;
  const bool several_lines = has_mark(tokens, Mark::line_end);
  if (is_letter(words[0][0])) return form_of_letters(words, several_lines, options);
  if (std::ranges::all_of(words, is_integer)) return form_of_numbers(tokens, words, options);
  const auto is_drawing = [](std::string_view word) {
    return word.empty() || !(is_digit(word[0]) || is_letter(word[0]) || is_integer(word));
  };
  if (is_drawing(words[0]) || words[0][0] == '-' || (several_lines && std::ranges::any_of(words, is_drawing)))
    return Form::board;
  const auto is_row = [](std::string_view word) {
    return spells_cells(word) && !is_integer(word) && !is_named_move(word);
  };
  if (words[0].starts_with("1.") && !std::ranges::all_of(words, spells_cells)) {
    const auto is_unnumbered_row = [&](std::string_view word) {
      return is_row(word) && move_number_length(word) == 0;
    };
    return std::ranges::any_of(words, is_unnumbered_row) ? Form::board : Form::moves;
  }
  return (several_lines || spells_cells(words[0])) && std::ranges::any_of(words, is_row) ? Form::board
                                                                                         : Form::moves;
}

GridRules grid_rules(const ReadOptions& options) {
  return {.expected_size = options.size, .first_player = options.first_player, .gravity = options.gravity};
}

// Whether it can be the game that `sample --game` prints after the board, or what `solve --batch` does.
bool may_follow(const Grid& grid, std::string_view rest, const ReadOptions& options) {
  const std::vector<Token> tokens = tokenize(rest, rest);
  const std::vector<std::string_view> words = values_of(tokens);
  if (is_one_of(rest, {"error", "unknown"}) || are_scores(words, grid.size)) return true;
  if (!options.gravity && !words.empty() && are_scores(Values(words).first(1), grid.size)) return true;
  const auto stones = grid.symbols.size() - static_cast<std::size_t>(std::ranges::count(grid.symbols, 'O'));
  const auto is_move = [](std::string_view word) { return is_integer(word) || is_named_move(word); };
  const bool packed = words.size() == 1 && is_integer(rest) && grid.size.width <= widest_for_digits;
  return std::ranges::all_of(words, is_move) && (packed ? rest.size() : words.size()) == stones;
}

// A board that ends at the first space, or with its last bracket, and then a game or scores.
std::optional<Transcript> read_followed_board(std::string_view plain, std::string_view line,
                                              const ReadOptions& options) {
  const std::size_t bracket = line.find_last_of("]}");
  const std::size_t end = line.find_first_of(" \t", bracket == std::string_view::npos ? 0 : bracket);
  if (end == std::string_view::npos || line.find('\n') != std::string_view::npos) return std::nullopt;
  const std::string_view head = line.substr(0, end);
  const std::string_view rest = trim(line.substr(end));
  // Otherwise they could be two rows, or two cells.
  const bool head_is_whole = head.find_first_of("/,;]}") != std::string_view::npos ||
                             (head.size() != rest.size() && head.size() > 1);
  const bool stones_clash = head.find_first_of("BW") != std::string_view::npos &&
                            rest.find_first_of("12") != std::string_view::npos;
  if ((!is_digit(rest[0]) && rest[0] != '-' && spells_cells(rest)) ||
      (!head_is_whole && !stones_clash && spells_cells(rest)))
    return std::nullopt;
  try {
    std::optional<Grid> grid = read_tidy_grid(head, grid_rules(options));
    if (!grid) grid = read_grid(plain, head, grid_rules(options));
    // In "000 012 12" the last row is short; no board has only its first.
    if (grid->size.height == 1 && head.find_first_not_of("BWO") != std::string_view::npos)
      return std::nullopt;
    if (!may_follow(*grid, rest, options)) return std::nullopt;
    return Transcript{std::move(*grid), head};
  } catch (const InputError&) {
    return std::nullopt;  // The whole line is read next, and reports its own fault.
  }
}

// Lines of numbers are a board if they have its shape and cannot be a game.
std::optional<Grid> read_numeric_board(std::string_view plain, std::string_view part, Values words,
                                       const ReadOptions& options) {
  const bool zeros =
      std::ranges::any_of(words, [](std::string_view word) { return has_zero(word) || word == "-1"; });
  const Size size = options.size.value_or(Size{});
  try {
    Grid grid = read_grid(plain, part, grid_rules(options));
    if (!options.gravity) return grid;  // No move is a number.
    const bool a_move_a_line = grid.size.width == 1 && (options.zero_based || !zeros);
    const bool too_many_for_moves = size.width > 2 && grid.size.cells() > 2 * size.height;
    if (grid.size.height > 1 && !a_move_a_line && (zeros || too_many_for_moves)) return grid;
  } catch (const InputError&) {
    const auto cells = static_cast<std::size_t>(std::ranges::count_if(words, is_small));
    if (!options.gravity && cells == words.size()) throw;
    if (zeros && 4 * cells >= 3 * words.size() &&
        (!options.zero_based || std::cmp_greater(cells, 3 * size.height)))
      throw;
  }
  return std::nullopt;
}

Transcript transcribe_part(std::string_view plain, std::string_view part, const ReadOptions& options,
                           Scored shown) {
  std::string_view line = trim(part);
  if (std::ranges::all_of(line, is_digit) && shown == Scored::no && options.gravity && !is_small(line)) {
    return {read_digits(plain, line, options), line};
  }
  if (auto grid = read_tidy_grid(line, grid_rules(options))) return {std::move(*grid), line};
  if (const auto moves = position_in_address(part)) {
    return {read_moves(plain, tokenize(plain, *moves), {.size = options.size, .gravity = options.gravity}),
            line};
  }
  const std::string_view verdict = line.substr(0, line.find(' '));
  if (verdict == "no" && line.size() > 2 && line.find('\n') == std::string_view::npos) {
    return {Message{.text = printable(line.substr(3), 200)}, line};
  }
  if (verdict == "yes")
    return {read_moves(plain, tokenize(plain, line.substr(3)), options), trim(line.substr(3))};
  if (line.starts_with('"') && line.find('"', 1) == line.size() - 1) {
    part = line.substr(1, line.size() - 2);
    line = trim(part);
  }
  std::vector<Token> tokens;
  Form form = Form::board;
  if (!is_object(part)) {
    tokens = tokenize(plain, without_code(part));
    form = form_of(tokens, options);
  }
  if (form == Form::board) {
    if (auto followed = read_followed_board(plain, line, options)) return std::move(*followed);
    return {read_grid(plain, part, grid_rules(options)), line};
  }
  if (form == Form::board_if_it_reads) {
    if (auto grid = read_numeric_board(plain, part, values_of(tokens), options))
      return {std::move(*grid), line};
  }
  // On a wide board, "10,4,4 2" is what `solve --batch` prints.
  const bool own_form =
      options.size.value_or(Size{}).width > widest_for_digits && has_mark(tokens, Mark::comma);
  MoveList list =
      read_moves(plain, std::move(tokens), options, own_form && shown == Scored::no ? Scored::once : shown);
  if (list.scores_at != nullptr) line = trim({line.data(), list.scores_at});
  return {std::move(list), line};
}

}  // namespace

bool BatchForm::learn(std::string_view line, const ReadOptions& options) {
  if (const std::optional<CsvColumn> header = read_csv_header(line)) {
    column = header;
    return true;
  }
  // Only moves that end in a number after a space can show a score.
  if (line.find(' ') == std::string_view::npos && line.find('\t') == std::string_view::npos) return false;
  const std::string_view trimmed = line.substr(0, line.find_last_not_of(" \t") + 1);
  const std::size_t space = trimmed.find_last_of(" \t");
  if (column || scored != Scored::no || space == std::string_view::npos ||
      line.find('/') != std::string_view::npos || !is_integer(trimmed.substr(space + 1)))
    return false;
  try {
    const Transcript transcript = transcribe(line, options);
    if (const auto* list = std::get_if<MoveList>(&transcript.content)) scored = list->scored;
  } catch (const InputError&) {
    return false;  // Reading the line reports it.
  }
  return false;
}

Transcript transcribe(std::string_view plain, const ReadOptions& options, const BatchForm& form) {
  if (form.column && !trim(plain).empty())
    return transcribe_part(plain, csv_field(plain, plain, *form.column), options, Scored::no);
  const std::string_view all = trim(plain);
  const std::size_t line_end = all.find('\n');
  const auto column =
      line_end == std::string_view::npos ? std::nullopt : read_csv_header(all.substr(0, line_end));
  if (!column) return transcribe_part(plain, plain, options, form.scored);
  const std::string_view row = all.substr(line_end + 1);
  if (const std::size_t next = row.find('\n'); next != std::string_view::npos) {
    throw fault_at(plain, row.substr(next + 1),
                   say("several_rows", "the table has several rows; --batch reads them all"));
  }
  return transcribe_part(plain, csv_field(plain, row, *column), options, Scored::no);
}

}  // namespace inarow::text
