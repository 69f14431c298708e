// Connect3 (ICPC Daejeon 2017 B, Baekjoon 14952): visit every position once, and collect final boards.
#include <iostream>
#include <set>

namespace {

// One bit a cell. Rows count from the bottom and, like columns, from 0. The fifth bit of every row
// stays empty, so that no line runs off one edge and on at the other.
using Stones = unsigned long long;

Stones cell(int row, int column) { return 1ULL << (5 * row + column); }

bool three(Stones stones, int step) { return (stones & stones >> step & stones >> 2 * step) != 0; }

bool has_line(Stones stones) {
  if (three(stones, 1) || three(stones, 5)) return true;  // a row or a column
  return three(stones, 6) || three(stones, 4);            // any of the six diagonals
}

struct Search {
  Stones target = 0;
  std::set<Stones> seen;
  std::set<Stones> final_boards;

  void drop(Stones black, Stones white, bool white_moves, int column) {
    int row = 0;
    while (((black | white) & cell(row, column)) != 0) ++row;
    if (row == 4) return;
    Stones& mover = white_moves ? white : black;
    mover |= cell(row, column);
    const Stones board = black << 20 | white;
    if (has_line(mover)) {
      if (white_moves && cell(row, column) == target) final_boards.insert(board);
      return;  // the first line ends the game, whoever makes it
    }
    // Only after the test above: one final board can have several last stones.
    if (!seen.insert(board).second) return;
    for (int next = 0; next < 4; ++next) drop(black, white, !white_moves, next);
  }
};

}  // namespace

int main() {
  int x = 0;
  int a = 0;
  int b = 0;
  std::cin >> x >> a >> b;
  Search search;
  search.target = cell(a - 1, b - 1);
  search.drop(0, 0, false, x - 1);
  std::cout << search.final_boards.size() << '\n';
}
