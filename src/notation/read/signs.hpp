// What a line shows about the layout of its file. A line that can be read in two ways is settled by the
// signs of the others, or refused.
#pragma once

#include <cstdint>

namespace inarow::text {

enum class Sign : std::uint8_t {
  from_zero,        ///< A list in brackets holds a 0.
  from_one,         ///< One holds the last column from 1.
  scores,           ///< Scores follow the moves.
  no_scores,        ///< Nothing does.
  maybe_scores,     ///< The line could be read either way.
  customary_start,  ///< Only custom says who started on a board.
  other_started,    ///< On a board, the side that is second by custom has more stones.
  bottom_first,     ///< A board is playable only upside down.
  minus_one_empty,  ///< One is playable only if -1 is its empty cell.
};

class Signs {
 public:
  void add(Sign sign) { bits_ |= bit(sign); }
  void add(Signs others) { bits_ |= others.bits_; }
  [[nodiscard]] bool has(Sign sign) const { return (bits_ & bit(sign)) != 0; }

 private:
  static constexpr unsigned bit(Sign sign) { return 1U << static_cast<unsigned>(sign); }

  unsigned bits_ = 0;
};

}  // namespace inarow::text
