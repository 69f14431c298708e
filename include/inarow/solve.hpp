// Perfect play, with or without gravity. See docs/solving.md, and score.hpp for what a score means.
#pragma once

#include <chrono>
#include <cstddef>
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
#include "inarow/score.hpp"

namespace inarow {

namespace solve {
class Engine;
}

struct SolverOptions {
  Size size{};
  int connect = 4;
  /// An opening book that `build_book` or `pack_book` wrote for this size and `connect`.
  std::optional<std::filesystem::path> book{};
  /// A folder in which hard results are kept between runs. Programs may share one.
  std::optional<std::filesystem::path> cache{};
  /// Told, in one line, of a damaged cache, or of a cache or checkpoint that cannot be written. Solving goes
  /// on.
  std::function<void(std::string_view)> on_warning{};
  /// Whether to use the library's own book, of the 7x6 positions of up to 12 stones with K = 4.
  bool built_in_book = true;
  bool gravity = true;  ///< Without it, there is no book, no cache and no checkpoint.
  /// A folder in which the search saves its progress every minute and when a question ends. A later solver
  /// of the same rules takes it up. The folder is locked for as long as the solver lasts.
  std::optional<std::filesystem::path> checkpoint{};

  [[nodiscard]] Rules rules() const noexcept { return {size, connect, gravity}; }
};

/// How a game ends when the winner hurries and the loser holds out.
struct Solution {
  int score = 0;
  Outcome outcome = Outcome::draw;  ///< Never `ongoing`.
  std::vector<Cell> best_moves{};   ///< Every move that keeps the score, by column and then by row.
  std::vector<Cell> line{};         ///< Perfect play, from here to the end of the game.

  friend bool operator==(const Solution&, const Solution&) = default;
};

/// What answers were drawn from.
struct Sources {
  bool built_in_book = false;
  bool book = false;
  bool cache = false;
  bool search = false;

  friend bool operator==(const Sources&, const Sources&) = default;
};

struct LabelOptions {
  Strength strength = Strength::exact;
  bool score_only = false;  ///< Without the scores of the moves, which are most of the work.
};

struct Label {
  int score = 0;
  MoveScores move_scores{};  ///< Empty with `score_only`.
};

using LabelReceiver = std::function<void(std::size_t index, Label label)>;

/// Solves the positions of one game, and keeps what it learns for the next question.
/// Use it from one thread at a time. Its table starts small and grows with the work, up to the
/// memory of each call's Control. A solver stays usable after a call has thrown.
///
/// Each question throws InputError for a game of other rules, or one that is over,
/// and LimitError or Interrupted when its Control ends it.
class Solver {
 public:
  /// Throws InputError for a size or `connect` that makes no sense, and StorageError for a book or a
  /// checkpoint that it cannot use. Throws LimitError if width * (height + 1) is above 128, or without
  /// gravity above 64 cells.
  explicit Solver(const SolverOptions& options = {});
  /// For inarow's own programs, which can make an engine for these options.
  Solver(const SolverOptions& options, std::unique_ptr<solve::Engine> engine);
  ~Solver();
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  [[nodiscard]] const SolverOptions& options() const noexcept;
  [[nodiscard]] Rules rules() const noexcept { return options().rules(); }

  /// A solver that another thread may use meanwhile. This call too may come from any thread. Give each call
  /// the same `memory_bytes`: it bounds them together. With gravity they share the table, books and cache.
  [[nodiscard]] Solver sibling() const;

  [[nodiscard]] int score(const Game& game, const Control& control = {}, Strength strength = Strength::exact);
  [[nodiscard]] MoveScores move_scores(const Game& game, const Control& control = {},
                                       Strength strength = Strength::exact);
  /// As a Solution has them. Cheaper than `move_scores`.
  [[nodiscard]] std::vector<Cell> best_moves(const Game& game, const Control& control = {});
  /// Of several best moves, the line takes the most central column, and then the left one. Without gravity
  /// it takes the cell with the most and the fullest lines through it. `on_score` is told the score as soon
  /// as that is proved, which may be long before the rest.
  [[nodiscard]] Solution solve(const Game& game, const Control& control = {},
                               const std::function<void(int)>& on_score = {});
  /// A Solution's line alone.
  [[nodiscard]] std::vector<Cell> line(const Game& game, const Control& control = {});
  /// The score, if an opening book has it. It searches nothing.
  [[nodiscard]] std::optional<int> booked_score(const Game& game);

