// What perfect play is used for, with or without gravity: an opponent, reviews of games, labelled positions,
// grades for agents, puzzles and counts by value. See docs/playing.md, and score.hpp for scores.
//
// Everything here throws InputError for a question that makes no sense, and LimitError or Interrupted
// when its Control ends it. Callbacks run on the calling thread. A seed fixes the whole result.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/count.hpp"
#include "inarow/solve.hpp"

namespace inarow {

enum class Level : std::uint8_t { beginner, easy, medium, hard, perfect };

inline constexpr std::array all_levels{Level::beginner, Level::easy, Level::medium, Level::hard,
                                       Level::perfect};

[[nodiscard]] std::string_view to_string(Level level) noexcept;
/// Reads a level's name, in any case.
[[nodiscard]] Level parse_level(std::string_view text);

struct PlayerOptions {
  Level level = Level::perfect;
  std::uint64_t seed = 0;
  bool built_in_book = true;
  /// Scales the work that one move may take. 100 is a second or two of one core.
  int effort_percent = 100;
};

struct Choice {
  int row = 1;
  int column = 1;
  bool proven = false;         ///< No move scores more.
  std::optional<int> score{};  ///< The mover's exact score after this move, if it is known.

  [[nodiscard]] Cell cell() const noexcept { return {row, column}; }
  friend bool operator==(const Choice&, const Choice&) = default;
};

/// An opponent for a board of any size, or without gravity of up to 64 cells. Its work is counted, not timed,
/// so the same seed and the same games give the same choices. At the perfect level a choice in the standard
/// game is always proven; elsewhere it is the best that a heuristic search finds whenever a proof is out of
/// reach. Use it from one thread at a time.
class Player {
 public:
  explicit Player(PlayerOptions options = {});
  ~Player();
  Player(Player&& other) noexcept;
  Player& operator=(Player&& other) noexcept;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  [[nodiscard]] const PlayerOptions& options() const noexcept;
  /// The game must go on. Each call draws anew among the moves that look equally good.
  [[nodiscard]] Choice choose(const Game& game, const Control& control = {});
  /// As Solver's.
  Sources take_sources();

 private:
  class State;
  std::unique_ptr<State> state_;
};

struct ReviewedMove {
  int move = 1;  ///< Its number in the game, from 1.
  Colour player = Colour::black;
  Cell played{};
  int score_before = 0;  ///< Both scores are the mover's.
  int score_after = 0;
  Judgement verdict = Judgement::best;
  std::vector<Cell> best_moves{};  ///< By column, and then by row.

  friend bool operator==(const ReviewedMove&, const ReviewedMove&) = default;
};

struct Review {
  std::vector<ReviewedMove> moves{};
  /// The number of the last blunder: the move at which the result changed for good.
  std::optional<int> deciding_move{};

  /// Adds the move before the first that it has.
  void add_earlier(ReviewedMove move);
};

/// Judges the moves of a game, finished or not, from the last back to `first_move`. `on_move` gets each as it
/// is judged, and so has what was finished if a limit ends the review. A game that was found for a board has
/// its moves in a made-up order: start after those.
Review review_game(Solver& solver, const Game& game, const Control& control = {}, int first_move = 1,
                   const std::function<void(const ReviewedMove&)>& on_move = {});

/// From `least` to `most` stones, both included.
struct StoneRange {
  int least = 0;
  int most = 0;

  friend bool operator==(const StoneRange&, const StoneRange&) = default;
};

/// A fixed rule holds out one position in eight, with its mirror image and its other symmetric images, for
/// `test`. So no grade shares a position with a data set for training, whatever the seeds and sizes.
enum class Split : std::uint8_t { train, test, any };

/// Never `any`.
[[nodiscard]] Split split_of(const Game& game);

/// The `index`th of `count` disjoint parts, from 1. The parts take the rows of the whole in turn.
struct Shard {
  int index = 1;
  int count = 1;
};

/// Distinct positions of games that go on. The solver gives the rules.
struct DatasetQuestion {
  std::uint64_t positions = 1000;
  std::optional<StoneRange> stones{};  ///< By default, `default_stones`.
  std::uint64_t seed = 0;
  bool all = false;           ///< Every position, by stones. `positions` and `seed` are not used.
  bool unforced = false;      ///< Only where neither side has a playable winning cell.
  bool up_to_mirror = false;  ///< Only one of each pair of mirror images.
  bool score_only = false;    ///< Without the moves' scores, which are most of the work.
  /// By default `train` for a data set and `test` for a grade, but `any` with `all`.
  std::optional<Split> split{};
  /// Takes the positions that arise in games between two players of this level, instead of uniform ones.
  std::optional<Level> play{};
  Shard shard{};
  std::uint64_t skip = 0;  ///< Leaves out the shard's first rows, which a stopped run has given.
};

struct LabelledPosition {
  Game game;  ///< One of the games that reach the position.
  int score = 0;
  MoveScores move_scores{};  ///< Empty with `score_only`.
};

/// 8 to 30 on 7x6. No board gets positions with more than 34 empty cells, which are slow to solve.
[[nodiscard]] StoneRange default_stones(Size size) noexcept;

/// Hands `receive` the positions as they are solved, on all cores. The numbers of stones take turns,
/// each giving a uniform position that it has not given yet, until it has no more. A smaller data set
/// is the start of a larger one, and so is one that a limit has ended. Returns how many the whole has,
/// with other shards and skipped rows: fewer than asked only if no more exist, or games give no more.
std::uint64_t make_dataset(Solver& solver, const DatasetQuestion& question,
                           const std::function<void(const LabelledPosition&)>& receive,
                           const Control& control = {});

/// Returns the move to play; or in the drop game, its column, from 1.
using Agent = std::function<Cell(const Game&)>;
using DropAgent = std::function<int(const DropGame&)>;

/// Holds the true share with 95% confidence, if the positions are a random sample. It is Wilson's interval.
struct Interval {
  double least = 0;
  double most = 1;
};

struct MoveTally {
  std::uint64_t positions = 0;
  std::uint64_t best = 0;
  std::uint64_t good = 0;
  std::uint64_t blunders = 0;
  std::uint64_t critical = 0;  ///< The positions in which some move is a blunder.
  std::uint64_t illegal = 0;   ///< Answers that cannot be played. They are no blunders.

