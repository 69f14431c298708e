// What the checkpoints of all counts have in common.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "support/files/file_lock.hpp"
#include "support/files/stored_file.hpp"
#include "support/work/work.hpp"

namespace inarow::support {

/// The file that says what a folder holds. With one name, each kind of count refuses the others' folders.
inline constexpr std::string_view checkpoint_name = "inarow-checkpoint";

/// Made if need be, and locked for as long as this lasts.
class CheckpointFolder {
 public:
  /// Throws StorageError.
  explicit CheckpointFolder(const std::filesystem::path& path);

  /// Removes the files that a killed run left half written, and those of a name that `is_stale`.
  void remove_leftovers(const std::function<bool(std::string_view)>& is_stale = {}) const;

 private:
  std::filesystem::path path_;
  FileLock lock_;
};

/// Reads the text with which a checkpoint begins, and refuses the file unless that is `question`.
void expect_question(StoredFile& file, std::string_view question);

/// Keeps saving to about a tenth of the time at most.
class SavePace {
 public:
  /// With an interval of 0, a save is always due.
  SavePace(const Work& work, std::chrono::milliseconds least_interval)
      : work_(&work), least_interval_(least_interval), last_saved_(work.elapsed()) {}

  [[nodiscard]] bool is_due(std::uint64_t bytes) const;
  /// Runs `save`, and learns what that costs.
  void time(const std::function<void()>& save);
  /// There is nothing to lose, and the next save may be of another size.
  void start_again();

 private:
  const Work* work_;
  std::chrono::milliseconds least_interval_;
  std::chrono::milliseconds last_saved_;
  std::chrono::milliseconds last_cost_{0};
};

}  // namespace inarow::support
