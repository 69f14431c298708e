// Applies the rules to a text. `read_position`, `referee` and `legal` are three views of the result.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"
#include "notation/read/transcript.hpp"

namespace inarow::text {

struct Examination {
  Rules rules{};
  std::optional<Game> game{};    ///< The legal moves up to any fault, or a game that reaches the board.
  std::optional<Board> board{};  ///< A board that no game reaches.
  std::optional<Message> fault{};
  std::string_view fault_place{};  ///< The illegal move, in the plain text, if it has a place there.
  std::optional<Message> hint{};   ///< How the board would be a position.
  /// Set when it may be another position too. It names the flag that decides.
  std::optional<Message> open_question{};
  /// On a board with equal numbers, the symbol that was taken to be second with no flag to say so.
  std::string_view second_side{};
  bool may_be_tic_tac_toe = false;           ///< Its few cells fit 3x3, and nothing gave the size.
  std::optional<std::size_t> moves_given{};  ///< Nothing for a board.
  bool from_moves = false;                   ///< As in Reading.
  bool connect_stated = false;               ///< By the text, and not by a flag or the default.
  std::vector<Message> notes{};
  bool is_spaced_list = false;  ///< Numbers and spaces alone, as in "4 4 5".
  std::string_view text{};      ///< As in Transcript.
};

/// Throws InputError only for text that cannot be read, or is in doubt. `file` is as for `transcribe`. A hint
/// costs another search.
[[nodiscard]] Examination examine(std::string_view plain, const ReadOptions& options, const Control& control,
                                  const Signs* file = nullptr, bool with_hint = true);
/// The same for all the bytes of an input, which may be a table of one row. The result has views into
/// `plain`.
[[nodiscard]] Examination examine_whole(std::string_view bytes, const ReadOptions& options,
                                        const Control& control, std::string& plain);

/// Throws InputError unless it is one position.
[[nodiscard]] Reading to_reading(Examination examination, std::string_view plain);
[[nodiscard]] Ruling to_ruling(Examination examination);

}  // namespace inarow::text
