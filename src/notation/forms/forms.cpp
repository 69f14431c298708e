#include "notation/forms/forms.hpp"

#include <algorithm>

#include "notation/grid.hpp"
#include "notation/read/symbols.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// --empty may name a sign that no table of symbols has, such as * or #.
std::optional<Statement> read_own_empty(std::string_view plain, const ReadOptions& options) {
  const std::string& empty = options.empty;
  if (find_symbol(empty) != nullptr || plain.find(empty) == std::string_view::npos) return std::nullopt;
  const auto is_other = [](char c) { return is_digit(c) && c > '2'; };
  Statement statement{std::string(plain), options};
  for (std::size_t at = 0; (at = statement.text.find(empty, at)) != std::string::npos; ++at)
    statement.text.replace(at, empty.size(), ".");
  // Among other high digits, a digit is a move or a label.
  if (is_digit(empty[0]) && std::ranges::any_of(statement.text, is_other)) return std::nullopt;
  return statement;
}

}  // namespace

InputError Statement::blame(const InputError& error) const {
  return source.text.empty() ? error : InputError(say("in_form", "in {}: {}", source, error.cause()));
}

void Statement::state_rules(std::optional<Size> size, std::optional<int> connect, bool gravity) {
  if (size) {
    check_size(Board(*size).size(), options.size);
    options.size = size;
  }
  if (!options.connect) options.connect = connect;
  if (gravity && !options.gravity)
    throw InputError(say("has_gravity", "{} has gravity, but --no-gravity was given", source));
  options.gravity = gravity;
}

void Statement::state_moves(bool zero_based) {
  options.zero_based = zero_based;
  options.one_based = !zero_based;
  options.scores = false;
}

std::optional<Statement> read_form(std::string_view plain, const ReadOptions& options, Wanted wanted) {
  // The bulk of a batch is lines as we print them, which are no form.
  const auto is_usual = [](char c) {
    return is_digit(c) || c == ' ' || c == '-' || c == ',' || c == '/' || c == 'B' || c == 'W' || c == 'O';
  };
  if (options.empty.empty() && std::ranges::all_of(plain, is_usual) &&
      (options.gravity || plain.find('O') == std::string_view::npos))
    return std::nullopt;
  if (auto statement = read_object(plain, options, wanted)) return statement;
  for (const auto read :
       {read_address, read_psq, read_review, read_answer, read_pairs, read_numbered_cells, read_own_empty}) {
    if (wanted == Wanted::board && read != read_answer && read != read_own_empty) continue;
    if (auto statement = read(plain, options)) return statement;
  }
  return std::nullopt;
}

}  // namespace inarow::text
