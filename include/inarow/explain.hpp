// Why a move wins or loses, with or without gravity. See docs/threats.md, and score.hpp for scores.
//
// Whatever takes a Solver throws as a Solver does.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/control.hpp"
#include "inarow/solve.hpp"

namespace inarow {

/// An empty cell that would complete a line.
struct Threat {
  Colour player = Colour::black;
  Cell cell{};
  bool playable = false;  ///< The next stone can go there.
  /// The lowest cell under it that both sides threaten. Whoever takes that wins, so this is never reached.
  std::optional<Cell> cut_off_by{};

  friend bool operator==(const Threat&, const Threat&) = default;
};

/// Black's and then White's, each by column and then by row. None once the game is over.
[[nodiscard]] std::vector<Threat> find_threats(const Game& game);

/// docs/threats.md says what each one claims.
enum class Reason : std::uint8_t {
  // What the move does on the board.
  blocks,
  threatens,
  makes_threat,
  gives_up_threat,
  leaves_threat,
  plays_under_threat,
  draws,
  // The mover's plan, and then the other side's, both in the order of Tactic.
  wins,
  forks,
  forces,
  follows_up,
  zugzwang,
  attacks,
  allows_win,
  allows_fork,
  allows_forcing,
  allows_follow_up,
  allows_zugzwang,
  allows_attack,
  // The rest.
  misses_win,
  no_short_reason,
  from_book,
};

/// "allows-win".
[[nodiscard]] std::string_view to_string(Reason reason) noexcept;

/// Something that a move does on the board, and the threats that it is about.
struct Effect {
  Reason reason = Reason::blocks;
  std::vector<Cell> cells{};

  friend bool operator==(const Effect&, const Effect&) = default;
};

/// The first four hold against every defence. The last two are facts about one line of best play.
enum class Tactic : std::uint8_t {
  line,       ///< The player's first move makes a line.
  fork,       ///< After its first move, every reply lets it make one.
  forcing,    ///< Each of its moves forces the reply, up to a fork.
  follow_up,  ///< After its first move it answers in the same column, and the other side makes no line.
  zugzwang,   ///< The other side runs out of safe moves, or the player comes to win by following up.
  attack,     ///< A fork that is near, or that uses a threat which stands after the player's first move.
};

/// Why nothing can help the other side at the end of the plan's line.
enum class Finish : std::uint8_t { none, two_threats, threat_above_threat, no_safe_move, following_up };

/// How one side wins, or with `follow_up` perhaps only draws.
struct Plan {
  Tactic tactic = Tactic::line;
  Colour player = Colour::black;
  Cell first_move{};  ///< The player's.
  bool wins = true;
  Finish finish = Finish::none;
  std::vector<Cell> cells{};  ///< The threats of the finish.
  /// In a zugzwang or an attack, the threat that decides, and the player's stone from here that makes it:
  /// 0 if it is on the board already.
  std::optional<Cell> threat{};
  int threat_stone = 0;

  friend bool operator==(const Plan&, const Plan&) = default;
};

struct MoveExplanation {
  Cell move{};
  int score = 0;  ///< The mover's, after this move.
  /// The move and then perfect play, as far as it takes to make the point. With no point, to the end.
  std::vector<Cell> line{};
  std::vector<Effect> effects{};
  std::optional<Plan> plan{};
  /// The win that this move gives away, and the line that shows it. Beside a plan of the other side's, only
  /// a line or a fork is worth telling.
  std::optional<Plan> missed{};
  std::vector<Cell> missed_line{};
  bool from_book = false;  ///< The line stops where the book does, before any plan could show.

  /// Never empty.
  [[nodiscard]] std::vector<Reason> reasons() const;
  /// The reason that the first move of the missed win would get.
  [[nodiscard]] std::optional<Reason> missed_reason() const;
  friend bool operator==(const MoveExplanation&, const MoveExplanation&) = default;
};

/// Also throws InputError for a move that cannot be played.
[[nodiscard]] MoveExplanation explain_move(Solver& solver, const Game& game, Cell move,
                                           const Control& control = {});

/// Hands `receive` every legal move, by column and then by row. If a limit or a stop ends the work, it hands
/// over those that are finished, without what they miss, and then throws. Where a book has the scores, a long
/// line would cost far more than they do, so only one best move gets it and the others are `from_book`.
void explain_moves(Solver& solver, const Game& game,
                   const std::function<void(const MoveExplanation&)>& receive, const Control& control = {});

}  // namespace inarow
