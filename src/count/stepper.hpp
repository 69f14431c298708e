// Moves a table on by one layer, on all threads and within the memory limit.
//
// First each record's transitions are *scattered* into buckets by the hash of the state they lead to.
// Then each bucket, which fits a core's cache, is *gathered*: grouped by that state, and merged. So no
// table is shared between threads. When the transitions of the whole table do not fit, it goes in passes.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "count/line_automaton.hpp"
#include "count/table.hpp"

namespace inarow::count {

class Stepper {
 public:
  /// With several `ranks`, the records are always grouped, in a multiple of that many groups.
  Stepper(PageStore& store, const LineAutomaton& lines, int layers, std::size_t ranks);
  ~Stepper();
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  /// The table of layer 0.
  [[nodiscard]] Table start();

  struct Step {
    int layer = 0;
    const OrderLayer* order = nullptr;
    bool keep_source = false;
    /// Runs once, beside the other work: for the part of the next step that only one thread can do.
    std::function<void()> side_job{};
  };
  /// Empties `source`, unless it is to be kept.
  [[nodiscard]] Table step(Table& source, const Step& step);

  /// Divides the memory that is left now. `step` does so by itself.
  void plan_memory(const OrderLayer& order);

 private:
  struct Worker;

  [[nodiscard]] std::size_t pass_bytes(const Page& page) const;
  void pass(std::span<const Page> pages, const Step& step, const std::function<void()>& side_job);
  template <std::size_t KeyWords>
  void scatter(Worker& worker, std::span<const Word> page, const Step& step);
  template <std::size_t KeyWords>
  void gather(Worker& worker, std::size_t bucket, const Step& step);

  PageStore* store_;
  const LineAutomaton* lines_;
  int layers_;
  std::size_t ranks_;
  std::size_t key_words_;
  std::size_t pass_allowance_ = 0;
  std::size_t groups_ = 1;
  std::size_t buckets_ = 1;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::span<const std::unique_ptr<Worker>> active_;
};

}  // namespace inarow::count
