#include "count/question.hpp"

#include <algorithm>

#include "count/rows.hpp"
#include "inarow/errors.hpp"
#include "support/text/concat.hpp"
#include "support/text/message.hpp"

namespace inarow::count {
namespace {

using support::say;

// `what` is only made on failure, since a batch checks a question for each line.
template <class What>
void require_within(std::optional<int> value, int least, int most, const What& what) {
  if (value && (*value < least || *value > most)) {
    throw InputError(say("out_of_range", "{} must be from {} to {}, not {}", what(), least, most, *value));
  }
}

void check_engine_limits(const Sweep& sweep, Size asked) {
  const std::int64_t rows = sweep.size.height + 1;
  const std::int64_t contexts =
      2 * rows * std::min<std::int64_t>(sweep.connect, rows) * (sweep.stones.value_or(0) + 1);
  if (sweep.size.cells() > max_cells || contexts > std::int64_t{1} << 31U) refuse_large_board(asked);
}

// Of all the rows of the question's board.
std::uint8_t rule_of_cell(const CountQuestion& question, Cell cell, bool is_free) {
  unsigned rule = any_content;
  if (question.pattern && !is_free) {
    const std::optional<Colour> stone = question.pattern->board.at(cell);
    rule = stone ? 1U << static_cast<unsigned>(*stone) : unsigned{may_be_empty};
  }
  if (question.outcome == Outcome::draw) rule &= ~unsigned{may_be_empty};
  const bool last = question.last_row.value_or(cell.row) == cell.row &&
                    question.last_column.value_or(cell.column) == cell.column;
  return static_cast<std::uint8_t>(last ? rule | may_be_last : rule);
}

}  // namespace

bool Sweep::is_symmetric() const {
  const auto has_its_image = [&](const Conditions& conditions) {
    return std::ranges::count(alternatives, mirror_image(conditions)) != 0;
  };
  return !folded && !by_height_of && std::ranges::all_of(alternatives, has_its_image);
}

int Sweep::cut_row() const noexcept {
  // On a tall board with few lines, the order automaton is most of the work, and strides only hold more of
  // it.
  const bool has_few_lines = connect < 4 || size.width < connect + 2;
  // Few stones make few threats, so a leap would have many ways to go, nearly all of them in vain.
  const bool has_few_stones = stones && 2 * *stones < size.cells();
  if (size.height < 3 || (size.height > 5 && (has_few_lines || has_few_stones))) return 0;
  return std::min(std::max(size.height / 2, size.height - 3), max_cut_row);
}

void refuse_large_board(Size size) {
  throw LimitError(Limit::size,
                   say("count_board_too_large",
                       "this count cannot be done: {} is too large a board (the most is {} cells)",
                       to_string(size), max_cells));
}

std::string describe(const CountQuestion& question, const std::vector<Breakdown>& by) {
  std::string text = support::concat(to_string(question.size), ", connect ", question.connect);
  const auto add = [&](std::string_view name, std::optional<int> value) {
    if (value) support::append(text, ", ", name, ' ', *value);
  };
  if (!question.gravity) text += ", no gravity";
  add("first column", question.first_column);
  add("last row", question.last_row);
  add("last column", question.last_column);
  add("stones", question.stones);
  if (question.outcome) support::append(text, ", outcome ", to_string(*question.outcome));
  if (joins_mirror_images(question))
    text += question.up_to_symmetry && !question.gravity ? ", up to symmetry" : ", up to mirror";
  if (is_by(by, Breakdown::outcome)) text += ", by outcome";
  if (is_by(by, Breakdown::stones)) text += ", by stones";
  if (is_by(by, Breakdown::last_cell)) text += ", by last cell";
  if (question.pattern) support::append(text, ", pattern ", to_string(*question.pattern));
  return text;
}

void validate(const CountQuestion& question) {
  const Size size = question.size;
  require_within(size.width, 1, max_side, [] { return say("the_width", "the width"); });
  require_within(size.height, 1, max_side, [] { return say("the_height", "the height"); });
  require_within(question.connect, 1, max_side,
                 [] { return say("the_length_of_a_line", "the length of a line"); });
  require_within(question.first_column, 1, size.width,
                 [] { return say("the_first_column", "the first column"); });
  require_within(question.last_row, 1, size.height, [] { return say("the_last_row", "the last row"); });
  require_within(question.last_column, 1, size.width,
                 [] { return say("the_last_column", "the last column"); });
  require_within(question.stones, 0, size.cells(),
                 [] { return say("the_number_of_stones", "the number of stones"); });
  if (!question.pattern) return;
  if (question.pattern->board.size() != size) {
    throw InputError(say("pattern_size", "the pattern is {} but the board is {}",
                         to_string(question.pattern->board.size()), to_string(size)));
  }
  static_cast<void>(to_string(*question.pattern));
}

std::optional<Sweep> sweep_for(const CountQuestion& question) {
  if (!question.gravity) throw CheckError("internal error: a sweep needs gravity");
  Sweep sweep;
  // With few stones the upper rows stay empty. One is kept, so that the board is never taken for full.
  sweep.size = {question.size.width, std::min(question.size.height, question.stones.value_or(max_side) + 1)};
  sweep.connect = question.connect;
  sweep.stones = question.stones;
  check_engine_limits(sweep, question.size);
  sweep.needs_last_stone = question.last_row || question.last_column;
  if (question.outcome) {
    sweep.wants_win = {question.outcome == Outcome::black, question.outcome == Outcome::white};
    sweep.wants_no_line = !sweep.wants_win[0] && !sweep.wants_win[1];
    sweep.by_outcome = true;
  }
  std::vector<Cell> free_cells = question.pattern ? question.pattern->free_cells : std::vector<Cell>{};
  std::ranges::sort(free_cells);
  // Without a pattern, the first row above the sweep's board speaks for them all.
  const int top =
      question.pattern ? question.size.height : std::min(question.size.height, sweep.size.height + 1);
  Conditions& conditions = sweep.alternatives.emplace_back();
  for (int column = 1; column <= question.size.width; ++column) {
    ColumnRule& rules = conditions.emplace_back(ColumnRule{{}, question.first_column == column});
    for (int row = 1; row <= top; ++row) {
      const std::uint8_t rule =
          rule_of_cell(question, {row, column}, std::ranges::binary_search(free_cells, Cell{row, column}));
      if (row <= sweep.size.height) {
        rules.cells.push_back(rule);
      } else if ((rule & may_be_empty) == 0) {
        return std::nullopt;
      }
    }
  }
  return sweep;
}

}  // namespace inarow::count
