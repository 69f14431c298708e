#include "enumeration.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "count/plan.hpp"
#include "support/random.hpp"

namespace inarow::oracle {

Enumeration::Enumeration(Size size, int connect) : size_(size), connect_(connect) {
  std::map<Stones, Facts> level{{{0, 0}, {}}};
  for (int stones = 0; !level.empty(); ++stones) {
    std::map<Stones, Facts> next;
    for (auto& [board, facts] : level) {
      if (stones == size.cells()) facts.outcome = Outcome::draw;
      if (has_line(board.first)) facts.outcome = Outcome::black;
      if (has_line(board.second)) facts.outcome = Outcome::white;
      for (int column = 1; column <= size.width && facts.outcome == Outcome::ongoing; ++column) {
        int row = 1;
        while (row <= size.height && ((board.first | board.second) & bit(row, column)) != 0) ++row;
        if (row > size.height) continue;
        Stones after = board;
        (stones % 2 == 0 ? after.first : after.second) |= bit(row, column);
        if (stones == 0) next[after].last_cells[column] |= bit(row, column);
        for (const auto& [first, unused] : facts.last_cells)
          next[after].last_cells[first] |= bit(row, column);
      }
    }
    positions_.merge(level);
    level = std::move(next);
  }
}

bool Enumeration::has_line(std::uint32_t stones) const {
  for (int cell = 0; cell < size_.cells(); ++cell) {
    for (const auto& [up, across] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
      int length = 0;
      for (int row = cell / size_.width + 1, column = cell % size_.width + 1;
           row <= size_.height && column >= 1 && column <= size_.width && (stones & bit(row, column)) != 0;
           row += up, column += across) {
        ++length;
      }
      if (length >= connect_) return true;
    }
  }
  return false;
}

Enumeration::Stones Enumeration::mirror_image(Stones stones) const {
  Stones image{0, 0};
  for (int row = 1; row <= size_.height; ++row) {
    for (int column = 1; column <= size_.width; ++column) {
      if ((stones.first & bit(row, column)) != 0) image.first |= bit(row, size_.width + 1 - column);
      if ((stones.second & bit(row, column)) != 0) image.second |= bit(row, size_.width + 1 - column);
    }
  }
  return image;
}

std::vector<Enumeration::Stones> Enumeration::matches(const CountQuestion& question) const {
  std::uint32_t last_cells = 0;
  std::uint32_t fixed = 0;
  Stones pattern{0, 0};
  for (int index = 0; index < size_.cells(); ++index) {
    const Cell cell{index / size_.width + 1, index % size_.width + 1};
    const std::uint32_t here = bit(cell.row, cell.column);
    if (question.last_row.value_or(cell.row) == cell.row &&
        question.last_column.value_or(cell.column) == cell.column)
      last_cells |= here;
    if (!question.pattern || std::ranges::count(question.pattern->free_cells, cell) != 0) continue;
    fixed |= here;
    if (question.pattern->board.at(cell) == Colour::black) pattern.first |= here;
    if (question.pattern->board.at(cell) == Colour::white) pattern.second |= here;
  }
  const bool about_a_game = question.first_column || question.last_row || question.last_column;
  const auto is_such_a_game = [&](const auto& games) {
    return question.first_column.value_or(games.first) == games.first && (games.second & last_cells) != 0;
  };
  std::vector<Stones> found;
  for (const auto& [board, facts] : positions_) {
    if (question.outcome && facts.outcome != *question.outcome) continue;
    if (question.stones && std::popcount(board.first | board.second) != *question.stones) continue;
    if (Stones{board.first & fixed, board.second & fixed} != pattern) continue;
    if (!about_a_game || std::ranges::any_of(facts.last_cells, is_such_a_game)) found.push_back(board);
  }
  return found;
}

std::uint64_t Enumeration::count(const CountQuestion& question) const {
  if (!question.up_to_mirror) return matches(question).size();
  std::set<Stones> pairs;
  for (const Stones& board : matches(question)) pairs.insert(std::min(board, mirror_image(board)));
  return pairs.size();
}

std::vector<std::string> Enumeration::boards(const CountQuestion& question) const {
  std::vector<std::string> texts;
  for (const auto& [blacks, whites] : matches(question)) {
    std::string& text = texts.emplace_back();
    for (int row = size_.height; row >= 1; --row) {
      for (int column = 1; column <= size_.width; ++column) {
        const char other = (whites & bit(row, column)) != 0 ? 'W' : 'O';
        text += (blacks & bit(row, column)) != 0 ? 'B' : other;
      }
      if (row > 1) text += '/';
    }
  }
  std::ranges::sort(texts);
  return texts;
}

std::vector<Size> sizes_between(int least, int most) {
  std::vector<Size> sizes;
  for (int width = 1; width <= most; ++width) {
    for (int height = least / width + 1; width * height <= most; ++height) sizes.push_back({width, height});
  }
  return sizes;
}

CountQuestion random_question(Size size, int connect, std::uint64_t seed) {
  support::Random random(seed, static_cast<std::uint64_t>((size.width * 100 + size.height) * 100 + connect));
  const auto one_to = [&](int most) {
    return 1 + static_cast<int>(random.below(static_cast<std::uint64_t>(most)));
  };
  // The conditions come from one game, so that most questions have an answer above zero.
  DropGame game(size, connect);
  Cell last;
  for (int moves = one_to(2 * size.cells()); moves > 0 && game.outcome() == Outcome::ongoing; --moves) {
    const std::vector<int> legal = game.legal_moves();
    last = game.play(legal[random.below(legal.size())]);
  }
  CountQuestion question{.size = size, .connect = connect};
  if (one_to(3) == 1) question.first_column = game.moves().front();
  if (one_to(3) == 1) question.outcome = game.outcome();
  if (one_to(3) == 1) question.last_row = last.row;
  if (one_to(3) == 1) question.last_column = last.column;
  if (one_to(4) == 1) question.stones = static_cast<int>(game.moves().size());
  question.up_to_mirror = one_to(3) == 1;
  if (one_to(3) != 1) return question;
  question.pattern = Pattern{game.board()};
  for (int index = 0; index < size.cells(); ++index) {
    if (one_to(5) != 1)
      question.pattern->free_cells.push_back({index / size.width + 1, index % size.width + 1});
  }
  return question;
}

std::string describe(const CountQuestion& question) { return count::Plan(question, {}).describe(); }

std::string mirrored(const std::string& board) {
  std::string image = board;
  for (auto row = image.begin();; ++row) {
    const auto row_end = std::find(row, image.end(), '/');
    std::reverse(row, row_end);
    if ((row = row_end) == image.end()) return image;
  }
}

}  // namespace inarow::oracle
