// The file holds the task, the finished tallies, and the state of the next route if that was begun.
// A change to the order of a table, or to the engine that a task gets, needs a new version.
#include "games/checkpoint.hpp"

#include <system_error>

namespace inarow::games {
namespace {

constexpr support::FileKind checkpoint_kind{"games checkpoint", 1};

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
    : task_(task), pace_(work, least_interval) {
  if (!folder) return;
  folder_.emplace(*folder);
  path_ = *folder / support::checkpoint_name;
  std::error_code error;
  if (!std::filesystem::exists(*path_, error)) {
    save({});
    return;
  }
  support::StoredFile& file = begun_.emplace(*path_, checkpoint_kind, [&] { work.poll(); });
  support::expect_question(file, task.describe());
  const std::size_t lengths = to_size(task.moves) + 1;
  for (auto routes = file.read<std::uint64_t>(); routes != 0; --routes) {
    Tally& tally = finished_.emplace_back();
    tally.line_free = read_numbers(file, lengths, lengths);
    tally.won = read_numbers(file, lengths, lengths);
  }
  if (file.bytes_left() == 0) begun_.reset();
  folder_->remove_leftovers();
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
}

void Checkpoint::finish_route(const Tally& tally) {
  finished_.push_back(tally);
  save({});
  pace_.start_again();
}

void Checkpoint::resume(const std::function<void(support::StoredFile&)>& read_state) {
  if (!begun_) return;
  read_state(*begun_);
  begun_->expect_end();
  begun_.reset();
  pace_.start_again();
}

void Checkpoint::offer(std::uint64_t bytes,
                       const std::function<void(support::StoredFileWriter&)>& write_state) {
  if (path_ && pace_.is_due(bytes)) pace_.time([&] { save(write_state); });
}

}  // namespace inarow::games
