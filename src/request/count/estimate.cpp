// count --estimate.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "request/count/answers.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

std::string describe_milliseconds(std::uint64_t time) {
  constexpr std::array<std::pair<std::uint64_t, std::string_view>, 5> units{
      {{1000, " ms"}, {60, " s"}, {60, " min"}, {24, " h"}, {365, " days"}}};
  for (const auto& [per_next, name] : units) {
    if (time < 3 * per_next) return support::concat(time, name);
    time = (time + per_next / 2) / per_next;
  }
  return support::concat(time, " years");
}

void give_estimate(Term& term) {
  write_estimate(term.call.reply, estimate_count(term.question, term.arguments().choices<Breakdown>("by"),
                                                 term.control, term.options));
}

}  // namespace

void write_estimate(Reply& reply, const CountEstimate& estimate) {
  constexpr double longest = 1e18;
  const double exact = std::ceil(estimate.time.count() * 1000);
  const auto milliseconds = static_cast<std::uint64_t>(std::min(exact, longest));
  if (reply.is_text()) {
    const bool boundless = estimate.memory_bytes == std::numeric_limits<std::uint64_t>::max();
    reply.line("time: ", exact > longest ? "over " : "about ", describe_milliseconds(milliseconds));
    reply.line("memory: ", boundless ? "over " : "about ", support::describe_bytes(estimate.memory_bytes));
  } else {
    reply.table({"milliseconds", "memory_bytes"});
    reply.row({BigCount(milliseconds), BigCount(estimate.memory_bytes)});
  }
}

// It forecasts the count that the same options ask for, wherever that would keep its files.
CountKind estimate_kind() {
  return {"--estimate",
          {"estimate", "no-gravity", "first-column", "outcome", "last-row", "last-column", "stones",
           "pattern", "up-to-mirror", "up-to-symmetry", "by", "double-check", "checkpoint", "spill"},
          give_estimate};
}

}  // namespace inarow::request
