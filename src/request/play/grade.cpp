// grade: judges a table of an agent's answers.
#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "inarow/play.hpp"
#include "request/input/line_reader.hpp"
#include "request/input/position.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::say;

class AnswerTable {
 public:
  explicit AnswerTable(Call& call)
      : call_(&call),
        work_(call.control),
        file_(read_options(call.arguments), {.cells = {"answer"}}),
        first_column_(call.arguments.find<int>("answers-from").value_or(file_.options().zero_based ? 0 : 1)) {
  }

  /// After a limit, the grade has the rows that were finished.
  void read_into(Grade& grade) {
    LineReader reader(call_->front_end, text::Characters::as_written);
    work_.stage(say("grading", "grading answers"));
    for (bool ended = false; !ended;) {
      std::vector<text::Line> lines = reader.next();
      ended = lines.empty();
      file_.take(lines, false);
      for (const Message& note : file_.take_notes()) call_->note(note);
      if (!lines.empty()) judge(lines, grade);
    }
  }

  /// Refuses a grade that would be of other answers than the agent meant.
  void check_reading(const Grade& grade) const {
    if (!has_number_ && grade.total.illegal == grade.total.positions) {
      throw InputError(say("no_legal_answer",
                           "the table has no legal answer; each must be a column's number, or "
                           "without gravity a cell such as b2"));
    }
    const bool is_said = call_->arguments.has("answers-from") || call_->arguments.has("one-based");
    if (is_said || first_column_ == 0 || !has_zero_ || has_last_) return;
    throw InputError(say("answers_from_doubt",
                         "an answer is 0 and none is the last column, so they may count "
                         "from 0: say --answers-from 0 or --answers-from 1"));
  }

  [[nodiscard]] Solver* solver() const { return solver_; }

 private:
  void judge(const std::vector<text::Line>& lines, Grade& grade) {
    if (!file_.is_table())
      throw InputError("grade needs a table whose header has the columns moves and answer");
    std::vector<Game> games;
    std::vector<std::optional<Cell>> answers;
    for (const text::Line& line : lines) {
      work_.poll();
      games.push_back(game_of(line));
      answers.push_back(answer_in(games.back(), file_.row(line.number)->cells.front()));
    }
    const auto add = [&](std::size_t index, Label label) {
      grade.add({std::move(games[index]), label.score, std::move(label.move_scores)}, answers[index]);
      work_.advance();
    };
    solver_->label(games, {}, add, work_.part());
  }

  Game game_of(const text::Line& line) {
    try {
      Game game = text::to_reading(file_.examine(line, call_->control), line.text).game;
      if (game.outcome() != Outcome::ongoing)
        throw InputError("the game is over, so no answer can be graded");
      if (solver_ == nullptr) solver_ = &solver_for(*call_, game.rules());
      if (game.rules() != solver_->rules())
        throw InputError("its board or its K is not that of the first row");
      return game;
    } catch (const InputError& error) {
      throw InputError(say("in_row", "line {}: {}", line.number, error.cause()));
    }
  }

  std::optional<Cell> answer_in(const Game& game, std::string_view cell) {
    const std::string answer = text::lower_case(text::trim(cell));
    if (!game.rules().gravity) {
      for (const Cell move : game.legal_moves()) {
        if (answer == write_move(move, game.rules(), false)) return move;
      }
      return std::nullopt;
    }
    // pandas writes 3.0 in a column that has gaps, and numpy 3.000e+00.
    const Json number = Json::parse(answer, nullptr, false);
    if (!number.is_number()) return std::nullopt;
    has_number_ = true;
    has_zero_ |= number == 0;
    has_last_ |= number == game.rules().size.width;
    for (const Cell move : game.legal_moves()) {
      if (number == move.column - 1 + first_column_) return move;
    }
    return std::nullopt;
  }

  Call* call_;
  support::Work work_;
  text::PositionFile file_;
  int first_column_;
  Solver* solver_ = nullptr;
  bool has_number_ = false;
  bool has_zero_ = false;
  bool has_last_ = false;
};

