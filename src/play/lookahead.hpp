// Depth-limited alpha-beta with iterative deepening, for any size and K.
//
// A window is K cells in a line. A position is worth the windows that only one side has stones in,
// the fuller the more, and the empty cells that would complete one: most of all on a row that falls
// to that side when the other columns have filled. Wins and losses within the horizon are exact.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "inarow/board.hpp"
#include "support/work/work.hpp"

namespace inarow::play {

struct RatedColumn {
  int column = 1;
  /// For the mover. Only an upper bound if it is more than the slack below the best.
  std::int64_t rating = 0;
  std::optional<int> score{};  ///< The exact score, if the search saw the end of the game.
};

struct Outlook {
  std::vector<RatedColumn> columns{};  ///< The best first. A win at once is the only one listed.
  bool proven = false;                 ///< No column scores more than those rated as the first is.
};

struct Reach {
  int depth = 1;            ///< In stones. Wins and losses are seen two stones further.
  std::uint64_t steps = 0;  ///< Windows and columns to visit, after which no depth but 1 is finished.
  std::int64_t slack = 0;   ///< Ratings this close to the best are exact. A lone stone's window is 1.
};

/// The game must have gravity, and go on.
[[nodiscard]] Outlook look_ahead(const Game& game, const Reach& reach, support::Work& work);

}  // namespace inarow::play
