#include "picture/review.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "inarow/notation.hpp"
#include "picture/canvas.hpp"
#include "support/text/concat.hpp"

namespace inarow::svg {
namespace {

constexpr int stone_pitch = 40;
constexpr int move_pitch = 14;
constexpr int tallest_bar = 70;
constexpr int note_pitch = 20;
constexpr std::string_view blunder_ink = "#c0341d";

int score_for_black(const ReviewedMove& move, int score) {
  return move.player == Colour::black ? score : -score;
}

std::string_view value_in_words(int black_score) {
  if (black_score == 0) return "a draw";
  return black_score > 0 ? "a win for Black" : "a win for White";
}

/// Returns where the next part may start.
int draw_numbered_board(Canvas& canvas, const Game& game, const Review& review, bool zero_based) {
  const Size size = game.board().size();
  const auto centre = [&](Cell cell) {
    return Point{margin + (cell.column * stone_pitch) - (stone_pitch / 2),
                 margin + ((size.height - cell.row) * stone_pitch) + (stone_pitch / 2)};
  };
  const int bottom = margin + (size.height * stone_pitch);
  const Font label{.colour = faint_ink, .anchor = Anchor::middle};
  canvas.box({margin, margin}, {size.width * stone_pitch, size.height * stone_pitch}, "#e6c690", 10);
  for (int column = 1; column <= size.width; ++column) {
    for (int row = 1; row <= size.height; ++row) canvas.disc(centre({row, column}), 3, "#a9854b");
    std::string name = write_move({1, column}, game.rules(), zero_based);
    if (!game.rules().gravity) name.pop_back();  // Its row.
    canvas.text({centre({1, column}).x, bottom + 18}, name, label);
  }
  for (int row = 1; !game.rules().gravity && row <= size.height; ++row)
    canvas.text({margin / 2, centre({row, 1}).y + 4}, support::concat(row), label);
  for (int number = 1; const Cell cell : game.moves()) {
    const bool black = number % 2 == 1;
    const bool blunder = std::ranges::any_of(review.moves, [&](const ReviewedMove& move) {
      return move.move == number && move.verdict == Judgement::blunder;
    });
    const Point at = centre(cell);
    if (blunder) canvas.disc(at, 19, blunder_ink);
    canvas.disc(at, 16, black ? ink : paper, ink);
    canvas.text({at.x, at.y + 4}, support::concat(number++, blunder ? "?" : ""),
                {.size = 12, .colour = black ? paper : ink, .anchor = Anchor::middle, .bold = blunder});
  }
  return bottom + 18;
}

/// Beside the board. A quicker win has a longer bar. Returns where the next part may start.
int draw_value_bars(Canvas& canvas, const Review& review, int left) {
  int highest = 1;
  for (const ReviewedMove& move : review.moves) highest = std::max(highest, std::abs(move.score_after));
  const int axis = margin + note_pitch + tallest_bar;
  const int bottom = axis + tallest_bar + note_pitch;
  canvas.text({left, margin + 12}, "Black wins, after each move", {.colour = faint_ink});
  canvas.text({left, bottom}, "White wins", {.colour = faint_ink});
  for (int x = left; const ReviewedMove& move : review.moves) {
    const int score = score_for_black(move, move.score_after);
    const int length = score == 0 ? 2 : 6 + ((tallest_bar - 6) * std::abs(score) / highest);
    const bool blunder = move.verdict == Judgement::blunder;
    canvas.box(
        {x, score > 0 ? axis - length : axis}, {move_pitch - 2, length}, blunder ? blunder_ink : accent, 0,
        support::concat("Move ", move.move, ": ", to_string(move.verdict), ", ", value_in_words(score)));
    if (blunder) {
      canvas.text({x + (move_pitch / 2) - 1, score > 0 ? axis + 14 : axis - 5}, support::concat(move.move),
                  {.size = 10, .anchor = Anchor::middle, .bold = true});
    }
    x += move_pitch;
  }
  return bottom;
}

std::string blunder_in_words(const ReviewedMove& move, const Rules& rules, bool zero_based) {
  std::string words = support::concat(move.move, rules.gravity ? "? Column " : "? Cell ",
                                      write_move(move.played, rules, zero_based), " turns ",
                                      value_in_words(score_for_black(move, move.score_before)), " into ",
                                      value_in_words(score_for_black(move, move.score_after)), ". Best:");
  for (const Cell best : move.best_moves) support::append(words, ' ', write_move(best, rules, zero_based));
  return words + '.';
}

}  // namespace

std::string draw_review(const Game& game, const Review& review, bool zero_based) {
  Canvas canvas;
  const int beside = (2 * margin) + (game.board().size().width * stone_pitch);
  const int board_end = draw_numbered_board(canvas, game, review, zero_based);
  int y = std::max(board_end, draw_value_bars(canvas, review, beside)) + 8;
  std::vector<std::string> notes;
  for (const ReviewedMove& move : review.moves) {
    if (move.verdict == Judgement::blunder) notes.push_back(blunder_in_words(move, game.rules(), zero_based));
  }
  if (notes.empty()) notes.emplace_back("No reviewed move changed the result.");
  canvas.text({margin, y += note_pitch}, support::concat(game.rules().connect, " in a row"),
              {.colour = faint_ink});
  std::string description;
  for (const std::string& note : notes) {
    canvas.text({margin, y += note_pitch}, note, {.bold = &note == &notes.back()});
    support::append(description, description.empty() ? "" : " ", note);
  }
  return canvas.document(support::concat("A review of ", support::counted(review.moves.size(), "move")),
                         description);
}

}  // namespace inarow::svg
