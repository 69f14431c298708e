#include "plain.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "support/text/concat.hpp"

namespace inarow::plain {
namespace {

char other_colour(char cell) { return cell == 'O' ? 'O' : static_cast<char>('B' + 'W' - cell); }

std::string first_board(const SlideFamily& family) {
  return std::string(family.black, 'B') +
         std::string(family.size.cells() - family.black - family.white, 'O') + std::string(family.white, 'W');
}

}  // namespace

Puzzle::Puzzle(Size size, int connect)
    : size_(size), connect_(connect), symmetries_(size.width == size.height ? 8 : 4) {
  const auto inside = [&](int x, int y) { return x >= 0 && x < size.width && y >= 0 && y < size.height; };
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int x = cell % size.width;
    const int y = cell / size.width;
    for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
      if (!inside(x + dx * (connect - 1), y + dy * (connect - 1))) continue;
      lines_.emplace_back();
      for (int i = 0; i < connect; ++i) lines_.back().push_back((y + dy * i) * size.width + x + dx * i);
    }
    for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      if (inside(x + dx, y + dy)) slides_.emplace_back(cell, (y + dy) * size.width + x + dx);
    }
    std::size_t symmetry = 0;
    for (const int across : {x, size.width - 1 - x}) {
      for (const int down : {y, size.height - 1 - y}) {
        symmetries_[symmetry++].push_back(down * size.width + across);
        if (size.width == size.height) symmetries_[symmetry++].push_back(across * size.width + down);
      }
    }
  }
}

bool Puzzle::has_line(const std::string& cells) const {
  return std::ranges::any_of(lines_, [&](const std::vector<int>& line) {
    return cells[line[0]] != 'O' &&
           std::ranges::all_of(line, [&](int cell) { return cells[cell] == cells[line[0]]; });
  });
}

// A state is the cells and then the letter of the colour to move. Each level maps states to ways there.
Answer Puzzle::solve(const std::string& cells, std::optional<Colour> first) const {
  if (has_line(cells)) return {0, 1};
  std::unordered_map<std::string, std::uint64_t> level;
  if (first != Colour::white) level[cells + 'B'] = 1;
  if (first != Colour::black) level[cells + 'W'] = 1;
  std::unordered_set<std::string> seen;
  for (int distance = 1; !level.empty(); ++distance) {
    std::unordered_map<std::string, std::uint64_t> next;
    std::uint64_t solutions = 0;
    for (const auto& [state, ways] : level) {
      if (!seen.insert(state).second) continue;
      for (const auto& [from, to] : slides_) {
        if (state[to] != 'O' || state[from] != state.back()) continue;
        std::string after = state;
        std::swap(after[from], after[to]);
        after.back() = other_colour(state.back());
        if (has_line(after)) solutions += ways;
        if (solutions == 0) next[std::move(after)] += ways;
      }
    }
    if (solutions != 0) return {distance, solutions};
    level = std::move(next);
  }
  return {};
}

SlideQuestion Puzzle::question(const std::string& cells, std::optional<Colour> first) const {
  Board board(size_);
  for (int cell = 0; cell < size_.cells(); ++cell) {
    if (cells[cell] == 'O') continue;
    board.set({size_.height - cell / size_.width, cell % size_.width + 1},
              cells[cell] == 'B' ? Colour::black : Colour::white);
  }
  return {board, connect_, first};
}

std::string Puzzle::text(const std::string& cells) const {
  std::string rows = cells.substr(0, size_.width);
  for (int row = 1; row < size_.height; ++row) rows += '/' + cells.substr(row * size_.width, size_.width);
  return rows;
}

std::string Puzzle::first_of_class(const std::string& cells, bool swap) const {
  std::string first = cells;
  std::string image = cells;
  for (const std::vector<int>& symmetry : symmetries_) {
    std::ranges::transform(symmetry, image.begin(), [&](int cell) { return cells[cell]; });
    if (image < first) first = image;
    for (char& cell : image) cell = other_colour(cell);
    if (swap && image < first) first = image;
  }
  return text(first);
}

std::vector<std::string> all_boards(const SlideFamily& family) {
  std::string cells = first_board(family);
  std::vector<std::string> boards{cells};
  while (std::next_permutation(cells.begin(), cells.end())) boards.push_back(cells);
  return boards;
}

std::string random_board(const SlideFamily& family, support::Random& random) {
  std::string cells = first_board(family);
  for (std::size_t left = cells.size(); left > 1; --left)
    std::swap(cells[left - 1], cells[random.below(left)]);
  return cells;
}

std::vector<SlideFamily> families_up_to(int cells) {
  std::vector<SlideFamily> families;
  for (int width = 1; width <= cells; ++width) {
    for (int height = 1; width * height <= cells; ++height) {
      if (std::max(width, height) > 7) continue;
      for (int connect = 1; connect <= std::max(width, height) + 1; ++connect) {
        for (int stones = 0; stones <= width * height; ++stones) {
          for (int black = 0; black <= stones; ++black) {
            families.push_back({{width, height}, connect, black, stones - black});
          }
        }
      }
    }
  }
  return families;
}

std::string name(const SlideFamily& family) {
  return support::concat(to_string(family.size), ", K = ", family.connect, ", ", family.black, " + ",
                         family.white);
}

}  // namespace inarow::plain
