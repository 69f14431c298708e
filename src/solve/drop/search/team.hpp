// What the threads of a search share.
#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "inarow/errors.hpp"
#include "solve/drop/ordering/forecast.hpp"
#include "solve/drop/ordering/line_sets.hpp"
#include "solve/drop/ordering/weights.hpp"
#include "solve/drop/search/observer.hpp"
#include "solve/drop/search/shared_table.hpp"
#include "solve/drop/search/trail.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::drop {

/// Its plain members change only between searches.
template <class Geometry>
struct Team {
  using Word = typename Geometry::Word;

  Team(const BitLayout& layout, const OrderModel& order, SharedTable<Word>& table)
      : geometry(layout), lines(layout), model(order), shared(table) {
    if (!network_serves(layout)) model.network = nullptr;
  }

  void poll() const {
    work->poll();
    if (called_off.stop_requested()) throw Interrupted();
  }

  Geometry geometry;
  LineSets<Word> lines;
  OrderModel model;
  SharedTable<Word>& shared;
  support::Work* work = nullptr;
  std::stop_token called_off;  ///< When another process has ended the test.
  Observer* observer = nullptr;
  std::vector<Step> resumed;        ///< The path of an earlier run, a step for each number of stones in turn.
  std::uint64_t allowance = never;  ///< The effort after which a search throws NodesSpent.
  bool several_threads = false;
  std::atomic<bool> finished{false};  ///< A thread has the answer, or has paused.
  BusyMarks busy;
};

}  // namespace inarow::solve::drop
