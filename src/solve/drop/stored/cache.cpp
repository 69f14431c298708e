#include "solve/drop/stored/cache.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "inarow/errors.hpp"
#include "inarow/solve.hpp"
#include "platform/folders.hpp"
#include "support/files/file_lock.hpp"
#include "support/text/concat.hpp"

namespace inarow {
namespace solve::drop {
namespace {

/// Makes writers take turns, so that none drops another's records. It waits only so long for a
/// writer that hangs: going ahead without a turn can lose records, but never damage the file.
std::optional<support::FileLock> await_turn(const std::filesystem::path& file) {
  try {
    return std::optional<support::FileLock>(std::in_place, file, std::chrono::seconds(2));
  } catch (const StorageError&) {
    return std::nullopt;
  }
}

void make_cache_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  if (folder == default_cache_folder()) {
    failure = platform::make_private_folders(folder);  // as the XDG specification asks
  } else {
    std::filesystem::create_directories(folder, failure);
  }
  if (failure) throw StorageError(support::concat(folder.string(), ": ", failure.message()));
}

/// At most `room` of the records, those with the fewest stones first in line. Keeps their order.
std::vector<Record> earliest_records(std::span<const Record> records, const BitLayout& layout,
                                     std::size_t room) {
  const auto stones = [&](const Record& record) {
    return static_cast<std::size_t>(layout.position_of(record.key()).count);
  };
  std::vector<std::size_t> quota(max_bits + 1);
  for (const Record& record : records) ++quota[stones(record)];
  for (std::size_t& count : quota) {
    count = std::min(count, room);
    room -= count;
  }
  std::vector<Record> kept;
  for (const Record& record : records) {
    if (std::size_t& left = quota[stones(record)]; left > 0) {
      --left;
      kept.push_back(record);
    }
  }
  return kept;
}

}  // namespace

Cache::Cache(const std::filesystem::path& folder, BitLayout layout,
             std::function<void(std::string_view)> warn)
    : path_(folder / support::concat("solve-", to_string(layout.size()), "-k", layout.connect(), ".cache")),
      layout_(std::move(layout)),
      warn_(std::move(warn)) {
  if (!load()) write();
}

Bounds Cache::find(Bitboard key) const {
  const auto recent = unsaved_.find(key);
  return find_bounds(stored_, key).with(recent == unsaved_.end() ? Bounds{} : recent->second);
}

void Cache::add(Bitboard key, Bounds bounds) {
  const Bounds known = find(key);
  if (known.with(bounds) != known && unsaved_.size() < max_records / 2) unsaved_[key] = known.with(bounds);
}

void Cache::save() {
  if (!unsaved_.empty() && writable_) write();
}

bool Cache::load() {
  stored_.clear();
  std::error_code ignored;
  if (!std::filesystem::exists(path_, ignored)) return true;
  try {
    const ScoreFile file(path_, cache_kind, layout_);
    stored_.assign(file.records().begin(), file.records().end());
    reported_damage_ = false;
    return true;
  } catch (const StorageError& error) {
    if (!std::exchange(reported_damage_, true)) warn(support::concat(error.what(), "; starting a new cache"));
    return false;
  }
}

void Cache::write() {
  try {
    make_cache_folder(path_.parent_path());
    const auto turn = await_turn(path_);
    if (turn && turn->is_unsupported())
      throw StorageError(support::concat(path_.parent_path().string(), " has no file locks"));
    // The name is the cache's own, so a file with a damaged header is no one else's.
    if (std::error_code ignored; !load()) std::filesystem::remove(path_, ignored);
    std::vector<Record> fresh;
    fresh.reserve(unsaved_.size());
    for (const auto& [key, bounds] : unsaved_) fresh.push_back(Record::of(key, bounds));
    if (size() <= max_records) {
      write_score_file(path_, cache_kind, layout_, stored_, fresh);
    } else {
      write_score_file(path_, cache_kind, layout_, earliest_records(stored_, layout_, max_records / 2),
                       fresh);
    }
    unsaved_.clear();
    load();
  } catch (const StorageError& error) {
    writable_ = false;
    warn(support::concat(error.what(), "; results will not be cached"));
  }
}

void Cache::warn(const std::string& message) const {
  if (warn_) warn_(message);
}

}  // namespace solve::drop

std::optional<std::filesystem::path> default_cache_folder() {
  const std::optional<std::filesystem::path> base = platform::folder_for_caches();
  return base ? std::optional(*base / "inarow") : std::nullopt;
}

}  // namespace inarow
