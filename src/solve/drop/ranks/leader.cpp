#include "solve/drop/ranks/leader.hpp"

#include <utility>

namespace inarow::solve::drop {

Bounds Leader::test(const BitPosition& position, int wanted, support::Work& work) {
  kernel_->hear({}, {});  // The others' marks are of the last test.
  if (!member_.ranks().shares_easy_tests) {
    if (const Bounds found = kernel_->test_if_easy(position, wanted, work); found.settles(wanted))
      return found;
  }
  if (journal_ != nullptr && !std::exchange(has_sent_checkpoint_, true)) send_checkpoint();
  return member_.search({Order::search, layout_->size(), layout_->connect(), position, wanted}, work);
}

void Leader::send_checkpoint() {
  for (std::size_t first = 0;; first += results_per_round) {
    const Letter letter{{Order::resume, layout_->size(), layout_->connect()},
                        journal_->results(first, results_per_round)};
    if (letter.results.empty()) return;
    static_cast<void>(exchange_letters(member_.ranks(), letter));
  }
}

void dismiss(const Ranks& ranks) { static_cast<void>(exchange_letters(ranks, {{.order = Order::leave}})); }

}  // namespace inarow::solve::drop
