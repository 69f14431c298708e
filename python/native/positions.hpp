// Reads a position as inarow/_packing.py packs it: a head of 16-bit numbers, and then text or more numbers.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/notation.hpp"

namespace inarow::python {

[[nodiscard]] Game read_game(std::string_view position, const ReadOptions& options, const Control& control);

/// For an array with equal numbers of stones, where only custom says which side started: whether it would be
/// a position had the other side started. For two planes with unequal numbers: whether the first is the
/// side's that waits. Nothing for any other form, or if `options` say who started.
[[nodiscard]] std::optional<bool> fits_other_starter(std::string_view position, const ReadOptions& options,
                                                     const Control& control);

/// As a question with these `options` reads it. Illegal moves are refused, unless the question is to `judge`.
[[nodiscard]] std::string as_text(std::string_view position, const ReadOptions& options, bool judge);

[[nodiscard]] std::vector<int> numbers_in(std::string_view bytes);

}  // namespace inarow::python
