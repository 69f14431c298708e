// The known mistakes in Slide4. Their order decides which of several that fit is named first.
#include <algorithm>
#include <array>

#include "contest/problems/slide4_model.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {

std::vector<Form> Slide4Model::forms() const {
  using namespace slide_quirk;  // NOLINT(google-build-using-namespace): a table of them follows
  using support::concat;
  const auto [width, height] = rules_.size;
  const bool one_diagonal = width == rules_.connect && height == rules_.connect;
  const bool two_empties = rules_.size.cells() == rules_.black + rules_.white + 2;
  const Wording seen{"the seen set ignores whose turn it is", "判重时没有记录轮到谁走"};
  const Wording negative{"a move wraps round the top and left edges, where index -1 is the last",
                         "下标 -1 表示最后一个，棋子从上边界和左边界绕到了另一侧"};
  std::vector<Form> all{
      {"no-columns", {"columns are not checked", "没有检查列"}, no_columns},
      {"no-rows", {"rows are not checked", "没有检查行"}, no_rows},
      {"no-diagonal",
       {one_diagonal ? "the diagonal from the top left is not checked"
                     : "diagonals that fall to the right are not checked",
        "没有检查从左上到右下的斜线"},
       no_falling},
      {"no-diagonal",
       {one_diagonal ? "the diagonal from the top right is not checked"
                     : "diagonals that rise to the right are not checked",
        "没有检查从右上到左下的斜线"},
       no_rising},
      {"no-diagonal", {"neither diagonal is checked", "两个方向的斜线都没有检查"}, no_falling | no_rising},
      {"one-winner", {"only Black's lines are checked", "只检查了黑方的连线"}, never_wins(1)},
      {"one-winner", {"only White's lines are checked", "只检查了白方的连线"}, never_wins(0)},
      {"one-starter", {"Black always starts", "总是黑方先走"}, never_starts(1)},
      {"one-starter", {"White always starts", "总是白方先走"}, never_starts(0)},
      {"no-turns", {"the colours do not alternate", "黑白双方没有交替走棋"}, no_turns},
      {"seen-without-turn", seen, seen_without_turn},
      {"seen-without-turn", seen, seen_without_turn | with(Field::opening, 1)},
      {"empties-swap",
       {two_empties ? "an empty cell swaps with the other one, which skips a turn"
                    : "an empty cell swaps with another, which skips a turn",
        "两个空格互相交换，等于跳过了一回合"},
       empties_swap},
      {"stuck-start",
       {"one colour cannot start, and the search returns garbage or never ends",
        "某一方第一步就无棋可走时，搜索返回了无意义的值或者无法结束"},
       garbage_if_stuck,
       FormKind::common,
       false,
       true},
      {"stuck-start",
       {"one colour cannot start or is soon stuck, and the search returns garbage or never ends",
        "某一方先走时很快就无棋可走，搜索返回了无意义的值或者无法结束"},
       garbage_if_exhausted,
       FormKind::common,
       false,
       true},
      {"wrap",
       {"a move wraps round the edge, from the end of a row to the next row",
        "棋子越过边界，从行尾走到了下一行"},
       wraps_to_next_row},
      {"wrap",
       {"a move wraps round the edge to the opposite side", "棋子越过边界，绕到了另一侧"},
       source_wraps | target_wraps},
      {"off-by-one", {"the answer is one too high", "答案多了 1"}, one_too_many},
      {"off-by-one", {"the answer is one too low", "答案少了 1"}, one_too_few},
      {"pass", {"a colour with no move passes", "无棋可走的一方跳过了回合"}, free_pass, FormKind::passing},
      {"pass",
       {"a colour with no move passes, and the pass counts as a move",
        "无棋可走的一方跳过了回合，并且算作一步"},
       counted_pass,
       FormKind::passing},
      {"start-untested",
       {"the starting board is not tested", "没有判断初始棋盘"},
       start_untested,
       FormKind::starting_line},
      {"start-untested",
       {"the starting board is not tested, and only the mover's lines are checked",
        "没有判断初始棋盘，而且只检查刚走棋一方的连线"},
       start_untested | mover_only,
       FormKind::starting_line},
  };
  const auto add_rare = [&](std::string_view id, const Wording& description, Quirks quirks) {
    all.push_back({id, description, quirks, FormKind::rare});
  };
  if (!one_diagonal) {
    all.push_back({"no-diagonal",
                   {"only the diagonals from the top corners are checked", "只检查了从上方两个角出发的斜线"},
                   corner_diagonals_only});
  }
  for (const Quirks quirk :
       {others_frozen(0), others_frozen(1), others_overlooked(0), others_overlooked(1)}) {
    all.push_back(
        {"one-empty",
         {two_empties ? "only one of the two empty cells moves" : "only one of the empty cells moves",
          "只移动了其中一个空格"},
         quirk});
  }
  for (unsigned moves = std::max(reach_.moves, 10U) - 8; moves < std::min(reach_.moves, 256U); ++moves) {
    all.push_back({"depth-limit",
                   {concat("the search stops at a depth limit of ", moves, " moves"),
                    concat("搜索到 ", moves, " 步的深度上限就停止了")},
                   with(Field::depth_limit, moves),
                   FormKind::common,
                   true});
  }
  const std::array<Wording, 4> directions{{{"up", "上"}, {"down", "下"}, {"left", "左"}, {"right", "右"}}};
  for (unsigned direction = 0; direction < 4; ++direction) {
    const auto& [english, chinese] = directions[direction];
    all.push_back({"no-direction",
                   {"a stone never moves " + english, concat("棋子从不向", chinese, "移动")},
                   no_direction(direction)});
  }
  for (unsigned order = 2; order < opening_orders; ++order) {
    add_rare("seen-without-turn", seen, seen_without_turn | with(Field::opening, order));
  }
  add_rare("seen-without-turn", seen, seen_by_level);
  add_rare("wrap", negative, source_wraps);
  add_rare("wrap", negative, target_wraps);
  for (unsigned row = 1; row <= static_cast<unsigned>(height); ++row) {
    add_rare(
        "no-rows",
        {concat("row ", row, " from the top is not checked"), concat("没有检查从上往下的第 ", row, " 行")},
        with(Field::skipped_row, row));
  }
  for (unsigned column = 1; column <= static_cast<unsigned>(width); ++column) {
    add_rare("no-columns",
             {concat("column ", column, " is not checked"), concat("没有检查第 ", column, " 列")},
             with(Field::skipped_column, column));
  }
  return all;
}

}  // namespace inarow::contest
