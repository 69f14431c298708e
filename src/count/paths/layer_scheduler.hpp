// Moves a table on by one layer, on all threads and within the memory limit.
//
// The records are kept in groups, such that those which merge are nearly always in the same one. A thread
// takes one group at a time, in a pass that shares nothing with the others, and frees its pages at once.
// So a step needs little more memory than one table, and a pass works within the processor's caches.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "count/paths/cluster.hpp"
#include "count/paths/pass.hpp"

namespace inarow::count {

class LayerScheduler {
 public:
  LayerScheduler(PageStore& store, const LineAutomaton& lines, int layers, Cluster& cluster);

  /// The table of layer 0.
  [[nodiscard]] PathTable start();

  struct Step {
    int layer = 0;
    const OrderLayer* order = nullptr;
    bool keep_source = false;
    /// Runs once, beside the passes: for the part of the next step that only one thread can do.
    std::function<void()> side_job{};
  };
  /// Empties `source`, unless it is to be kept. Returns this rank's share of the next table.
  [[nodiscard]] PathTable step(PathTable& source, const Step& step);

  /// Divides the memory that is left now, and spills what of `table` no longer fits. `step` does so by
  /// itself.
  void plan_memory(const OrderLayer& order, PathTable& table);

 private:
  // The memory that passes over all these pages would need.
  [[nodiscard]] std::size_t weight(std::span<const Page> table) const;
  [[nodiscard]] std::uint64_t room_for_pages(const OrderLayer& order) const;
  // Also frees the scratch space of threads that no longer fit.
  [[nodiscard]] std::size_t choose_threads(std::size_t weight, const OrderLayer& order);
  [[nodiscard]] std::size_t choose_groups(std::size_t weight, std::size_t threads) const;
  [[nodiscard]] std::vector<std::span<const Page>> plan_passes(PathTable& source, std::size_t threads) const;

  PageStore* store_;
  const LineAutomaton* lines_;
  int layers_;
  Cluster* cluster_;
  std::size_t pass_allowance_ = 0;
  std::vector<PassRunner> runners_;
};

}  // namespace inarow::count
