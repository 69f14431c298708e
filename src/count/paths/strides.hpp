// Takes a table over the lower part of a column in one *stride*, without the largest tables between.
//
// The columns that are empty in some row, the *cut*, meet only the low lines. So they go on from a copy of
// the table without the other lines, which is far smaller. The rest have plain stones up to the cut, of which
// the lines allow few, so the table *leaps* over those rows in one step. After the cut the two are one again.
//
// A stride starts at the top of the column before, where the records that the copy joins still lie together.
#pragma once

#include <functional>
#include <span>

#include "count/paths/layer_scheduler.hpp"

namespace inarow::count {

class Strider {
 public:
  /// Sees an order layer, and a table after it.
  using Observer = std::function<void(const PathTable&, const OrderLayer&)>;

  /// Lines that are no ColumnLines go one layer at a time.
  Strider(LayerScheduler& scheduler, const LineAutomaton& lines, const Sweep& sweep, Observer observer);

  /// The layers of the longest stride from `layer`. One at a time is always possible too.
  [[nodiscard]] int reach(int layer) const noexcept;

  struct Stride {
    int layer = 0;
    std::span<const OrderLayer> orders;  ///< One, or as many as the reach.
    int next_length = 0;                 ///< Of the stride after it, if there is one.
    SideJob side_job{};
  };
  /// Empties `table`.
  [[nodiscard]] PathTable take(PathTable& table, const Stride& stride);

 private:
  [[nodiscard]] Reader reader_of(int layer, int length) const noexcept;
  [[nodiscard]] PathTable take_long(PathTable& table, const Stride& stride);
  [[nodiscard]] PathTable step(PathTable& table, const LayerScheduler::Step& step);

  LayerScheduler* scheduler_;
  const LineAutomaton* lines_;
  std::unique_ptr<LineAutomaton> stride_lines_;
  int height_;
  int layers_;
  int cut_;
  Observer observer_;
};

}  // namespace inarow::count
