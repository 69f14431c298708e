// A count's progress, in one file that is replaced whole. Without a folder it saves nothing.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "inarow/count.hpp"
#include "support/files/checkpoint_folder.hpp"
#include "values/block_store.hpp"
#include "values/fold.hpp"
#include "values/task.hpp"

namespace inarow::values {

class Checkpoint {
 public:
  /// Throws StorageError. With an interval of 0, every layer that is offered is saved.
  Checkpoint(const Task& task, const CountOptions& options,
             std::chrono::milliseconds least_interval, support::Work& work);

  /// The tallies of the cuts that have ended.
  [[nodiscard]] const std::vector<Tallies>& finished() const noexcept { return finished_; }
  void finish_cut(const Tallies& tallies);

  /// If the next cut was begun, its last layer and its tallies so far. Otherwise null.
  [[nodiscard]] std::unique_ptr<Layer> resume(const Sides& sides, const Fold& fold, ChunkPool& pool, Tallies& tallies);
  /// Saves a whole layer if that takes a small share of the time.
  void offer(const Layer& layer, const Tallies& tallies);

 private:
  void save(const Layer* layer, const Tallies& tallies);
  /// A full disk costs the checkpoint, not the count.
  void save_or_warn(const Layer* layer, const Tallies& tallies);
  [[nodiscard]] Tallies read_tallies();

  Task task_;
  std::function<void(const Message&)> warn_;
  support::Work* work_;
  support::SavePace pace_;
  std::optional<std::filesystem::path> path_;
  std::optional<support::CheckpointFolder> folder_;
  std::vector<Tallies> finished_;
  std::optional<support::StoredFile> begun_;  ///< Open at the tallies of the next cut.
};

}  // namespace inarow::values