void write_tally(Reply& reply, Json stones, const MoveTally& tally) {
  Cells cells{std::move(stones), tally.positions, tally.best, tally.good, tally.blunders, tally.illegal};
  if (reply.format() == Format::json) {
    cells.emplace_back(tally.critical);
    for (const Interval interval : {tally.interval_of(tally.best), tally.interval_of(tally.blunders)})
      cells.push_back(Json::array({interval.least, interval.most}));
  }
  reply.row(cells);
}

std::string share_in_words(const MoveTally& tally, std::uint64_t count) {
  const auto percent = [](double share) {
    const auto tenths = static_cast<int>(std::lround(share * 1000));
    return support::concat(tenths / 10, '.', tenths % 10, '%');
  };
  const Interval interval = tally.interval_of(count);
  return support::concat(percent(static_cast<double>(count) / static_cast<double>(tally.positions)), " (",
                         percent(interval.least), " to ", percent(interval.most), ")");
}

void write_worst(Call& call, const Grade& grade) {
  Json worst = Json::array();
  for (const auto& [index, position, answer] : grade.worst) {
    const Game& game = position.game;
    std::optional<int> after;
    if (answer) after = position.move_scores[slot_of(game.rules(), *answer)];
    worst.push_back({{"board", game.board()},
                     {"moves", shown_moves(call, game)},
                     {"answer", answer ? shown_move(call, *answer) : Json()},
                     {"score", position.score},
                     {"score_after", after}});
    if (!call.reply.is_text()) continue;
    call.reply.write("After '", shown_moves(call, game), "' ");
    if (answer) {
      call.reply.line("it played ", plain(shown_move(call, *answer)), ", and the score fell from ",
                      position.score, " to ", *after, '.');
    } else {
      call.reply.line("its answer was illegal.");
    }
  }
  call.reply.set("worst", std::move(worst));
}

void answer_grade(Call& call) {
  refuse_options_of_gravity(call.arguments);
  if (call.arguments.has("no-gravity")) call.arguments.refuse_beside("--no-gravity", {"answers-from"});
  AnswerTable table(call);
  Grade grade;
  const std::optional<LimitError> limit = until_limit(call, [&] { table.read_into(grade); });
  if (limit && grade.total.positions == 0) throw LimitError(*limit);
  table.check_reading(grade);

  Reply& reply = call.reply;
  const Rules rules = table.solver()->rules();
  reply.question()["board"] = rules.size;
  reply.question()["connect"] = rules.connect;
  Columns columns{"stones", "positions", "best", "good", "blunders", "illegal"};
  if (reply.format() == Format::json)
    columns.insert(columns.end(), {"critical", "best_interval", "blunder_interval"});
  reply.table(columns);
  for (const GradeRow& row : grade.by_stones) write_tally(reply, row.stones, row.moves);
  write_tally(reply, limit ? "partial" : "all", grade.total);
  if (reply.is_text()) {
    reply.finish();
    reply.line("\nWith 95% intervals, ", share_in_words(grade.total, grade.total.best), " are best and ",
               share_in_words(grade.total, grade.total.blunders), " blunders.");
  }
  write_worst(call, grade);
  state_basis(call, rules, table.solver()->take_sources());
  if (limit) call.note(limit->message());
}

}  // namespace

Question grade_question() {
  std::vector<Parameter> parameters =
      with_solver(with_reading({{"position", Type::file, "FILE", "The table"},
                                board_parameter(),
                                connect_parameter(),
                                no_gravity_parameter(),
                                {"answers-from", Type::integer, "N",
                                 "The answers' first column, if it is not that of the moves", "", 0, 1}}));
  return {.name = "grade",
          .summary = "Judge a table of an agent's answers",
          .description =
              "Reads a table with the columns moves and answer, and counts the best moves, good moves, "
              "blunders and illegal answers for each number of stones. Words and JSON add 95% intervals "
              "and the ten worst answers.",
          .parameters = std::move(parameters),
          .examples = {"inarow grade answers.csv --format csv"},
          .uses_solver = true,
          .answer = answer_grade};
}

}  // namespace inarow::request
