// What stands beside a position, as a member of its object or in its row of a table, and bears on its
// meaning.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"

namespace inarow::text {

struct Field {
  std::string name;
  std::string value;
};
using Fields = std::vector<Field>;

/// Whether it may name a size, a K, gravity, the first column or the side to move.
[[nodiscard]] bool is_field(std::string_view name);
/// The size that all of `text` spells, as "7x6" does.
[[nodiscard]] std::optional<Size> size_spelled(std::string_view text);

/// Takes the size and K that the fields state beyond doubt. --connect outranks them, and --board must agree.
void state_fields(const Fields& fields, ReadOptions& options);
/// The other fields may mean something else, so they are not followed. Throws InputError, which names a flag,
/// if one speaks against `rules` that are only a default.
void check_fields(const Fields& fields, const ReadOptions& options, const Rules& rules);
/// `stated`, or else a K that the fields only suggest.
[[nodiscard]] std::optional<int> connect_in(const Fields& fields, std::optional<int> stated);
/// The question to ask if a field gives the turn to `second`, the symbol that only custom makes wait.
[[nodiscard]] std::optional<Message> doubt_of_turn(const Fields& fields, std::string_view second);

}  // namespace inarow::text
