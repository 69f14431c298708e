#include "enumeration.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "support/numbers/random.hpp"

namespace inarow::oracle {
namespace {

// Times the bit of a cell, it gives a white stone there, or a stone of each colour.
constexpr Enumeration::Stones as_white = std::uint64_t{1} << 32U;
constexpr Enumeration::Stones as_both = as_white + 1;

std::vector<Cell> cells_of(Size size) {
  std::vector<Cell> cells;
  for (int row = 1; row <= size.height; ++row) {
    for (int column = 1; column <= size.width; ++column) cells.push_back({row, column});
  }
  return cells;
}

}  // namespace

Enumeration::Enumeration(const Rules& rules)
    : size_(rules.size), gravity_(rules.gravity), cells_(cells_of(size_)) {
  std::vector<Stones> lines;
  const int reach = rules.connect - 1;
  for (const auto [row, column] : cells_) {
    for (const auto& [up, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {-1, 1}}) {
      if (!Board(size_).contains({row + reach * up, column + reach * right})) continue;
      Stones& line = lines.emplace_back();
      for (int i = 0; i <= reach; ++i) line |= bit(row + i * up, column + i * right);
    }
  }
  std::vector<Facts> level(1);
  for (int stones = 0; !level.empty(); level = after_each_move(level, stones++)) {
    for (Facts& facts : level) {
      if (stones == size_.cells()) facts.outcome = Outcome::draw;
      for (const Stones line : lines) {
        if ((facts.board & line) == line) facts.outcome = Outcome::black;
        if ((facts.board / as_white & line) == line) facts.outcome = Outcome::white;
      }
    }
    positions_.insert(positions_.end(), level.begin(), level.end());
  }
}

std::vector<Enumeration::Facts> Enumeration::after_each_move(const std::vector<Facts>& level,
                                                             int stones) const {
  std::vector<Facts> next;
  std::unordered_map<Stones, std::size_t> known;
  for (const auto& [board, outcome, last_cells] : level) {
    const Stones filled = board | board / as_white;
    for (const auto [row, column] : cells_) {
      if (outcome != Outcome::ongoing || (filled & bit(row, column)) != 0) continue;
      if (gravity_ && row > 1 && (filled & bit(row - 1, column)) == 0) continue;
      const Stones after = board | bit(row, column) * (stones % 2 == 0 ? 1 : as_white);
      const auto [place, is_new] = known.try_emplace(after, next.size());
      if (is_new) next.push_back({after});
      for (std::size_t first = 0; std::cmp_less(first, size_.width); ++first) {
        if (stones == 0 ? std::cmp_equal(first + 1, column) : last_cells[first] != 0)
          next[place->second].last_cells[first] |= static_cast<std::uint32_t>(bit(row, column));
      }
    }
  }
  return next;
}

Enumeration::Stones Enumeration::least_image(Stones board, const CountQuestion& question) const {
  std::vector<Stones> images{board};
  const auto add_images = [&](auto move) {
    for (std::size_t index = 0, known = images.size(); index < known; ++index) {
      Stones& image = images.emplace_back();
      for (const auto [row, column] : cells_)
        image |= (images[index] / bit(row, column) & as_both) * move(row, column);
    }
  };
  if (question.up_to_mirror || question.up_to_symmetry)
    add_images([&](int row, int column) { return bit(row, size_.width + 1 - column); });
  if (question.up_to_symmetry && !gravity_) {
    add_images([&](int row, int column) { return bit(size_.height + 1 - row, column); });
    if (size_.width == size_.height) add_images([&](int up, int right) { return bit(right, up); });
  }
  return std::ranges::min(images);
}

std::vector<Enumeration::Stones> Enumeration::matches(const CountQuestion& question) const {
  Stones last_cells = 0;
  Stones fixed = 0;
  Stones shown = 0;
  for (const Cell cell : cells_) {
    const Stones here = bit(cell.row, cell.column);
    if (cell == Cell{question.last_row.value_or(cell.row), question.last_column.value_or(cell.column)})
      last_cells |= here;
    if (!question.pattern || std::ranges::count(question.pattern->free_cells, cell) != 0) continue;
    fixed |= here * as_both;
    if (const auto colour = question.pattern->board.at(cell))
      shown |= colour == Colour::black ? here : here * as_white;
  }
  const bool about_a_game = question.first_column || question.last_row || question.last_column;
  const auto has_such_a_game = [&](const auto& games) {
    const auto ends_well = [&](std::uint32_t ends) { return (ends & last_cells) != 0; };
    if (question.first_column) return ends_well(games[static_cast<std::size_t>(*question.first_column - 1)]);
    return std::ranges::any_of(games, ends_well);
  };
  std::vector<Stones> found;
  for (const auto& [board, outcome, games] : positions_) {
    if ((board & fixed) != shown || (question.outcome && outcome != *question.outcome)) continue;
    if (question.stones && std::popcount(board) != *question.stones) continue;
    if (!about_a_game || has_such_a_game(games)) found.push_back(board);
  }
  return found;
}

std::uint64_t Enumeration::count(CountQuestion question, const CountRow& row) const {
  const auto narrow = [](auto& condition, auto value) {
    return std::exchange(condition, value).value_or(value) == value;
  };
  if (row.outcome && !narrow(question.outcome, *row.outcome)) return 0;
  if (row.stones && !narrow(question.stones, *row.stones)) return 0;
  if (row.last_cell && !narrow(question.last_row, row.last_cell->row)) return 0;
  if (row.last_cell && !narrow(question.last_column, row.last_cell->column)) return 0;
  std::vector<Stones> found = matches(question);
  if (!question.up_to_mirror && !question.up_to_symmetry) return found.size();
  for (Stones& board : found) board = least_image(board, question);
  std::ranges::sort(found);
  return static_cast<std::uint64_t>(std::unique(found.begin(), found.end()) - found.begin());
}

std::map<std::string, Enumeration::Stones> Enumeration::boards(const CountQuestion& question) const {
  std::map<std::string, Stones> texts;
  for (const Stones stones : matches(question)) {
    Board board(size_);
    for (const Cell cell : cells_) {
      const Stones here = stones / bit(cell.row, cell.column) & as_both;
      if (here != 0) board.set(cell, here == as_white ? Colour::white : Colour::black);
    }
    texts[to_string(board)] = least_image(stones, question);
  }
  return texts;
}

std::vector<Size> sizes_between(int least, int most) {
  std::vector<Size> sizes;
  for (int width = 1; width <= most; ++width) {
    for (int height = least / width + 1; width * height <= most; ++height) sizes.push_back({width, height});
  }
  return sizes;
}

CountQuestion random_question(const Rules& rules, std::uint64_t seed) {
  const Size size = rules.size;
  support::Random random(seed,
                         static_cast<std::uint64_t>((size.width * 100 + size.height) * 100 + rules.connect));
  const auto one_in = [&](std::uint64_t cases) { return random.below(cases) == 0; };
  // The conditions mostly come from one game, so that the answer is above zero. The others may contradict.
  const bool has_one_game = !one_in(4);
  Game last(rules);
  const auto game = [&]() -> const Game& {
    if (has_one_game && !last.moves().empty()) return last;
    last = Game(rules);
    for (auto left = 1 + random.below(2 * static_cast<std::uint64_t>(size.cells()));
         left > 0 && last.outcome() == Outcome::ongoing; --left) {
      const std::vector<Cell> legal = last.legal_moves();
      last.play(legal[random.below(legal.size())]);
    }
    return last;
  };
  CountQuestion question{.size = size, .connect = rules.connect, .gravity = rules.gravity};
  if (one_in(3)) question.first_column = game().moves().front().column;
  if (one_in(3)) question.outcome = game().outcome();
  if (one_in(3)) question.last_row = game().moves().back().row;
  if (one_in(3)) question.last_column = game().moves().back().column;
  if (one_in(4)) question.stones = static_cast<int>(game().moves().size());
  question.up_to_mirror = one_in(4);
  question.up_to_symmetry = one_in(4);
  if (!one_in(3)) return question;
  question.pattern = Pattern{game().board(), cells_of(size)};
  std::erase_if(question.pattern->free_cells, [&](Cell /*cell*/) { return one_in(4); });
  return question;
}

}  // namespace inarow::oracle
