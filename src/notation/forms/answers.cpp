// Our own answers that take several lines for one position.
#include <algorithm>
#include <vector>

#include "notation/forms/forms.hpp"
#include "notation/table/csv.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {

// The CSV of `review`, which has a row a move.
std::optional<Statement> read_review(std::string_view plain, const ReadOptions& options) {
  std::string_view rest = trim(plain);
  if (!rest.starts_with("move,player,column,")) return std::nullopt;
  Statement statement{"", options, support::say("review_table", "the review")};
  Record row;
  for (int move = 1; rest.find('\n') != std::string_view::npos; ++move) {
    rest.remove_prefix(rest.find('\n') + 1);
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (read_record(line, ',', row) != Quoting::closed || row.size() < 3 || row[0] != std::to_string(move))
      throw fault_at(plain, line, support::say("move_number", "expected the move number {}", move));
    statement.text += row[2] + ',';
  }
  return statement;
}

// An answer in words starts with a board as `draw` makes it, with its labels, and goes on after a blank line.
std::optional<Statement> read_answer(std::string_view plain, const ReadOptions& options) {
  const std::size_t gap = plain.find("\n\n");
  if (gap == std::string_view::npos) return std::nullopt;
  const std::string_view drawing = plain.substr(0, gap);
  const std::string_view words = trim(plain.substr(gap));
  const auto is_drawn = [](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') ||
           std::string_view(" .BW[]\n").find(c) != std::string_view::npos;
  };
  const bool is_prose = words.size() > 2 && words[0] >= 'A' && words[0] <= 'Z' &&
                        std::ranges::count_if(words.substr(0, words.find('\n')),
                                              [](char c) { return c >= 'c' && c <= 'v' && c != 'o'; }) > 3;
  // A second board would be another position.
  if (!is_prose || drawing.find('\n') == std::string_view::npos || !std::ranges::all_of(drawing, is_drawn) ||
      drawing.find_first_of(".BW") == std::string_view::npos ||
      words.find("  B ") != std::string_view::npos) {
    return std::nullopt;
  }
  return Statement{std::string(drawing), options};
}

}  // namespace inarow::text
