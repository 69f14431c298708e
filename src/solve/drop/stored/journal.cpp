#include "solve/drop/stored/journal.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::solve::drop {
namespace {

constexpr support::FileKind journal_kind{"solver checkpoint", 1};
/// Few enough to save in a moment.
constexpr std::uint64_t most_results = std::uint64_t{1} << 21U;
/// The rest of the memory is the table's.
constexpr std::uint64_t memory_parts = 16;
constexpr std::chrono::milliseconds longest_interval = std::chrono::minutes(1);

bool is_sound(const Result& result) {
  return no_bound <= result.bounds.lower && result.bounds.lower <= result.bounds.upper &&
         result.bounds.upper <= -no_bound && result.key != 0 && result.nodes < never / 4;
}

}  // namespace

Journal::Journal(const SolverOptions& options, std::chrono::milliseconds interval)
    : folder_(options.checkpoint.value()),
      file_(*options.checkpoint / support::checkpoint_name),
      rules_(support::concat("solving ", to_string(options.size), " with K = ", options.connect)),
      warn_(options.on_warning),
      interval_(interval) {
  if (std::error_code error; std::filesystem::exists(file_, error)) {
    read();
    folder_.remove_leftovers();
  } else {
    save();  // A folder that cannot be written is found out before any work is lost.
  }
}

void Journal::read() {
  support::StoredFile file(file_, journal_kind);
  support::expect_question(file, rules_);
  capacity_ = file.read<std::uint64_t>();
  const auto steps = file.read<std::uint64_t>();
  if (capacity_ == 0 || capacity_ > most_results || steps > max_bits ||
      file.bytes_left() / sizeof(Result) > capacity_ + steps)
    file.refuse("its records are damaged");
  path_.resize(static_cast<std::size_t>(steps));
  file.read_into(std::span(path_));
  results_.resize(static_cast<std::size_t>(file.bytes_left() / sizeof(Result)));
  file.read_into(std::span(results_));
  file.expect_end();
  const auto is_gap = [](const Step& step, const Step& next) { return next.count != step.count + 1LL; };
  if (!std::ranges::all_of(results_, is_sound) || std::ranges::adjacent_find(path_, is_gap) != path_.end() ||
      (!path_.empty() && path_.front().count < 0))
    file.refuse("its records are damaged");
}

void Journal::save() {
  support::StoredFileWriter file(file_, journal_kind);
  file.write_string(rules_);
  file.write(capacity_);
  file.write(std::uint64_t{path_.size()});
  file.write_array(std::span(path_));
  file.write_array(std::span(results_));
  file.commit();
  has_news_ = false;
}

void Journal::save_or_warn() {
  const std::lock_guard lock(mutex_);
  try {
    if (has_news_) save();
  } catch (const StorageError& error) {
    if (const auto warn = std::exchange(warn_, nullptr))
      warn(support::concat("progress is not being saved: ", error.what()));
  }
}

void Journal::enter(support::Work& work) {
  // It never shrinks, or one run with little memory would lose what long runs have saved.
  const std::uint64_t share = work.memory_limit() / memory_parts / sizeof(Result);
  const std::uint64_t capacity = std::clamp<std::uint64_t>(share, capacity_, most_results);
  work.require(capacity * sizeof(Result), "the checkpoint");
  work.charge(capacity * sizeof(Result));
  capacity_ = capacity;
  results_.reserve(static_cast<std::size_t>(capacity_));
  work_ = &work;
  pace_.emplace(work, interval_);
  next_save_ = {};
}

void Journal::hand_over(Kernel& kernel, support::Work& work) {
  if (!std::exchange(is_handed_over_, true)) kernel.resume(results_, path_, work);
}

std::vector<Result> Journal::results(std::size_t first, std::size_t most) {
  const std::lock_guard lock(mutex_);
  const auto rest = std::span(results_).subspan(std::min(first, results_.size()));
  const auto some = rest.first(std::min(most, rest.size()));
  return {some.begin(), some.end()};
}

void Journal::add(const Result& result) {
  const std::lock_guard lock(mutex_);
  if (result.nodes < least_nodes_) return;
  results_.push_back(result);
  has_news_ = true;
  while (results_.size() >= capacity_) {
    least_nodes_ *= 2;
    std::erase_if(results_, [&](const Result& kept) { return kept.nodes < least_nodes_; });
  }
}

void Journal::pass(std::span<const Step> path) {
  const std::lock_guard lock(mutex_);
  path_.assign(path.begin(), path.end());
  if (!pace_ || work_->elapsed() < next_save_ || !pace_->is_due(results_.size() * sizeof(Result))) return;
  pace_->time([this] { save_or_warn(); });
  // So a kill loses at most half of a short run.
  if (interval_.count() != 0) next_save_ = work_->elapsed() + std::min(work_->elapsed(), longest_interval);
}

}  // namespace inarow::solve::drop
