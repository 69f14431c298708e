// The kinds of answer that `count` gives. count.cpp chooses one.
#pragma once

#include "request/count/count.hpp"
#include "request/count/term.hpp"
#include "request/reply/forecast.hpp"

namespace inarow::request {

/// A total, or the table of --by.
[[nodiscard]] CountKind positions_kind(const Counter& counter);
[[nodiscard]] CountKind games_kind();
[[nodiscard]] CountKind odds_kind();
[[nodiscard]] CountKind estimate_kind();

/// Answers for each board in turn, and hands each answer over at once. `largest` is the last of them.
void answer_range(const SizeRange& range, const Term& largest, const TermAnswer& answer);

}  // namespace inarow::request
