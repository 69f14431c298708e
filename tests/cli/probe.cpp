// A program of toy commands, with which the tests reach every path of the framework.
#include <fstream>
#include <new>
#include <stdexcept>
#include <thread>

#include "app/cli/program.hpp"
#include "inarow/errors.hpp"
#include "notation/scanner.hpp"
#include "request/input/batch.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

[[noreturn]] void work_forever(const Control& control) {
  support::Work work(control);
  work.stage("waiting", 4);
  work.advance();
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) work.poll();
}

void show_values(Call& call) {
  const Arguments& arguments = call.arguments;
  call.reply.line(one_line({{"board", arguments.get<Size>("board")},
                            {"connect", arguments.get<int>("connect")},
                            {"number", arguments.find<int>("number")},
                            {"by", arguments.choices<int>("by")},
                            {"flag", arguments.has("flag")},
                            {"word", arguments.find<std::string>("word")},
                            {"program", arguments.texts("program")},
                            {"threads", call.control.threads},
                            {"memory", call.control.memory_bytes}}));
}

void show_table(Call& call) {
  const Board board = parse_board(call.input());
  call.reply.question()["board"] = board;
  call.reply.table({"colour", "count"});
  call.reply.row({"black", BigCount(static_cast<std::uint64_t>(board.stones(Colour::black)))});
  call.reply.row({"a,\"b\"", nullptr});
  call.reply.set("done", true);
}

void act(Call& call) {
  const auto action = call.arguments.get<std::string>("action");
  call.reply.line("started");
  if (action == "check") throw CheckError("two\nlines");
  if (action == "storage") throw StorageError("no disk");
  if (action == "allocate") throw std::bad_alloc();
  if (action == "bug") throw std::logic_error("oops");
  if (action == "forever") work_forever(call.control);
  if (action == "memory") call.reply.line(default_memory_bytes());
  if (action == "save") {
    std::ofstream file("saved");
    call.note({"a note while the file is open"});
    file << "kept";
  }
  if (action == "flood") {
    call.note({"flooding"});
    for (;;) call.reply.line(action);
  }
}

// A line is a number of bytes to claim, and its answer is twice that. 0 never finishes.
void double_lines(Call& call) {
  const auto answer = [](const BatchLine& line, std::vector<Json>& cells) {
    text::Scanner scanner(line.text);
    const std::int64_t number = scanner.at_end() ? 1 : scanner.integer("a number", 0, 999999);
    if (number == 0) work_forever(line.control);
    support::Work(line.control).charge(static_cast<std::uint64_t>(number));
    cells.emplace_back(2 * number);
  };
  run_batch(call, {.columns = {"number", "double"},
                   .echo_line = call.arguments.has("echo"),
                   .keep_blank_lines = call.arguments.has("echo"),
                   .lines_per_task = static_cast<std::size_t>(call.arguments.get<int>("task")),
                   .answer = answer});
}

}  // namespace
}  // namespace inarow::request

int main(int argc, char** argv) {
  using namespace inarow::request;
  const std::vector<Question> questions{
      {.name = "values",
       .summary = "Print the options",
       .description = "First paragraph.\n.Second one, with a back\\slash.",
       .parameters =
           {{.name = "word", .type = Type::text, .value = "WORD", .help = "Any word", .positional = true},
            {"program", Type::program, "-- PROGRAM ARGS...", "Any words"},
            board_parameter(),
            connect_parameter(),
            {.name = "number",
             .type = Type::integer,
             .value = "N",
             .help = "A number",
             .least = -5,
             .most = 5,
             .alias = "n"},
            {.name = "by",
             .type = Type::choices,
             .value = "LIST",
             .help = "Letters",
             .words = {"a", "b", "c"}},
            {.name = "flag", .help = "A flag"}},
       .examples = {"probe values -n 1"},
       .answer = show_values},
      {.name = "table",
       .summary = "Print a table",
       .parameters = {{"position", Type::file, "FILE", "A board"}},
       .answer = show_table},
      {.name = "act",
       .summary = "Misbehave",
       .parameters = {{.name = "action",
                       .type = Type::text,
                       .value = "ACTION",
                       .help = "How",
                       .required = true,
                       .positional = true},
                      {.name = "format",
                       .type = Type::choice,
                       .value = "FORMAT",
                       .help = "Only text",
                       .words = {"text"}}},
       .answer = act},
      {.name = "double",
       .summary = "Double each line",
       .parameters = {{"numbers", Type::file, "FILE", "Numbers"},
                      {.name = "echo", .help = "Repeat every line"},
                      {.name = "task",
                       .type = Type::integer,
                       .value = "N",
                       .help = "Lines for each task",
                       .fallback = "1",
                       .recorded = false}},
       .answer = double_lines}};
  return inarow::cli::run_program("probe", questions, {argv + 1, argv + argc});
}
