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

Rules rules_of(Call& call) {
  const Size size = call.arguments.has("board") ? call.arguments.get<Size>("board") : Size{};
  const bool gravity = !call.arguments.is_given("no-gravity");
  return {size, call.connect_on(size, gravity), gravity};
}

void refuse_options_of_gravity(const Arguments& arguments) {
  if (arguments.has("no-gravity")) arguments.refuse_beside("--no-gravity", {"book", "zero-based"});
}

SolverOptions solver_options(const Call& call, const Rules& rules) {
  const Session& session = call.session;
  SolverOptions wanted{.size = rules.size,
                       .connect = rules.connect,
                       .book = call.arguments.find<std::string>("book"),
                       .on_warning = session.offered.on_warning,
                       .built_in_book = !call.arguments.has("no-book"),
                       .gravity = rules.gravity};
  if (!wanted.book && session.offered.rules() == rules) wanted.book = session.offered.book;
  if (!wanted.book && !call.arguments.has("no-cache")) wanted.cache = session.offered.cache;
  return wanted;
}

Solver& solver_for(Call& call, const Rules& rules) {
  Session& session = call.session;
  const SolverOptions wanted = solver_options(call, rules);
  const auto is_wanted = [&](const SolverOptions& kept) {
    return kept.rules() == rules && kept.book == wanted.book && kept.cache == wanted.cache &&
           kept.built_in_book == wanted.built_in_book;
  };
  if (!session.solver || !is_wanted(session.solver->options())) session.solver = Solver(wanted);
  session.solver->take_sources();  // Those of an earlier call.
  return *session.solver;
}

BatchSolvers::BatchSolvers(Call& call, Batch& batch, bool parallel)
    : call_(&call), first_(&solver_for(call, rules_of(call))), siblings_(batch_workers(call)) {
  batch.parallel = batch.shares_table = parallel && first_->rules().gravity;
}

Sources BatchSolvers::take_sources() {
  const Sources last = first_->take_sources();
  return {sources_.built_in_book || last.built_in_book, sources_.book || last.book,
          sources_.cache || last.cache, sources_.search || last.search};
}

Solver& BatchSolvers::of(const BatchLine& line, const Rules& rules) {
  if (rules != first_->rules() && !call_->arguments.has("book")) {
    if (line.side_by_side) throw AnswerAlone();
    for (std::optional<Solver>& sibling : siblings_) sibling.reset();
    sources_ = take_sources();
    first_ = &solver_for(*call_, rules);
  }
  if (line.worker == 0) return *first_;
  std::optional<Solver>& sibling = siblings_.at(line.worker);
  if (!sibling) sibling = first_->sibling();
  return *sibling;
}

}  // namespace inarow::request
