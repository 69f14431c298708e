#include "slide/search/shortest.hpp"

#include <algorithm>

#include "notation/grid.hpp"
#include "notation/narration.hpp"
#include "picture/svg.hpp"
#include "request/input/position.hpp"
#include "request/questions.hpp"
#include "slide/batch_solver.hpp"

namespace inarow::request {
namespace {

/// Everything about the question but its board.
struct SlideSettings {
  explicit SlideSettings(Call& call)
      : is_connect_given(call.arguments.has("connect")), count(call.arguments.has("all")) {
    if (call.arguments.choice<int>("first") < 2) first = call.arguments.choice<Colour>("first");
    if (const auto file = call.arguments.find<std::string>("table")) table.emplace(*file, call.control);
    if (table || call.arguments.has("connect")) {
      connect = call.arguments.has("connect") ? call.arguments.get<int>("connect") : table->family().connect;
      call.reply.question()["connect"] = connect;
    }
  }

  [[nodiscard]] int connect_on(const text::Grid& grid) const {
    const int used = connect ? *connect : default_connect(grid.size, true);
    if (is_connect_given || grid.connect.value_or(used) == used) return used;
    throw InputError(support::say(
        "other_connect", "the input has lines of {}, not {}; say which with --connect", *grid.connect, used));
  }

  std::optional<int> connect;
  bool is_connect_given;
  bool count;
  std::optional<Colour> first;
  std::optional<SlideTable> table;
};

/// What there is to show of one board.
struct Finding {
  std::optional<SlideSolution> solution{};
  std::optional<BigCount> solutions{};
  std::optional<int> unproven_from{};  ///< The lower bound, if the distance is not proven.

