// Where blocks are kept: in chunks of memory that are used again, or on disk once those run out.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "platform/file.hpp"
#include "values/block.hpp"
#include "values/sides.hpp"

namespace inarow::values {

/// The bytes that blocks could take on disk. Without a folder, in TMPDIR or /var/tmp.
[[nodiscard]] std::uint64_t disk_room(const std::optional<std::filesystem::path>& folder, const Control& control);

/// The memory for the blocks of all layers. Fresh pages cost more than filling them, so none goes back.
/// Safe for many threads.
class ChunkPool {
 public:
  /// Always leaves `kept_free` bytes of the memory. A folder that is given is tried at once.
  ChunkPool(std::uint64_t kept_free, std::optional<std::filesystem::path> spill_folder, support::Work& work);

  /// At least `words`, or an empty chunk when the memory is used up.
  [[nodiscard]] support::Buffer<Word> take(std::size_t words);
  void give_back(support::Buffer<Word> chunk);

  /// A file with no name. Throws LimitError or StorageError.
  [[nodiscard]] platform::File make_spill_file() const;
  void spill(const platform::File& file, std::uint64_t offset, std::span<const Word> words);
  /// A file of that length has been closed.
  void unspill(std::uint64_t bytes) noexcept { spilled_ -= bytes; }
  void read_back(const platform::File& file, std::uint64_t offset, std::span<Word> words) const;

 private:
  support::Work* work_;
  std::optional<std::filesystem::path> given_folder_;
  std::filesystem::path folder_;
  std::atomic<std::uint64_t> spilled_{0};
  std::mutex mutex_;
  std::uint64_t kept_free_;
  std::uint64_t words_taken_ = 0;
  std::size_t chunks_ = 0;
  std::vector<support::Buffer<Word>> free_;
};

/// The blocks of the profiles with one number of stones, in the order of their left shapes.
/// `put` and `get` are safe for many threads, and for different blocks at once.
class Layer {
 public:
  Layer(const Sides& sides, std::size_t stones, ChunkPool& pool, support::Work& work);
  ~Layer();
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;

  [[nodiscard]] std::size_t stones() const noexcept { return stones_; }
  [[nodiscard]] std::size_t size() const noexcept { return places_.size(); }
  [[nodiscard]] std::uint64_t bytes() const noexcept { return words_ * sizeof(Word); }
  [[nodiscard]] Profile profile(std::size_t index) const noexcept;
  [[nodiscard]] std::size_t index(Profile profile) const noexcept {
    return first_of_shape(profile.left) + sides_->right[profile.right].rank;
  }
  [[nodiscard]] std::size_t first_of_shape(std::size_t left_shape) const noexcept { return starts_[left_shape]; }

  void put(std::size_t index, const Block& block);
  [[nodiscard]] bool has(std::size_t index) const noexcept { return places_[index].words != 0; }
  /// A block from disk is read into `room`.
  [[nodiscard]] Block get(std::size_t index, Scratch<Word>& room) const;
  /// The blocks before `index` are needed no more.
  void drop_before(std::size_t index);

 private:
  struct Place {
    const Word* in_memory;
    std::uint64_t on_disk;
    std::size_t words;
  };
  struct Chunk {
    support::Buffer<Word> words;
    std::size_t used = 0;
    std::size_t last_index = 0;
  };

  /// Null, with an offset in `place`, if it must go to disk.
  Word* find_room(std::size_t index, Place& place);

  const Sides* sides_;
  std::size_t stones_;
  ChunkPool* pool_;
  support::Buffer<std::size_t> starts_;
  support::Buffer<Place> places_;
  std::mutex mutex_;
  std::vector<Chunk> chunks_;
  std::optional<platform::File> file_;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t words_ = 0;
};

}  // namespace inarow::values
