// An explanation in a reply, as explain, review and puzzles all give it.
#pragma once

#include <optional>

#include "inarow/explain.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// A question's `own` columns, and then reasons, line and explanation.
/// JSON also has cells, missed_line, missed_reason and threat_stone.
[[nodiscard]] Columns with_reason_columns(const Call& call, Columns own);
/// The same for a row. `found` is about a move of `game`; without it, those cells are null.
[[nodiscard]] Cells with_reason_cells(const Call& call, const Game& game,
                                      const std::optional<MoveExplanation>& found, Cells own);
/// In words: an indented line for each sentence, and the moves that show them.
void print_reasons(Call& call, const Game& game, const MoveExplanation& found);

}  // namespace inarow::request
