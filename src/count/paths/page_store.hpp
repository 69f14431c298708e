// Pages of one size, in memory or in a spill file. Both are reused, since fresh memory is slow to touch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "count/paths/spill_file.hpp"
#include "support/work/buffer.hpp"

namespace inarow::count {

inline constexpr std::size_t page_words = 4096;
inline constexpr std::size_t page_bytes = page_words * sizeof(Word);

/// Safe for many threads. Pages that are not given back are freed with the store.
class PageStore {
 public:
  PageStore(support::Work& work, const std::optional<std::filesystem::path>& spill_folder)
      : work_(&work), spill_file_(spill_folder, page_bytes, work.control().spill_bytes) {}

  [[nodiscard]] support::Work& work() const noexcept { return *work_; }
  [[nodiscard]] SpillFile& spill_file() noexcept { return spill_file_; }

  /// Not zeroed. Throws LimitError when the memory is used up.
  [[nodiscard]] Word* take();
  void give_back(Word* page);
  /// The memory that the store holds, in use or not.
  [[nodiscard]] std::uint64_t held_bytes() const;

  /// The address from which pages must be given back for the store to shrink to `bytes`, or null if none
  /// must.
  [[nodiscard]] const Word* surplus_start(std::uint64_t bytes);
  /// Returns to the system what it can of the memory from that address up.
  void release_from(const Word* start);

  /// Whether one more page of a table may stay in memory. If so, it counts until `dismiss`.
  [[nodiscard]] bool admit();
  void dismiss();
  void set_table_allowance(std::uint64_t bytes);
  [[nodiscard]] bool is_over_allowance() const;

 private:
  support::Work* work_;
  mutable std::mutex mutex_;
  std::vector<support::Buffer<Word>> slabs_;
  std::vector<Word*> free_pages_;
  std::size_t pages_ = 0;
  std::size_t table_pages_ = 0;
  std::uint64_t table_allowance_ = 1;
  SpillFile spill_file_;
};

}  // namespace inarow::count
