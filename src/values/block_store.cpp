#include "values/block_store.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <system_error>
#include <utility>

#include "inarow/errors.hpp"
#include "platform/folders.hpp"
#include "support/files/storage_error.hpp"

namespace inarow::values {
namespace {

constexpr std::uint64_t least_chunk_words = std::uint64_t{1} << 13U;
constexpr std::uint64_t most_chunk_words = std::uint64_t{1} << 22U;
constexpr std::uint64_t disk_for_others = std::uint64_t{256} << 20U;

[[noreturn]] void refuse_to_spill(const std::filesystem::path& folder, int error) {
  const Message message =
      support::say("spill_failed", "the table does not fit in memory, and cannot spill to {}: {}",
                   folder.string(), std::generic_category().message(error));
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) throw LimitError(Limit::memory, message);
  throw StorageError(message);
}

}  // namespace

std::uint64_t disk_room(const std::optional<std::filesystem::path>& folder, const Control& control) {
  const std::filesystem::path path = folder.value_or(platform::folder_for_large_scratch());
  if (!folder && platform::lives_in_memory(path)) return 0;
  const std::uint64_t available = platform::free_disk_bytes(path);
  return std::min(available - std::min(available / 8, disk_for_others), control.spill_bytes.value_or(available));
}

ChunkPool::ChunkPool(std::uint64_t kept_free, std::optional<std::filesystem::path> spill_folder, support::Work& work)
    : work_(&work),
      given_folder_(std::move(spill_folder)),
      folder_(given_folder_.value_or(platform::folder_for_large_scratch())),
      kept_free_(kept_free) {
  if (given_folder_) static_cast<void>(make_spill_file());
}

support::Buffer<Word> ChunkPool::take(std::size_t words) {
  const std::lock_guard lock(mutex_);
  const auto fitting = std::ranges::find_if(free_, [&](const auto& chunk) { return chunk.size() >= words; });
  if (fitting != free_.end()) {
    std::swap(*fitting, free_.back());
    support::Buffer<Word> chunk = std::move(free_.back());
    free_.pop_back();
    return chunk;
  }
  // Chunks grow with the work, so that small boards take little.
  const std::uint64_t usual = std::clamp(std::bit_floor(words_taken_ / 8), least_chunk_words, most_chunk_words);
  const std::uint64_t size = std::max<std::uint64_t>(words, usual);
  if ((size * sizeof(Word)) + kept_free_ > work_->memory_free()) return {};
  words_taken_ += size;
  free_.reserve(++chunks_);  // So that giving one back cannot fail.
  return {*work_, size};
}

void ChunkPool::give_back(support::Buffer<Word> chunk) {
  const std::lock_guard lock(mutex_);
  free_.push_back(std::move(chunk));
}

platform::File ChunkPool::make_spill_file() const {
  if (!given_folder_ && platform::lives_in_memory(folder_)) {
    throw LimitError(Limit::memory,
                     support::say("spill_in_memory",
                                  "the table does not fit in memory, and {} is memory too; choose a folder "
                                  "on a disk to spill to",
                                  folder_.string()));
  }
  std::optional<platform::File> file;
  support::try_to("make a spill file in", folder_, [&] { file = platform::File::create_scratch(folder_); });
  return std::move(*file);
}

void ChunkPool::spill(const platform::File& file, std::uint64_t offset, std::span<const Word> words) {
  constexpr std::uint64_t between_looks = std::uint64_t{16} << 20U;
  const std::uint64_t bytes = words.size_bytes();
  if (const auto most = work_->control().spill_bytes; (spilled_ += bytes) > most.value_or(UINT64_MAX)) {
    throw LimitError(Limit::memory, support::say("values_past_disk", "the values fit neither in the memory nor in the {} of disk that they may take",
                                                 support::describe_bytes(*most)));
  }
  if (offset / between_looks != (offset + bytes) / between_looks && disk_room(folder_, {}) < bytes + between_looks)
    refuse_to_spill(folder_, ENOSPC);
  try {
    file.write_at(offset, std::as_bytes(words));
  } catch (const std::system_error& failure) {
    refuse_to_spill(folder_, failure.code().value());
  }
}

void ChunkPool::read_back(const platform::File& file, std::uint64_t offset, std::span<Word> words) const {
  support::try_to("read the spill file in", folder_, [&] {
    if (file.read_at(offset, std::as_writable_bytes(words)) != words.size_bytes())
      throw std::system_error(std::make_error_code(std::errc::io_error));
  });
}

Layer::Layer(const Sides& sides, std::size_t stones, ChunkPool& pool, support::Work& work)
    : sides_(&sides), stones_(stones), pool_(&pool), starts_(work, sides.left.size() + 1) {
  for (std::size_t shape = 0; shape < sides.left.size(); ++shape)
    starts_[shape + 1] = starts_[shape] + sides.right.with_stones(stones - sides.left[shape].stones).size();
  places_ = {work, starts_[sides.left.size()]};
}

Layer::~Layer() {
  drop_before(size());
  pool_->unspill(file_bytes_);
}

Profile Layer::profile(std::size_t index) const noexcept {
  const auto left = static_cast<std::size_t>(std::ranges::upper_bound(starts_, index) - starts_.begin()) - 1;
  return {left, sides_->right.with_stones(stones_ - sides_->left[left].stones)[index - starts_[left]]};
}

Word* Layer::find_room(std::size_t index, Place& place) {
  const std::size_t words = (place.words + 7) / 8 * 8;  // Whole cache lines.
  const std::lock_guard lock(mutex_);
  words_ += words;
  if (chunks_.empty() || chunks_.back().words.size() - chunks_.back().used < words) {
    support::Buffer<Word> fresh = pool_->take(words);
    if (fresh.size() == 0) {
      if (!file_) file_ = pool_->make_spill_file();
      place.on_disk = std::exchange(file_bytes_, file_bytes_ + (place.words * sizeof(Word)));
      return nullptr;
    }
    chunks_.push_back({std::move(fresh)});
  }
  Chunk& chunk = chunks_.back();
  chunk.last_index = std::max(chunk.last_index, index);
  return chunk.words.data() + std::exchange(chunk.used, chunk.used + words);
}

void Layer::put(std::size_t index, const Block& block) {
  Place place{.in_memory = nullptr, .on_disk = 0, .words = block.words().size()};
  if (Word* const room = find_room(index, place)) {
    std::ranges::copy(block.words(), room);
    place.in_memory = room;
  } else {
    pool_->spill(*file_, place.on_disk, block.words());
  }
  places_[index] = place;
}

Block Layer::get(std::size_t index, Scratch<Word>& room) const {
  const Place& place = places_[index];
  if (place.in_memory != nullptr) return Block(place.in_memory);
  pool_->read_back(*file_, place.on_disk, {room.room(place.words), place.words});
  return Block(room.data());
}

void Layer::drop_before(std::size_t index) {
  for (Chunk& chunk : chunks_) {
    if (chunk.last_index < index) pool_->give_back(std::move(chunk.words));
  }
  std::erase_if(chunks_, [&](const Chunk& chunk) { return chunk.last_index < index; });
}

}  // namespace inarow::values
