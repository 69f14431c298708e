// How many positions each side wins under perfect play. See docs/values.md.
#pragma once

#include <vector>

#include "inarow/control.hpp"
#include "inarow/count.hpp"
#include "inarow/play.hpp"

namespace inarow {

struct ValueOptions {
  /// A second check and a checkpoint need a question for which all boards are solved at once.
  CountOptions count{};
  bool built_in_book = true;  ///< For positions that are solved one by one.
};

/// A row for each number of stones from 0 to a full board. All boards are solved at once, unless the
/// positions are few or the question has a first column, a last cell or a pattern: then `count_by_value`
/// solves each. Throws as `count_positions` does.
[[nodiscard]] std::vector<ValueRow> count_values(const CountQuestion& question, const Control& control = {},
                                                 const ValueOptions& options = {});

/// For solving all boards at once. Throws InputError for a question that cannot be answered so.
[[nodiscard]] CountEstimate estimate_values(const CountQuestion& question, const Control& control = {},
                                            const ValueOptions& options = {});

}  // namespace inarow
