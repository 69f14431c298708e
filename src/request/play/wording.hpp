// Scores and positions, as the questions about perfect play show them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "inarow/solve.hpp"
#include "request/call.hpp"

namespace inarow::request {

/// "third", "21st".
[[nodiscard]] std::string ordinal(int number);
/// "Black" or "White".
[[nodiscard]] std::string_view side_name(Colour colour);
/// "White wins", or "A draw". A score is the mover's, and only here may it be weak.
[[nodiscard]] std::string describe_winner(const Game& game, int score);
/// "White wins in 6 moves", counting the stones of both sides.
[[nodiscard]] std::string describe_length(const Game& game, int score);
/// "with its third stone from here". The score must not be 0.
[[nodiscard]] std::string describe_winning_stone(const Game& game, int score);
/// "White wins in 6 moves, with its third stone from here".
[[nodiscard]] std::string describe_score(const Game& game, int score);

[[nodiscard]] std::string right_aligned(const Json& value, std::size_t width);
/// With spaces after it, up to `width`.
[[nodiscard]] std::string left_aligned(std::string_view text, std::size_t width);
/// With any line marked, the names of the columns and a blank line.
void print_board(Call& call, const Game& game);

/// Ends an answer. Words say what K was, and any book or cache that it came from. JSON gets `sources`.
void state_basis(Call& call, const Rules& rules, Sources sources, bool chinese = false);
/// The same for a reply that is a list of rows, which has no words but a note of the cache.
void state_sources(Call& call, Sources sources);

/// Runs `work`. If a limit ends it, returns the cause and sets the status.
[[nodiscard]] std::optional<LimitError> until_limit(Call& call, const std::function<void()>& work);

}  // namespace inarow::request
