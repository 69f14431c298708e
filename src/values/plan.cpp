#include "values/plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "values/sweep.hpp"

namespace inarow::values {
namespace {

using support::say;

// A forecast may be this many times too high, so only what is further past a limit is refused unseen.
constexpr double table_doubt = 1.5;
constexpr double layer_doubt = 3;

std::uint64_t whole_bytes(double bytes) { return static_cast<std::uint64_t>(std::min(bytes, 1e19)); }

std::vector<Cut> cuts_for(const CountOptions& options) {
  return options.double_check ? std::vector{Cut::middle, Cut::off_middle} : std::vector{Cut::middle};
}

// Without gravity a board is laid on its longer side, which the cut then divides.
Task task_for(const CountQuestion& question) {
  const int cells = question.size.cells();
  Task task{.rules = question.rules(),
            .least_stones = static_cast<std::size_t>(question.stones.value_or(0)),
            .most_stones = static_cast<std::size_t>(question.stones.value_or(cells))};
  const bool is_laid = !question.gravity && question.size.height > question.size.width;
  if (is_laid) std::swap(task.rules.size.width, task.rules.size.height);
  if (question.up_to_mirror) task.alike = is_laid ? Alike::upside_down : Alike::mirrored;
  if (question.up_to_symmetry) task.alike = Alike::symmetric;
  return task;
}

[[noreturn]] void fail_check(std::string_view what, std::size_t stones) {
  throw CheckError(support::concat(what, " at ", support::counted(stones, "stone"), ", so the result is withheld"));
}

// Burnside's lemma turns the sweep's sums into classes of positions. The wins are what is left.
Tallies settle(Tallies tallies, std::span<const std::uint64_t> ongoing, std::size_t symmetries, Wins wins) {
  tallies.back() = {};  // No full board is in play.
  for (std::size_t stones = 0; stones < tallies.size(); ++stones) {
    auto& [lost, drawn, won] = tallies[stones];
    const std::uint64_t all = ongoing[stones] * symmetries;
    const bool adds_up = wins == Wins::counted ? lost + drawn + won == all : lost + drawn + won <= all;
    if (!adds_up || lost % symmetries != 0 || drawn % symmetries != 0) fail_check("the values do not add up to the positions", stones);
    lost /= symmetries;
    drawn /= symmetries;
    won = ongoing[stones] - lost - drawn;
  }
  return tallies;
}

}  // namespace

std::optional<Message> Plan::obstacle(const CountQuestion& question, const CountOptions& options) {
  if (question.first_column || question.last_row || question.last_column || question.pattern)
    return say("values_conditions", "a first column, a last cell or a pattern has each position solved by itself");
  const Rules rules = task_for(question).rules;
  const auto lines_fit = [&](Cut cut) { return Layout(rules, cut).lines_fit(); };
  if (Layout::has_room(rules) && std::ranges::all_of(cuts_for(options), lines_fit)) return std::nullopt;
  return say("values_board", "{} with K = {} is too large to solve all its boards at once", to_string(question.size), question.connect);
}

Plan::Plan(const CountQuestion& question, CountOptions options)
    : task_(task_for(question)), options_(std::move(options)), cuts_(cuts_for(options_)) {
  if (!options_.spill_folder) options_.spill_folder = options_.checkpoint;
  for (const Cut cut : cuts_) {
    const Forecast one = values::forecast(task_, cut);
    forecast_.seconds += one.seconds;
    for (const auto size : {&Forecast::table_bytes, &Forecast::thread_bytes, &Forecast::layer_bytes, &Forecast::halves})
      forecast_.*size = std::max(forecast_.*size, one.*size);
  }
}

std::optional<LimitError> Plan::refusal(const support::Work& work) const {
  const auto memory = static_cast<double>(work.memory_free());
  const double fixed = forecast_.table_bytes + forecast_.thread_bytes;
  // A file cannot shrink from its start, so a layer stays on disk until the next is whole.
  const double on_disk = 2 * std::max(0.0, forecast_.layer_bytes - std::max(0.0, memory - fixed));
  std::uint64_t disk = 0;
  if (on_disk > 0) {
    std::error_code unknown;  // A checkpoint's folder may not have been made yet.
    const bool is_there = options_.spill_folder && std::filesystem::exists(*options_.spill_folder, unknown);
    disk = disk_room(is_there ? options_.spill_folder : std::nullopt, work.control());
  }
  if (fixed / table_doubt <= memory && forecast_.layer_bytes / layer_doubt <= memory + (static_cast<double>(disk) / 2))
    return std::nullopt;
  using support::describe_bytes;
  return LimitError(Limit::memory,
                    say("values_need", "solving every position needs about {} of memory, or {} of memory and {} of disk, but there are {} and {}",
                        describe_bytes(whole_bytes(fixed + forecast_.layer_bytes)), describe_bytes(whole_bytes(fixed)),
                        describe_bytes(whole_bytes(2 * forecast_.layer_bytes)), describe_bytes(work.memory_free()), describe_bytes(disk)));
}

Tallies Plan::run(std::span<const std::uint64_t> ongoing, support::Work& work, std::chrono::milliseconds between_saves) const {
  // Threads that have no room for their matrices would only fail.
  const double spare = std::max(0.0, static_cast<double>(work.memory_free()) - forecast_.table_bytes);
  Control control = work.part(1, support::Shown::part);
  control.threads = static_cast<unsigned>(std::clamp<double>(spare / 2 / forecast_.thread_bytes, 1, work.threads()));
  support::Work sweeping(control);
  const std::uint64_t kept_free = whole_bytes(std::max(spare / 32, 2 * control.threads * forecast_.thread_bytes));

  Checkpoint checkpoint(task_, options_, between_saves, sweeping);
  std::vector<Tallies> results;
  for (const Cut cut : cuts_) {
    // The second cut counts every position, so that their number is checked too.
    const Wins wins = cut == Cut::middle ? Wins::skipped : Wins::counted;
    if (checkpoint.finished().size() == results.size()) {
      checkpoint.finish_cut(sweep(task_, {.cut = cut, .wins = wins, .kept_free = kept_free, .spill_folder = options_.spill_folder}, checkpoint, sweeping));
    }
    const std::size_t symmetries = 1 + task_.symmetries(Layout(task_.rules, cut)).size();
    results.push_back(settle(checkpoint.finished()[results.size()], ongoing, symmetries, wins));
  }
  const auto differing = std::ranges::mismatch(results.front(), results.back()).in1;
  if (differing != results.front().end()) fail_check("two cuts give different values", static_cast<std::size_t>(differing - results.front().begin()));
  return results.front();
}

}  // namespace inarow::values
