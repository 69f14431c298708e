#include "notation/text.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <iterator>
#include <utility>

#include "inarow/errors.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

namespace utf = boost::locale::utf;
using support::concat;
using support::say;

constexpr char32_t replacement_character = 0xFFFD;
constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char control_z = '\x1A';

unsigned byte_at(std::string_view bytes, std::size_t offset) {
  return static_cast<unsigned char>(bytes[offset]);
}

// How many bytes at the start need no decoding.
std::size_t plain_ascii_length(std::string_view bytes) {
  const auto is_other = [](char c) -> unsigned char {
    return static_cast<int>(static_cast<signed char>(c) < 0) | static_cast<int>(c == '\r') |
           static_cast<int>(c == control_z);
  };
  constexpr std::size_t block = 16;  // The compiler tests a block in one vector.
  std::size_t length = 0;
  for (; length + block <= bytes.size(); length += block) {
    unsigned char others = 0;
    for (std::size_t i = 0; i < block; ++i) others |= is_other(bytes[length + i]);
    if (others != 0) break;
  }
  while (length < bytes.size() && is_other(bytes[length]) == 0) ++length;
  return length;
}

bool is_cut_character(std::string_view bytes) {
  const char* next = bytes.data();
  return utf::utf_traits<char>::decode(next, bytes.data() + bytes.size()) == utf::incomplete;
}

// Controls, then characters that take no room or turn the direction of the text.
bool is_hidden(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0xA0) || (code >= 0x200B && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x2069) || code == byte_order_mark;
}

char32_t ascii_twin(char32_t code) {
  if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
  switch (code) {
    case 0x00A0:  // no-break space
    case 0x3000:  // ideographic space
      return ' ';
    case 0x00D7:  // multiplication sign
      return 'x';
    case 0x2018:  // curly quotes
    case 0x2019:
      return '\'';
    case 0x201C:
    case 0x201D:
      return '"';
    case 0x2212:  // minus sign
      return '-';
    case 0x3001:  // ideographic comma
      return ',';
    case 0x3002:  // ideographic full stop
      return '.';
    default:
      return code;
  }
}

std::string hexadecimal(char32_t value, std::size_t least_digits,
                        std::string_view digits = "0123456789ABCDEF") {
  std::string text;
  for (; value != 0 || text.size() < least_digits; value >>= 4U) text.insert(0, 1, digits[value & 0xFU]);
  return text;
}

void check_line_lengths(std::string_view plain) {
  if (plain.size() <= max_line_bytes) return;
  for (std::size_t start = 0; start < plain.size();) {
    const std::size_t end = std::min(plain.find('\n', start), plain.size());
    if (end - start > max_line_bytes) fail_at(plain, start + max_line_bytes, line_too_long());
    start = end + 1;
  }
}

}  // namespace

void Decoder::feed(std::string_view bytes, std::string& plain) {
  pending_ += bytes;
  drain(plain, false);
}

void Decoder::finish(std::string& plain) { drain(plain, true); }

void Decoder::drain(std::string& plain, bool at_end) {
  if (encoding_ == Encoding::undecided) {
    // A lone line end cannot wait for a second byte: its sender may be waiting for the answer.
    if (pending_.size() < 2 && !at_end && pending_ != "\n") return;
    encoding_ = Encoding::utf8;
    if (pending_.starts_with("\xFF\xFE")) encoding_ = Encoding::utf16_little;
    if (pending_.starts_with("\xFE\xFF")) encoding_ = Encoding::utf16_big;
  }
  pending_.erase(0, encoding_ == Encoding::utf8 ? drain_utf8(plain, at_end) : drain_utf16(plain, at_end));
}

std::size_t Decoder::drain_utf8(std::string& plain, bool at_end) {
  std::string_view rest = pending_;
  while (!rest.empty()) {
    const std::size_t run = after_return_ || !held_.empty() ? 0 : plain_ascii_length(rest);
    if (run > 0) {
      plain += rest.substr(0, run);
      rest.remove_prefix(run);
    } else if (const Character next = first_character(rest); next.bytes != 0) {
      emit(next.code, plain);
      rest.remove_prefix(next.bytes);
    } else if (!at_end && is_cut_character(rest)) {
      break;
    } else {
      plain += std::exchange(held_, {}) + rest.front();
      after_return_ = false;
      rest.remove_prefix(1);
    }
  }
  return pending_.size() - rest.size();
}

std::size_t Decoder::drain_utf16(std::string& plain, bool at_end) {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  std::size_t offset = 0;
  while (offset + 2 <= pending_.size()) {
    std::array<char16_t, 2> units{};
    const std::size_t present = std::min(units.size(), (pending_.size() - offset) / 2);
    for (std::size_t i = 0, at = offset; i < present; ++i, at += 2) {
      units[i] =
          static_cast<char16_t>((byte_at(pending_, at + high) << 8U) | byte_at(pending_, at + 1 - high));
    }
    char16_t* next = units.data();
    const utf::code_point code = utf::utf_traits<char16_t>::decode(next, units.data() + present);
    if (code == utf::incomplete && !at_end) return offset;
    const bool valid = code != utf::incomplete && code != utf::illegal;
    emit(valid ? code : replacement_character, plain);
    offset += valid ? 2 * static_cast<std::size_t>(next - units.data()) : 2;
  }
  if (!at_end) return offset;
  if (offset != pending_.size()) emit(replacement_character, plain);
  return pending_.size();
}

