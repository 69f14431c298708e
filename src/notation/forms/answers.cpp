// Our own answers that take several lines for one position.
#include <utility>

#include "notation/forms/forms.hpp"
#include "notation/read/tokens.hpp"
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

// An answer in words starts with a board, goes on after a blank line, and has its rules on a line near the
// end.
std::optional<Statement> read_answer(std::string_view plain, const ReadOptions& options) {
  const std::size_t gap = plain.find("\n\n", plain.find_first_not_of(" \t\n"));
  for (const auto& [label, no_gravity] :
       {std::pair("\nRules: ", "without gravity"), std::pair("\n规则:", "无重力")}) {
    const std::size_t at = plain.find(label, gap);
    if (at == std::string_view::npos) continue;
    std::string_view rules = plain.substr(at + std::string_view(label).size());
    if (rules.find(label) != std::string_view::npos)
      throw InputError(support::say("several_answers", "the text holds several answers; give one at a time"));
    rules = rules.substr(0, rules.find('\n'));
    const std::optional<int> connect = integer_of(rules.substr(0, rules.find(' ')));
    if (!connect) break;
    Statement statement{std::string(plain.substr(0, gap)), options, support::say("own_answer", "the answer")};
    statement.state_rules(std::nullopt, connect, rules.find(no_gravity) == std::string_view::npos);
    statement.is_board = true;
    return statement;
  }
  return std::nullopt;
}

}  // namespace inarow::text
