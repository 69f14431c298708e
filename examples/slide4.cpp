// Slide4 (Luogu P2346, CodeVS 1004): breadth-first search over a board and the colour to move.
#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace {

// The 16 cells, row by row, and who moves next. One board is two states.
using State = std::pair<std::string, char>;

bool four(const std::string& board, int first, int step) {
  for (int cell = first + step; cell < first + 4 * step; cell += step) {
    if (board[cell] != board[first]) return false;
  }
  return board[first] != 'O';
}

bool has_line(const std::string& board) {
  for (int i = 0; i < 4; ++i) {
    if (four(board, 4 * i, 1)) return true;  // a row
    if (four(board, i, 4)) return true;      // a column
  }
  return four(board, 0, 5) || four(board, 3, 3);
}

// Compare rows and columns: cells 3 and 4 are one apart, but on opposite edges.
bool adjacent(int a, int b) {
  const int rows = a / 4 - b / 4;
  const int columns = a % 4 - b % 4;
  return rows * rows + columns * columns == 1;
}

std::vector<State> moves_from(const State& state) {
  const char other = state.second == 'B' ? 'W' : 'B';
  std::vector<State> moves;
  for (int to = 0; to < 16; ++to) {
    if (state.first[to] != 'O') continue;
    for (int from = 0; from < 16; ++from) {
      if (!adjacent(from, to) || state.first[from] != state.second) continue;
      moves.emplace_back(state.first, other);
      std::swap(moves.back().first[from], moves.back().first[to]);
    }
  }
  return moves;
}

int shortest(const std::string& start) {
  std::vector<State> level = {{start, 'B'}, {start, 'W'}};  // either colour may start
  std::set<State> seen(level.begin(), level.end());
  for (int distance = 0; !level.empty(); ++distance) {
    std::vector<State> next;
    for (const State& state : level) {
      if (has_line(state.first)) return distance;
      for (const State& after : moves_from(state)) {
        if (seen.insert(after).second) next.push_back(after);
      }
    }
    level.swap(next);
  }
  return -1;  // never, with seven stones of each colour
}

}  // namespace

int main() {
  std::string board(16, 'O');
  for (char& cell : board) std::cin >> cell;  // skips spaces and line ends of any kind
  std::cout << shortest(board) << '\n';
}