void Decoder::emit(char32_t character, std::string& plain) {
  const bool ends_same_line = after_return_ && character == '\n';
  after_return_ = character == '\r';
  if (ends_same_line || character == byte_order_mark) return;
  char32_t twin = characters_ == Characters::plain ? ascii_twin(character) : character;
  if (after_return_) twin = '\n';
  if (!held_.empty() && (twin != '\n' || held_.size() > 2)) plain += std::exchange(held_, {});
  const bool hold = twin == control_z || !held_.empty();
  utf::utf_traits<char>::encode(twin, std::back_inserter(hold ? held_ : plain));
}

std::string line_too_long() { return concat("a line may have at most ", max_line_bytes >> 20U, " MiB"); }

std::string_view decode(std::string_view bytes, std::string& storage, Characters characters) {
  const bool too_long = bytes.size() > max_text_bytes;
  std::string_view plain = bytes.substr(0, max_text_bytes);
  if (plain_ascii_length(plain) != plain.size()) {
    storage.clear();
    Decoder decoder(characters);
    decoder.feed(plain, storage);
    decoder.finish(storage);
    plain = storage;
  }
  check_line_lengths(plain);
  if (too_long)
    fail_at(plain, plain.size(), concat("the input may have at most ", max_text_bytes >> 20U, " MiB"));
  return plain;
}

std::string_view decode_part(std::string_view written, std::string& storage) {
  return first_character(written).bytes == 0 ? written : decode(written, storage);
}

std::vector<Line> split_lines(std::string_view plain, std::size_t first_number) {
  std::vector<Line> lines;
  lines.reserve(plain.size() / 16);
  for (std::size_t start = 0; start < plain.size();) {
    const std::size_t end = std::min(plain.find('\n', start), plain.size());
    lines.push_back({plain.substr(start, end - start), first_number + lines.size()});
    start = end + 1;
  }
  return lines;
}

std::string_view trim(std::string_view plain) noexcept {
  while (!plain.empty() && is_space(plain.front())) plain.remove_prefix(1);
  while (!plain.empty() && is_space(plain.back())) plain.remove_suffix(1);
  return plain;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equal_in_any_case(std::string_view left, std::string_view right) noexcept {
  return std::ranges::equal(left, right, {}, to_lower, to_lower);
}

Character first_character(std::string_view bytes) noexcept {
  const char* next = bytes.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, bytes.data() + bytes.size());
  if (code == utf::illegal || code == utf::incomplete) return {};
  return {code, static_cast<std::size_t>(next - bytes.data())};
}

void fail_at(std::string_view plain, std::size_t offset, const std::string& cause) {
  throw fault_at(plain, plain.substr(std::min(offset, plain.size())), {.text = cause});
}

InputError fault_at(std::string_view plain, std::string_view part, const Message& cause) {
  const std::string_view before = plain.substr(0, static_cast<std::size_t>(part.data() - plain.data()));
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto characters =
      line.size() - static_cast<std::size_t>(std::ranges::count_if(line, utf::utf_traits<char>::is_trail));
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, characters + 1, cause};
}

Message name_character(std::string_view rest) {
  if (rest.empty()) return say("end_of_text", "the end of the text");
  const auto [code, bytes] = first_character(rest);
  if (bytes == 0) return say("stray_byte", "the byte 0x{} (not UTF-8)", hexadecimal(byte_at(rest, 0), 2));
  if (code == '\n') return say("end_of_line", "the end of the line");
  if (is_hidden(code)) return {.text = "U+" + hexadecimal(code, 4)};
  return {.text = concat('\'', rest.substr(0, bytes), '\'',
                         bytes == 1 ? "" : " (U+" + hexadecimal(code, 4) + ")")};
}

std::string describe_character(std::string_view plain, std::size_t offset) {
  return name_character(plain.substr(std::min(offset, plain.size()))).text;
}

std::string printable(std::string_view bytes, std::size_t max_characters) {
  std::string shown;
  for (std::size_t count = 0; !bytes.empty(); ++count) {
    if (count == max_characters) return shown + "...";
    const Character next = first_character(bytes);
    if (next.code < ' ' || (next.code >= 0x7F && next.code < 0xA0)) {
      shown += next.code == '\t' ? ' ' : '?';
    } else {
      shown += bytes.substr(0, next.bytes);
    }
    bytes.remove_prefix(std::max<std::size_t>(next.bytes, 1));
  }
  return shown;
}

std::string escaped(std::string_view bytes) {
  constexpr std::string_view named = "\n\r\t\\";
  constexpr std::string_view names = "nrt\\";
  constexpr std::string_view digits = "0123456789abcdef";
  std::string shown;
  while (!bytes.empty()) {
    const auto [code, length] = first_character(bytes);
    if (const std::size_t index = named.find(bytes[0]); index != std::string_view::npos) {
      shown += {'\\', names[index]};
    } else if (length > 0 && !is_hidden(code)) {
      shown += bytes.substr(0, length);
    } else {
      shown += length > 1 ? "\\u" + hexadecimal(code, 4, digits)
                          : "\\x" + hexadecimal(byte_at(bytes, 0), 2, digits);
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

}  // namespace inarow::text
