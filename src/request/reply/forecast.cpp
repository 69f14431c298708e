#include "request/reply/forecast.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

constexpr double longest_milliseconds = 1e18;

std::uint64_t milliseconds_of(std::chrono::duration<double> time) {
  return static_cast<std::uint64_t>(std::min(std::ceil(time.count() * 1000), longest_milliseconds));
}

bool is_too_long(std::chrono::duration<double> time) { return time.count() * 1000 > longest_milliseconds; }

std::string describe_time(std::chrono::duration<double> exact) {
  constexpr std::array<std::pair<std::uint64_t, std::string_view>, 5> units{
      {{1000, " ms"}, {60, " s"}, {60, " min"}, {24, " h"}, {365, " days"}}};
  std::uint64_t time = milliseconds_of(exact);
  for (const auto& [per_next, name] : units) {
    if (time < 3 * per_next) return support::concat(time, name);
    time = (time + per_next / 2) / per_next;
  }
  return support::concat(time, " years");
}

void print_estimate(Reply& reply, std::chrono::duration<double> time, std::string_view range,
                    std::uint64_t bytes) {
  const bool boundless = bytes == std::numeric_limits<std::uint64_t>::max();
  reply.line("time: ", is_too_long(time) ? "over " : "about ", describe_time(time), range);
  reply.line("memory: ", boundless ? "over " : "about ", support::describe_bytes(bytes));
}

}  // namespace

void write_estimate(Reply& reply, const CountEstimate& estimate) {
  if (reply.is_text()) return print_estimate(reply, estimate.time, "", estimate.memory_bytes);
  reply.table({"milliseconds", "memory_bytes"});
  reply.row({BigCount(milliseconds_of(estimate.time)), BigCount(estimate.memory_bytes)});
}

void write_estimate(Reply& reply, const SolveEstimate& estimate) {
  const auto least = describe_time(estimate.least);
  const auto range = is_too_long(estimate.most)
                         ? support::concat(", likely over ", least)
                         : support::concat(", likely between ", least, " and ", describe_time(estimate.most));
  if (reply.is_text()) return print_estimate(reply, estimate.time, range, estimate.memory_bytes);
  reply.table({"milliseconds", "memory_bytes", "least_milliseconds", "most_milliseconds"});
  reply.row({BigCount(milliseconds_of(estimate.time)), BigCount(estimate.memory_bytes),
             BigCount(milliseconds_of(estimate.least)), BigCount(milliseconds_of(estimate.most))});
}

}  // namespace inarow::request
