// A checkpoint is a file that names the task, and a file for each waiting part. The part with an empty spine
// is the last, and holds only the findings.
#include "values/shelf.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "platform/folders.hpp"
#include "support/files/storage_error.hpp"

namespace inarow::values {
namespace {

constexpr support::FileKind task_file{"values checkpoint", 2};
constexpr support::FileKind part_file{"part of a values checkpoint", 1};
constexpr std::uint64_t disk_for_others = std::uint64_t{256} << 20U;

bool is_there(const std::filesystem::path& path) {
  std::error_code unknown;
  return std::filesystem::exists(path, unknown);
}

platform::File make_scratch(const std::optional<std::filesystem::path>& folder) {
  const std::filesystem::path path = folder.value_or(platform::folder_for_large_scratch());
  return support::try_to("make a spill file in", path, [&] { return platform::File::create_scratch(path); });
}

}  // namespace

std::uint64_t disk_room(const std::optional<std::filesystem::path>& folder, const Control& control) {
  const std::filesystem::path path = folder && is_there(*folder) ? *folder : platform::folder_for_large_scratch();
  if (!folder && platform::lives_in_memory(path)) return 0;
  const std::uint64_t available = platform::free_disk_bytes(path);
  return std::min(available - std::min(available / 8, disk_for_others), control.spill_bytes.value_or(available));
}

Shelf::Shelf(const Task& task, const Layout& layout, const CountOptions& options, std::chrono::milliseconds between_saves, ChunkPool& pool, support::Work& work)
    : task_(&task), layout_(&layout), options_(options), pool_(&pool), work_(&work), pace_(work, between_saves) {
  if (options.checkpoint) folder_.emplace(*options.checkpoint);
  if (options.spill_folder) static_cast<void>(make_scratch(options.spill_folder));
  if (!options.checkpoint) return;
  const std::filesystem::path path = *options.checkpoint / support::checkpoint_name;
  if (is_there(path)) {
    support::StoredFile file(path, task_file);
    support::expect_question(file, task.describe());
  } else {
    support::StoredFileWriter file(path, task_file);
    file.write_string(task.describe());
    file.commit();
  }
  folder_->remove_leftovers();
}

std::string Shelf::name_of(const Spine& spine) const {
  return support::concat("inarow-values-", layout_->cut.left_piles, layout_->cut.has_spine ? "-spine-" : "-whole-", spine.stones);
}

bool Shelf::push_saved(const Spine& spine) {
  if (!folder_ || !is_there(*options_.checkpoint / name_of(spine))) return false;
  items_.push_back({.spine = spine, .is_saved = true});
  return true;
}

void Shelf::push(std::unique_ptr<Part> part) {
  items_.push_back({.spine = part->sides.spine});
  items_.back().part = std::move(part);
}

std::unique_ptr<Part> Shelf::pop() {
  Item item = std::move(items_.back());
  items_.pop_back();
  return item.part ? std::move(item.part) : load(item);
}

std::unique_ptr<Part> Shelf::load(const Item& item) const {
  auto part = std::make_unique<Part>(*layout_, item.spine, task_->least_stones, *work_);
  if (item.scratch) {
    std::uint64_t offset = 0;
    const auto read = [&](std::span<Word> words) {
      if (item.scratch->read_at(std::exchange(offset, offset + words.size_bytes()), std::as_writable_bytes(words)) != words.size_bytes())
        throw std::system_error(std::make_error_code(std::errc::io_error));
    };
    support::try_to("read the spill file in", options_.spill_folder.value_or(platform::folder_for_large_scratch()), [&] {
      if (!part->read(read, item.scratch_bytes / sizeof(Word), task_->scale(), *pool_, *work_)) throw std::system_error(std::make_error_code(std::errc::io_error));
    });
    return part;
  }
  support::StoredFile file(*options_.checkpoint / name_of(item.spine), part_file, [&] { work_->poll(); });
  support::expect_question(file, task_->describe() + ", " + name_of(item.spine));
  const auto read = [&](std::span<Word> words) { file.read_into(words); };
  if (!part->read(read, file.bytes_left() / sizeof(Word), task_->scale(), *pool_, *work_)) file.refuse("its blocks are damaged");
  file.expect_end();
  return part;
}

void Shelf::save_all() {
  try {
    for (Item& item : items_) {
      if (item.is_saved || !item.part) continue;
      const std::string name = name_of(item.spine);
      support::StoredFileWriter file(*options_.checkpoint / name, part_file);
      file.write_string(task_->describe() + ", " + name);
      item.part->write([&](std::span<const Word> words) {
        if (words.size() != BlockHead::words) work_->poll();
        file.write_array(words);
      });
      file.commit();
      item.is_saved = true;
      folder_->remove_leftovers([&](std::string_view other) { return other.starts_with(name) && other != name; });
    }
  } catch (const StorageError& error) {
    if (const auto warn = std::exchange(options_.on_warning, nullptr))
      warn(support::say("values_unsaved", "progress is not being saved: {}", error.message()));
  }
}

void Shelf::offer_to_save(bool is_final) {
  std::uint64_t bytes = 0;
  for (const Item& item : items_) bytes += item.is_saved || !item.part ? 0 : item.part->bytes();
  if (folder_ && (is_final || pace_.is_due(bytes))) pace_.time([&] { save_all(); });
}

void Shelf::spill(Item& item) {
  std::uint64_t spilled = item.part->bytes();
  if (spilled > disk_room(options_.spill_folder, {})) return;
  for (const Item& other : items_) spilled += other.scratch_bytes;
  if (spilled > work_->control().spill_bytes.value_or(UINT64_MAX)) return;
  item.scratch = make_scratch(options_.spill_folder);
  support::try_to("write the spill file in", options_.spill_folder.value_or(platform::folder_for_large_scratch()), [&] {
    item.part->write([&](std::span<const Word> words) {
      work_->poll();
      item.scratch->write_at(std::exchange(item.scratch_bytes, item.scratch_bytes + words.size_bytes()), std::as_bytes(words));
    });
  });
}

void Shelf::make_room(std::uint64_t bytes) {
  for (Item& item : items_) {
    if (pool_->room() >= bytes) return;
    if (!item.part) continue;
    if (folder_ && !item.is_saved) pace_.time([&] { save_all(); });
    if (!item.is_saved) spill(item);
    if (item.is_saved || item.scratch) item.part.reset();
  }
}

}  // namespace inarow::values
