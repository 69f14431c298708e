// Counts that go wrong at a known place.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <utility>

#include "count/counter.hpp"
#include "inarow/errors.hpp"

namespace inarow::count {

/// Hands each layer to `tamper` before the count sees it.
class TamperedOrder final : public OrderAutomaton {
 public:
  TamperedOrder(std::unique_ptr<OrderAutomaton> sound, std::function<void(OrderLayer&)> tamper)
      : sound_(std::move(sound)), tamper_(std::move(tamper)) {}
  [[nodiscard]] std::optional<TotalKey> total_key(OrderView view) const override {
    return sound_->total_key(view);
  }
  OrderLayer next_layer() override {
    OrderLayer layer = sound_->next_layer();
    tamper_(layer);
    return layer;
  }

 private:
  std::unique_ptr<OrderAutomaton> sound_;
  std::function<void(OrderLayer&)> tamper_;
};

/// Saves after every layer, and is interrupted once it has begun `layers` of them over all its sweeps.
inline void stop_count_after(int layers, const CountQuestion& question, const CountOptions& options) {
  const auto make_stopping = [&](support::Work& work, const Sweep& sweep, Route route) {
    Automata automata = make_automata(work, sweep, route);
    automata.order = std::make_unique<TamperedOrder>(std::move(automata.order), [&](OrderLayer& /*layer*/) {
      if (layers-- == 0) throw Interrupted();
    });
    return automata;
  };
  const InternalOptions internal{.checkpoint_interval = std::chrono::milliseconds(0),
                                 .make_automata = make_stopping};
  EXPECT_THROW(static_cast<void>(count_rows(question, {}, {}, options, internal)), Interrupted);
}

}  // namespace inarow::count
