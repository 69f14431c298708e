// Runs a search in rounds. It starts on one thread, so that easy positions cost microseconds, and pauses
// to call in the other threads, to begin again with a more careful order of moves, or to let the table
// double.
#include "solve/drop/search/kernel.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "solve/drop/board/geometry.hpp"
#include "solve/drop/search/care.hpp"
#include "solve/drop/search/search.hpp"
#include "support/work/cpu.hpp"

namespace inarow::solve::drop {
namespace {

constexpr std::uint64_t nodes_before_threads = 4000;
/// The network saves most in openings. Later it repays only far larger searches.
constexpr std::uint64_t nodes_before_care_in_opening = 40'000;
constexpr std::uint64_t nodes_before_care = 600'000;

/// The course of one test.
struct Plan {
  std::uint64_t before_threads = 0;  ///< In positions.
  std::uint64_t before_care = 0;
  bool only_if_easy = false;
  bool has_others = false;  ///< In other processes.
  std::stop_token called_off{};
};

template <class Geometry, bool Wide>
class KernelOf final : public Kernel {
  using Table = SharedTable<typename Geometry::Word>;

 public:
  KernelOf(const BitLayout& layout, const OrderModel& model,
           std::shared_ptr<Table> table = std::make_shared<Table>())
      : layout_(layout), table_(std::move(table)), team_(layout, model, *table_) {}

  [[nodiscard]] std::unique_ptr<Kernel> sibling() const override {
    return std::make_unique<KernelOf>(layout_, team_.model, table_);
  }

  void enter(support::Work& work) override { table_->enter(work); }

  Bounds test(const BitPosition& position, int wanted, support::Work& work, Seat seat) override {
    const Plan plan{.before_threads = seat == Seat::only ? nodes_before_threads : never,
                    .before_care = easy_nodes(position)};
    return rounds(position, wanted, work, plan);
  }

  Bounds test_if_easy(const BitPosition& position, int wanted, support::Work& work) override {
    const Plan plan{
        .before_threads = nodes_before_threads, .before_care = easy_nodes(position), .only_if_easy = true};
    return rounds(position, wanted, work, plan);
  }

  Bounds test_with_others(const BitPosition& position, int wanted, support::Work& work,
                          const std::stop_token& called_off) override {
    return rounds(position, wanted, work, {.has_others = true, .called_off = called_off});
  }

  [[nodiscard]] std::vector<Mark> marks() const override { return team_.busy.own(); }
  void hear(std::span<const Result> results, std::span<const Mark> marks) override {
    table_->add(results);
    team_.busy.set_elsewhere(marks);
  }

  [[nodiscard]] std::uint64_t nodes() const noexcept override {
    std::uint64_t sum = 0;
    for (const auto& search : searches_) sum += search->nodes();
    return sum;
  }
  [[nodiscard]] std::uint64_t nodes_with_siblings() const noexcept override { return table_->nodes(); }

  [[nodiscard]] std::uint64_t effort() const noexcept override {
    std::uint64_t sum = 0;
    for (const auto& search : searches_) sum += search->effort();
    return sum;
  }
  void stop_after(std::uint64_t more) override { stop_at_ = effort() + std::min(more, never - effort()); }

  void set_observer(Observer* observer) noexcept override { team_.observer = observer; }
  void resume(std::span<const Result> results, std::span<const Step> path, support::Work& work) override {
    table_->take(results, work);
    team_.resumed.assign(path.begin(), path.end());
  }

 private:
  [[nodiscard]] std::uint64_t easy_nodes(const BitPosition& position) const noexcept {
    if (team_.model.is_always_careful) return 0;
    return layout_.is_opening(position) ? nodes_before_care_in_opening : nodes_before_care;
  }

  Bounds rounds(const BitPosition& position, int wanted, support::Work& work, const Plan& plan) {
    team_.work = &work;
    team_.called_off = plan.called_off;
    const std::uint64_t threads_at = nodes() + std::min(plan.before_threads, never - nodes());
    const std::uint64_t care_at = nodes() + plan.before_care;
    Care<Geometry> care(team_.geometry, work);
    for (const auto& search : searches_) search->begin_test();
    while (true) {
      if (effort() >= stop_at_) throw NodesSpent();
      team_.allowance = stop_at_ - effort();
      const bool alone = nodes() < threads_at;
      const unsigned count = alone ? 1 : work.threads();
      while (searches_.size() < count) searches_.push_back(std::make_unique<Search<Geometry, Wide>>(team_));
      const bool hard = nodes() >= care_at;
      if (hard && plan.only_if_easy) return {};
      while (hard && care.searches() < count) care.lend_to(*searches_[care.searches()], count);
      const auto held = table_->hold(work);
      team_.several_threads = count > 1 || plan.has_others;
      const auto found =
          round(position, wanted, count,
                std::min({alone ? threads_at : never, hard ? never : care_at, nodes() + team_.allowance}));
      if (found) return Bounds::proved_by(*found, wanted);
    }
  }

  std::optional<int> round(const BitPosition& position, int wanted, unsigned threads, std::uint64_t until) {
    const std::uint64_t budget = (until - nodes() - 1) / threads + 1;
    if (!team_.several_threads) return searches_.front()->run(position, wanted, budget);
    team_.finished = false;
    team_.busy.clear_all();
    std::atomic<int> answer = no_bound;
    team_.work->parallel_for(threads, 1, [&](std::size_t, std::size_t, unsigned worker) {
      if (team_.finished) return;
      if (const auto found = searches_[worker]->run(position, wanted, budget)) answer = *found;
      team_.finished = true;
    });
    return answer == no_bound ? std::nullopt : std::optional(answer.load());
  }

  BitLayout layout_;
  std::shared_ptr<Table> table_;
  Team<Geometry> team_;
  std::vector<std::unique_ptr<Search<Geometry, Wide>>> searches_;
  std::uint64_t stop_at_ = never;
};

#if defined(__x86_64__)
constexpr bool wide = true;
using FourLinesInOneWord = FourLinesInLanes;
#else
constexpr bool wide = false;
using FourLinesInOneWord = FourLines<std::uint64_t>;
#endif

}  // namespace

std::unique_ptr<Kernel> make_portable_kernel(const BitLayout& layout, const OrderModel& model) {
  return std::make_unique<KernelOf<AnyLines<Bitboard>, false>>(layout, model);
}

std::unique_ptr<Kernel> make_kernel(const BitLayout& layout, const OrderModel& model) {
  if (wide && !support::has_wide_instructions()) return make_portable_kernel(layout, model);
  const auto [width, height] = layout.size();
  const bool four = layout.connect() == 4 && width >= 4 && height >= 4 && height <= 29;
  if (layout.bits() <= 64) {
    if (four) return std::make_unique<KernelOf<FourLinesInOneWord, wide>>(layout, model);
    return std::make_unique<KernelOf<AnyLines<std::uint64_t>, wide>>(layout, model);
  }
  if (four) return std::make_unique<KernelOf<FourLines<Bitboard>, wide>>(layout, model);
  return std::make_unique<KernelOf<AnyLines<Bitboard>, wide>>(layout, model);
}

}  // namespace inarow::solve::drop
