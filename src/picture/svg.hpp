// Answers drawn as SVG, for blog posts and papers. A drawing stands alone: it has its own white
// ground, no script, style sheet or link, and it reads the same in greyscale.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/count.hpp"
#include "inarow/play.hpp"
#include "inarow/slide.hpp"

namespace inarow::svg {

[[nodiscard]] std::string draw_board(const Board& board, std::string_view caption);

/// A board for each move, with an arrow on the stone that slides, and then the line. Without a
/// solution it draws `start` alone. Pass `proven = false` for moves that may not be the fewest.
[[nodiscard]] std::string draw_solution(const Board& start, const std::optional<SlideSolution>& solution,
                                        bool proven = true);

/// The rows that `count_by` gave for `question`, under any breakdowns: heat maps if they are by last
/// cell and bars if not, in a panel for each value of the other breakdowns.
[[nodiscard]] std::string draw_counts(const CountQuestion& question, const std::vector<CountRow>& rows);

/// The rows that `count_values` gave for `question`: a bar of the three shares for each number of stones
/// that has positions, or one for them all.
[[nodiscard]] std::string draw_values(const CountQuestion& question, const std::vector<ValueRow>& rows,
                                      bool by_stones);

/// Throws what `save` would, so that it is known before the work, and leaves nothing.
void check_target(const std::filesystem::path& file);

/// Replaces only an empty file or an SVG. Throws StorageError, naming the file.
void save(const std::filesystem::path& file, std::string_view drawing);

}  // namespace inarow::svg
