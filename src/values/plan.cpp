#include "values/plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "values/shelf.hpp"

namespace inarow::values {
namespace {

// There is a part for each colouring of the spine.
constexpr std::size_t tallest_spine = 8;
// A forecast may be this many times too high, so only what is further past a limit is refused unseen.
constexpr double doubt = 1.5;
// A sweep with no spine saves nothing until it ends.
constexpr double most_unsaved_seconds = 60;

}  // namespace

std::vector<Cut> cuts_of(const Rules& rules) {
  if (!Layout::has_room(rules)) return {};
  const std::size_t piles = Layout::piles_of(rules);
  std::vector<Cut> cuts{{piles / 2, false}, {(piles - 1) / 2, true}};
  if (piles >= 3 && piles % 2 == 1) cuts.push_back({(piles / 2) - 1, true});
  std::erase_if(cuts, [&](Cut cut) { return cut.has_spine && Layout(rules, cut).depth > tallest_spine; });
  if (cuts.size() == 1) cuts.push_back({(piles / 2) + 1, false});
  std::erase_if(cuts, [&](Cut cut) { return !Layout(rules, cut).lines_fit(); });
  return cuts;
}

Plan::Plan(const Task& task, const CountOptions& options, const support::Work& work, const Ranks& ranks)
    : task_(task) {
  // Every rank must choose alike, whatever memory it has.
  const auto is_unfit = [&](Cut cut, const Forecast& one) {
    if (ranks.count > 1) return !cut.has_spine;
    if (options.checkpoint && !cut.has_spine && one.seconds > most_unsaved_seconds) return true;
    return one.least_bytes() > static_cast<double>(work.memory_free());
  };
  std::vector<std::pair<Cut, Forecast>> choices;
  for (const Cut cut : cuts_of(task.rules)) choices.emplace_back(cut, values::forecast(task, cut));
  std::ranges::sort(choices, {}, [&](const auto& choice) {
    const auto& [cut, one] = choice;
    const bool is_last = is_unfit(cut, one);
    return std::tuple(is_last, is_last ? one.least_bytes() : one.seconds, cut.left_piles, cut.has_spine);
  });
  choices.resize(options.double_check ? 2 : 1);

  for (const auto& [cut, one] : choices) {
    SweepOptions& sweep = sweeps_.emplace_back(SweepOptions{
        .cut = cut, .count = options, .ranks = ranks, .working_bytes = whole_bytes(one.least_bytes())});
    if (!sweep.count.spill_folder && options.checkpoint) sweep.count.spill_folder = options.checkpoint;
    sweep.is_second = sweeps_.size() > 1;
    forecast_.seconds += one.seconds;
    for (const auto size :
         {&Forecast::working_bytes, &Forecast::thread_bytes, &Forecast::waiting_bytes, &Forecast::halves})
      forecast_.*size = std::max(forecast_.*size, one.*size);
  }
}

std::optional<LimitError> Plan::refusal(const support::Work& work) const {
  const auto memory = static_cast<double>(work.memory_free());
  const double least = forecast_.least_bytes();
  if (least + forecast_.waiting_bytes <= memory) return std::nullopt;
  const std::uint64_t disk = disk_room(sweeps_.front().count.spill_folder, work.control());
  if (least / doubt <= memory &&
      (least + forecast_.waiting_bytes) / doubt <= memory + static_cast<double>(disk))
    return std::nullopt;
  const auto words = [](double bytes) { return support::describe_bytes(whole_bytes(bytes)); };
  if (least / doubt > memory) {
    return LimitError(
        Limit::memory,
        support::say("values_need", "solving every position needs about {} of memory, but the limit is {}",
                     words(least), words(memory)));
  }
  return LimitError(Limit::memory, support::say("values_need_disk",
                                                "solving every position needs about {} of memory and {} more "
                                                "of memory or disk, but there are {} and {}",
                                                words(least), words(forecast_.waiting_bytes), words(memory),
                                                support::describe_bytes(disk)));
}

Control Plan::control(support::Work& work) const {
  const double spare = std::max(0.0, static_cast<double>(work.memory_free()) - forecast_.working_bytes);
  Control control = work.part(1, support::Shown::part);
  control.threads =
      static_cast<unsigned>(std::clamp<double>(spare / forecast_.thread_bytes, 1, work.threads()));
  return control;
}

}  // namespace inarow::values
