// The file holds the task, the finished tallies, how far the next route has come, and that route's table.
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

void write_number(support::StoredFileWriter& file, const BigCount& number) {
  file.write(std::uint64_t{number.limbs().size()});
  file.write_array(std::span(number.limbs()));
}

BigCount read_number(support::StoredFile& file) {
  const auto limbs = file.read_array<std::uint64_t>(file.read<std::uint64_t>());
  return BigCount::from_limbs({limbs.begin(), limbs.end()});
}

void write_tally(support::StoredFileWriter& file, const Tally& tally) {
  file.write(std::uint64_t{tally.won.size()});
  for (std::size_t moves = 0; moves < tally.won.size(); ++moves) {
    write_number(file, tally.line_free[moves]);
    write_number(file, tally.won[moves]);
  }
}

Tally read_tally(support::StoredFile& file, int least_lengths, int most_lengths) {
  const auto lengths = file.read<std::uint64_t>();
  if (lengths < to_size(least_lengths) || lengths > to_size(most_lengths))
    file.refuse("its totals are damaged");
  Tally tally;
  while (tally.won.size() < lengths) {
    tally.line_free.push_back(read_number(file));
    tally.won.push_back(read_number(file));
  }
  return tally;
}

void remove_half_written_files(const std::filesystem::path& folder) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(".inarow-") && name.ends_with(".part"))
      std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace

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
  if (std::filesystem::exists(*path_, error)) {
    read_start(table_.emplace(*path_, checkpoint_kind, [&] { work.poll(); }));
    if (begun_.tally.lengths() == 0) table_.reset();
    remove_half_written_files(*folder);
  } else {
    save({}, {});
  }
}

void Checkpoint::read_start(support::StoredFile& file) {
  if (const std::string_view task = file.read_string(); task != task_.describe())
    file.refuse(support::concat("it belongs to another question (", task.substr(0, 200), ')'));
  for (auto routes = file.read<std::uint64_t>(); routes != 0; --routes)
    finished_.push_back(read_tally(file, task_.moves + 1, task_.moves + 1));
  begun_.tally = read_tally(file, 0, task_.moves + 1);
  begun_.extensions = read_number(file);
  if (begun_.tally.lengths() == 0) file.expect_end();
}

void Checkpoint::save(const Reached& reached,
                      const std::function<void(support::StoredFileWriter&)>& write_table) {
  if (!path_) return;
  support::StoredFileWriter file(*path_, checkpoint_kind);
  file.write_string(task_.describe());
  file.write(std::uint64_t{finished_.size()});
  for (const Tally& tally : finished_) write_tally(file, tally);
  write_tally(file, reached.tally);
  write_number(file, reached.extensions);
  if (write_table) write_table(file);
  file.commit();
  last_saved_ = work_->elapsed();
}

void Checkpoint::finish_route(const Tally& tally) {
  finished_.push_back(tally);
  last_cost_ = {};
  save({}, {});
}

std::optional<Reached> Checkpoint::resume(const std::function<void(support::StoredFile&, int)>& read_table) {
  if (!table_) return std::nullopt;
  read_table(*table_, begun_.tally.lengths() - 1);
  table_->expect_end();
  table_.reset();
  last_saved_ = work_->elapsed();
  return std::move(begun_);
}

void Checkpoint::offer(const Reached& reached, std::uint64_t table_bytes,
                       const std::function<void(support::StoredFileWriter&)>& write_table) {
  const std::chrono::milliseconds start = work_->elapsed();
  const auto cost = std::max(last_cost_, std::chrono::milliseconds(table_bytes / bytes_per_millisecond));
  if (!path_ || (least_interval_.count() != 0 && start - last_saved_ < std::max(least_interval_, 10 * cost)))
    return;
  save(reached, write_table);
  last_cost_ = last_saved_ - start;
}

}  // namespace inarow::games
