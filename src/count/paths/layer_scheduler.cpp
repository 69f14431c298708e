#include "count/paths/layer_scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace inarow::count {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t ideal_pass_bytes = mebibyte;
constexpr std::size_t most_groups = 1024;
// Below these, waking the other threads costs more than it saves.
constexpr std::size_t light_weight = mebibyte / 2;
constexpr std::size_t few_views = 4096;
// What a thread needs of its own: sums for every view, and the least room for a pass.
constexpr std::size_t thread_bytes_per_view = 32;
constexpr std::size_t least_thread_bytes = mebibyte;

}  // namespace

LayerScheduler::LayerScheduler(PageStore& store, std::size_t key_words, Cluster& cluster)
    : store_(&store), key_words_(key_words), cluster_(&cluster) {}

PathTable LayerScheduler::start() {
  TableWriter writer(*store_, 1);
  writer.write(0, std::vector<Word>(key_words_), {1, 1}, 1, [](std::byte* entry, std::size_t entries) {
    entry[0] = std::byte{start_view};
    entry[1] = std::byte{1};
    return entries;
  });
  PathTable table;
  writer.finish_into(table);
  return table;
}

std::size_t LayerScheduler::weight(std::span<const Page> table) const {
  std::size_t bytes = 0;
  for (const Page& page : table) bytes += PassRunner::bytes_for(page, key_words_);
  return bytes;
}

std::uint64_t LayerScheduler::room_for_pages(std::uint64_t kept_bytes) const {
  const support::Work& work = store_->work();
  // Small work does not ask the system for its default limit, which takes as long as the work.
  const bool small = work.control().memory_bytes == 0 && work.memory_used() < mebibyte;
  const std::uint64_t room = small ? 64 * mebibyte : store_->held_bytes() + work.memory_free();
  return room - std::min(room / 2, kept_bytes);
}

void LayerScheduler::plan_memory(std::uint64_t kept_bytes, std::initializer_list<PathTable*> tables) {
  const std::uint64_t room = room_for_pages(kept_bytes);
  pass_allowance_ =
      std::min<std::uint64_t>(room / 4, 256 * mebibyte * std::max<std::size_t>(runners_.size(), 1));
  const std::uint64_t table_allowance = room - 2 * pass_allowance_;
  store_->set_table_allowance(table_allowance);
  // The order automaton cannot spill, so as it grows the table must make way.
  if (store_->held_bytes() > room || store_->is_over_allowance())
    shrink_store(*store_, tables, table_allowance);
}

// A small limit on a large machine leaves some cores idle, so that it still has room for the table.
std::size_t LayerScheduler::choose_threads(std::size_t weight, const Step& step) {
  const OrderLayer& order = *step.order;
  if (weight < light_weight && order.next_views < few_views) return 1;
  const support::Work& work = store_->work();
  const std::size_t scratch = least_thread_bytes + thread_bytes_per_view * order.next_views;
  // A thread holds a group, and an open page for each group. Their sum is least when the two are equal.
  // With less, groups are split, their records fail to merge, and the table swells.
  const auto pass = static_cast<std::size_t>(
      2 * std::sqrt(static_cast<double>((weight + 1) * cluster_->size()) * page_bytes));
  const auto threads = std::clamp<std::size_t>(
      std::min(work.memory_limit() / 3 / scratch, room_for_pages(step.side_job.bytes) / 4 / pass), 1,
      work.threads());
  while (runners_.size() > threads) runners_.pop_back();
  return threads;
}

// Each thread keeps a page open for each group.
std::size_t LayerScheduler::choose_groups(std::size_t weight, std::size_t threads) const {
  if (weight < light_weight) return 1;
  const std::size_t pass_bytes = std::min(ideal_pass_bytes, pass_allowance_ / 2 / threads + 1);
  const std::size_t to_share = threads == 1 ? 1 : std::min(8 * threads, weight / (4 * threads * page_bytes));
  const std::size_t affordable = pass_allowance_ / 2 / threads / page_bytes / cluster_->size();
  return std::max<std::size_t>(1,
                               std::min({std::max(weight / pass_bytes, to_share), affordable, most_groups}));
}

// A pass for each group, or several for a group that is too large. The longest come first.
std::vector<std::span<const Page>> LayerScheduler::plan_passes(PathTable& source, std::size_t threads) const {
  std::ranges::sort(source, {}, &Page::group);
  std::vector<std::span<const Page>> passes;
  for (std::span<const Page> rest = source; !rest.empty(); rest = rest.subspan(passes.back().size())) {
    std::size_t pages = 1;
    for (std::size_t bytes = weight(rest.first(1));
         pages < rest.size() && rest[pages].group == rest.front().group; ++pages) {
      bytes += weight(rest.subspan(pages, 1));
      if (bytes > pass_allowance_ / threads) break;
    }
    passes.push_back(rest.first(pages));
  }
  std::ranges::sort(passes, std::greater{}, &std::span<const Page>::size);
  return passes;
}

PathTable LayerScheduler::step(PathTable& source, const Step& step) {
  support::Work& work = store_->work();
  const std::size_t load = weight(source);
  const std::size_t threads = choose_threads(load, step);
  while (runners_.size() < threads) runners_.emplace_back(*store_, key_words_);
  plan_memory(step.side_job.bytes, {&source, step.beside});
  if (step.groups != Groups::as_before) {
    const Word wanted = choose_groups(step.groups == Groups::far_fewer ? load / 8 : load, threads);
    groups_ = cluster_->size() * std::ranges::max(cluster_->gather({wanted})).front();
  }
  if (step.next_reader.lines == nullptr) groups_ = 1;
  const std::span runners = std::span(runners_).first(threads);
  for (PassRunner& runner : runners)
    runner.start_layer(step.reader, *step.order, step.barred_labels, step.next_reader, groups_);

  const std::vector<std::span<const Page>> passes = plan_passes(source, threads);
  std::atomic<std::size_t> taken{0};
  work.parallel_for(threads, 1, [&](std::size_t runner, std::size_t /*end*/, unsigned /*worker*/) {
    if (runner == 0 && step.side_job.run) step.side_job.run();
    for (std::size_t pass = taken++; pass < passes.size(); pass = taken++) {
      runners[runner].run(passes[pass], pass_allowance_ / threads * 2 / 3);
      if (step.keep_source) continue;
      for (const Page& page : passes[pass]) discard_page(*store_, page);
    }
  });
  if (!step.keep_source) source.clear();
  PathTable table;
  for (PassRunner& runner : runners) runner.finish_layer(table);
  cluster_->exchange(*store_, table);
  return table;
}

}  // namespace inarow::count
