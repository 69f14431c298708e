#include "solve/drop/ranks/helper.hpp"

#include <memory>
#include <optional>
#include <span>

#include "solve/drop/ranks/member.hpp"

namespace inarow::solve::drop {
namespace {

class Helper final : private Observer {
 public:
  Helper(const Ranks& ranks, const Letter::Head& first, support::Work& work)
      : work_(&work),
        kernel_(make_kernel(BitLayout(first.size, first.connect))),
        member_(ranks, *kernel_, nullptr) {
    kernel_->set_observer(this);
    kernel_->enter(work);
  }

  void obey(const Letter& order) {
    if (order.head.order == Order::resume) return kernel_->resume(order.results, {}, *work_);
    // Rank 0 is a round ahead. Its marks lead this rank to the proof that it has begun.
    kernel_->hear(order.results, order.marks);
    if (!order.head.answer.settles(order.head.wanted)) member_.search(order.head, *work_);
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
  std::optional<Helper> helper;
  while (true) {
    const Letter order = exchange_letters(ranks, {}).front();
    if (order.head.order == Order::leave) return;
    if (order.head.order == Order::stop) continue;
    if (!helper) helper.emplace(ranks, order.head, work);
    helper->obey(order);
  }
}

}  // namespace inarow::solve::drop