  /// Scores many games, each thread one at a time, and then hands `receive` their labels in order, on the
  /// calling thread. If a limit or a stop ends the work, it hands over those that are finished, and then
  /// throws. The cache is read, but not added to. An InputError gives the game's index.
  void label(std::span<const Game> games, const LabelOptions& options, const LabelReceiver& receive,
             const Control& control = {});

  /// `best_moves`, `move_scores` and `label` for the drop game, whose moves are columns.
  [[nodiscard]] std::vector<int> best_columns(const DropGame& game, const Control& control = {});
  [[nodiscard]] MoveScores column_scores(const DropGame& game, const Control& control = {},
                                         Strength strength = Strength::exact) {
    return move_scores(game, control, strength);
  }
  [[nodiscard]] std::vector<int> scores(std::span<const DropGame> games, const Control& control = {},
                                        Strength strength = Strength::exact);
  [[nodiscard]] std::vector<MoveScores> column_scores_of_all(std::span<const DropGame> games,
                                                             const Control& control = {},
                                                             Strength strength = Strength::exact);

  /// The positions searched so far, over all questions and siblings.
  [[nodiscard]] std::uint64_t positions_searched() const noexcept;
  /// What it and its siblings have drawn on since this was last asked.
  Sources take_sources();

 private:
  class State;
  explicit Solver(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// A forecast for this machine. The time is likely to lie between `least` and `most`.
struct SolveEstimate {
  std::chrono::duration<double> time{0};
  std::chrono::duration<double> least{0};
  std::chrono::duration<double> most{0};
  std::uint64_t memory_bytes = 0;  ///< That the table would grow to. Less is slower, and never wrong.
};

using SolverQuestion = std::function<void(Solver&, const Game&, const Control&)>;

/// Takes a few seconds: it tries `question` on `game`, and then on the empty boards of smaller sizes.
/// Throws like Solver, InputError without gravity, and LimitError if those boards are no guide.
[[nodiscard]] SolveEstimate estimate_solving(const SolverOptions& options, const Game& game,
                                             const SolverQuestion& question, const Control& control = {});

/// Where this user's cache belongs: `inarow` in $XDG_CACHE_HOME, or else in ~/.cache.
/// Nothing when the environment names neither.
[[nodiscard]] std::optional<std::filesystem::path> default_cache_folder();

struct BookQuestion {
  Size size{};
  int connect = 4;
  int depth = 0;  ///< The book holds every unfinished position of up to this many stones.
  /// With a folder for its progress, the deepest positions are scored by one sweep over all boards of the
  /// game
  /// (`score_layer`), and not by a search each. That is quicker when they are many.
  std::optional<std::filesystem::path> sweep{};
};

struct BookSummary {
  std::uint64_t positions = 0;  ///< In the book. A pair of mirror images counts once.
  std::uint64_t resumed = 0;    ///< Of those, how many the file already held.
};

/// Builds an opening book, saving as it goes. Called again, it resumes or deepens the book in `file`.
/// A LimitError says how much is saved. Throws like Solver, and StorageError, leaving the file alone, if that
/// holds anything else.
BookSummary build_book(const BookQuestion& question, const std::filesystem::path& file,
                       const Control& control = {});

/// The same, and then writes the book to `packed` in the small form that is built into the library.
/// That name must end in ".opening", by which a Solver knows the form.
BookSummary pack_book(const BookQuestion& question, const std::filesystem::path& file,
                      const std::filesystem::path& packed, const Control& control = {});

}  // namespace inarow
