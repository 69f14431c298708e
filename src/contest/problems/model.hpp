// A model of a contestant's program, with a switch for each mistake that people make.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "contest/problems/findings.hpp"
#include "inarow/contest.hpp"

namespace inarow::contest {

/// One input of a problem, packed as the problem likes, and its right answer.
struct Case {
  std::uint64_t code = 0;
  std::uint32_t right = 0;
};

/// Departures from the rules, as bits that a problem's model defines. They combine by OR.
using Quirks = std::uint64_t;

enum class FormKind : std::uint8_t {
  common,
  rare,           ///< One of very many forms, so tried with at most one other mistake.
  passing,        ///< A reading of an open point, tried beside any mistakes.
  starting_line,  ///< The same, but it changes only boards that start with a line.
};

/// One way to make a mistake. Forms with the same `id` exclude each other.
struct Form {
  std::string_view id;
  Wording description;
  Quirks quirks = 0;
  FormKind kind = FormKind::common;
  bool always_ends = false;  ///< It gives up by choice, so it cannot be why a program hangs.
  bool undefined = false;    ///< Where it gives up, the program may crash on some cases and not on others.

  [[nodiscard]] bool is_open_point() const { return kind >= FormKind::passing; }
};

/// The prediction for a search too long to follow. No program prints it.
inline constexpr std::int64_t too_long = std::int64_t{1} << 62U;

/// For one thread.
class MistakeModel {
 public:
  virtual ~MistakeModel() = default;

  [[nodiscard]] virtual std::vector<Form> forms() const = 0;
  /// The most mistakes worth trying together.
  [[nodiscard]] virtual std::size_t most_combined() const = 0;
  /// What a program with these quirks prints, or nothing if it gives up or returns garbage.
  /// The model may return any number above `ceiling` for any other outcome above it.
  [[nodiscard]] virtual std::optional<std::int64_t> predict(Quirks quirks, std::uint64_t code,
                                                            std::optional<std::int64_t> ceiling) = 0;
  /// Whether the model solution, with these quirks put in, ends within the judge's limits. It goes by
  /// the number of moves tried and not by a clock, so every machine says the same.
  [[nodiscard]] virtual bool ends_in_time(Quirks quirks, std::uint64_t code) = 0;
  /// The open point that accounts for a program printing this, which is not the right answer.
  [[nodiscard]] virtual std::optional<OpenPoint> excuse(Case input, std::optional<std::int64_t> printed) = 0;

  [[nodiscard]] bool fails(Quirks quirks, Case input) {
    return predict(quirks, input.code, input.right) != input.right;
  }
};

}  // namespace inarow::contest
