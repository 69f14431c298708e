#include "enumeration.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "count/plan.hpp"
#include "support/numbers/random.hpp"

namespace inarow::oracle {

Enumeration::Enumeration(Size size, int connect) : size_(size), connect_(connect) {
  std::vector<Facts> level(1);
  for (int stones = 0; !level.empty(); level = after_each_move(level, stones++)) {
    for (Facts& facts : level) {
      if (stones == size.cells()) facts.outcome = Outcome::draw;
      if (has_line(facts.board.first)) facts.outcome = Outcome::black;
      if (has_line(facts.board.second)) facts.outcome = Outcome::white;
    }
    positions_.insert(positions_.end(), level.begin(), level.end());
  }
}

std::vector<Enumeration::Facts> Enumeration::after_each_move(const std::vector<Facts>& level,
                                                             int stones) const {
  std::vector<Facts> next;
  std::unordered_map<std::uint64_t, std::size_t> known;
  for (const auto& [board, outcome, last_cells] : level) {
    for (int column = 1; column <= size_.width && outcome == Outcome::ongoing; ++column) {
      int row = 1;
      while (row <= size_.height && ((board.first | board.second) & bit(row, column)) != 0) ++row;
      if (row > size_.height) continue;
      Stones after = board;
      (stones % 2 == 0 ? after.first : after.second) |= bit(row, column);
      const auto [place, is_new] =
          known.try_emplace(std::uint64_t{after.first} << 32U | after.second, next.size());
      if (is_new) next.push_back({after});
      for (std::size_t first = 0; first < last_cells.size(); ++first) {
        const bool starts_there =
            stones == 0 ? static_cast<int>(first) + 1 == column : last_cells[first] != 0;
        next[place->second].last_cells[first] |= starts_there ? bit(row, column) : 0;
      }
    }
  }
  return next;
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
  const auto has_such_a_game = [&](const auto& games) {
    const auto ends_well = [&](std::uint32_t ends) { return (ends & last_cells) != 0; };
    if (question.first_column) return ends_well(games[static_cast<std::size_t>(*question.first_column - 1)]);
    return std::ranges::any_of(games, ends_well);
  };
  std::vector<Stones> found;
  for (const auto& [board, outcome, games] : positions_) {
    if (question.outcome && outcome != *question.outcome) continue;
    if (question.stones && std::popcount(board.first | board.second) != *question.stones) continue;
    if (Stones{board.first & fixed, board.second & fixed} != pattern) continue;
    if (!about_a_game || has_such_a_game(games)) found.push_back(board);
  }
  return found;
}

std::uint64_t Enumeration::count(const CountQuestion& question) const {
  if (!question.up_to_mirror) return matches(question).size();
  std::vector<Stones> pairs = matches(question);
  for (Stones& board : pairs) board = std::min(board, mirror_image(board));
  std::ranges::sort(pairs);
  return static_cast<std::uint64_t>(std::unique(pairs.begin(), pairs.end()) - pairs.begin());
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
    if (row_end == image.end()) return image;
    row = row_end;
  }
}

}  // namespace inarow::oracle
