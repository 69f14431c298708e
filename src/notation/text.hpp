// Text as people really type it, turned into the plain text that the readers expect.
//
// Plain text is UTF-8 without a byte-order mark. Its lines end in LF, and full-width letters, digits,
// punctuation and spaces are their ASCII twins. Each character stays one character, so the line and the
// column of a fault are those of the original. A final Ctrl-Z, as the Windows console sends it, is dropped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/errors.hpp"

namespace inarow::text {

inline constexpr std::size_t max_line_bytes = std::size_t{4} << 20U;
/// For text that is read whole. A batch may have any number of lines.
inline constexpr std::size_t max_text_bytes = std::size_t{16} << 20U;

/// The cause to give for a line past its limit.
[[nodiscard]] std::string line_too_long();

/// A table keeps its characters until it is cut into cells, since a full-width comma is no divider.
enum class Characters : std::uint8_t { plain, as_written };

/// Decodes a stream that arrives in pieces cut anywhere: UTF-8, or UTF-16 after a byte-order mark.
/// Bytes that are no character pass through, for the reader to refuse in their place.
class Decoder {
 public:
  explicit Decoder(Characters characters = Characters::plain) : characters_(characters) {}

  /// Appends to `plain` what can be decoded so far.
  void feed(std::string_view bytes, std::string& plain);
  void finish(std::string& plain);

 private:
  enum class Encoding : std::uint8_t { undecided, utf8, utf16_little, utf16_big };

  void drain(std::string& plain, bool at_end);
  std::size_t drain_utf8(std::string& plain, bool at_end);
  std::size_t drain_utf16(std::string& plain, bool at_end);
  void emit(char32_t character, std::string& plain);

  Characters characters_;
  std::string pending_;
  std::string held_;  // A Ctrl-Z and the line ends after it, until more text shows that it was not final.
  Encoding encoding_ = Encoding::undecided;
  bool after_return_ = false;
};

/// The plain form of a whole text: `bytes` itself if it is plain ASCII, or else a view of `storage`.
/// Throws InputError past the limits above.
[[nodiscard]] std::string_view decode(std::string_view bytes, std::string& storage,
                                      Characters characters = Characters::plain);

/// The same for a line or a cell of a text that was decoded as written. No byte-order mark starts it.
[[nodiscard]] std::string_view decode_part(std::string_view written, std::string& storage);

struct Line {
  std::string_view text;  ///< Without its line end.
  std::size_t number = 1;
};

/// A final line end starts no further line.
[[nodiscard]] std::vector<Line> split_lines(std::string_view plain, std::size_t first_number = 1);

[[nodiscard]] constexpr bool is_space(char c) noexcept { return c == ' ' || c == '\t' || c == '\n'; }
[[nodiscard]] constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr char to_lower(char c) noexcept {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
[[nodiscard]] constexpr bool is_letter(char c) noexcept { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] bool equal_in_any_case(std::string_view left, std::string_view right) noexcept;
[[nodiscard]] std::string_view trim(std::string_view plain) noexcept;

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;  ///< 0 for a byte that starts no character.
};

/// Of UTF-8.
[[nodiscard]] Character first_character(std::string_view bytes) noexcept;

/// Throws InputError with the line and the column of `plain[offset]`.
[[noreturn]] void fail_at(std::string_view plain, std::size_t offset, const std::string& cause);
/// The error for a fault at the start of `part`, which is a view into `plain`.
[[nodiscard]] InputError fault_at(std::string_view plain, std::string_view part, const Message& cause);
/// Names the first character for a message: "'x'", "'黑' (U+9ED1)", "the end of the text".
[[nodiscard]] Message name_character(std::string_view rest);
/// The same in English, for the character at `offset`.
[[nodiscard]] std::string describe_character(std::string_view plain, std::size_t offset);
/// Makes any bytes safe to show: valid UTF-8 on one line, with '?' for the rest, cut after `max_characters`.
[[nodiscard]] std::string printable(std::string_view bytes, std::size_t max_characters = 60);
/// The same with nothing lost: what cannot be seen is written as in C, such as \n, \xff or \u200b.
[[nodiscard]] std::string escaped(std::string_view bytes);

}  // namespace inarow::text
