#include "contest/problems/problem.hpp"

#include <algorithm>

#include "notation/grid.hpp"
#include "notation/scanner.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

using support::concat;

JudgeAnswer answer_slide4(const ProblemRules& rules, std::string_view input, const Control& control) {
  const text::Grid grid = text::parse_grid(input, {.size = rules.size});
  if (grid.connect.value_or(rules.connect) != rules.connect) {
    throw InputError(concat("the input has lines of ", *grid.connect, ", but the problem has lines of ",
                            rules.connect, ", which --connect changes"));
  }
  const Board board = text::to_board(grid);
  const auto solution = shortest({.board = board, .connect = rules.connect}, control);
  JudgeAnswer answer{.output = solution ? concat(solution->distance(), '\n') : "none\n"};
  const int black = board.stones(Colour::black);
  const int white = board.stones(Colour::white);
  if (black != rules.black || white != rules.white) {
    answer.warnings.push_back(concat("the board has ", black, " black and ", white,
                                     " white stones, but the problem has ", rules.black, " and ",
                                     rules.white));
  }
  return answer;
}

}  // namespace

bool ProblemRules::is_original() const { return *this == rules_of(problem); }

ProblemRules rules_of(Problem problem, const ProblemVariant& variant) {
  const Size size = variant.size.value_or(Size{4, 4});
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side) {
    throw InputError(concat("each side of the board must be from 1 to ", max_side));
  }
  const int connect = variant.connect.value_or(problem == Problem::slide4 ? 4 : 3);
  if (connect < 1) throw InputError("a line needs at least one stone");
  if (problem == Problem::connect3) {
    if (variant.black || variant.white) throw InputError("--black and --white are for slide4 only");
    return {problem, size, connect, 0, 0};
  }
  const int black = variant.black.value_or((size.cells() - 1) / 2);
  const int white = variant.white.value_or((size.cells() - 2) / 2);
  if (black < 0 || white < 0 || black >= size.cells() - white) {
    throw InputError(concat(black, " black and ", white, " white stones must leave an empty cell on a ",
                            to_string(size), " board"));
  }
  return {problem, size, connect, black, white};
}

std::string to_string(const ProblemRules& rules) {
  std::string words(to_string(rules.problem));
  if (rules.is_original()) return words;
  support::append(words, " --board ", to_string(rules.size), " --connect ", rules.connect);
  if (rules.slides()) support::append(words, " --black ", rules.black, " --white ", rules.white);
  return words;
}

void refuse_variant(const ProblemRules& rules, std::string_view reason) {
  throw LimitError(Limit::size, concat(to_string(rules), ": the model solution cannot pass within ",
                                       rules.time_limit().count(), " ms and ", rules.memory_bytes() >> 20U,
                                       " MiB: ", reason));
}

bool is_file_name_letter(char c) { return text::is_letter(c) || text::is_digit(c) || c == '_' || c == '-'; }

void require_file_name(std::string_view name) {
  if (name.size() <= longest_file_name && std::ranges::all_of(name, is_file_name_letter)) return;
  throw InputError(concat("--files takes the NAME of NAME.in and NAME.out, in up to ", longest_file_name,
                          " letters, digits, '_' and '-', not '", text::printable(name), "'"));
}

CountQuestion read_connect3(const ProblemRules& rules, std::string_view input) {
  CountQuestion question{.size = rules.size, .connect = rules.connect, .outcome = Outcome::white};
  const auto [width, height] = rules.size;
  text::Scanner scanner(input);
  question.first_column = static_cast<int>(scanner.integer("the first column", 1, width));
  question.last_row = static_cast<int>(scanner.integer("the last row", 1, height));
  question.last_column = static_cast<int>(scanner.integer("the last column", 1, width));
  scanner.expect_end();
  return question;
}

}  // namespace inarow::contest

namespace inarow {

JudgeAnswer answer_problem(Problem problem, std::string_view input, const ProblemVariant& variant,
                           const Control& control) {
  const contest::ProblemRules rules = contest::rules_of(problem, variant);
  if (rules.slides()) return contest::answer_slide4(rules, input, control);
  return {.output = count_positions(contest::read_connect3(rules, input), control).to_string() + '\n'};
}

std::string_view to_string(Problem problem) noexcept {
  return problem == Problem::connect3 ? "connect3" : "slide4";
}

}  // namespace inarow
