#include "contest/problems/findings.hpp"

#include <algorithm>
#include <array>

#include "support/text/concat.hpp"

namespace inarow {
namespace {

struct Cure {
  std::string_view id;
  std::string_view english;
  std::string_view chinese;
};

constexpr auto cures = std::to_array<Cure>({
    {"no-columns", "Test every column for a line, as well as the rows and diagonals.",
     "除了行和斜线，每一列也都要判断。"},
    {"no-rows", "Test every row for a line, as well as the columns and diagonals.",
     "除了列和斜线，每一行也都要判断。"},
    {"no-diagonal", "Test every diagonal that is long enough for a line, in both directions.",
     "两个方向上，凡是长度足够的斜线都要判断。"},
    {"one-winner", "Stop at a line of either colour.", "任何一方连成一线都算达到目标。"},
    {"one-starter", "Put the starting board in the queue twice, once with each colour to move.",
     "把黑先、白先两个初始状态都放进队列。"},
    {"no-turns", "Keep the colour to move in the state, and change it after every move.",
     "在状态里记录轮到谁走，每走一步就换一方。"},
    {"seen-without-turn", "Mark the board together with the colour to move as seen, not the board alone.",
     "判重时要同时记录棋盘和轮到谁走，不能只记棋盘。"},
    {"empties-swap", "Test that the moving stone is of the mover's colour, not that it is not the other's.",
     "应判断“是己方棋子”，而不是“不是对方棋子”。"},
    {"stuck-start",
     "Return a large value when a search runs out of states, or use one queue for both colours.",
     "队列搜空时要返回一个很大的值，或者让两种先手共用一个队列。"},
    {"wrap", "Test the row and the column against both edges before you use them.",
     "使用行号和列号之前，上界和下界都要检查。"},
    {"no-direction", "Try all four directions, and check the table of steps for a repeated entry.",
     "四个方向都要尝试，并检查方向数组里有没有重复。"},
    {"one-empty", "Generate the moves into every empty cell.", "每一个空格都要扩展。"},
    {"depth-limit", "Search until a line is found, with no limit on the depth.",
     "一直搜到连成一线为止，不要限制深度。"},
    {"off-by-one", "Give the starting board 0 moves, and add 1 for each move.",
     "初始棋盘记为 0 步，每走一步加 1。"},
    {"pass", "Drop a state in which the colour to move has no move.",
     "轮到的一方无棋可走时，直接舍弃这个状态。"},
    {"start-untested", "Test the starting board for a line of either colour before the first move.",
     "走第一步之前，先判断初始棋盘上是否已有任何一方连成一线。"},
    {"games", "Collect the final boards in a set, and print its size.",
     "把终局棋盘放进集合去重，输出集合的大小。"},
    {"play-on", "End the game at the first line of either colour.", "任何一方连成一线，对局就立即结束。"},
    {"row-column-swapped", "Read a as the row and b as the column.", "a 是行号，b 是列号。"},
    {"rows-from-top", "Count rows from the bottom.", "行号从下往上数。"},
    {"not-last-stone", "Count a board only when the stone just dropped is at the given cell.",
     "只有刚落下的那一子正好在指定的格子时才计数。"},
    {"any-first-column", "Put Black's first stone in column x before the search begins.",
     "开始搜索之前，先把黑方第一子放在第 x 列。"},
    {"any-winner", "Count a board only when White made the line.", "只有白方连成一线时才计数。"},
    {"seen-before-win", "Test for the win first, since one final board can have several last stones.",
     "先判断胜负再判重，因为同一个终局棋盘的最后一子可能在不同的位置。"},
    {"extra-text", "Print the number and nothing else.", "只输出答案，不要输出提示或调试信息。"},
    {"same-output", "Read the case from standard input, and compute the answer from it.",
     "从标准输入读入数据，再根据它计算答案。"},
    {"no-output", "Use standard input and output, not files.", "使用标准输入输出，不要读写文件。"},
    {"uses-files", "Check it with that option, or take freopen out for a judge that uses no files.",
     "检查时加上这个选项；如果评测系统使用标准输入输出，就去掉 freopen。"},
    {"no-files", "Open both files, as with freopen, before the first read.",
     "在读入之前用 freopen 打开输入文件和输出文件。"},
    {"file-name", "Spell the names of both files exactly as the statement does.",
     "输入、输出文件的名字必须与题面完全一致。"},
    {"other-problem", "Check it against that problem, or hand in the right file.",
     "请按那道题来检查，或者提交正确的文件。"},
});

}  // namespace

Mistake contest::make_mistake(std::string_view id, const Wording& description) {
  const std::span<const Cure> all = cures;
  const auto cure = std::ranges::find(all, id, &Cure::id);
  if (cure == all.end()) throw CheckError(support::concat("the mistake ", id, " has no cure"));
  return {std::string(id), description.english, std::string(cure->english), description.chinese,
          std::string(cure->chinese)};
}

std::vector<Mistake> likely_mistakes(const CheckReport& report) {
  if (report.faults.empty()) return {};
  if (!report.explanations.empty()) return report.explanations.front().mistakes;
  return report.nearest ? report.nearest->mistakes : std::vector<Mistake>();
}

std::string_view to_string(Verdict verdict) noexcept {
  constexpr std::array names{"accepted",       "wrong answer", "time limit",   "memory limit",
                             "run-time error", "output limit", "compile error"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string_view to_string(OpenPoint point) noexcept {
  return point == OpenPoint::starting_line ? "starting line" : "passing";
}

std::string_view to_string(Isolation isolation) noexcept {
  constexpr std::array names{"none", "namespaces", "landlock"};
  return names[static_cast<std::size_t>(isolation)];
}

std::string_view to_string(Caution caution) noexcept {
  constexpr std::array names{"over-judge-time", "over-judge-memory", "class-not-main", "standard-matters",
                             "leading-space",   "optimize-pragma",   "breaks-on-crlf", "not-utf8"};
  return names[static_cast<std::size_t>(caution)];
}

}  // namespace inarow
