// Whether a board is a position, with a game that reaches it or the reason in words.
#include "inarow/notation.hpp"
#include "legal/game_finder.hpp"
#include "legal/placing.hpp"
#include "support/text/message.hpp"

namespace inarow {
namespace legal {
namespace {

using support::say;

Message explain_flaw(Flaw flaw, const Board& board, const Rules& rules) {
  const int blacks = board.stones(Colour::black);
  const int whites = board.stones(Colour::white);
  if (flaw == Flaw::stone_numbers) {
    return say(
        "stone_numbers",
        "wrong numbers of stones: {} black and {} white, but Black must have as many as White or one more",
        blacks, whites);
  }
  const bool black_won = board.has_line(Colour::black, rules.connect);
  const bool white_won = board.has_line(Colour::white, rules.connect);
  if (flaw == Flaw::no_order) {
    const Message order =
        say("no_order",
            "the stones have no alternating order: they cannot be dropped as Black, White, Black and so on");
    return black_won || white_won ? say("no_winning_order", "{} with the winning stone last", order) : order;
  }
  if (black_won && white_won) return say("both_won", "play after a win: both colours have a line");
  if (black_won && blacks == whites)
    return say("white_played_on", "play after a win: Black has a line, but White moved last");
  if (white_won && blacks != whites)
    return say("black_played_on", "play after a win: White has a line, but Black moved last");
  const Message winner = black_won ? say("black", "Black") : say("white", "White");
  return rules.gravity
             ? say("no_top_stone", "play after a win: no top stone lies on every line of {}", winner)
             : say("no_common_stone", "play after a win: no stone lies on every line of {}", winner);
}

FoundGame find_drops(const Board& board, const Rules& rules, const Control& control) {
  Stacks stacks(rules.size);
  if (const std::optional<Cell> cell = stacks.copy_from(board)) {
    return {.reason = say("floating_stone", "a floating stone: row {}, column {} has an empty cell below it",
                          cell->row, cell->column)};
  }
  support::Work work(control);
  work.stage(say("stage_looking_for_game", "looking for a game"));
  GameFinder finder(work, {rules.connect});
  if (const std::optional<Flaw> flaw = finder.find(stacks))
    return {.reason = explain_flaw(*flaw, board, rules)};
  return {replayed(board, rules, finder.moves())};
}

FoundGame find_placings(const Board& board, const Rules& rules) {
  const int lead = board.stones(Colour::black) - board.stones(Colour::white);
  if (lead != 0 && lead != 1) return {.reason = explain_flaw(Flaw::stone_numbers, board, rules)};
  const auto moves = placing_order(board, {rules.connect});
  if (!moves) return {.reason = explain_flaw(Flaw::play_after_win, board, rules)};
  return {replayed(board, rules, *moves)};
}

}  // namespace
}  // namespace legal

FoundGame find_game(const Board& board, int connect, bool gravity, const Control& control) {
  if (connect < 1 || connect > max_side) {
    throw InputError(support::say("out_of_range", "{} must be from {} to {}, not {}",
                                  support::say("the_length_of_a_line", "the length of a line"), 1, max_side,
                                  connect));
  }
  const Rules rules{board.size(), connect, gravity};
  return gravity ? legal::find_drops(board, rules, control) : legal::find_placings(board, rules);
}

}  // namespace inarow
