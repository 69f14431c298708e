#include "contest/export/texts.hpp"

#include <array>
#include <utility>

#include "contest/export/embedded.hpp"
#include "contest/problems/connect3_model.hpp"
#include "contest/problems/slide4_model.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

using support::concat;

struct Edit {
  std::string_view from{};
  std::string_view to{};
};

struct Mutation {
  std::string_view mistake;
  Quirks quirks;
  std::string_view summary;
  Edit edit;
  Edit second_edit{};
  bool open_point = false;
};

constexpr Edit forget_seen{
    "    // Only after the test above: one final board can have several last stones.\n"
    "    if (!seen.insert(board).second) return;\n",
    ""};

constexpr auto connect3_mutations = std::to_array<Mutation>({
    {"games",
     drop_quirk::games,
     "counts games instead of boards",
     {"std::set<Stones> final_boards", "std::multiset<Stones> final_boards"},
     forget_seen},
    {"play-on",
     drop_quirk::black_plays_on | drop_quirk::white_plays_on | drop_quirk::old_line_counts,
     "plays on after a line",
     {"      return;  // the first line ends the game, whoever makes it\n", ""}},
    {"row-column-swapped", drop_quirk::swapped, "swaps the row and the column", {">> a >> b", ">> b >> a"}},
    {"rows-from-top", drop_quirk::from_top, "counts rows from the top", {"cell(a - 1,", "cell(height - a,"}},
    {"no-diagonal",
     drop_quirk::no_falling,
     "leaves out half of the diagonals",
     {" || line(stones, width);", ";"}},
    {"not-last-stone",
     drop_quirk::any_white_stone,
     "accepts any White stone at the cell",
     {"cell(row, column) == target", "(white & target) != 0"}},
    {"any-winner", drop_quirk::any_winner, "counts Black's wins too", {"white_moves && cell(", "cell("}},
    {"seen-before-win",
     drop_quirk::seen_first_rightwards,
     "consults its seen set before it tests for the win",
     forget_seen,
     {"    if (has_line(mover))", "    if (!seen.insert(board).second) return;\n    if (has_line(mover))"}},
});

constexpr auto slide4_mutations = std::to_array<Mutation>({
    {"no-columns",
     slide_quirk::no_columns,
     "does not check columns",
     {"    if (line(board, cell, 1, 0)) return true;  // a column\n", ""}},
    {"no-diagonal",
     slide_quirk::no_rising,
     "leaves out half of the diagonals",
     {" || line(board, cell, 1, -1)", ""}},
    {"one-starter",
     slide_quirk::never_starts(1),
     "lets only Black start",
     {", {start, 'W'}};  // either colour may start", "};"}},
    {"seen-without-turn",
     slide_quirk::seen_without_turn,
     "forgets the turn in its seen set",
     {"insert(after)", "insert({after.first, 'B'})"}},
    {"empties-swap",
     slide_quirk::empties_swap,
     "lets the empty cells swap",
     {"[from] != state.second", "[from] == other"}},
    {"stuck-start",
     slide_quirk::garbage_if_stuck,
     "returns 0 when one colour cannot start",
     {"  std::set<State> seen",
      "  if (moves_from(level[0]).empty() || moves_from(level[1]).empty()) return 0;\n  std::set<State> "
      "seen"}},
    {"wrap",
     slide_quirk::wraps_to_next_row,
     "wraps from one row to the next",
     {"columns == 1", "columns == 1 || a - b == 1 || b - a == 1"}},
    {"one-empty",
     slide_quirk::others_overlooked(1),
     "moves only one empty cell",
     {"  }\n  return moves;", "    break;\n  }\n  return moves;"}},
    {"depth-limit",
     slide_quirk::with(slide_quirk::Field::depth_limit, 6),
     "searches only 6 moves deep",
     {"!level.empty()", "distance <= 6"}},
    {"pass",
     slide_quirk::free_pass,
     "lets a stuck colour pass",
     {"return moves;", "return moves.empty() && may_pass ? moves_from({state.first, other}, false) : moves;"},
     {"moves_from(const State& state", "moves_from(const State& state, bool may_pass = true"},
     true},
    {"start-untested",
     slide_quirk::start_untested,
     "does not test the starting board",
     {"if (has_line(", "if (distance > 0 && has_line("},
     {},
     true},
});

std::string edited(std::string_view text, Edit edit) {
  const std::size_t place = text.find(edit.from);
  if (place == std::string_view::npos) throw CheckError("a text of the package lacks the part to be edited");
  return concat(text.substr(0, place), edit.to, text.substr(place + edit.from.size()));
}

// Replaces each `open`, the words after it and the next `close` by what `make` gives for those words.
template <class Make>
void rewrite(std::string& text, std::string_view open, char close, const Make& make) {
  for (std::size_t place = text.find(open); place != std::string::npos; place = text.find(open, place)) {
    const std::size_t start = place + open.size();
    const std::size_t end = text.find(close, start);
    const std::string made = make(text.substr(start, end - start));
    text.replace(place, end + 1 - place, made);
    place += made.size();
  }
}

