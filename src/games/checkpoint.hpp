// A count's progress, in one file that is replaced whole. Without a folder it saves nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "games/task.hpp"
#include "support/files/checkpoint_folder.hpp"
#include "support/files/stored_file.hpp"
#include "support/work/work.hpp"

namespace inarow::games {

class Checkpoint {
 public:
  /// Throws StorageError. With an interval of 0, every table that is offered is saved.
  Checkpoint(support::Work& work, const Task& task, const std::optional<std::filesystem::path>& folder,
             std::chrono::milliseconds least_interval);

  /// The tallies of the routes that have ended.
  [[nodiscard]] const std::vector<Tally>& finished() const noexcept { return finished_; }
  void finish_route(const Tally& tally);

  /// If the next route was begun, has it read what it wrote.
  void resume(const std::function<void(support::StoredFile&)>& read_state);
  /// Saves a route's state if that takes a small share of the time.
  void offer(std::uint64_t bytes, const std::function<void(support::StoredFileWriter&)>& write_state);

 private:
  void save(const std::function<void(support::StoredFileWriter&)>& write_state);

  Task task_;
  support::SavePace pace_;
  std::optional<std::filesystem::path> path_;
  std::optional<support::CheckpointFolder> folder_;
  std::vector<Tally> finished_;
  std::optional<support::StoredFile> begun_;  ///< Open at the state of the next route.
};

void write_numbers(support::StoredFileWriter& file, const std::vector<BigCount>& numbers);
/// Refuses the file unless it has from `least` to `most` of them.
[[nodiscard]] std::vector<BigCount> read_numbers(support::StoredFile& file, std::size_t least,
                                                 std::size_t most);

/// These two poll between pieces, since a table may have gigabytes.
template <class T>
void write_polling(support::Work& work, support::StoredFileWriter& file, std::span<const T> items) {
  for (std::size_t piece = 0; !items.empty(); items = items.subspan(piece)) {
    work.poll();
    piece = std::min(items.size(), std::size_t{1} << 20U);
    file.write_array(items.first(piece));
  }
}

template <class T>
void read_polling(support::Work& work, support::StoredFile& file, std::span<T> items) {
  for (std::size_t piece = 0; !items.empty(); items = items.subspan(piece)) {
    work.poll();
    piece = std::min(items.size(), std::size_t{1} << 20U);
    file.read_into(items.first(piece));
  }
}

}  // namespace inarow::games
