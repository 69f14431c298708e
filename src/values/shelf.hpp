// Where parts wait for the part that needs them. Each layer is in memory, in a checkpoint or in a scratch
// file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/file.hpp"
#include "support/files/checkpoint_folder.hpp"
#include "values/layer.hpp"
#include "values/sweep.hpp"

namespace inarow::values {

/// The bytes that layers could take on disk. Without a folder, in TMPDIR or /var/tmp.
[[nodiscard]] std::uint64_t disk_room(const std::optional<std::filesystem::path>& folder,
                                      const Control& control);

/// The boards with one spine. Their moves stay in the part, or lead to one of the two with a taller spine.
struct Part {
  struct Slot {
    std::unique_ptr<Layer> layer;
    bool is_saved = false;
    std::optional<platform::File> scratch;
    std::uint64_t scratch_bytes = 0;
  };

  Part(const Layout& layout, const Spine& spine, support::Work& work)
      : sides(layout, spine, work), slots(layout.cells() + 2) {}

  Sides sides;
  std::vector<Slot> slots;  ///< By stones.
  Findings findings;        ///< With those of all taller spines.
  bool is_saved = false;
};

/// A stack of parts, for one sweep. Only the top one may be unsolved.
class Shelf {
 public:
  /// Throws StorageError.
  Shelf(const Task& task, const Layout& layout, const SweepOptions& options, support::Work& work);

  Part& push(const Spine& spine);
  /// Pushes the part of an earlier run, if there is one.
  [[nodiscard]] bool push_saved(const Spine& spine);
  [[nodiscard]] Part& top() noexcept { return *parts_.back(); }
  void remove(const Part& part);

  /// Whether the part with one stone fewer in its spine needs that layer.
  [[nodiscard]] bool is_handed_on(const Spine& spine, std::size_t stones) const noexcept;
  /// With no blocks yet.
  Layer& add_layer(Part& part, std::size_t stones);
  /// Reads it from disk if need be.
  const Layer& fetch(Part& part, std::size_t stones);
  void drop(Part& part, std::size_t stones);

  /// Saves all the parts, if that takes a small share of the time or if `is_final`. They must be solved.
  void offer_to_save(bool is_final);
  /// Moves layers to disk, the oldest first, until `bytes` of memory are free or only `staying` is left.
  void make_room(std::uint64_t bytes, const Layer* staying = nullptr);

 private:
  /// Without `stones`, of the file with the findings.
  [[nodiscard]] std::string name_of(const Spine& spine, std::optional<std::size_t> stones = {}) const;
  [[nodiscard]] std::filesystem::path spill_folder() const;
  template <class Read>
  void read_file(const std::string& name, const Read& read) const;
  /// A full disk costs the checkpoint, not the count: false, with a warning the first time.
  template <class Write>
  bool write_file(const std::string& name, const Write& write);
  bool save(Part& part, std::size_t stones);
  void spill(Part::Slot& slot);

  const Task* task_;
  const Layout* layout_;
  CountOptions options_;
  std::string prefix_;  ///< Of the names of this sweep's files.
  support::Work* work_;
  support::SavePace pace_;
  std::optional<support::CheckpointFolder> folder_;
  std::uint64_t spilled_bytes_ = 0;
  ChunkPool pool_;
  std::vector<std::unique_ptr<Part>> parts_;
};

}  // namespace inarow::values
