#include <string>

#include "inarow/solve.hpp"
#include "request/call.hpp"
#include "request/play/wording.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"

namespace inarow::request {
namespace {

void answer_book(Call& call) {
  const Rules rules = rules_of(call);
  const BookQuestion question{rules.size, rules.connect, call.arguments.get<int>("depth"),
                              call.arguments.find<std::string>("sweep")};
  const auto file = call.arguments.get<std::string>("file");
  if (file == "-") throw InputError("FILE must name a file, since a book is saved as it grows");
  call.warn_if_unlockable(file, "book");
  if (question.sweep) call.warn_if_unlockable(*question.sweep, "checkpoint");
  const auto packed = call.arguments.find<std::string>("pack");
  const BookSummary summary =
      packed ? pack_book(question, file, *packed, call.control) : build_book(question, file, call.control);
  Reply& reply = call.reply;
  if (reply.is_text()) {
    reply.write(file, ": ", support::counted(summary.positions, "position"));
    if (summary.resumed > 0) reply.write(", ", summary.resumed, " of them from before");
    reply.line();
    state_basis(call, rules, {});
  } else {
    reply.table({"file", "positions", "resumed"});
    reply.row({file, BigCount(summary.positions), BigCount(summary.resumed)});
  }
}

}  // namespace

Question book_question() {
  return {
      .name = "book",
      .summary = "Build an opening book for solve",
      .description =
          "Scores every position of up to N stones, and saves the scores in FILE as it goes. After Ctrl-C "
          "or a limit, the same command carries on. A greater depth adds to the book.",
      .parameters =
          {{.name = "file",
            .type = Type::path,
            .value = "FILE",
            .help = "The book to write or continue",
            .required = true,
            .positional = true},
           board_parameter(),
           connect_parameter(),
           {.name = "depth",
            .type = Type::integer,
            .value = "N",
            .help = "The most stones in a position",
            .required = true},
           {"sweep", Type::path, "DIR",
            "Solve all boards of the game at once, which suits a deep book, and save progress there"},
           {"pack", Type::path, "NAME.opening",
            "Then write the book there, in a small form that cannot grow"}},
      .examples = {"inarow book --board 6x5 --depth 4 6x5.book"},
      .local = true,
      .answer = answer_book};
}

}  // namespace inarow::request
