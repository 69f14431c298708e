#include "values/layer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace inarow::values {
namespace {

constexpr std::uint64_t least_chunk_words = std::uint64_t{1} << 9U;
constexpr std::uint64_t most_chunk_words = std::uint64_t{1} << 19U;

bool are_below(const StoredId* rows, std::size_t count, Id end) noexcept {
  Id most = 0;
  for (std::size_t i = 0; i < count; ++i) most = std::max(most, Id{rows[i]});
  return most < end;
}

}  // namespace

// Each of some hundred layers may leave a chunk half empty.
ChunkPool::ChunkPool(support::Work& work)
    : work_(&work),
      plenty_(work.memory_limit() / 4),
      usual_words_(static_cast<std::size_t>(std::clamp(
          std::bit_floor(work.memory_limit() / sizeof(Word) / 1024), least_chunk_words, most_chunk_words))) {}

support::Buffer<Word> ChunkPool::take(std::size_t words) {
  if (const std::lock_guard lock(mutex_); words != usual_words_) {
    if (work_->memory_free() < plenty_) free_.clear();
  } else if (!free_.empty()) {
    support::Buffer<Word> chunk = std::move(free_.back());
    free_.pop_back();
    return chunk;
  } else if (++chunks_ > free_.capacity()) {
    free_.reserve(2 * chunks_);  // So that giving one back cannot fail.
  }
  return {*work_, words};
}

void ChunkPool::give_back(support::Buffer<Word> chunk) noexcept {
  const std::lock_guard lock(mutex_);
  if (chunk.size() == usual_words_ && work_->memory_free() > plenty_) free_.push_back(std::move(chunk));
}

Layer::Layer(const Sides& sides, std::size_t stones, std::size_t planes, ChunkPool& pool, support::Work& work)
    : sides_(&sides),
      stones_(stones),
      planes_(planes),
      pool_(&pool),
      work_(&work),
      starts_(work, sides.left.size() + 1) {
  for (std::size_t shape = 0; shape < sides.left.size(); ++shape)
    starts_[shape + 1] = starts_[shape] + right_shapes(shape).size();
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
    unused_ =
        chunks_.emplace_back(pool_->take(static_cast<std::size_t>(std::max<std::uint64_t>(size, needed))))
            .span();
  }
  Word* const room = unused_.data();
  unused_ = unused_.subspan(words);
  room[words - 1] = 0;  // It may be half used.
  std::memcpy(room, &head, sizeof head);
  places_[index(profile)] = room;
  return room;
}

void Layer::write(const std::function<void(std::span<const Word>)>& sink) const {
  for (const Word* const place : places_) {
    if (place == nullptr) continue;
    work_->poll();
    const std::span<const Word> words = Block(place).words();
    sink(words.first(BlockHead::words));
    sink(words.subspan(BlockHead::words));
  }
}

bool Layer::read(const std::function<void(std::span<Word>)>& source, std::uint64_t most_bytes) {
  for (std::size_t i = 0; i < size(); ++i) {
    const Profile each = profile(i);
    if (sides_->weight(each) == 0) continue;
    work_->poll();
    std::array<Word, BlockHead::words> head_words{};
    source(head_words);
    const auto head = std::bit_cast<BlockHead>(head_words);
    if (head.left_states != sides_->left[each.left].states ||
        head.right_states != sides_->right[each.right].states || head.planes != planes_ ||
        head.block_words() > most_bytes / sizeof(Word))
      return false;
    Word* const words = add(each, head);
    source(std::span(words, static_cast<std::size_t>(head.block_words())).subspan(BlockHead::words));
    const Block block(words);
    if (!are_below(block.left_rows(), head.left_states, head.left_rows) ||
        !are_below(block.right_rows(), head.right_states, head.right_rows))
      return false;
  }
  return true;
}

}  // namespace inarow::values
