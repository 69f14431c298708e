// Slots on disk for the pages that do not fit in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "count/sweep.hpp"
#include "platform/file.hpp"

namespace inarow::count {

/// Safe for many threads. The file has no name, so it never outlives the process.
class SpillFile {
 public:
  /// A folder that is given is tried at once. Otherwise the first write goes to TMPDIR or /var/tmp.
  SpillFile(const std::optional<std::filesystem::path>& folder, std::size_t slot_bytes,
            std::optional<std::uint64_t> most_bytes);

  /// Returns the slot. Throws LimitError past `most_bytes` or when the disk is full, and StorageError for
  /// other faults.
  [[nodiscard]] std::uint64_t write(std::span<const Word> words);
  void read(std::uint64_t slot, std::span<Word> words) const;
  void free_slot(std::uint64_t slot);

 private:
  [[nodiscard]] std::uint64_t take_slot();
  void open_in_default_folder();

  std::filesystem::path folder_;
  std::size_t slot_bytes_;
  std::optional<std::uint64_t> most_bytes_;
  std::mutex mutex_;
  std::optional<platform::File> file_;
  std::uint64_t slots_ = 0;
  std::vector<std::uint64_t> free_slots_;
};

/// The bytes that a spill file could take there.
[[nodiscard]] std::uint64_t spill_room(const std::optional<std::filesystem::path>& spill_folder);

}  // namespace inarow::count
