// Counting, sampling and listing the positions of both games. See docs/counting.md and
// docs/methods/no-gravity.md.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/big_count.hpp"
#include "inarow/board.hpp"
#include "inarow/control.hpp"

namespace inarow {

/// A board some of whose cells may hold anything.
struct Pattern {
  Board board;
  std::vector<Cell> free_cells{};  ///< What `board` holds in these is ignored.
};

/// Reads a board in which `?` is any cell. Throws InputError.
[[nodiscard]] Pattern parse_pattern(std::string_view text);
[[nodiscard]] std::string to_string(const Pattern& pattern);

/// A set of positions. The first column and the last cell speak of one and the same game.
struct CountQuestion {
  Size size{};
  int connect = 4;
  std::optional<int> first_column{};
  std::optional<Outcome> outcome{};
  std::optional<int> last_row{};
  std::optional<int> last_column{};
  std::optional<int> stones{};
  std::optional<Pattern> pattern{};
  /// A pair of mirror images counts once if either meets the conditions.
  bool up_to_mirror = false;
  bool gravity = true;  ///< Without it, a stone may be put on any empty cell.
  /// The same for all symmetries of the rectangle or the square. With gravity, only the mirror is one.
  bool up_to_symmetry = false;

  [[nodiscard]] Rules rules() const noexcept { return {size, connect, gravity}; }
};

enum class Breakdown : std::uint8_t { outcome, stones, last_cell };

/// The count of the question with these further conditions. Only those broken down by are set.
struct CountRow {
  std::optional<Outcome> outcome{};
  std::optional<int> stones{};
  std::optional<Cell> last_cell{};
  BigCount count{};

  friend bool operator==(const CountRow&, const CountRow&) = default;
};

struct CountOptions {
  /// Count again by a second route, and throw CheckError if the two differ.
  bool double_check = false;
  /// A folder in which progress is saved. The same question resumes from it.
  std::optional<std::filesystem::path> checkpoint{};
  /// Where a table that outgrows the memory limit goes. By default, the checkpoint folder, or else
  /// TMPDIR or /var/tmp.
  std::optional<std::filesystem::path> spill_folder{};
  /// Hears when the checkpoint cannot be saved and the count goes on without it.
  std::function<void(const Message&)> on_warning{};
};

/// These functions throw InputError for a question that makes no sense, LimitError, Interrupted,
/// and StorageError for a checkpoint they cannot use.
[[nodiscard]] BigCount count_positions(const CountQuestion& question, const Control& control = {},
                                       const CountOptions& options = {});

/// Every row, zeros included, in ascending order of the first breakdown, then of the next.
[[nodiscard]] std::vector<CountRow> count_by(const CountQuestion& question, const std::vector<Breakdown>& by,
                                             const Control& control = {}, const CountOptions& options = {});

/// A forecast for this machine, from small counts of the same kind.
struct CountEstimate {
  std::chrono::duration<double> time{0};
  /// To run without spilling. The largest value of the type stands for "at least this much".
  std::uint64_t memory_bytes = 0;
};

[[nodiscard]] CountEstimate estimate_count(const CountQuestion& question,
                                           const std::vector<Breakdown>& by = {}, const Control& control = {},
                                           const CountOptions& options = {});

/// A position, with a game that reaches it under the question's conditions.
struct Position {
  Board board;
  std::vector<Cell> moves{};  ///< Filled only on request.
};

struct SampleOptions {
  std::uint64_t samples = 1;
  std::uint64_t seed = 0;  ///< The same seed gives the same positions, with any threads and memory.
  bool with_games = false;
};

/// Hands `receive` independent, exactly uniform positions, on the calling thread.
/// Throws InputError when no position meets the conditions.
void sample_positions(const CountQuestion& question, const SampleOptions& options,
                      const std::function<void(const Position&)>& receive, const Control& control = {});

struct ListOptions {
  std::uint64_t most = 1'000'000;  ///< A longer list is refused, with LimitError.
  bool with_games = false;
};

/// Hands `receive` every position that the question counts, in the order of their one-line forms.
void list_positions(const CountQuestion& question, const ListOptions& options,
                    const std::function<void(const Position&)>& receive, const Control& control = {});

}  // namespace inarow
