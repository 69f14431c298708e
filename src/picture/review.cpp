#include "picture/review.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <vector>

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
int draw_numbered_board(Canvas& canvas, const DropGame& game, const Review& review, int first_column) {
  const Size size = game.board().size();
  const auto centre = [&](Cell cell) {
    return Point{margin + (cell.column * stone_pitch) - (stone_pitch / 2),
                 margin + ((size.height - cell.row) * stone_pitch) + (stone_pitch / 2)};
  };
  const int bottom = margin + (size.height * stone_pitch);
  canvas.box({margin, margin}, {size.width * stone_pitch, size.height * stone_pitch}, "#e6c690", 10);
  for (int column = 1; column <= size.width; ++column) {
    for (int row = 1; row <= size.height; ++row) canvas.disc(centre({row, column}), 3, "#a9854b");
    canvas.text({centre({1, column}).x, bottom + 18}, support::concat(column - 1 + first_column),
                {.colour = faint_ink, .anchor = Anchor::middle});
  }
  for (int number = 1; const Cell cell : game.game().moves()) {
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

std::string blunder_in_words(const ReviewedMove& move, int first_column) {
  std::string words = support::concat(move.move, "? Column ", move.column - 1 + first_column, " turns ",
                                      value_in_words(score_for_black(move, move.score_before)), " into ",
                                      value_in_words(score_for_black(move, move.score_after)), ". Best:");
  for (const int column : move.best_columns) support::append(words, ' ', column - 1 + first_column);
  return words + '.';
}

}  // namespace

std::string draw_review(const DropGame& game, const Review& review, int first_column) {
  Canvas canvas;
  const int beside = (2 * margin) + (game.board().size().width * stone_pitch);
  const int board_end = draw_numbered_board(canvas, game, review, first_column);
  int y = std::max(board_end, draw_value_bars(canvas, review, beside)) + 8;
  std::vector<std::string> notes;
  for (const ReviewedMove& move : review.moves) {
    if (move.verdict == Judgement::blunder) notes.push_back(blunder_in_words(move, first_column));
  }
  if (notes.empty()) notes.emplace_back("No reviewed move changed the result.");
  std::string description;
  for (const std::string& note : notes) {
    canvas.text({margin, y += note_pitch}, note, {.bold = &note == &notes.back()});
    support::append(description, description.empty() ? "" : " ", note);
  }
  return canvas.document(support::concat("A review of ", support::counted(review.moves.size(), "move")),
                         description);
}

}  // namespace inarow::svg
