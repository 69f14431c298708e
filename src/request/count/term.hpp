// One board's part of a `count`: the whole of it, or one term of a range.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "inarow/count.hpp"
#include "request/call.hpp"
#include "support/work/work.hpp"

namespace inarow::request {

struct Term {
  Call& call;
  support::Work& whole;  ///< The clock of the whole `count`.
  CountQuestion question;
  Control control;
  CountOptions options;
  /// A condition lies outside this board, so each of its counts is 0. `question` is of the empty board.
  bool is_void = false;
  std::uint64_t rows_written = 0;

  [[nodiscard]] const Arguments& arguments() const noexcept { return call.arguments; }
  void expect_rows(std::uint64_t rows) const { call.reply.expect_rows(rows); }

  /// As the reply's own, but in a range each row starts with the width and the height.
  void table(Columns columns);
  void row(Cells cells);
  /// An answer that is one number.
  void total(const BigCount& count);
};

/// Works out one kind of count, and writes it.
using TermAnswer = std::function<void(Term&)>;

/// A kind of answer of `count`. An option that it does not heed is refused, so a new one is until it is
/// listed.
struct CountKind {
  std::string_view name;                ///< For that refusal: "--games".
  std::vector<std::string_view> heeds;  ///< Besides `board`, `connect` and the options of every command.
  TermAnswer answer;
};

}  // namespace inarow::request
