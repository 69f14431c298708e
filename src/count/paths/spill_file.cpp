#include "count/paths/spill_file.hpp"

#include <algorithm>
#include <system_error>

#include "inarow/errors.hpp"
#include "platform/folders.hpp"
#include "support/files/storage_error.hpp"
#include "support/work/work.hpp"

namespace inarow::count {
namespace {

// Other programs need the disk too.
constexpr std::uint64_t disk_reserve = std::uint64_t{256} << 20U;

[[noreturn]] void fail_to_spill(const std::filesystem::path& folder, std::error_code error) {
  const Message message =
      support::say("spill_failed", "the table does not fit in memory, and cannot spill to {}: {}",
                   folder.string(), error.message());
  if (platform::means_no_room(error)) throw LimitError(Limit::memory, message);
  throw StorageError(message);
}

}  // namespace

std::uint64_t spill_room(const std::optional<std::filesystem::path>& spill_folder) {
  const std::filesystem::path folder = spill_folder.value_or(platform::folder_for_large_scratch());
  if (!spill_folder && platform::lives_in_memory(folder)) return 0;
  const std::uint64_t available = platform::free_disk_bytes(folder);
  return available - std::min(available / 8, disk_reserve);
}

SpillFile::SpillFile(const std::optional<std::filesystem::path>& folder, std::size_t slot_bytes,
                     std::optional<std::uint64_t> most_bytes)
    : slot_bytes_(slot_bytes), most_bytes_(most_bytes) {
  if (!folder) return;
  folder_ = *folder;
  support::try_to("make a spill file in", folder_, [&] { file_ = platform::File::create_scratch(folder_); });
}

void SpillFile::open_in_default_folder() {
  folder_ = platform::folder_for_large_scratch();
  if (platform::lives_in_memory(folder_)) {
    throw LimitError(Limit::memory,
                     support::say("spill_in_memory",
                                  "the table does not fit in memory, and {} is memory too; choose a folder "
                                  "on a disk to spill to",
                                  folder_.string()));
  }
  try {
    file_ = platform::File::create_scratch(folder_);
  } catch (const std::system_error& failure) {
    throw LimitError(
        Limit::memory,
        support::say("spill_not_made",
                     "the table does not fit in memory, and it cannot make a spill file in {}: {}",
                     folder_.string(), failure.code().message()));
  }
}

std::uint64_t SpillFile::take_slot() {
  const std::lock_guard lock(mutex_);
  if (!free_slots_.empty()) {
    const std::uint64_t slot = free_slots_.back();
    free_slots_.pop_back();
    return slot;
  }
  if (most_bytes_ && (slots_ + 1) * slot_bytes_ > *most_bytes_) {
    throw LimitError(
        Limit::memory,
        support::say("spill_limit",
                     "the table fits neither in memory nor in the {} of disk that it may spill to",
                     support::describe_bytes(*most_bytes_)));
  }
  if (!file_) open_in_default_folder();
  constexpr std::uint64_t between_looks = 1024;
  if (slots_ % between_looks == between_looks - 1 && spill_room(folder_) < 8 * between_looks * slot_bytes_) {
    fail_to_spill(folder_, std::make_error_code(std::errc::no_space_on_device));
  }
  return slots_++;
}

std::uint64_t SpillFile::write(std::span<const Word> words) {
  const std::uint64_t slot = take_slot();
  try {
    file_->write_at(slot * slot_bytes_, std::as_bytes(words));
  } catch (const std::system_error& failure) {
    fail_to_spill(folder_, failure.code());
  }
  return slot;
}

void SpillFile::read(std::uint64_t slot, std::span<Word> words) const {
  support::try_to("read the spill file in", folder_, [&] {
    if (file_->read_at(slot * slot_bytes_, std::as_writable_bytes(words)) != words.size_bytes()) {
      throw std::system_error(std::make_error_code(std::errc::io_error));
    }
  });
}

void SpillFile::free_slot(std::uint64_t slot) {
  const std::lock_guard lock(mutex_);
  free_slots_.push_back(slot);
}

}  // namespace inarow::count
