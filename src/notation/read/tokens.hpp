// Cuts plain text into words and punctuation, for the readers of boards and of moves alike.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace inarow::text {

enum class Mark : std::uint8_t { word, quoted, comma, semicolon, slash, bar, open, close, line_end };

struct Token {
  Mark mark = Mark::word;
  std::string_view text{};  ///< A view into the plain text, so also the place of a fault. Without any quotes.
};

/// The list in "board = [...];" or "array([...], dtype=int8)". Any other text comes back whole.
[[nodiscard]] std::string_view without_code(std::string_view part);
/// The tokens of `part`, a view into `plain`. Spaces and colons only end a word, and no line end comes first
/// or last. Throws InputError for a quote or a bracket without its partner.
[[nodiscard]] std::vector<Token> tokenize(std::string_view plain, std::string_view part);

[[nodiscard]] inline bool is_value(const Token& token) {
  return token.mark == Mark::word || token.mark == Mark::quoted;
}
[[nodiscard]] bool has_mark(std::span<const Token> tokens, Mark mark);
[[nodiscard]] std::vector<std::string_view> values_of(std::span<const Token> tokens);
/// How deep the brackets nest.
[[nodiscard]] int depth_of(std::span<const Token> tokens);

/// The value of digits, with or without a minus sign. It stops growing far beyond any board's size.
[[nodiscard]] std::optional<int> integer_of(std::string_view word);
/// In any case.
[[nodiscard]] bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);
/// The first character, with the invisible marks that follow it in an emoji.
[[nodiscard]] std::string_view first_glyph(std::string_view word);
/// The empty view just past `text`.
[[nodiscard]] inline std::string_view end_of(std::string_view text) { return text.substr(text.size()); }

}  // namespace inarow::text
