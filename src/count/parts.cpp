#include "count/parts.hpp"

#include <optional>

#include "count/paths/checkpoint.hpp"
#include "inarow/errors.hpp"
#include "platform/folders.hpp"
#include "support/text/concat.hpp"

namespace inarow::count {
namespace {

using support::concat;
using support::say;

void require_equal(const Totals& first, const Totals& second) {
  if (first == second) return;
  const auto sum = [](const Totals& totals) {
    BigCount all;
    for (const auto& [total_key, count] : totals) all += count;
    return all.to_string();
  };
  throw CheckError(concat("the double check failed: one route counts ", sum(first), " boards and the other ",
                          sum(second), sum(first) == sum(second) ? ", in other rows" : "",
                          "; please report this"));
}

Message stage_of(Route route, std::size_t part, std::size_t parts) {
  const Message doing = route == Route::fast ? say("stage_counting", "counting")
                                             : say("stage_double_checking", "double-checking");
  return parts == 1 ? doing : say("stage_part", "{} part {} of {}", doing, part + 1, parts);
}

}  // namespace

std::vector<Totals> count_parts(support::Work& work, const Parts& parts, const CountOptions& options,
                                const InternalOptions& internal) {
  Cluster alone;
  SweepOptions sweep_options{.cluster = internal.cluster != nullptr ? internal.cluster : &alone,
                             .spill_folder = options.spill_folder};
  if (!options.spill_folder && options.checkpoint && !platform::lives_in_memory(*options.checkpoint))
    sweep_options.spill_folder = options.checkpoint;
  // A count that was begun may be far along, or finished.
  if (!options.checkpoint || !Checkpoint::exists_in(*options.checkpoint))
    parts.refuse_if_hopeless(sweep_options);

  std::optional<Checkpoint> checkpoint;
  std::vector<Totals> totals;
  if (options.checkpoint) {
    sweep_options.checkpoint = &checkpoint.emplace(work, *sweep_options.cluster, *options.checkpoint,
                                                   parts.question, internal.checkpoint_interval,
                                                   DiskWatch{internal.free_disk_bytes, options.on_warning});
    totals = checkpoint->finished();
  }
  // The second route's parts follow the first's, so a finished count can be double-checked later.
  while (totals.size() < (options.double_check ? 2 * parts.size : parts.size)) {
    const Route route = totals.size() < parts.size ? Route::fast : Route::double_check;
    const std::size_t part = totals.size() % parts.size;
    sweep_options.stage = stage_of(route, part, parts.size);
    totals.push_back(parts.count(part, route, sweep_options));
    if (checkpoint) checkpoint->finish_sweep(totals.back());
  }
  for (std::size_t index = parts.size; index < totals.size(); ++index)
    require_equal(totals[index - parts.size], totals[index]);
  return totals;
}

}  // namespace inarow::count
