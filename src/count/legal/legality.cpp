// Whether a board is a position, with a game that reaches it or the reason in words.
#include <utility>

#include "count/legal/game_finder.hpp"
#include "count/legal/placing.hpp"
#include "count/question.hpp"
#include "inarow/count.hpp"
#include "inarow/notation.hpp"
#include "support/text/message.hpp"

namespace inarow {
namespace {

using support::say;

Message explain_flaw(Flaw flaw, const Board& board, int connect, bool gravity) {
  const int blacks = board.stones(Colour::black);
  const int whites = board.stones(Colour::white);
  if (flaw == Flaw::stone_numbers) {
    return say(
        "stone_numbers",
        "wrong numbers of stones: {} black and {} white, but Black must have as many as White or one more",
        blacks, whites);
  }
  const bool black_won = board.has_line(Colour::black, connect);
  const bool white_won = board.has_line(Colour::white, connect);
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
  return gravity ? say("no_top_stone", "play after a win: no top stone lies on every line of {}", winner)
                 : say("no_common_stone", "play after a win: no stone lies on every line of {}", winner);
}

struct Finding {
  FoundGame found;
  std::optional<Flaw> flaw{};
};

Finding find_drops(const Board& board, const CountQuestion& question, const Control& control) {
  count::Stacks stacks(board.size());
  for (int column = 1; column <= board.size().width; ++column) {
    for (int row = 1; row <= board.size().height; ++row) {
      const std::optional<Colour> stone = board.at({row, column});
      if (!stone) continue;
      if (stacks.height(column - 1) != row - 1) {
        return {
            {.reason = say("floating_stone", "a floating stone: row {}, column {} has an empty cell below it",
                           row, column)},
            Flaw::floating_stone};
      }
      stacks.push(column - 1, static_cast<unsigned>(*stone));
    }
  }
  support::Work work(control);
  work.stage(say("stage_looking_for_game", "looking for a game"));
  count::GameFinder finder(work, question);
  if (const std::optional<Flaw> flaw = finder.find(stacks)) {
    return {{.reason = explain_flaw(*flaw, board, question.connect, true)}, flaw};
  }
  return {{count::replayed(board, Rules{board.size(), question.connect}, finder.moves())}};
}

Finding find_moves(const Board& board, int connect, bool gravity, const Control& control) {
  const CountQuestion question{.size = board.size(), .connect = connect};
  count::validate(question);
  if (gravity) return find_drops(board, question, control);
  const int lead = board.stones(Colour::black) - board.stones(Colour::white);
  const Flaw flaw = lead == 0 || lead == 1 ? Flaw::play_after_win : Flaw::stone_numbers;
  const auto moves = flaw == Flaw::stone_numbers ? std::nullopt : count::placing_order(board, question);
  if (!moves) return {{.reason = explain_flaw(flaw, board, connect, false)}, flaw};
  return {{count::replayed(board, {board.size(), connect, false}, *moves)}};
}

}  // namespace

FoundGame find_game(const Board& board, int connect, bool gravity, const Control& control) {
  return find_moves(board, connect, gravity, control).found;
}

Legality check_position(const Board& board, int connect, const Control& control) {
  auto [found, flaw] = find_moves(board, connect, true, control);
  if (flaw) return {.flaw = flaw, .reason = std::move(found.reason.text)};
  return {.game = DropGame(std::move(*found.game))};
}

}  // namespace inarow
