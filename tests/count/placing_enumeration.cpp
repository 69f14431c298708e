#include "placing_enumeration.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <unordered_map>
#include <utility>

#include "row_question.hpp"

namespace inarow::oracle {

PlacingEnumeration::PlacingEnumeration(Size size, int connect) : size_(size) {
  const std::vector<Stones> lines = all_lines(connect);
  by_stones_.push_back(
      {{0, Outcome::ongoing, std::vector<std::uint16_t>(static_cast<std::size_t>(size.width))}});
  for (int stones = 1; stones <= size.cells(); ++stones) by_stones_.push_back(play_stone(stones, lines));
}

std::vector<PlacingEnumeration::Facts> PlacingEnumeration::play_stone(
    int stones, const std::vector<Stones>& lines) const {
  const std::vector<std::uint16_t> no_games(static_cast<std::size_t>(size_.width));
  const unsigned shift = stones % 2 == 1 ? 0 : 16;
  const Outcome win = stones % 2 == 1 ? Outcome::black : Outcome::white;
  const Outcome quiet = stones == size_.cells() ? Outcome::draw : Outcome::ongoing;
  std::vector<Facts> level;
  std::unordered_map<Stones, std::size_t> places;
  const auto facts_of = [&](Stones board) -> Facts& {
    const auto [place, is_new] = places.try_emplace(board, level.size());
    if (!is_new) return level[place->second];
    const bool has_line =
        std::ranges::any_of(lines, [&](Stones line) { return (board >> shift & line) == line; });
    return level.emplace_back(Facts{board, has_line ? win : quiet, no_games});
  };
  for (const Facts& before : by_stones_.back()) {
    for (int cell = 0; before.outcome == Outcome::ongoing && cell < size_.cells(); ++cell) {
      if (((before.board | before.board >> 16U) >> cell & 1U) != 0) continue;
      Facts& after = facts_of(before.board | 1U << cell << shift);
      for (std::size_t first = 0; first < no_games.size(); ++first) {
        if (stones == 1 ? static_cast<int>(first) == cell % size_.width : before.last_cells[first] != 0)
          after.last_cells[first] |= static_cast<std::uint16_t>(1U << cell);
      }
    }
  }
  return level;
}

std::vector<PlacingEnumeration::Stones> PlacingEnumeration::all_lines(int connect) const {
  std::vector<Stones> lines;
  const Board board(size_);
  for (int cell = 0; cell < size_.cells(); ++cell) {
    const Cell start{cell / size_.width + 1, cell % size_.width + 1};
    for (const auto& [up, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {-1, 1}}) {
      if (!board.contains({start.row + (connect - 1) * up, start.column + (connect - 1) * right})) continue;
      Stones line = 0;
      for (int i = 0; i < connect; ++i) line |= bit(start.row + i * up, start.column + i * right);
      lines.push_back(line);
    }
  }
  return lines;
}

std::vector<PlacingEnumeration::Stones> PlacingEnumeration::images(Stones board,
                                                                   const CountQuestion& question) const {
  std::vector<Stones> found{board};
  const auto add_images = [&](auto move) {
    for (std::size_t index = 0, known = found.size(); index < known; ++index) {
      Stones image = 0;
      for (int cell = 0; cell < size_.cells(); ++cell)
        image |= (found[index] >> cell & 0x10001U) * move(cell / size_.width + 1, cell % size_.width + 1);
      found.push_back(image);
    }
  };
  if (question.up_to_mirror || question.up_to_symmetry)
    add_images([&](int row, int column) { return bit(row, size_.width + 1 - column); });
  if (question.up_to_symmetry)
    add_images([&](int row, int column) { return bit(size_.height + 1 - row, column); });
  if (question.up_to_symmetry && size_.width == size_.height)
    add_images([&](int up, int right) { return bit(right, up); });
  return found;
}

std::vector<PlacingEnumeration::Stones> PlacingEnumeration::matches(const CountQuestion& question) const {
  Stones last_cells = 0;
  Stones fixed = 0;
  Stones shown = 0;
  for (int index = 0; index < size_.cells(); ++index) {
    const Cell cell{index / size_.width + 1, index % size_.width + 1};
    if (question.last_row.value_or(cell.row) == cell.row &&
        question.last_column.value_or(cell.column) == cell.column)
      last_cells |= 1U << index;
    if (!question.pattern || std::ranges::count(question.pattern->free_cells, cell) != 0) continue;
    fixed |= 0x10001U << index;
    if (const auto stone = question.pattern->board.at(cell))
      shown |= (*stone == Colour::black ? 1U : 0x10000U) << index;
  }
  const bool needs_game = question.first_column || question.last_row || question.last_column;
  std::vector<Stones> found;
  for (int stones = 0; stones <= size_.cells(); ++stones) {
    if (question.stones.value_or(stones) != stones) continue;
    for (const Facts& facts : by_stones_[static_cast<std::size_t>(stones)]) {
      if (question.outcome.value_or(facts.outcome) != facts.outcome || (facts.board & fixed) != shown)
        continue;
      bool has_game = !needs_game;
      for (int first = 1; !has_game && first <= size_.width; ++first) {
        has_game = question.first_column.value_or(first) == first &&
                   (facts.last_cells[static_cast<std::size_t>(first - 1)] & last_cells) != 0;
      }
      if (has_game) found.push_back(facts.board);
    }
  }
  return found;
}

std::string PlacingEnumeration::text(Stones board) const {
  std::string rows;
  for (int row = size_.height; row >= 1; --row) {
    for (int column = 1; column <= size_.width; ++column)
      rows += (board & bit(row, column)) != 0 ? 'B' : (board >> 16U & bit(row, column)) != 0 ? 'W' : 'O';
    if (row != 1) rows += '/';
  }
  return rows;
}

std::vector<std::string> PlacingEnumeration::boards(const CountQuestion& question) const {
  std::vector<std::pair<std::string, Stones>> found;
  for (const Stones board : matches(question)) found.emplace_back(text(board), board);
  std::ranges::sort(found);
  std::set<Stones> orbits;
  std::vector<std::string> texts;
  for (const auto& [rows, board] : found) {
    if (orbits.insert(std::ranges::min(images(board, question))).second) texts.push_back(rows);
  }
  return texts;
}

std::uint64_t PlacingEnumeration::count(const CountQuestion& question) const {
  std::vector<Stones> found = matches(question);
  if (!question.up_to_mirror && !question.up_to_symmetry) return found.size();
  for (Stones& board : found) board = std::ranges::min(images(board, question));
  std::ranges::sort(found);
  return static_cast<std::uint64_t>(std::unique(found.begin(), found.end()) - found.begin());
}

bool PlacingEnumeration::agrees_with(const CountQuestion& question, const std::vector<CountRow>& rows) const {
  return std::ranges::all_of(rows, [&](const CountRow& row) {
    const auto [part, is_possible] = oracle::question_of_row(question, row);
    return row.count == (is_possible ? count(part) : 0);
  });
}

CountQuestion random_placing_question(Size size, int connect, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
  CountQuestion question{.size = size, .connect = connect, .gravity = false};
  if (below(3) == 0) question.first_column = 1 + below(size.width);
  if (below(3) == 0) question.last_row = 1 + below(size.height);
  if (below(3) == 0) question.last_column = 1 + below(size.width);
  if (below(3) == 0) question.outcome = static_cast<Outcome>(below(4));
  if (below(4) == 0) question.stones = below(size.cells() + 1);
  question.up_to_mirror = below(4) == 0;
  question.up_to_symmetry = below(3) == 0;
  if (below(3) != 0) return question;
  question.pattern = Pattern{Board(size)};
  for (int index = 0; index < size.cells(); ++index) {
    const Cell cell{index / size.width + 1, index % size.width + 1};
    if (const int content = below(3); content != 2)
      question.pattern->board.set(cell, static_cast<Colour>(content));
    if (below(4) != 0) question.pattern->free_cells.push_back(cell);
  }
  return question;
}

}  // namespace inarow::oracle
