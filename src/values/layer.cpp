#include "values/layer.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace inarow::values {
namespace {

constexpr std::uint64_t least_chunk_words = std::uint64_t{1} << 9U;
constexpr std::uint64_t most_chunk_words = std::uint64_t{1} << 19U;

}  // namespace

// Each of some hundred layers may leave a chunk half empty.
ChunkPool::ChunkPool(support::Work& work)
    : work_(&work),
      plenty_(work.memory_limit() / 4),
      usual_words_(static_cast<std::size_t>(std::clamp(std::bit_floor(work.memory_limit() / sizeof(Word) / 1024), least_chunk_words, most_chunk_words))) {}

support::Buffer<Word> ChunkPool::take(std::size_t words) {
  if (words == usual_words_) {
    const std::lock_guard lock(mutex_);
    if (!free_.empty()) {
      support::Buffer<Word> chunk = std::move(free_.back());
      free_.pop_back();
      return chunk;
    }
    if (++chunks_ > free_.capacity()) free_.reserve(2 * chunks_);  // So that giving one back cannot fail.
  }
  return {*work_, words};
}

void ChunkPool::give_back(support::Buffer<Word> chunk) noexcept {
  const std::lock_guard lock(mutex_);
  if (chunk.size() == usual_words_ && work_->memory_free() > plenty_) free_.push_back(std::move(chunk));
}

Layer::Layer(const Sides& sides, std::size_t stones, ChunkPool& pool, support::Work& work)
    : sides_(&sides), stones_(stones), pool_(&pool), starts_(work, sides.left.size() + 1) {
  for (std::size_t shape = 0; shape < sides.left.size(); ++shape) starts_[shape + 1] = starts_[shape] + right_shapes(shape).size();
  places_ = {work, starts_[sides.left.size()]};
}

Layer::~Layer() {
  for (support::Buffer<Word>& chunk : chunks_) pool_->give_back(std::move(chunk));
}

Profile Layer::profile(std::size_t index) const noexcept {
  const auto left = static_cast<std::size_t>(std::ranges::upper_bound(starts_, index) - starts_.begin()) - 1;
  return {left, right_shapes(left)[index - starts_[left]]};
}

Word* Layer::add(Profile profile, const BlockHead& head) {
  const auto words = static_cast<std::size_t>(head.block_words());
  const std::size_t needed = words + vector_words;
  const std::lock_guard lock(mutex_);
  words_ += words;
  if (unused_.size() < needed) {
    // Chunks grow with the layer, so that a small one takes little.
    const std::uint64_t usual = pool_->usual_words();
    const std::uint64_t size = words_ > usual / 8 ? usual : std::max(words_, least_chunk_words);
    unused_ = chunks_.emplace_back(pool_->take(static_cast<std::size_t>(std::max<std::uint64_t>(size, needed)))).span();
  }
  Word* const room = unused_.data();
  unused_ = unused_.subspan(words);
  room[words - 1] = 0;  // It may be half used.
  std::memcpy(room, &head, sizeof head);
  places_[index(profile)] = room;
  return room;
}

}  // namespace inarow::values
