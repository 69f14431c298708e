// What a solver knows without searching: its books and its cache.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "inarow/solve.hpp"
#include "solve/drop/board/bit_layout.hpp"
#include "solve/drop/stored/cache.hpp"
#include "solve/drop/stored/packed_book.hpp"
#include "solve/drop/stored/score_file.hpp"

namespace inarow::solve::drop {

using Proved = std::pair<BitPosition, Bounds>;

/// Every member may be called from any thread.
class Knowledge {
 public:
  explicit Knowledge(const SolverOptions& options);
  ~Knowledge();
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  [[nodiscard]] const BitLayout& layout() const noexcept { return layout_; }
  [[nodiscard]] bool has_cache() const noexcept { return cache_.has_value(); }

  /// For a book that is being built. The records must outlast the questions.
  void use_as_book(std::span<const Record> records) noexcept { records_ = records; }
  /// What the books hold.
  [[nodiscard]] Bounds booked(const BitPosition& position);
  /// That, what follows from it one move on, and the cache.
  [[nodiscard]] Bounds recall(const BitPosition& position);
  /// The columns of perfect play from here, from 1, if a book has them.
  [[nodiscard]] std::string_view booked_line(const BitPosition& position);
  /// Caches what is worth it, of what one question has proved by searching `nodes` positions.
  void keep(std::span<const Proved> proved, std::uint64_t nodes);

  void note_search() noexcept { note(used_search_); }
  [[nodiscard]] Sources take_sources();

 private:
  [[nodiscard]] const PackedBook* built_in_for(const BitPosition& position) const;
  /// It reads first, so that threads do not fight over the flag.
  static void note(std::atomic<bool>& used) noexcept {
    if (!used.load(std::memory_order_relaxed)) used = true;
  }

  BitLayout layout_;
  bool uses_built_in_;
  std::optional<PackedBook> packed_;
  std::optional<ScoreFile> book_;
  std::span<const Record> records_;
  std::mutex cache_mutex_;
  std::optional<Cache> cache_;
  std::uint64_t nodes_since_save_ = 0;
  bool has_worked_hard_ = false;
  std::set<Bitboard> fresh_;  ///< Cached since the sources were last taken, so a search is their source.
  std::atomic<bool> used_built_in_ = false;
  std::atomic<bool> used_book_ = false;
  std::atomic<bool> used_cache_ = false;
  std::atomic<bool> used_search_ = false;
};

}  // namespace inarow::solve::drop
