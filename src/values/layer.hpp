// Where blocks are kept: in chunks of memory that are used again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "values/block.hpp"
#include "values/sides.hpp"

namespace inarow::values {

/// Fresh pages cost more than filling them, so chunks of the usual size are kept while memory is plentiful.
/// Safe for many threads.
class ChunkPool {
 public:
  explicit ChunkPool(support::Work& work);

  [[nodiscard]] std::size_t usual_words() const noexcept { return usual_words_; }
  [[nodiscard]] support::Buffer<Word> take(std::size_t words);
  void give_back(support::Buffer<Word> chunk) noexcept;
  /// Of the chunks that are kept. Not while other threads use the pool.
  [[nodiscard]] std::uint64_t bytes() const noexcept {
    return std::uint64_t{free_.size()} * usual_words_ * sizeof(Word);
  }
  void clear() noexcept {
    const std::lock_guard lock(mutex_);
    free_.clear();
  }

 private:
  support::Work* work_;
  std::uint64_t plenty_;
  std::size_t usual_words_;
  std::mutex mutex_;
  std::size_t chunks_ = 0;
  std::vector<support::Buffer<Word>> free_;
};

/// The blocks of the profiles that are solved with one spine and one number of stones.
class Layer {
 public:
  Layer(const Sides& sides, std::size_t stones, std::size_t planes, ChunkPool& pool, support::Work& work);
  ~Layer();
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;

  /// Counts the profiles of weight 0 too, which have no block.
  [[nodiscard]] std::size_t size() const noexcept { return places_.size(); }
  [[nodiscard]] std::uint64_t bytes() const noexcept { return words_ * sizeof(Word); }
  [[nodiscard]] Profile profile(std::size_t index) const noexcept;

  /// Room for a block, with its head written. Safe for many threads.
  [[nodiscard]] Word* add(Profile profile, const BlockHead& head);
  [[nodiscard]] Block operator[](Profile profile) const noexcept { return Block(places_[index(profile)]); }

  void write(const std::function<void(std::span<const Word>)>& sink) const;
  /// Asks for the same pieces as were written. False if they make no sense, or are more than `most_bytes`.
  [[nodiscard]] bool read(const std::function<void(std::span<Word>)>& source, std::uint64_t most_bytes);

 private:
  [[nodiscard]] std::size_t index(Profile profile) const noexcept {
    return starts_[profile.left] + sides_->right[profile.right].rank;
  }
  [[nodiscard]] std::span<const std::size_t> right_shapes(std::size_t left_shape) const noexcept {
    return sides_->right.with_stones(stones_ - sides_->spine.height() - sides_->left[left_shape].stones);
  }

  const Sides* sides_;
  std::size_t stones_;
  std::size_t planes_;
  ChunkPool* pool_;
  support::Work* work_;
  support::Buffer<std::size_t> starts_;  ///< By left shape.
  support::Buffer<const Word*> places_;
  std::mutex mutex_;
  std::vector<support::Buffer<Word>> chunks_;
  std::span<Word> unused_;
  std::uint64_t words_ = 0;
};

}  // namespace inarow::values
