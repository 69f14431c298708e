// The file holds the task, the finished tallies, and the state of the next route if that was begun.
// A change to the order of a table, or to the engine that a task gets, needs a new version.
#include "games/checkpoint.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "inarow/errors.hpp"
#include "support/concat.hpp"

namespace inarow::games {
namespace {

constexpr support::FileKind checkpoint_kind{"games checkpoint", 1};
// The counter of positions uses the same name, so that each refuses the other's folder.
constexpr std::string_view checkpoint_name = "inarow-checkpoint";
// A modest disk, for the first guess at the time that saving takes.
constexpr std::uint64_t bytes_per_millisecond = std::uint64_t{256} << 10U;

void remove_half_written_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(".inarow-") && name.ends_with(".part"))
      std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace

void write_numbers(support::StoredFileWriter& file, const std::vector<BigCount>& numbers) {
  file.write(std::uint64_t{numbers.size()});
  for (const BigCount& number : numbers) {
    file.write(std::uint64_t{number.limbs().size()});
    file.write_array(std::span(number.limbs()));
  }
}

std::vector<BigCount> read_numbers(support::StoredFile& file, std::size_t least, std::size_t most) {
  const auto count = file.read<std::uint64_t>();
  if (count < least || count > most) file.refuse("its totals are damaged");
  std::vector<BigCount> numbers;
  while (numbers.size() < count) {
    const auto limbs = file.read_array<std::uint64_t>(file.read<std::uint64_t>());
    numbers.push_back(BigCount::from_limbs({limbs.begin(), limbs.end()}));
  }
  return numbers;
}

Checkpoint::Checkpoint(support::Work& work, const Task& task,
                       const std::optional<std::filesystem::path>& folder,
                       std::chrono::milliseconds least_interval)
    : work_(&work), task_(task), least_interval_(least_interval), last_saved_(work.elapsed()) {
  if (!folder) return;
  std::error_code error;
  std::filesystem::create_directories(*folder, error);
  if (error) {
    throw StorageError(
        support::concat(folder->string(), ": cannot make the checkpoint folder: ", error.message()));
  }
  lock_.emplace(*folder);
  path_ = *folder / checkpoint_name;
  if (!std::filesystem::exists(*path_, error)) {
    save({});
    return;
  }
  support::StoredFile& file = begun_.emplace(*path_, checkpoint_kind, [&] { work.poll(); });
  if (const std::string_view saved = file.read_string(); saved != task.describe())
    file.refuse(support::concat("it belongs to another question (", saved.substr(0, 200), ')'));
  const std::size_t lengths = to_size(task.moves) + 1;
  for (auto routes = file.read<std::uint64_t>(); routes != 0; --routes) {
    Tally& tally = finished_.emplace_back();
    tally.line_free = read_numbers(file, lengths, lengths);
    tally.won = read_numbers(file, lengths, lengths);
  }
  if (file.bytes_left() == 0) begun_.reset();
  remove_half_written_files(*folder);
}

void Checkpoint::save(const std::function<void(support::StoredFileWriter&)>& write_state) {
  if (!path_) return;
  support::StoredFileWriter file(*path_, checkpoint_kind);
  file.write_string(task_.describe());
  file.write(std::uint64_t{finished_.size()});
  for (const Tally& tally : finished_) {
    write_numbers(file, tally.line_free);
    write_numbers(file, tally.won);
  }
  if (write_state) write_state(file);
  file.commit();
  last_saved_ = work_->elapsed();
}

void Checkpoint::finish_route(const Tally& tally) {
  finished_.push_back(tally);
  last_cost_ = {};
  save({});
}

void Checkpoint::resume(const std::function<void(support::StoredFile&)>& read_state) {
  if (!begun_) return;
  read_state(*begun_);
  begun_->expect_end();
  begun_.reset();
  last_saved_ = work_->elapsed();
}

void Checkpoint::offer(std::uint64_t bytes,
                       const std::function<void(support::StoredFileWriter&)>& write_state) {
  const std::chrono::milliseconds start = work_->elapsed();
  const auto cost = std::max(last_cost_, std::chrono::milliseconds(bytes / bytes_per_millisecond));
  const bool is_due =
      least_interval_.count() == 0 || start - last_saved_ >= std::max(least_interval_, 10 * cost);
  if (!path_ || !is_due) return;
  save(write_state);
  last_cost_ = last_saved_ - start;
}

}  // namespace inarow::games
