// Addresses: `?pos=4453` of Pascal Pons's solver, and the explorer's own, as web/page/play/state.js writes
// it.
#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "notation/forms/forms.hpp"
#include "notation/read/moves.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

std::string without_escapes(std::string_view value) {
  std::string text;
  for (std::size_t i = 0; i < value.size(); ++i) {
    const char* digits = value.data() + i + 1;
    unsigned char byte = 0;
    if (value[i] == '%' && i + 2 < value.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      text += static_cast<char>(byte);
      i += 2;
    } else {
      text += value[i] == '+' ? ' ' : value[i];
    }
  }
  return text;
}

Fields parameters_of(std::string_view address) {
  Fields parameters;
  for (std::size_t start = 0; start < address.size();) {
    const std::string_view part = address.substr(start, address.find_first_of("?&# \t", start) - start);
    start += part.size() + 1;
    if (const std::size_t sign = part.find('='); sign != std::string_view::npos)
      parameters.push_back({std::string(part.substr(0, sign)), without_escapes(part.substr(sign + 1))});
  }
  return parameters;
}

std::optional<std::string> parameter_of(std::string_view address, std::string_view name) {
  std::optional<std::string> value;
  for (const Field& parameter : parameters_of(address)) {
    if (parameter.name == name && std::exchange(value, parameter.value))
      throw InputError(say("address_repeats", "the address gives '{}' twice", name));
  }
  return value;
}

std::optional<int> number_in(std::string_view address, std::string_view name) {
  const std::optional<std::string> value = parameter_of(address, name);
  const std::optional<int> number = integer_of(value.value_or(""));
  if (!value || number >= 0) return number;
  throw InputError(say("address_number", "the address needs a whole number for '{}'", name));
}

Statement read_explorer(std::string_view address, const ReadOptions& options) {
  Statement statement{parameter_of(address, "moves").value_or(""), options, say("address", "the address")};
  const bool gravity = lower_case(parameter_of(address, "gravity").value_or("on")) != "off";
  const std::optional<int> connect = number_in(address, "connect");
  const std::optional<int> shown = number_in(address, "at");  // The page may show an earlier move.
  statement.is_history = number_in(address, "from").value_or(0) == 0 || parameter_of(address, "puzzle");
  try {
    const std::optional<std::string> board = parameter_of(address, "board");
    const Size preset = gravity ? Size{} : Size{3, 3};
    statement.state_rules(board ? parse_size(*board) : preset, connect, gravity);
    statement.state_moves();
    if (!shown) return statement;
    const std::string_view text = statement.text;
    const std::vector<Move> moves = read_moves(text, tokenize(text, text), statement.options).moves;
    if (std::cmp_less(*shown, moves.size()))
      statement.text.resize(
          static_cast<std::size_t>(moves[static_cast<std::size_t>(*shown)].text.data() - text.data()));
    return statement;
  } catch (const InputError& error) {
    throw statement.blame(error);
  }
}

}  // namespace

std::optional<Statement> read_address(std::string_view plain, const ReadOptions& options) {
  const std::string_view address = trim(plain);
  if (address.find('=') == std::string_view::npos || address.find('\n') != std::string_view::npos)
    return std::nullopt;
  if (std::optional<std::string> moves = parameter_of(address, "pos")) {
    Statement statement{std::move(*moves), options, say("address", "the address")};
    statement.state_moves();
    statement.fields = parameters_of(address);
    statement.state_rules(size_spelled(parameter_of(address, "board").value_or("")), std::nullopt,
                          options.gravity);
    state_fields(statement.fields, statement.options);
    return statement;
  }
  const std::optional<std::string> view = parameter_of(address, "view");
  if (view ? *view == "play" : address.find("/play?") != std::string_view::npos)
    return read_explorer(address, options);
  if (!view && address.find("://") == std::string_view::npos) return std::nullopt;
  throw InputError(say("address_no_game", "the address holds no game: it has neither pos= nor view=play"));
}

}  // namespace inarow::text