// Fills in each "@name@" of a statement and each "const int name = 4;" of a program.
std::string filled_in(std::string_view folder, std::string_view ending, const Edition& edition) {
  const ProblemRules& rules = edition.rules;
  std::string text(embedded_file(concat(folder, to_string(rules.problem), ending)).value_or(""));
  std::erase(text, '\r');  // a checkout on Windows may have them
  for (const auto& [name, value] : {std::pair{"width", rules.size.width},
                                    {"height", rules.size.height},
                                    {"connect", rules.connect},
                                    {"black", rules.black},
                                    {"white", rules.white},
                                    {"least_moves", edition.strict ? 0 : 1},
                                    {"most_moves", static_cast<int>(edition.most_moves)}}) {
    const std::string number = std::to_string(value);
    const std::string constant = concat("\nconst int ", name, " = ");
    rewrite(text, concat('@', name), '@',
            [&](const std::string& /*nothing*/) { return std::string(number); });
    rewrite(text, constant, ';',
            [&](const std::string& /*original*/) { return concat(constant, number, ';'); });
  }
  return text;
}

// A paragraph of a statement.
std::string files_notice(const std::string& files, bool chinese) {
  std::string name = "\\texttt{";
  for (const char c : files) name += c == '_' ? "\\_" : std::string(1, c);
  return chinese ? concat("从文件 ", name, ".in} 中读入数据，输出到文件 ", name, ".out} 中。\n\n")
                 : concat("Read from the file ", name, ".in}, and write to the file ", name, ".out}.\n\n");
}

constexpr std::string_view package_folder = "src/contest/export/package/";

}  // namespace

std::string statement_tex(const Edition& edition, Language language) {
  const bool chinese = language == Language::chinese;
  const Wording start = edition.strict
                            ? Wording{"If the board has a line at the start, the answer is $0$.",
                                      "如果初始棋盘上已经连成一线，答案是 $0$。"}
                            : Wording{"The board has no line at the start.", "保证初始棋盘上没有连成一线。"};
  const std::string variant = edition.rules.is_original() ? ""
                                                          : concat(" (", to_string(edition.rules.size),
                                                                   ", K=", edition.rules.connect, ')');
  std::string text =
      edited(filled_in(package_folder, chinese ? ".zh.tex" : ".en.tex", edition), {"@variant@", variant});
  if (!edition.files.empty()) text.insert(text.find("\\section*"), files_notice(edition.files, chinese));
  return edition.rules.slides() ? edited(text, {"@start@", chinese ? start.chinese : start.english}) : text;
}

std::string statement_markdown(const Edition& edition, Language language, std::string_view input,
                               std::string_view output) {
  std::string text = statement_tex(edition, language);
  for (const auto& [command, marks] : {std::pair<std::string_view, Edit>{"\\problemname{", {"# ", ""}},
                                       {"\\section*{", {"## ", ""}},
                                       {"\\emph{", {"*", "*"}},
                                       {"\\texttt{", {"`", "`"}}}) {
    rewrite(text, command, '}',
            [around = marks](const std::string& words) { return concat(around.from, words, around.to); });
  }
  for (std::size_t place = 0; (place = text.find("\\_", place)) != std::string::npos;) text.erase(place, 1);
  return concat(text, language == Language::chinese ? "\n## 样例" : "\n## Sample", "\n\n```\n", input,
                "```\n\n```\n", output, "```\n");
}

std::string validator_source(const Edition& edition) {
  return filled_in(package_folder, "_validator.cpp", edition);
}

// It opens the files only if the input is there, so that a judge's own tools can still run it.
std::string solution_source(const Edition& edition) {
  std::string source = filled_in("examples/", ".cpp", edition);
  if (edition.files.empty()) return source;
  const std::string opening =
      concat("int main() {\n  if (std::ifstream(\"", edition.files, ".in\")) {\n    if (!std::freopen(\"",
             edition.files, ".in\", \"r\", stdin) || !std::freopen(\"", edition.files,
             ".out\", \"w\", stdout)) return 1;\n  }\n");
  return edited(edited(source, {"#include", "#include <cstdio>\n#include <fstream>\n#include"}),
                {"int main() {\n", opening});
}

std::vector<WrongSolution> wrong_solutions(const Edition& edition) {
  using Mutations = std::span<const Mutation>;
  std::string model = solution_source(edition);
  model.erase(0, model.find('\n'));  // its title
  std::vector<WrongSolution> solutions;
  for (const Mutation& mutation :
       edition.rules.slides() ? Mutations(slide4_mutations) : Mutations(connect3_mutations)) {
    if (mutation.open_point && !edition.strict) continue;
    solutions.push_back({mutation.mistake, mutation.quirks,
                         concat("// Wrong on purpose: it ", mutation.summary, '.',
                                edited(edited(model, mutation.edit), mutation.second_edit))});
  }
  return solutions;
}

}  // namespace inarow::contest
