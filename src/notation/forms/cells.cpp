// Games without gravity as their own tools write them.
#include <algorithm>
#include <vector>

#include "notation/forms/forms.hpp"
#include "notation/read/tokens.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// Both count from 1, and the row from the top.
void append_cell(Statement& statement, int row, int column) {
  const Size size = *statement.options.size;
  if (row < 1 || row > size.height || column < 1 || column > size.width) {
    throw InputError(say("move_off_board", "in {}, move {} is off the {} board", statement.source,
                         std::ranges::count(statement.text, ',') + 1, to_string(size)));
  }
  statement.text += write_move({size.height + 1 - row, column}, {.gravity = false}) + ',';
}

bool is_rule(std::string_view word) {
  const char32_t code = first_character(word).code;
  return (code >= 0x2500 && code <= 0x257F) ||
         (word.size() > 2 && word.find_first_not_of("-+=_") == std::string_view::npos);
}

// The numbers of "[[0, 0], [1, 1]]", or nothing.
std::vector<int> numbers_in_pairs(const std::vector<Token>& tokens) {
  std::vector<int> numbers;
  std::size_t in_list = 0;
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.mark == Mark::open) ++depth;
    if (token.mark == Mark::close && --depth == 1 && std::exchange(in_list, 0) != 2) return {};
    if (!is_value(token)) continue;
    if (depth != 2 || !integer_of(token.text)) return {};
    numbers.push_back(*integer_of(token.text));
    ++in_list;
  }
  return numbers;
}

}  // namespace

// Gomocup's records, as `savePsq` in Piskvork writes them: "Piskvorky 20x20, ...", a line "x,y,time" for each
// move, from 1 and from the top left, and then the players and the result.
std::optional<Statement> read_psq(std::string_view plain, const ReadOptions& options) {
  constexpr std::string_view maker = "Piskvorky ";
  constexpr int gomoku_line = 5;
  std::string_view rest = trim(plain);
  if (!rest.starts_with(maker)) return std::nullopt;
  Statement statement{"", options, say("psq", "the Gomocup record")};
  statement.state_rules(parse_size(rest.substr(maker.size(), rest.find(',') - maker.size())), gomoku_line,
                        false);
  statement.state_moves();
  bool ended = false;
  while (rest.find('\n') != std::string_view::npos) {
    rest.remove_prefix(rest.find('\n') + 1);
    const std::string_view line = trim(rest.substr(0, rest.find('\n')));
    const std::string_view second = line.substr(line.find(',') + 1);
    const std::optional<int> x = integer_of(line.substr(0, line.find(',')));
    const std::optional<int> y = integer_of(trim(second.substr(0, second.find(','))));
    if (x && y && second.size() < line.size()) {
      if (ended) throw fault_at(plain, line, say("psq_gap", "this move follows a line that is no move"));
      append_cell(statement, *y, *x);
      continue;
    }
    ended = ended || !line.empty();
    // Tournaments name their rule at the end. Under these, six in a row or a blocked five may not win.
    const std::string rule = x ? lower_case(second) : "";
    if (!options.connect &&
        (rule.starts_with("standard") || rule.starts_with("renju") || rule.starts_with("caro"))) {
      throw fault_at(plain, second,
                     say("psq_rule", "{} is another game; --connect 5 judges it by five or more in a row",
                         printable(second)));
    }
  }
  return statement;
}

// LeetCode's problem 1275 gives a game as [[0,0],[1,1]]: the row and the column, from 0 and from the top.
std::optional<Statement> read_pairs(std::string_view plain, const ReadOptions& options) {
  if (options.gravity || plain.find_first_of("[(") == std::string_view::npos) return std::nullopt;
  std::vector<Token> tokens = tokenize(plain, without_code(plain));
  while (!tokens.empty() && tokens.back().mark == Mark::word) tokens.pop_back();  // Its scores.
  const std::vector<int> numbers = numbers_in_pairs(tokens);
  if (numbers.empty() || options.size == Size{2, static_cast<int>(numbers.size() / 2)}) return std::nullopt;
  // The problem's own board is 3x3, and four in a row on two columns is no rival to it.
  if (!options.size && (options.connect || options.one_based || std::ranges::max(numbers) > 2)) {
    throw InputError(
        say("pairs_need_size",
            "these pairs are moves as [row, column], or the rows of a board; give the size with --board"));
  }
  Statement statement{"", options, say("pairs", "the list of pairs")};
  statement.options.size = options.size.value_or(Size{3, 3});
  const int shift = options.one_based ? 0 : 1;
  for (std::size_t i = 0; i < numbers.size(); i += 2)
    append_cell(statement, numbers[i] + shift, numbers[i + 1] + shift);
  return statement;
}

// A grid of X and O in which each empty cell shows its number, from 0 or 1 at the top left.
std::optional<Statement> read_numbered_cells(std::string_view plain, const ReadOptions& options) {
  const auto fits = [](char c) {
    return is_digit(c) || std::string_view("XOxo \t\n|,'\"[]-+=_").find(c) != std::string_view::npos ||
           static_cast<signed char>(c) < 0;
  };
  if (!std::ranges::all_of(plain, fits) || std::ranges::none_of(plain, is_digit)) return std::nullopt;
  if (options.gravity && plain.find_first_of("XOxo") == std::string_view::npos) return std::nullopt;
  std::vector<std::string_view> numbers;
  int cells = 0;
  std::optional<int> first;
  for (const std::string_view word : values_of(tokenize(plain, plain))) {
    const std::optional<int> number = integer_of(word);
    if (number) {
      if (!first) first = *number - cells;
      if (*number - cells != *first || *first < 0 || *first > 1) return std::nullopt;
      numbers.push_back(word);
    } else if (!is_one_of(word, {"x", "o"})) {
      if (!is_rule(word)) return std::nullopt;
      continue;
    }
    ++cells;
  }
  if (!first) return std::nullopt;
  const bool on_one_line = std::ranges::count(numbers.front().data(), numbers.back().data(), '\n') == 0;
  // One line of numbers and no stone is no grid.
  if (on_one_line && std::cmp_equal(numbers.size(), cells)) return std::nullopt;
  // With gravity, a line of numbers over a full board may as well be the labels of its columns.
  const bool may_be_labels = options.gravity && on_one_line;
  constexpr int fewest_cells = 9;
  if (options.size ? options.size->cells() != cells : may_be_labels || cells < fewest_cells)
    return std::nullopt;
  Statement statement{std::string(plain), options};
  for (const std::string_view number : numbers) {
    const auto at = static_cast<std::size_t>(number.data() - plain.data());
    statement.text.replace(at, number.size(), number.size(), ' ')[at] = '.';
  }
  if (options.empty.empty()) statement.options.empty = ".";
  return statement;
}

}  // namespace inarow::text
