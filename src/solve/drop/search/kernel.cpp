// Runs a search in rounds. It starts on one thread, so that easy positions cost microseconds, and pauses
// to call in the other threads, to begin again with a more careful order of moves, or to let the table
// double.
#include "solve/drop/search/kernel.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "solve/drop/board/geometry.hpp"
#include "solve/drop/search/search.hpp"
#include "support/work/cpu.hpp"

namespace inarow::solve::drop {
namespace {

constexpr std::uint64_t nodes_before_threads = 4000;
/// The network saves most in openings. Later it repays only far larger searches.
constexpr std::uint64_t nodes_before_care_in_opening = 40'000;
constexpr std::uint64_t nodes_before_care = 600'000;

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
    team_.work = &work;
    const std::uint64_t threads_at = seat == Seat::only ? nodes() + nodes_before_threads : never;
    const bool opening = 10 * position.count <= layout_.cells();
    std::uint64_t care_at = nodes() + (opening ? nodes_before_care_in_opening : nodes_before_care);
    prepare_searches(false);
    while (true) {
      if (effort() >= stop_at_) throw NodesSpent();
      team_.allowance = stop_at_ - effort();
      const bool alone = nodes() < threads_at;
      const unsigned count = alone ? 1 : work.threads();
      while (searches_.size() < count) searches_.push_back(std::make_unique<Search<Geometry, Wide>>(team_));
      if (nodes() >= care_at) {
        prepare_searches(true);
        care_at = never;
      }
      const auto held = table_->hold(work);
      const auto found = round(position, wanted, count,
                               std::min({alone ? threads_at : never, care_at, nodes() + team_.allowance}));
      if (found) return Bounds::proved_by(*found, wanted);
    }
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
  void prepare_searches(bool hard) noexcept {
    for (const auto& search : searches_) search->prepare(hard);
  }

  std::optional<int> round(const BitPosition& position, int wanted, unsigned threads, std::uint64_t until) {
    const std::uint64_t budget = (until - nodes() - 1) / threads + 1;
    team_.several_threads = threads > 1;
    if (threads == 1) return searches_.front()->run(position, wanted, budget);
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
