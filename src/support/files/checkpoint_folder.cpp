#include "support/files/checkpoint_folder.hpp"

#include <algorithm>
#include <string>
#include <system_error>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::support {
namespace {

// A modest disk, for the first guess at the time that saving takes.
constexpr std::uint64_t bytes_per_millisecond = std::uint64_t{256} << 10U;

std::filesystem::path made_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw StorageError(concat(path.string(), ": cannot make the checkpoint folder: ", error.message()));
  return path;
}

}  // namespace

CheckpointFolder::CheckpointFolder(const std::filesystem::path& path)
    : path_(made_folder(path)), lock_(path_) {}

void CheckpointFolder::remove_leftovers(const std::function<bool(std::string_view)>& is_stale) const {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(path_, ignored)) {
    const std::string name = entry.path().filename().string();
    if ((name.starts_with(".inarow-") && name.ends_with(".part")) || (is_stale && is_stale(name)))
      std::filesystem::remove(entry.path(), ignored);
  }
}

void expect_question(StoredFile& file, std::string_view question) {
  if (const std::string_view saved = file.read_string(); saved != question)
    file.refuse(concat("it belongs to another question (", saved.substr(0, 200), ')'));
}

bool SavePace::is_due(std::uint64_t bytes) const {
  const auto cost = std::max(last_cost_, std::chrono::milliseconds(bytes / bytes_per_millisecond));
  return least_interval_.count() == 0 ||
         work_->elapsed() - last_saved_ >= std::max(least_interval_, 10 * cost);
}

void SavePace::time(const std::function<void()>& save) {
  const std::chrono::milliseconds start = work_->elapsed();
  save();
  last_saved_ = work_->elapsed();
  last_cost_ = last_saved_ - start;
}

void SavePace::start_again() {
  last_saved_ = work_->elapsed();
  last_cost_ = {};
}

}  // namespace inarow::support
