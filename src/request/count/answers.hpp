// The kinds of answer that `count` gives. count.cpp chooses one, and refuses the options that it would not
// heed.
#pragma once

#include "request/count/count.hpp"
#include "request/count/term.hpp"

namespace inarow::request {

/// A total, or the table of --by.
void count_positions_with(const Counter& counter, Term& term);
void count_move_sequences(Term& term);

void give_odds(Term& term);
void give_estimate(Term& term);

/// Answers for each board in turn, and hands each answer over at once. `largest` is the last of them.
void answer_range(const SizeRange& range, const Term& largest, const TermAnswer& answer);

}  // namespace inarow::request
