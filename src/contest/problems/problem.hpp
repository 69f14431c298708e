// One problem with all its numbers filled in, as a question to the general engines.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "inarow/contest.hpp"
#include "inarow/count.hpp"
#include "inarow/slide.hpp"

namespace inarow::contest {

struct ProblemRules {
  Problem problem = Problem::slide4;
  Size size{4, 4};
  int connect = 4;
  int black = 7;  ///< 0 for Connect3, like `white`.
  int white = 7;

  [[nodiscard]] bool slides() const { return problem == Problem::slide4; }
  [[nodiscard]] bool is_original() const;
  [[nodiscard]] SlideFamily family() const { return {size, connect, black, white}; }
  /// The judge's limits, which a variant keeps.
  [[nodiscard]] std::chrono::milliseconds time_limit() const {
    return std::chrono::milliseconds(slides() ? 1000 : 500);
  }
  [[nodiscard]] std::uint64_t memory_bytes() const {
    return slides() ? std::uint64_t{128'000} << 10U : std::uint64_t{512} << 20U;
  }

  friend bool operator==(const ProblemRules&, const ProblemRules&) = default;
};

/// Throws InputError for a variant that makes no sense.
[[nodiscard]] ProblemRules rules_of(Problem problem, const ProblemVariant& variant = {});
/// "slide4", "connect3 --board 5x4 --connect 3": what asks for it on the command line.
[[nodiscard]] std::string to_string(const ProblemRules& rules);
/// Throws LimitError.
[[noreturn]] void refuse_variant(const ProblemRules& rules, std::string_view reason);

/// For the NAME of NAME.in and NAME.out.
inline constexpr std::size_t longest_file_name = 64;
[[nodiscard]] bool is_file_name_letter(char c);
/// Throws InputError unless the name is empty, or is safe in a path, a statement and a program.
void require_file_name(std::string_view name);

/// Reads "x", then "a b". Throws InputError with the line and the column.
[[nodiscard]] CountQuestion read_connect3(const ProblemRules& rules, std::string_view input);

}  // namespace inarow::contest
