// Where solved parts wait for the part that needs them: in memory, in a checkpoint, or in a scratch file.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "inarow/count.hpp"
#include "platform/file.hpp"
#include "support/files/checkpoint_folder.hpp"
#include "values/part.hpp"
#include "values/task.hpp"

namespace inarow::values {

/// The bytes that parts could take on disk. Without a folder, in TMPDIR or /var/tmp.
[[nodiscard]] std::uint64_t disk_room(const std::optional<std::filesystem::path>& folder, const Control& control);

/// A stack of parts, for one sweep.
class Shelf {
 public:
  /// Throws StorageError. With no time `between_saves`, every part is saved.
  Shelf(const Task& task, const Layout& layout, const CountOptions& options, std::chrono::milliseconds between_saves, ChunkPool& pool, support::Work& work);

  /// Pushes the part of an earlier run, if there is one. It is read when it is popped.
  [[nodiscard]] bool push_saved(const Spine& spine);
  void push(std::unique_ptr<Part> part);
  [[nodiscard]] std::unique_ptr<Part> pop();
  /// Saves the whole stack, if that takes a small share of the time or if `is_final`.
  void offer_to_save(bool is_final);
  /// Moves parts to disk, the oldest first, until `bytes` of memory are free or nothing more can go.
  void make_room(std::uint64_t bytes);

 private:
  struct Item {
    Spine spine;
    std::unique_ptr<Part> part{};  ///< Null while it is on disk alone.
    bool is_saved = false;
    std::optional<platform::File> scratch{};
    std::uint64_t scratch_bytes = 0;
  };

  [[nodiscard]] std::string name_of(const Spine& spine) const;
  [[nodiscard]] std::unique_ptr<Part> load(const Item& item) const;
  /// A full disk costs the checkpoint, not the count.
  void save_all();
  void spill(Item& item);

  const Task* task_;
  const Layout* layout_;
  CountOptions options_;
  ChunkPool* pool_;
  support::Work* work_;
  support::SavePace pace_;
  std::optional<support::CheckpointFolder> folder_;
  std::vector<Item> items_;
};

}  // namespace inarow::values
