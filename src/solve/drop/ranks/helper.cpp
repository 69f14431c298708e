#include "solve/drop/ranks/helper.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "solve/drop/ranks/member.hpp"

namespace inarow::solve::drop {
namespace {

class Helper final : private Observer {
 public:
  Helper(const Ranks& ranks, const Letter::Head& first, std::span<const Result> saved, support::Work& work)
      : work_(&work),
        kernel_(make_kernel(BitLayout(first.size, first.connect))),
        member_(ranks, *kernel_, nullptr) {
    kernel_->set_observer(this);
    kernel_->enter(work);
    kernel_->resume(saved, {}, work);
  }

  /// Rank 0 has had a round's start. Its marks lead this rank to the proof that it has begun.
  void join(const Letter& order) {
    kernel_->hear(order.results, order.marks);
    if (order.head.order == Order::search && !order.head.answer.settles(order.head.wanted))
      member_.search(order.head, *work_);
  }

 private:
  void settled(const Result& result) override { member_.tell(result); }
  void passing(std::span<const Step> /*path*/) override {}

  support::Work* work_;
  std::unique_ptr<Kernel> kernel_;
  Member member_;
};

}  // namespace

void help(const Ranks& ranks, const Control& control) {
  support::Work work(control);
  const auto next_order = [&] { return exchange_letters(ranks, {}).front(); };
  std::vector<Result> saved;
  Letter order = next_order();
  for (; order.head.order != Order::search; order = next_order()) {
    if (order.head.order == Order::leave) return;
    saved.insert(saved.end(), order.results.begin(), order.results.end());
  }
  Helper helper(ranks, order.head, std::exchange(saved, {}), work);
  for (; order.head.order != Order::leave; order = next_order()) helper.join(order);
}

}  // namespace inarow::solve::drop