  [[nodiscard]] Json distance() const {
    if (unproven_from) return "unknown";
    return solution ? Json(solution->distance()) : Json("none");
  }
};

void write_text(Reply& out, const Board& board, const Finding& finding) {
  out.line(plain(finding.distance()));
  if (finding.solutions) {
    out.line(finding.solutions->to_string(), " shortest solution", *finding.solutions == 1 ? "" : "s");
  }
  if (finding.unproven_from) {
    out.line("lower bound: ", *finding.unproven_from);
    out.line("best found: ", finding.solution ? plain(finding.solution->distance()) : "no solution yet",
             " (not proven)");
  }
  if (finding.solution) out.write(text::draw_solution(board, *finding.solution));
}

void write_json(Reply& reply, const Board& board, const Finding& finding) {
  reply.question()["board"] = board;
  reply.set("distance", finding.distance());
  reply.set("proven", !finding.unproven_from);
  if (finding.unproven_from) reply.set("lower_bound", finding.unproven_from);
  if (finding.solutions) reply.set("solutions", finding.solutions);
  if (!finding.solution) return;
  Json moves = Json::array();
  for (const Slide& move : finding.solution->moves) {
    moves.push_back({{"colour", move.colour}, {"from", move.from}, {"to", move.to}});
  }
  reply.set("moves", moves);
  reply.set("line", finding.solution->line);
}

Columns answer_columns(const SlideSettings& settings) {
  if (settings.count) return {"board", "distance", "solutions"};
  return {"board", "distance"};
}

void show(Call& call, const SlideSettings& settings, const Board& board, const Finding& finding) {
  if (call.reply.is_text()) {
    write_text(call.reply, board, finding);
  } else if (call.reply.format() == Format::json) {
    write_json(call.reply, board, finding);
  } else {
    call.reply.table(answer_columns(settings));
    Cells cells{to_string(board), finding.distance()};
    if (settings.count) cells.emplace_back(finding.solutions);
    call.reply.row(cells);
  }
  call.reply.finish();
  if (const auto file = call.arguments.find<std::string>("svg")) {
    svg::save(*file, svg::draw_solution(board, finding.solution, !finding.unproven_from));
  }
}

/// Like a search, it keeps the solution when a limit stops the count.
slide::Answer answer_from_table(const SlideSettings& settings, const SlideQuestion& question,
                                const Control& control) {
  slide::Answer answer{.solution = settings.table->shortest(question)};
  if (!settings.count || !answer.solution) return answer;
  try {
    answer.solutions = settings.table->count_shortest(question, control);
  } catch (const LimitError& cause) {
    const int moves = answer.solution->distance();
    throw UnprovenError({cause.limit(), support::concat(cause.what(), "; the distance is ", moves)},
                        {.lower_bound = moves, .best = answer.solution});
  }
  return answer;
}

void answer_one(Call& call, const SlideSettings& settings) {
  const text::Grid grid = text::read_stones(call.input(), read_options(call.arguments));
  if (settings.first && std::ranges::count(grid.notes, "read_as_black", &Message::code) != 0) {
    throw InputError(support::say(
        "first_needs_black", "--first names a colour, so say with --first-player which symbol is Black"));
  }
  show_notes(call, grid.notes);
  const SlideQuestion question{text::to_board(grid), settings.connect_on(grid), settings.first};
  Finding finding;
  const auto show_bounds = [&](const SlideBounds& bounds) {
    finding.solution = bounds.best;
    if (!bounds.best || bounds.best->distance() > bounds.lower_bound)
      finding.unproven_from = bounds.lower_bound;
    show(call, settings, question.board, finding);
  };
  SlideBounds known;
  try {
    slide::Answer answer = settings.table
                               ? answer_from_table(settings, question, call.control)
                               : slide::answer_board(question, settings.count, call.control, &known);
    finding.solution = std::move(answer.solution);
    if (settings.count) finding.solutions = std::move(answer.solutions);
  } catch (const UnprovenError& error) {
    show_bounds(error.bounds());
    throw;
  } catch (const Interrupted&) {
    if (known.lower_bound != 0) show_bounds(known);
    throw;
  }
  show(call, settings, question.board, finding);
}

SlideDistance look_up(const SlideSettings& settings, const text::Grid& grid, const Control& control) {
  const SlideQuestion question{text::to_board(grid), settings.connect_on(grid), settings.first};
  try {
    return {settings.table->distance(question),
            settings.count ? settings.table->count_shortest(question, control) : 0};
  } catch (const StorageError& mismatch) {
    throw InputError(mismatch.what());  // the fault of this line alone
  }
}

void answer_many(Call& call, const SlideSettings& settings) {
  std::vector<slide::BatchSolver> solvers(batch_workers(call));
  Batch batch{.columns = answer_columns(settings)};
  const PositionLines positions(call, batch, {.any_stones = true});
  // A few lines may each be hard, and are shared out singly. Very many are likely to be easy.
  batch.prepare = [&](std::vector<text::Line>& lines) {
    batch.lines_per_task = std::clamp<std::size_t>(lines.size() / solvers.size() / 64, 1, 2048);
  };
  const text::PositionFile& file = positions.file();
  batch.answer = [&](const BatchLine& line, Cells& cells) {
    const text::FileRow* row = file.row(line.number);
    if (row != nullptr && row->fault) throw InputError(*row->fault);
    text::GridRules rules = text::grid_rules(file.options());
    if (row != nullptr && row->size) rules.expected_size = row->size;
    rules.any_colours = !settings.first;
    rules.in_batch = true;
    text::Grid grid = text::parse_grid(line.text, rules);
    if (!grid.connect)
      grid.connect = row != nullptr ? text::connect_in(row->fields, row->connect) : file.options().connect;
    line.notes.swap(grid.notes);
    const int connect = settings.connect_on(grid);
    slide::check_shape(grid.size, connect);
    const SlideDistance answer =
        settings.table ? look_up(settings, grid, line.control)
                       : solvers[line.worker].answer(
                             grid.size, connect, {slide::stones_of(grid.size, grid.symbols), settings.first},
                             line.control, {.count_solutions = settings.count});
    cells.push_back(answer.distance ? Json(*answer.distance) : Json("none"));
    if (settings.count) cells.emplace_back(answer.solutions);
  };
  run_batch(call, batch);
}

void answer_shortest(Call& call) {
  const bool batch = call.arguments.has("batch");
  if (batch && call.arguments.has("svg"))
    throw InputError("--svg draws one board, and cannot go with --batch");
  if (const auto drawing = call.arguments.find<std::string>("svg")) svg::check_target(*drawing);
  const SlideSettings settings(call);
  (batch ? answer_many : answer_one)(call, settings);
}

}  // namespace

Question shortest_question() {
  return {
      .name = "shortest",
      .summary = "Find the fewest slides that make a line",
      .description =
          "Reads a board of B, W and O, top row first, of up to 64 cells. Prints the distance and then each "
          "move, drawn, or 'none' when it has proved that there is no solution.\n"
          "If a limit stops the search, it prints 'unknown', the proven lower bound and the best solution "
          "found, and exits with status 3.",
      .parameters = with_stone_reading(
          {{"position", Type::board, "FILE", "The board"},
           connect_parameter(),
           {.name = "first",
            .type = Type::choice,
            .value = "WHO",
            .help = "Who starts",
            .fallback = "either",
            .words = {"black", "white", "either"}},
           {.name = "all", .help = "Also count the different shortest solutions", .recorded = false},
           batch_parameter("Answer a board a line, with the distance alone"),
           {"table", Type::path, "FILE", "Look the board up in a table saved by survey, and take its K"},
           {"svg", Type::path, "FILE", "Also draw the solution in this file"}}),
      .examples = {"echo BWBO/WBWB/BWBW/WBWO | inarow shortest",
                   "inarow shortest --batch --connect 5 boards.txt"},
      .answer = answer_shortest};
}

}  // namespace inarow::request
