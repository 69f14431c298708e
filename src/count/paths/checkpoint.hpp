// A folder from which a count resumes. See docs/counting.md for its files.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "count/paths/cluster.hpp"
#include "count/totals.hpp"
#include "platform/folders.hpp"
#include "support/files/checkpoint_folder.hpp"

namespace inarow::count {

/// A digest of the order layers so far.
struct Fingerprint {
  Word value = 0;

  void add(const OrderLayer& layer);
};

/// How a checkpoint learns that its disk is too full, and whom it tells.
struct DiskWatch {
  std::function<std::uint64_t(const std::filesystem::path&)> free_bytes = platform::free_disk_bytes;
  std::function<void(const Message&)> warn{};
};

/// A count is a fixed list of sweeps. The folder holds the totals of those that are done, and perhaps
/// a table of the next one. Every rank makes the same calls.
class Checkpoint {
 public:
  /// Makes and locks the folder, and reads what it holds. `question` must describe the list of sweeps
  /// fully. A table is saved no sooner than `least_interval` after the last. Throws StorageError.
  Checkpoint(support::Work& work, Cluster& cluster, std::filesystem::path folder, std::string question,
             std::chrono::milliseconds least_interval, DiskWatch disk = {});

  [[nodiscard]] static bool exists_in(const std::filesystem::path& folder);

  [[nodiscard]] const std::vector<Totals>& finished() const noexcept { return finished_; }
  void finish_sweep(const Totals& totals);

  /// The layer of the saved table, or 0 if there is none.
  [[nodiscard]] int layer() const noexcept { return saved_.layer; }
  /// Whether its views are those of ColourPairs. In format 1 they never are.
  [[nodiscard]] bool is_paired() const noexcept { return saved_.paired; }
  /// This rank's share of the table.
  [[nodiscard]] PathTable load_table(PageStore& store, Fingerprint fingerprint, std::size_t key_words) const;
  /// Saves the table if that is due. Saving takes about a tenth of the time at most. If the disk has no room,
  /// it warns at once, and again whenever the work at stake has doubled.
  void offer_table(PageStore& store, const PathTable& table, int layer, Fingerprint fingerprint, bool paired);

 private:
  struct SavedTable {
    int layer = 0;
    Fingerprint fingerprint{};
    std::vector<Word> part_digests{};
    bool paired = false;
  };

  [[nodiscard]] std::filesystem::path part_path(Word generation, std::size_t part) const;
  void read_manifest();
  [[nodiscard]] bool has_room_for(const PathTable& table);
  // Returns the digest of each rank's part.
  [[nodiscard]] std::vector<Word> write_parts(PageStore& store, const PathTable& table) const;
  void commit(SavedTable table);
  void remove_leftovers() const;

  support::Work* work_;
  Cluster* cluster_;
  std::filesystem::path folder_;
  std::string question_;
  support::SavePace pace_;
  DiskWatch disk_;
  std::chrono::milliseconds saved_at_;
  std::chrono::seconds next_warning_{0};                 // In work that is not saved.
  std::optional<support::CheckpointFolder> own_folder_;  // That of rank 0.
  std::vector<Totals> finished_;
  Word generation_ = 0;
  SavedTable saved_;
};

}  // namespace inarow::count
