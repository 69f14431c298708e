#include "app/serve/http_target.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>

#include "notation/text.hpp"

namespace inarow::serve {
namespace {

/// A '%' without two hexadecimal digits stands for itself.
std::string percent_decoded(std::string_view text, char plus) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    const char* const first = digits.data();
    unsigned char byte = 0;
    if (text[at] == '%' && std::from_chars(first, first + digits.size(), byte, 16).ptr - first == 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at] == '+' ? plus : text[at];
    }
  }
  return plain;
}

/// Removes and returns what comes before `separator`, which is removed too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace

Target parse_target(std::string_view text) {
  Target target;
  std::string_view path = take_until(text, '?');
  if (const std::string lower = text::lower_case(path);
      lower.starts_with("http://") || lower.starts_with("https://")) {
    path.remove_prefix(path.find("//") + 2);
    target.authority = take_until(path, '/');
    target.path = "/";
  }
  target.path += percent_decoded(path, '+');
  while (!text.empty()) {
    std::string_view pair = take_until(text, '&');
    if (pair.empty()) continue;
    const std::string_view name = take_until(pair, '=');
    target.parameters.emplace_back(percent_decoded(name, ' '), percent_decoded(pair, ' '));
  }
  return target;
}

std::string percent_encoded(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = (letter >= ',' && letter <= '9') || (letter >= 'a' && letter <= 'z');
    encoded += is_plain ? std::string{letter} : std::string{'%', digits[byte / 16U], digits[byte % 16U]};
  }
  return encoded;
}

}  // namespace inarow::serve
