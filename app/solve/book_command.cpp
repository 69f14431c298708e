#include <string>

#include "app/solve/commands.hpp"
#include "app/table.hpp"
#include "inarow/errors.hpp"
#include "inarow/solve.hpp"

namespace inarow::app {
namespace {

Status run_book(Invocation& invocation) {
  const BookQuestion question{.size = invocation.board().value_or(Size{}),
                              .connect = invocation.connect(),
                              .depth = invocation.integer("--depth").value_or(0)};
  const std::string file = invocation.text("FILE").value_or("");
  if (file.empty() || file == "-")
    throw InputError("FILE must name a file, since a book is saved as it grows");
  const BookSummary summary = build_book(question, file, invocation.control());
  if (invocation.format() == Format::text) {
    invocation.out().write(file, ": ", summary.positions,
                           summary.positions == 1 ? " position" : " positions");
    if (summary.resumed > 0) invocation.out().write(", ", summary.resumed, " of them from before");
    invocation.out().line();
    return Status::answered;
  }
  Table table(
      invocation,
      Json::object(
          {{"board", to_string(question.size)}, {"connect", question.connect}, {"depth", question.depth}}),
      {"file", "positions", "resumed"});
  table.row({file, BigCount(summary.positions), BigCount(summary.resumed)});
  table.finish();
  return Status::answered;
}

}  // namespace

Command book_command() {
  return {
      .name = "book",
      .summary = "Build an opening book for solve",
      .description =
          "Scores every position of up to N stones, and saves the scores in FILE as it goes. After Ctrl-C "
          "or a limit, the same command carries on. A greater depth adds to the book. "
          "The board is 7x6 unless given.",
      .positionals = {{"FILE", "The book to write or continue", true}},
      .options =
          {{.name = "--depth", .value = "N", .help = "The most stones in a position", .required = true}},
      .examples = {"inarow book --board 6x5 --depth 4 6x5.book"},
      .takes_board = true,
      .takes_connect = true,
      .run = run_book};
}

}  // namespace inarow::app
