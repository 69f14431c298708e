#include "request/solve/solvers.hpp"

#include <utility>

namespace inarow::request {

Parameter no_book_parameter() {
  return {.name = "no-book", .help = "Do not use the built-in book of 7x6 openings", .recorded = false};
}

std::vector<Parameter> with_solver(std::vector<Parameter> own) {
  own.push_back({.name = "book",
                 .type = Type::path,
                 .value = "BOOK",
                 .help = "Use an opening book that the book command built",
                 .alias = "b"});
  own.push_back(no_book_parameter());
  own.push_back({.name = "no-cache", .help = "Neither read nor write the cache", .recorded = false});
  return own;
}

Solver& solver_for(Call& call, Size size) {
  Session& session = call.session;
  SolverOptions wanted{.size = size,
                       .connect = call.arguments.get<int>("connect"),
                       .book = call.arguments.find<std::string>("book"),
                       .on_warning = session.offered.on_warning,
                       .built_in_book = !call.arguments.has("no-book")};
  if (!wanted.book && session.offered.size == size && session.offered.connect == wanted.connect)
    wanted.book = session.offered.book;
  if (!wanted.book && !call.arguments.has("no-cache")) wanted.cache = session.offered.cache;
  const auto is_wanted = [&](const SolverOptions& kept) {
    return kept.size == size && kept.connect == wanted.connect && kept.book == wanted.book &&
           kept.cache == wanted.cache && kept.built_in_book == wanted.built_in_book;
  };
  if (!session.solver || !is_wanted(session.solver->options())) session.solver = Solver(std::move(wanted));
  return *session.solver;
}

BatchSolvers::BatchSolvers(Call& call, Batch& batch)
    : call_(&call),
      first_(&solver_for(call, call.arguments.get<Size>("board"))),
      siblings_(batch_workers(call)) {
  batch.parallel = true;
  batch.shares_table = true;
}

Solver& BatchSolvers::of(const BatchLine& line, Size size) {
  if (size != first_->options().size && !call_->arguments.has("book")) {
    if (line.side_by_side) throw AnswerAlone();
    for (std::optional<Solver>& sibling : siblings_) sibling.reset();
    first_ = &solver_for(*call_, size);
  }
  if (line.worker == 0) return *first_;
  std::optional<Solver>& sibling = siblings_.at(line.worker);
  if (!sibling) sibling = first_->sibling();
  return *sibling;
}

}  // namespace inarow::request