  /// Both are shares of `positions`, and 0 if there are none.
  [[nodiscard]] double best_rate() const noexcept;
  [[nodiscard]] double blunder_rate() const noexcept;
  /// For one of the counts above.
  [[nodiscard]] Interval interval_of(std::uint64_t count) const noexcept;

  friend bool operator==(const MoveTally&, const MoveTally&) = default;
};

struct GradeRow {
  int stones = 0;  ///< The ply: how many stones were on the board when the agent moved.
  MoveTally moves{};
};

/// An answer that was illegal or a blunder.
struct Miss {
  std::uint64_t index = 0;  ///< How many answers were graded before it.
  LabelledPosition position;
  std::optional<Cell> answer{};  ///< Nothing if it was illegal.
};

struct Grade {
  static constexpr std::size_t most_misses = 10;

  std::vector<GradeRow> by_stones{};  ///< In ascending order.
  MoveTally total{};
  /// Illegal answers come first, and then the blunders that lose the most score.
  std::vector<Miss> worst{};

  /// Judges an answer in a position that has its `move_scores`. No answer is an illegal one.
  void add(const LabelledPosition& position, std::optional<Cell> answer);
};

/// Where a stone in that column would land. Nothing if it is full or off the board.
[[nodiscard]] std::optional<Cell> move_in_column(const Game& game, int column);

/// Judges the agent's move in each position of a data set, with a row for every number of stones in its
/// range. Throws InputError if there is no position to ask about.
[[nodiscard]] Grade grade_agent(Solver& solver, const Agent& agent, const DatasetQuestion& positions = {},
                                const Control& control = {});
[[nodiscard]] Grade grade_agent(Solver& solver, const DropAgent& agent, const DatasetQuestion& positions = {},
                                const Control& control = {});

struct WinPuzzleQuestion {
  Size size{};
  int connect = 4;
  int win_in = 3;  ///< The side to move wins with this many of its own stones, and no fewer.
  std::uint64_t puzzles = 1;
  std::uint64_t seed = 0;
  /// By default, positions with at most 30 empty cells, or a few more than the win needs.
  std::optional<StoneRange> stones{};
  bool built_in_book = true;
  bool gravity = true;
};

struct WinPuzzle {
  Game game;
  Cell move{};  ///< The only one that wins. Unless it wins at once, it is not a forced block.
};

/// Hands `receive` puzzles from random games, as they are found; no two are equal or symmetric images.
/// Returns how many: fewer than asked if `fruitless_games` in a row gave no new one.
std::uint64_t make_win_puzzles(const WinPuzzleQuestion& question,
                               const std::function<void(const WinPuzzle&)>& receive,
                               const Control& control = {});

/// The same for the drop game, whose moves are columns.
using DropPuzzleQuestion = WinPuzzleQuestion;
struct DropPuzzle {
  DropGame game;
  int column = 1;
};
std::uint64_t make_drop_puzzles(const DropPuzzleQuestion& question,
                                const std::function<void(const DropPuzzle&)>& receive,
                                const Control& control = {});

inline constexpr std::uint64_t fruitless_games = 50'000;

/// The positions of one number of stones, by who wins under perfect play or has won.
struct ValueRow {
  int stones = 0;
  std::uint64_t black = 0;
  std::uint64_t white = 0;
  std::uint64_t draw = 0;

  friend bool operator==(const ValueRow&, const ValueRow&) = default;
};

/// Lists and solves the positions that `question` counts, which must be of the solver's rules.
/// There is a row for each number of stones from 0 to a full board. Too many positions are refused
/// before any is solved, with a LimitError that gives their number.
[[nodiscard]] std::vector<ValueRow> count_by_value(Solver& solver, const CountQuestion& question,
                                                   const Control& control = {});

}  // namespace inarow
