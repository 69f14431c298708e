#include "solve/drop/ranks/member.hpp"

#include <algorithm>
#include <exception>
#include <functional>
#include <future>
#include <optional>
#include <stop_token>
#include <utility>

#include "inarow/errors.hpp"
#include "platform/thread.hpp"

namespace inarow::solve::drop {
namespace {

constexpr std::size_t least_results_per_letter = 16;

/// A test on a thread of its own. It is called off when this object ends.
class RunningTest {
 public:
  RunningTest(Kernel& kernel, const Letter::Head& test, support::Work& work)
      : task_([&](const std::stop_token& called_off) {
          return kernel.test_with_others(test.position, test.wanted, work, called_off);
        }) {}
  ~RunningTest() { call_off_.request_stop(); }
  RunningTest(const RunningTest&) = delete;
  RunningTest& operator=(const RunningTest&) = delete;

  /// What it has proved within that time. Throws what has ended it.
  [[nodiscard]] Bounds await(std::chrono::microseconds time) {
    return answer_.wait_for(time) == std::future_status::ready ? answer_.get() : Bounds{};
  }

 private:
  std::packaged_task<Bounds(const std::stop_token&)> task_;
  std::future<Bounds> answer_ = task_.get_future();
  std::stop_source call_off_;
  platform::Thread thread_{[this] { task_(call_off_.get_token()); }};
};

}  // namespace

Member::Member(Ranks ranks, Kernel& kernel, Journal* journal)
    : ranks_(std::move(ranks)),
      kernel_(&kernel),
      journal_(journal),
      most_news_(std::max(least_results_per_letter, results_per_round / ranks_.size)) {}

void Member::tell(const Result& result) {
  const std::lock_guard lock(mutex_);
  news_.push_back(result);
  if (news_.size() >= 2 * most_news_) keep_costliest();
}

void Member::keep_costliest() {
  if (news_.size() <= most_news_) return;
  const auto end = news_.begin() + static_cast<std::ptrdiff_t>(most_news_);
  std::ranges::nth_element(news_, end, std::greater{}, &Result::nodes);
  news_.erase(end, news_.end());
}

std::vector<Result> Member::take_news() {
  const std::lock_guard lock(mutex_);
  keep_costliest();
  return std::exchange(news_, {});
}

Letter::Head Member::round(const Letter::Head& own) {
  const std::vector<Letter> letters = exchange_letters(ranks_, {own, take_news(), kernel_->marks()});
  Letter heard{letters.front().head};
  for (std::size_t rank = 0; rank < letters.size(); ++rank) {
    const Letter& letter = letters[rank];
    heard.head.answer = heard.head.answer.with(letter.head.answer);
    if (rank == ranks_.own) continue;
    heard.results.insert(heard.results.end(), letter.results.begin(), letter.results.end());
    heard.marks.insert(heard.marks.end(), letter.marks.begin(), letter.marks.end());
  }
  if (heard.head.answer.lower > heard.head.answer.upper)
    throw CheckError("two ranks disagree about one position");
  kernel_->hear(heard.results, heard.marks);
  if (journal_ != nullptr) {
    for (const Result& result : heard.results) journal_->add(result);
  }
  return heard.head;
}

Bounds Member::search(const Letter::Head& test, support::Work& work) {
  RunningTest running(*kernel_, test, work);
  Letter::Head own = test;
  while (true) {
    try {
      own.answer = running.await(ranks_.pause);
    } catch (...) {
      if (ranks_.own == 0) round({.order = Order::stop});
      throw;
    }
    const Letter::Head all = round(own);
    if (all.order != Order::search || all.answer.settles(test.wanted)) return all.answer;
  }
}

}  // namespace inarow::solve::drop
