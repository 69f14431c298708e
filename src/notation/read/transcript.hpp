// Reads a text that does not say what it is, before any rule of the game is applied. It is read both as moves
// and as a board, and where both readings stand, or a flag is missing, the result says so.
#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "inarow/notation.hpp"
#include "notation/forms/forms.hpp"
#include "notation/grid.hpp"
#include "notation/read/moves.hpp"
#include "notation/read/signs.hpp"

namespace inarow::text {

struct Transcript {
  /// A Message is the reason on a line where `legal` said no.
  std::variant<MoveList, Grid, Message> content;
  std::string_view text;  ///< The position alone, without a score.
  Signs signs{};          ///< What a list of moves shows of its file.
  /// The readings and the flag that decides. Nothing may be answered.
  std::optional<InputError> refusal{};
  /// The same, where the readings differ only in ways that leave the state of the game alone.
  std::optional<Message> open_question{};
};

/// Throws InputError for options that contradict each other, or an impossible size.
void check_options(const ReadOptions& options);

/// `file` holds the signs of all the lines of a batch so far, and is null for a position that stands alone.
/// The views in the result are into `plain`. Throws InputError for text that is neither moves nor a board.
[[nodiscard]] Transcript transcribe(std::string_view plain, const ReadOptions& options,
                                    const Signs* file = nullptr);
[[nodiscard]] Transcript transcribe(const Statement& statement, const Signs* file = nullptr);

}  // namespace inarow::text
