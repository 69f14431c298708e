// Moves a table on by one layer, on all threads and within the memory limit.
//
// The records are kept in groups, such that those which merge are nearly always in the same one. A thread
// takes one group at a time, in a pass that shares nothing with the others, and frees its pages at once.
// So a step needs little more memory than one table, and a pass works within the processor's caches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "count/paths/cluster.hpp"
#include "count/paths/pass.hpp"

namespace inarow::count {

/// Runs once, beside the passes: for the part of the next step that only one thread can do.
struct SideJob {
  std::function<void()> run{};
  std::uint64_t bytes = 0;  ///< What it may take.
};

class LayerScheduler {
 public:
  LayerScheduler(PageStore& store, std::size_t key_words, Cluster& cluster);

  [[nodiscard]] support::Work& work() const noexcept { return store_->work(); }

  /// The table of layer 0.
  [[nodiscard]] PathTable start();

  /// How many the next table has, beside what suits one as large as the source.
  enum class Groups : std::uint8_t { as_many, far_fewer, as_before };

  struct Step {
    Reader reader{};
    const OrderLayer* order = nullptr;
    unsigned barred_labels = 0;
    Reader next_reader{};  ///< None after the last layer.
    Groups groups = Groups::as_many;
    bool keep_source = false;
    PathTable* beside = nullptr;  ///< Another table in the store, which must spill too when that shrinks.
    SideJob side_job{};
  };
  /// Empties `source`, unless it is to be kept. Returns this rank's share of the next table.
  [[nodiscard]] PathTable step(PathTable& source, const Step& step);

  /// Divides the memory that is left now but for `kept_bytes`, and spills what of `tables` no longer fits.
  /// `step` does so by itself.
  void plan_memory(std::uint64_t kept_bytes, std::initializer_list<PathTable*> tables = {});

 private:
  // The memory that passes over all these pages would need.
  [[nodiscard]] std::size_t weight(std::span<const Page> table) const;
  [[nodiscard]] std::uint64_t room_for_pages(std::uint64_t kept_bytes) const;
  // Also frees the scratch space of threads that no longer fit.
  [[nodiscard]] std::size_t choose_threads(std::size_t weight, const Step& step);
  [[nodiscard]] std::size_t choose_groups(std::size_t weight, std::size_t threads) const;
  [[nodiscard]] std::vector<std::span<const Page>> plan_passes(PathTable& source, std::size_t threads) const;

  PageStore* store_;
  std::size_t key_words_;
  Cluster* cluster_;
  std::size_t pass_allowance_ = 0;
  std::size_t groups_ = 1;
  std::vector<PassRunner> runners_;
};

}  // namespace inarow::count
