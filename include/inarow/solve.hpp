// Perfect play of the drop game. See docs/solving.md.
//
// A score belongs to the side to move. It is 0 for a draw. For a win it is one more than the stones
// the winner has left unplayed, so a quicker win scores higher. A loss is the negative of the
// opponent's win.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"

namespace inarow {

struct SolverOptions {
  Size size{};
  int connect = 4;
  /// An opening book that `build_book` or `pack_book` wrote for this size and `connect`.
  std::optional<std::filesystem::path> book{};
  /// A folder in which hard results are kept between runs. Programs may share one.
  std::optional<std::filesystem::path> cache{};
  /// Told, in one line, of a cache that is damaged or cannot be written. Solving goes on.
  std::function<void(std::string_view)> on_warning{};
  /// Whether to use the library's own book, of the 7x6 positions of up to 8 stones with K = 4.
  bool built_in_book = true;
};

/// A `weak` score is only the sign: 1, 0 or -1. It usually comes sooner.
enum class Strength : std::uint8_t { exact, weak };

/// How a game ends when the winner hurries and the loser holds out.
struct Solution {
  int score = 0;
  Outcome outcome = Outcome::draw;  ///< Never `ongoing`.
  std::vector<int> best_columns{};  ///< Every column that keeps the score, in ascending order.
  std::vector<int> line{};          ///< The columns of perfect play, from here to the end of the game.

  friend bool operator==(const Solution&, const Solution&) = default;
};

/// Solves positions of one size and `connect`, and keeps what it learns for the next question.
/// Use it from one thread at a time. Its table starts small and grows with the work, up to the
/// memory of each call's Control. A solver stays usable after a call has thrown.
///
/// Each question throws InputError for a game of another size or `connect`, or one that is over,
/// and LimitError or Interrupted when its Control ends it.
class Solver {
 public:
  /// Throws InputError for a size or `connect` that makes no sense, LimitError for a board with
  /// width * (height + 1) above 128, and StorageError for a book it cannot use.
  explicit Solver(SolverOptions options = {});
  ~Solver();
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const SolverOptions& options() const noexcept;

  /// A solver with the same table, books and cache, which another thread may use meanwhile. This call
  /// too may come from any thread. Give each call the same `memory_bytes`: it bounds the one table.
  [[nodiscard]] Solver sibling() const;

  [[nodiscard]] int score(const DropGame& game, const Control& control = {},
                          Strength strength = Strength::exact);
  /// The mover's score after playing in each column, from the left. Nothing for a full column.
  [[nodiscard]] std::vector<std::optional<int>> column_scores(const DropGame& game,
                                                              const Control& control = {},
                                                              Strength strength = Strength::exact);
  /// Every column that keeps the score, in ascending order. Cheaper than `column_scores`.
  [[nodiscard]] std::vector<int> best_columns(const DropGame& game, const Control& control = {});
  /// Of several best columns, the line takes the most central, and then the left one.
  [[nodiscard]] Solution solve(const DropGame& game, const Control& control = {});

  /// `score` and `column_scores` of many games, in their order. Each thread takes a position, and all
  /// share the table. The cache is read, but not added to. An InputError gives the game's index.
  [[nodiscard]] std::vector<int> scores(std::span<const DropGame> games, const Control& control = {},
                                        Strength strength = Strength::exact);
  [[nodiscard]] std::vector<std::vector<std::optional<int>>> column_scores_of_all(
      std::span<const DropGame> games, const Control& control = {}, Strength strength = Strength::exact);

  /// The positions searched so far, over all questions and siblings.
  [[nodiscard]] std::uint64_t positions_searched() const noexcept;

 private:
  class State;
  explicit Solver(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Who wins `game`, given its exact or weak score.
[[nodiscard]] Outcome outcome_of_score(const DropGame& game, int score) noexcept;
/// How many more stones fall, the last one included, given the exact score of `game` or of a column.
[[nodiscard]] int moves_to_end(const DropGame& game, int score) noexcept;
/// How many of those stones are the winner's: 3 for "wins with its third stone from here". 0 for a draw.
[[nodiscard]] int winning_stone(const DropGame& game, int score) noexcept;

/// Where this user's cache belongs: `inarow` in $XDG_CACHE_HOME, or else in ~/.cache.
/// Nothing when the environment names neither.
[[nodiscard]] std::optional<std::filesystem::path> default_cache_folder();

struct BookQuestion {
  Size size{};
  int connect = 4;
  int depth = 0;  ///< The book holds every unfinished position of up to this many stones.
};

struct BookSummary {
  std::uint64_t positions = 0;  ///< In the book. A pair of mirror images counts once.
  std::uint64_t resumed = 0;    ///< Of those, how many the file already held.
};

/// Builds an opening book, saving as it goes. Called again, it resumes or deepens the book in `file`.
/// Throws like Solver, and StorageError, leaving the file alone, if that holds anything else.
BookSummary build_book(const BookQuestion& question, const std::filesystem::path& file,
                       const Control& control = {});

/// The same, and then writes the book to `packed` in the small form that is built into the library.
/// That name must end in ".opening", by which a Solver knows the form.
BookSummary pack_book(const BookQuestion& question, const std::filesystem::path& file,
                      const std::filesystem::path& packed, const Control& control = {});

}  // namespace inarow
