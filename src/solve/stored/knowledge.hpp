// What a solver knows without searching: its books and its cache.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <utility>

#include "inarow/solve.hpp"
#include "solve/board/bit_layout.hpp"
#include "solve/stored/cache.hpp"
#include "solve/stored/packed_book.hpp"
#include "solve/stored/score_file.hpp"

namespace inarow::solve {

using Proved = std::pair<BitPosition, Bounds>;

/// Every member may be called from any thread.
class Knowledge {
 public:
  Knowledge(const SolverOptions& options, BitLayout layout);
  ~Knowledge();
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  [[nodiscard]] const PackedBook* packed_book() const noexcept { return packed_ ? &*packed_ : built_in_; }
  [[nodiscard]] bool has_cache() const noexcept { return cache_.has_value(); }

  [[nodiscard]] Bounds recall(const BitPosition& position) const;
  /// Caches what is worth it, of what one question has proved by searching `nodes` positions.
  void keep(std::span<const Proved> proved, std::uint64_t nodes);

 private:
  BitLayout layout_;
  const PackedBook* built_in_;
  std::optional<PackedBook> packed_;
  std::optional<ScoreFile> book_;
  mutable std::mutex cache_mutex_;
  std::optional<Cache> cache_;
  std::uint64_t nodes_since_save_ = 0;
  bool has_worked_hard_ = false;
};

}  // namespace inarow::solve
