#include "request/question/quantity.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <string>

#include "notation/scanner.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

struct Unit {
  std::string_view name;
  std::uint64_t size;
};

// A decimal number and a unit, in the smallest unit.
std::optional<std::uint64_t> parse_quantity(std::string_view text, std::initializer_list<Unit> units,
                                            std::uint64_t most) {
  const std::size_t number_end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string name = text::lower_case(text::trim(text.substr(number_end)));
  const auto* const unit = std::ranges::find(units, name, &Unit::name);

  std::string digits(text.substr(0, number_end));
  __uint128_t scale = 1;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    if (digits.size() - point > 18) return std::nullopt;
    for (std::size_t i = point; i < digits.size(); ++i) scale *= 10;
  }
  const auto number = parse_unsigned(digits);
  if (!number || unit == units.end()) return std::nullopt;
  const __uint128_t amount = ((static_cast<__uint128_t>(*number) * unit->size) + scale - 1) / scale;
  if (amount == 0 || amount > most) return std::nullopt;
  return static_cast<std::uint64_t>(amount);
}

SizeRange::Side read_side(text::Scanner& scanner, std::string_view name) {
  const auto least = static_cast<int>(scanner.integer(support::concat("the ", name), 1, max_side));
  if (!scanner.accept("-")) return {least, least, false};
  const auto most = static_cast<int>(scanner.integer(support::concat("the last ", name), 1, max_side));
  if (most < least) scanner.fail(support::concat("the range ", least, '-', most, " ends before it starts"));
  return {least, most, true};
}

std::string side_text(SizeRange::Side side) {
  return side.varies ? support::concat(side.least, '-', side.most) : support::concat(side.least);
}

}  // namespace

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> parse_bytes(std::string_view text) {
  constexpr std::uint64_t k = 1024;
  constexpr std::uint64_t m = k * k;
  constexpr std::uint64_t g = k * m;
  constexpr std::uint64_t t = k * g;
  // clang-format off
  return parse_quantity(text, {{"", 1}, {"b", 1},
                               {"k", k}, {"kb", k}, {"kib", k}, {"m", m}, {"mb", m}, {"mib", m},
                               {"g", g}, {"gb", g}, {"gib", g}, {"t", t}, {"tb", t}, {"tib", t}}, m * t);
  // clang-format on
}

std::optional<std::chrono::milliseconds> parse_duration(std::string_view text) {
  constexpr std::uint64_t second = 1000;
  constexpr std::uint64_t minute = 60 * second;
  constexpr std::uint64_t hour = 60 * minute;
  constexpr std::uint64_t day = 24 * hour;
  // A century, so that adding it to a clock's nanoseconds cannot overflow.
  const auto amount = parse_quantity(
      text, {{"", second}, {"ms", 1}, {"s", second}, {"m", minute}, {"min", minute}, {"h", hour}, {"d", day}},
      36500 * day);
  if (!amount) return std::nullopt;
  return std::chrono::milliseconds(*amount);
}

SizeRange parse_size_range(std::string_view text) {
  text::Scanner scanner(text);
  const SizeRange::Side width = read_side(scanner, "width");
  if (!scanner.accept("xX*")) scanner.fail("expected 'x' and the height, as in 7x6 or 4-7x6");
  const SizeRange::Side height = read_side(scanner, "height");
  scanner.expect_end();
  return {width, height};
}

std::string range_text(const SizeRange& range) {
  return support::concat(side_text(range.width), 'x', side_text(range.height));
}

}  // namespace inarow::request
