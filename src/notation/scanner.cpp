#include "notation/scanner.hpp"

#include <charconv>
#include <system_error>

#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::text {

using support::concat;

Scanner::Scanner(std::string_view bytes) : plain_(decode(bytes, storage_)) {}

bool Scanner::at_end() {
  std::size_t next = offset_;
  while (next < plain_.size() && (is_space(plain_[next]) || plain_[next] == ',')) ++next;
  // What is missing is reported after the last item, not on some later blank line.
  item_ = next == plain_.size() ? offset_ : next;
  return next == plain_.size();
}

std::int64_t Scanner::integer(std::string_view what, std::int64_t least, std::int64_t most) {
  if (at_end())
    fail(offset_ == 0 ? concat("the input is empty; expected ", what) : concat(what, " is missing"));
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(plain_.data() + item_, plain_.data() + plain_.size(), value);
  if (error == std::errc::invalid_argument) {
    fail(concat("expected ", what, ", found ", describe_character(plain_, item_)));
  }
  offset_ = static_cast<std::size_t>(end - plain_.data());
  if (error != std::errc{} || value < least || value > most) {
    fail(concat(what, " must be from ", least, " to ", most, ", not ",
                printable(plain_.substr(item_, offset_ - item_), 24)));
  }
  return value;
}

bool Scanner::accept(std::string_view characters) {
  if (at_end() || characters.find(plain_[item_]) == std::string_view::npos) return false;
  offset_ = item_ + 1;
  return true;
}

void Scanner::expect_end() {
  if (!at_end()) fail(concat("leftover text, starting with ", describe_character(plain_, item_)));
}

void Scanner::fail(const std::string& cause) const { fail_at(plain_, item_, cause); }

}  // namespace inarow::text
