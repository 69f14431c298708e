// Tells the moves on a line from the scores that a solver printed after them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"
#include "notation/read/signs.hpp"
#include "notation/read/tokens.hpp"

namespace inarow::text {

inline constexpr int widest_for_digits = 9;

/// Whether the words are a score, a score and the best columns, or a score for each column, alone or after
/// the best.
[[nodiscard]] bool are_scores(std::span<const std::string_view> words, Size size);

struct Scores {
  const char* at = nullptr;  ///< Where those that were removed start.
  Signs signs{};
  std::optional<std::string_view> doubt{};  ///< A number that is a move or a score, with nothing to decide.
};

/// Removes any from the end of one line of moves. `indented` says that one space comes before them all, as
/// after a game of no moves. `file` is as for `transcribe`.
Scores remove_scores(std::vector<Token>& tokens, const ReadOptions& options, const Signs* file,
                     bool indented);

}  // namespace inarow::text
