// A survey that shows each block to a function, and finds nothing.
#pragma once

#include <functional>
#include <memory>

#include "values/sweep.hpp"

namespace inarow::values {

using Watch = std::function<void(const Sides&, Profile, const Block&)>;

class Watcher final : public Survey {
 public:
  Watcher(const Sides& sides, const Watch& watch) : sides_(&sides), watch_(&watch) {}
  void visit(Profile profile, const Block& block, unsigned /*worker*/) override {
    (*watch_)(*sides_, profile, block);
  }
  void report(Findings& /*findings*/) override {}

 private:
  const Sides* sides_;
  const Watch* watch_;
};

inline void watch_sweep(const Task& task, const SweepOptions& options, const Watch& watch,
                        const Control& control = {.threads = 1}) {
  support::Work work(control);
  static_cast<void>(sweep(
      task, options, [&](const Sides& sides) { return std::make_unique<Watcher>(sides, watch); }, work));
}

inline Task whole_task(const Rules& rules) {
  return {.rules = rules, .most_stones = static_cast<std::size_t>(rules.size.cells())};
}

}  // namespace inarow::values
