#include "notation/read/tokens.hpp"

#include <algorithm>

#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// The largest board with a separator beside each cell has fewer. They keep a text that is no position cheap.
constexpr std::size_t most_tokens = 2'100'000;
constexpr std::size_t most_lines = 100'000;

bool is_gap(char c) { return c == ' ' || c == '\t' || c == ':'; }

Mark mark_of(std::string_view rest) {
  switch (rest.front()) {
    case ',':
      return Mark::comma;
    case ';':
      return Mark::semicolon;
    case '/':
      return Mark::slash;
    case '|':
      return Mark::bar;
    case '[':
    case '(':
    case '{':
      return Mark::open;
    case ']':
    case ')':
    case '}':
      return Mark::close;
    case '\n':
      return Mark::line_end;
    case '\xE2':
      return rest.starts_with("│") || rest.starts_with("┃") || rest.starts_with("║") ? Mark::bar : Mark::word;
    default:
      return Mark::word;
  }
}

void check_brackets(std::string_view plain, std::span<const Token> tokens) {
  const auto alone = [&](std::string_view bracket) {
    return fault_at(plain, bracket, say("unpaired", "{} has no partner", name_character(bracket)));
  };
  std::vector<std::string_view> open;
  for (const Token& token : tokens) {
    if (token.mark == Mark::open) open.push_back(token.text);
    if (token.mark != Mark::close) continue;
    if (open.empty()) throw alone(token.text);
    open.pop_back();
  }
  if (!open.empty()) throw alone(open.back());
}

}  // namespace

std::string_view without_code(std::string_view part) {
  constexpr auto nowhere = std::string_view::npos;
  const std::string_view code = trim(part);
  const std::size_t open = code.find_first_of("[{");
  const std::size_t close = code.find_last_of("]}");
  if (open == nowhere || close == nowhere || close < open || !is_letter(code[0])) return part;
  const std::string_view before = trim(code.substr(0, open));
  const std::string_view after = code.substr(close + 1);
  const bool named = std::ranges::all_of(before, [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("_ .=(").find(c) != nowhere;
  });
  const bool is_call = before.ends_with('(') && after.ends_with(')') && after.find('\n') == after.rfind('\n');
  const bool is_assignment = before.ends_with('=') && (after.empty() || after == ";");
  return named && (is_call || is_assignment) ? code.substr(open, close + 1 - open) : part;
}

std::vector<Token> tokenize(std::string_view plain, std::string_view part) {
  std::vector<Token> tokens;
  tokens.reserve(std::min<std::size_t>(part.size(), 40));
  std::size_t lines = 1;
  for (std::string_view rest = trim(part); !rest.empty();) {
    if (tokens.size() == most_tokens || (rest.front() == '\n' && ++lines > most_lines)) {
      throw fault_at(plain, rest,
                     say("too_long", "this is too long for one position; --batch reads a position a line"));
    }
    std::size_t length = 1;
    if (rest.front() == '"' || rest.front() == '\'') {
      const std::size_t end = rest.find_first_of(rest.front() == '"' ? "\"\n" : "'\n", 1);
      if (end == std::string_view::npos || rest[end] == '\n') {
        throw fault_at(plain, rest, say("unpaired", "{} has no partner", name_character(rest)));
      }
      tokens.push_back({Mark::quoted, rest.substr(1, end - 1)});
      length = end + 1;
    } else if (const Mark mark = mark_of(rest); mark != Mark::word) {
      length = first_character(rest).bytes;
      tokens.push_back({mark, rest.substr(0, length)});
    } else if (!is_gap(rest.front())) {
      while (length < rest.size() && !is_gap(rest[length]) && mark_of(rest.substr(length)) == Mark::word)
        ++length;
      tokens.push_back({Mark::word, rest.substr(0, length)});
    }
    rest.remove_prefix(length);
  }
  check_brackets(plain, tokens);
  return tokens;
}

bool has_mark(std::span<const Token> tokens, Mark mark) {
  return std::ranges::find(tokens, mark, &Token::mark) != tokens.end();
}

std::vector<std::string_view> values_of(std::span<const Token> tokens) {
  std::vector<std::string_view> values;
  values.reserve(tokens.size());
  for (const Token& token : tokens) {
    if (is_value(token)) values.push_back(token.text);
  }
  return values;
}

int depth_of(std::span<const Token> tokens) {
  int depth = 0;
  int deepest = 0;
  for (const Token& token : tokens) {
    if (token.mark == Mark::open) deepest = std::max(deepest, ++depth);
    if (token.mark == Mark::close) --depth;
  }
  return deepest;
}

std::optional<int> integer_of(std::string_view word) {
  constexpr int huge = 100'000'000;
  const bool negative = word.starts_with('-');
  if (negative) word.remove_prefix(1);
  if (word.empty()) return std::nullopt;
  int value = 0;
  for (const char c : word) {
    if (!is_digit(c)) return std::nullopt;
    value = std::min(huge, (value * 10) + (c - '0'));
  }
  return negative ? -value : value;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices,
                             [&](std::string_view choice) { return equal_in_any_case(word, choice); });
}

std::string_view first_glyph(std::string_view word) {
  if (word.size() < 2 || static_cast<unsigned char>(word[1]) < 0x80) return word.substr(0, 1);
  std::size_t length = std::min(word.size(), std::max<std::size_t>(first_character(word).bytes, 1));
  for (;;) {
    const Character next = first_character(word.substr(length));
    // Variation selectors, the frame of a keycap, and the zero-width space.
    if (next.code != 0xFE0E && next.code != 0xFE0F && next.code != 0x20E3 && next.code != 0x200B) break;
    length += next.bytes;
  }
  return word.substr(0, length);
}

}  // namespace inarow::text
