// Texts that say what they are. Each has a small reader, which names its source and writes the position again
// as plain moves or a plain board, with the options that the form implies.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "inarow/notation.hpp"
#include "notation/forms/fields.hpp"

namespace inarow::text {

struct Statement {
  std::string text;
  ReadOptions options;
  Message source{};        ///< What to call the form in an error. Nothing if `text` kept every place.
  bool is_board = false;   ///< It may not be read as moves.
  bool is_history = true;  ///< Its moves were played, and not made up to reach a board.
  Fields fields{};

  /// The error to show for one in `text`.
  [[nodiscard]] InputError blame(const InputError& error) const;
  /// Takes the rules that the form states. --connect outranks them, and --board must agree.
  void state_rules(std::optional<Size> size, std::optional<int> connect, bool gravity);
  /// The moves count as the form says, whatever the flags, and no score follows them.
  void state_moves(bool zero_based = false);
};

/// What to take from a form that holds both.
enum class Wanted : std::uint8_t { moves, board };

/// Nothing if `plain` is none of the forms below. Throws InputError for one that is broken.
[[nodiscard]] std::optional<Statement> read_form(std::string_view plain, const ReadOptions& options,
                                                 Wanted wanted = Wanted::moves);

[[nodiscard]] std::optional<Statement> read_object(std::string_view plain, const ReadOptions& options,
                                                   Wanted wanted);
[[nodiscard]] std::optional<Statement> read_address(std::string_view plain, const ReadOptions& options);
[[nodiscard]] std::optional<Statement> read_psq(std::string_view plain, const ReadOptions& options);
[[nodiscard]] std::optional<Statement> read_pairs(std::string_view plain, const ReadOptions& options);
[[nodiscard]] std::optional<Statement> read_numbered_cells(std::string_view plain,
                                                           const ReadOptions& options);
[[nodiscard]] std::optional<Statement> read_review(std::string_view plain, const ReadOptions& options);
[[nodiscard]] std::optional<Statement> read_answer(std::string_view plain, const ReadOptions& options);

/// The options for the rows under the first line of our own JSON, which has a row a line. Nothing for any
/// other line.
[[nodiscard]] std::optional<ReadOptions> read_document_head(std::string_view line,
                                                            const ReadOptions& options);

}  // namespace inarow::text
