// count --estimate.
#include "request/count/answers.hpp"

namespace inarow::request {
namespace {

void give_estimate(Term& term) {
  write_estimate(term.call.reply, estimate_count(term.question, term.arguments().choices<Breakdown>("by"),
                                                 term.control, term.options));
}

}  // namespace

// It forecasts the count that the same options ask for, wherever that would keep its files.
CountKind estimate_kind() {
  return {"--estimate",
          {"estimate", "no-gravity", "first-column", "outcome", "last-row", "last-column", "stones",
           "pattern", "up-to-mirror", "up-to-symmetry", "by", "double-check", "checkpoint", "spill"},
          give_estimate};
}

}  // namespace inarow::request
