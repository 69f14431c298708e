// A whole count: from a question to its rows.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "count/paths/product.hpp"
#include "inarow/count.hpp"
#include "platform/folders.hpp"

namespace inarow::count {

/// What the public options leave out, for inarow-mpi and for tests.
struct InternalOptions {
  Cluster* cluster = nullptr;
  std::chrono::milliseconds checkpoint_interval{200};
  std::function<Automata(support::Work&, const Sweep&, Route)> make_automata = count::make_automata;
  std::function<std::uint64_t(const std::filesystem::path&)> free_disk_bytes = platform::free_disk_bytes;
};

[[nodiscard]] std::vector<CountRow> count_rows(const CountQuestion& question,
                                               const std::vector<Breakdown>& by, const Control& control,
                                               const CountOptions& options, const InternalOptions& internal);

}  // namespace inarow::count
