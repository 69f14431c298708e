// A sliding solution as a strip of boards that wraps like text.
#include <algorithm>

#include "picture/canvas.hpp"
#include "picture/svg.hpp"
#include "support/text/concat.hpp"

namespace inarow::svg {
namespace {

using support::concat;

constexpr int pitch = 32;
constexpr int rim = 5;
constexpr int frame_gap = 20;
constexpr int caption_height = 26;
constexpr int least_frame_width = 104;  // the longest caption
constexpr int strip_width = 960;

class Frame {
 public:
  Frame(Size size, int index) : size_(size) {
    const int step = std::max(extent().width, least_frame_width) + frame_gap;
    const int per_row = std::max(1, strip_width / step);
    corner_ = {margin + (index % per_row * step),
               margin + (index / per_row * (extent().height + caption_height + frame_gap))};
  }

  [[nodiscard]] Point centre(Cell cell) const {
    return {corner_.x + rim + (cell.column * pitch) - (pitch / 2),
            corner_.y + rim + ((size_.height - cell.row) * pitch) + (pitch / 2)};
  }

  void draw(Canvas& canvas, const Board& board, std::string_view caption) const {
    canvas.box(corner_, extent(), "#e6c690", 10);
    for (int row = 1; row <= size_.height; ++row) {
      for (int column = 1; column <= size_.width; ++column) {
        const Cell cell{row, column};
        if (const auto stone = board.at(cell)) {
          canvas.disc(centre(cell), 13, *stone == Colour::black ? ink : paper, ink);
        } else {
          canvas.disc(centre(cell), 3, "#a9854b");
        }
      }
    }
    canvas.text({corner_.x + 2, corner_.y + extent().height + caption_height - 7}, caption);
  }

 private:
  [[nodiscard]] Extent extent() const {
    return {(size_.width * pitch) + (2 * rim), (size_.height * pitch) + (2 * rim)};
  }

  Size size_;
  Point corner_;
};

std::string_view direction_of(const Slide& slide) {
  if (slide.to.row != slide.from.row) return slide.to.row > slide.from.row ? "up" : "down";
  return slide.to.column > slide.from.column ? "right" : "left";
}

}  // namespace

std::string draw_board(const Board& board, std::string_view caption) {
  Canvas canvas;
  Frame(board.size(), 0).draw(canvas, board, caption);
  return canvas.document(concat(to_string(board), caption.empty() ? "" : ": ", caption), caption);
}

std::string draw_solution(const Board& start, const std::optional<SlideSolution>& solution, bool proven) {
  if (!solution) return draw_board(start, proven ? "No solution" : "No solution found");

  Canvas canvas;
  Board board = start;
  std::string description;
  int index = 0;
  for (const Slide& slide : solution->moves) {
    const Frame frame(board.size(), index++);
    const std::string caption =
        concat(index, slide.colour == Colour::black ? ". Black " : ". White ", direction_of(slide));
    frame.draw(canvas, board, caption);
    canvas.arrow(frame.centre(slide.from), frame.centre(slide.to));
    support::append(description, caption, " from row ", slide.from.row, ", column ", slide.from.column, ". ");
    board = after_slide(board, slide);
  }

  const Frame last(board.size(), index);
  const std::string verdict =
      concat("A line in ", support::counted(index, "move"), proven ? "" : ", not proven shortest");
  last.draw(canvas, board, verdict);
  for (const Cell cell : solution->line) {
    canvas.disc(last.centre(cell), 5, board.at(cell) == Colour::black ? paper : ink);
  }
  return canvas.document(concat(to_string(start), ": ", verdict), concat(description, verdict, '.'));
}

}  // namespace inarow::svg
