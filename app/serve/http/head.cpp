#include "app/serve/http/head.hpp"

#include <algorithm>
#include <charconv>

namespace inarow::app::serve {
namespace {

/// A '%' without two hexadecimal digits stands for itself.
std::string decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (text[at] == '%' &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() == 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at] == '+' ? ' ' : text[at];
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

SplitHead split_head(std::string_view head) {
  const std::string_view line = head.substr(0, head.find('\n'));
  const std::size_t begin = line.find('?');
  const std::size_t end = line.find(' ', begin);
  if (end == std::string_view::npos) return {.without_query = std::string(head)};

  SplitHead split{.without_query = std::string(head).erase(begin, end - begin)};
  for (std::string_view query = line.substr(begin + 1, end - begin - 1); !query.empty();) {
    std::string_view pair = take_until(query, '&');
    if (pair.empty()) continue;
    const std::string_view name = take_until(pair, '=');
    split.parameters.emplace_back(decoded(name), decoded(pair));
  }
  return split;
}

}  // namespace inarow::app::serve
