// The sliding puzzle: one board, whole families of boards, and fresh puzzles. See docs/sliding.md.
// Every function throws InputError for a question that makes no sense, LimitError and Interrupted.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "inarow/big_count.hpp"
#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/errors.hpp"

namespace inarow {

/// The largest sliding board.
inline constexpr int max_slide_cells = 64;

/// Colours alternate, never pass, and cooperate until either has a line.
struct SlideQuestion {
  Board board;
  int connect = 4;
  std::optional<Colour> first{};  ///< Nothing: either colour may start.
};

/// Moves that make a line. They have been replayed by the rules.
struct SlideSolution {
  std::vector<Slide> moves{};
  std::vector<Cell> line{};  ///< The cells on a line after the last move, in ascending order.

  [[nodiscard]] int distance() const noexcept { return static_cast<int>(moves.size()); }
  friend bool operator==(const SlideSolution&, const SlideSolution&) = default;
};

/// What a search knew when a limit stopped it.
struct SlideBounds {
  int lower_bound = 0;                  ///< Proven: no solution is shorter.
  std::optional<SlideSolution> best{};  ///< The shortest found, not proven shortest.
};

/// The LimitError that `shortest` throws once its search has begun.
class UnprovenError : public LimitError {
 public:
  UnprovenError(const LimitError& cause, SlideBounds bounds)
      : LimitError(cause), bounds_(std::make_shared<const SlideBounds>(std::move(bounds))) {}

  [[nodiscard]] const SlideBounds& bounds() const noexcept { return *bounds_; }

 private:
  std::shared_ptr<const SlideBounds> bounds_;
};

/// A shortest solution, always the same one, or nothing when it is proven that there is none.
/// An easy board takes microseconds and starts no thread.
[[nodiscard]] std::optional<SlideSolution> shortest(const SlideQuestion& question,
                                                    const Control& control = {});

/// How many different move lists are shortest solutions: 1 at distance 0, and 0 when there is none.
[[nodiscard]] BigCount count_shortest(const SlideQuestion& question, const Control& control = {});

struct SlideBatchOptions {
  bool count_solutions = false;
};

/// One answer of a batch. With neither a distance nor a limit, it is proven that there is no solution.
struct SlideDistance {
  std::optional<int> distance{};
  BigCount solutions{};                         ///< Filled only on request.
  std::shared_ptr<const LimitError> stopped{};  ///< Set when a limit left this board unanswered.
};

/// Answers the questions on all threads, in their order. The time limit applies to each board by
/// itself, and a board that reaches a limit does not stop the others.
[[nodiscard]] std::vector<SlideDistance> shortest_distances(std::span<const SlideQuestion> questions,
                                                            const Control& control = {},
                                                            const SlideBatchOptions& options = {});

/// Every board of one size with these numbers of stones. Either colour may start.
struct SlideFamily {
  Size size{4, 4};
  int connect = 4;
  int black = 7;
  int white = 7;

  friend bool operator==(const SlideFamily&, const SlideFamily&) = default;
};

/// How many boards the family has.
[[nodiscard]] BigCount count_boards(const SlideFamily& family);

struct SurveyOptions {
  /// List up to this many of the farthest boards that have a solution.
  std::uint64_t hardest = 0;
  /// Keep every board's distance in this file, for SlideTable. A failure throws StorageError.
  std::optional<std::filesystem::path> save{};
  /// Hears how many boards lie at each distance in turn, as soon as that is known.
  std::function<void(std::uint64_t boards)> on_distance{};
};

struct Survey {
  std::vector<std::uint64_t> boards_by_distance{};  ///< Empty when no board has a solution.
  std::uint64_t unsolvable = 0;
  /// One board for each class under the board's symmetries, and the colour swap when the numbers of
  /// stones are equal: the class's first in text order. The list is in text order too.
  std::vector<Board> hardest{};
  std::uint64_t hardest_classes = 0;  ///< How many there are in all. Filled with `hardest`.

  friend bool operator==(const Survey&, const Survey&) = default;
};

/// Solves the whole family. One that cannot fit is refused at once, with the memory it would need.
[[nodiscard]] Survey survey(const SlideFamily& family, const Control& control = {},
                            const SurveyOptions& options = {});

/// A file saved by `survey`, read as it is needed. Copies share what is read, and any thread may ask.
class SlideTable {
 public:
  /// Throws StorageError, naming the file, when it is missing, damaged, cut or no such table.
  explicit SlideTable(const std::filesystem::path& file, const Control& control = {});

  [[nodiscard]] const SlideFamily& family() const noexcept;
  /// Like the functions above, by look-up. A question from another family throws StorageError, and so
  /// may one that is asked after the file was changed.
  [[nodiscard]] std::optional<int> distance(const SlideQuestion& question) const;
  [[nodiscard]] std::optional<SlideSolution> shortest(const SlideQuestion& question) const;
  [[nodiscard]] BigCount count_shortest(const SlideQuestion& question, const Control& control = {}) const;

 private:
  class Contents;
  std::shared_ptr<const Contents> contents_;
};

/// Puzzles are drawn uniformly from a family of up to this many boards, and searched for in a larger one.
inline constexpr std::uint64_t max_uniform_family = 500'000'000;

struct PuzzleQuestion {
  SlideFamily family{};
  int distance = 1;
  std::uint64_t puzzles = 1;
  std::uint64_t seed = 0;  ///< The same seed gives the same boards on every machine, with any threads.
  bool unique = false;     ///< Only boards with exactly one shortest solution.
};

struct Puzzles {
  std::vector<Board> boards{};  ///< Distinct. Fewer than asked when too few exist or were found.
  /// True when every such board is known: the draw is uniform, and a short list is all that exist.
  bool uniform = false;
  /// Set when a limit ended a search that had found some boards. With none found, it is thrown.
  std::shared_ptr<const LimitError> stopped{};
};

/// What `make_puzzles` throws when it is interrupted in a search that has found some boards.
class InterruptedPuzzles : public Interrupted {
 public:
  explicit InterruptedPuzzles(Puzzles found) : found_(std::make_shared<const Puzzles>(std::move(found))) {}

  /// The start of the list that the whole search would give.
  [[nodiscard]] const Puzzles& found() const noexcept { return *found_; }

 private:
  std::shared_ptr<const Puzzles> found_;
};

[[nodiscard]] Puzzles make_puzzles(const PuzzleQuestion& question, const Control& control = {});

}  // namespace inarow
