// A checkpoint is a file that names the task, and for each waiting part a file for each layer that it hands
// on and then one of findings, which marks it as whole. The part with an empty spine is the last, and has no
// layer. A change to the words of a block, or to the order in which a side numbers its states, needs a new
// version.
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

platform::File make_scratch(const std::filesystem::path& folder) {
  return support::try_to("make a spill file in", folder,
                         [&] { return platform::File::create_scratch(folder); });
}

}  // namespace

std::uint64_t disk_room(const std::optional<std::filesystem::path>& folder, const Control& control) {
  std::filesystem::path path =
      folder ? std::filesystem::absolute(*folder) : platform::folder_for_large_scratch();
  while (!is_there(path) && path.has_relative_path())
    path = path.parent_path();  // A checkpoint's is made later.
  if (!folder && platform::lives_in_memory(path)) return 0;
  const std::uint64_t available = platform::free_disk_bytes(path);
  return std::min(available - std::min(available / 8, disk_for_others),
                  control.spill_bytes.value_or(available));
}

Shelf::Shelf(const Task& task, const Layout& layout, const SweepOptions& options, support::Work& work)
    : task_(&task),
      layout_(&layout),
      options_(options.count),
      prefix_(support::concat("inarow-values-", options.is_second ? "again-" : "", layout.cut.left_piles,
                              layout.cut.has_spine ? "-spine-" : "-whole-")),
      work_(&work),
      pace_(work, options.between_saves),
      pool_(work) {
  if (options_.checkpoint && options.ranks.own != 0)
    *options_.checkpoint /= support::concat("rank-", options.ranks.own);
  if (options_.checkpoint) folder_.emplace(*options_.checkpoint);
  if (options_.spill_folder) static_cast<void>(make_scratch(*options_.spill_folder));
  if (!folder_) return;
  const std::filesystem::path path = *options_.checkpoint / support::checkpoint_name;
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

std::string Shelf::name_of(const Spine& spine, std::optional<std::size_t> stones) const {
  return support::concat(prefix_, spine.stones, stones ? support::concat('.', *stones) : ".found");
}

std::filesystem::path Shelf::spill_folder() const {
  return options_.spill_folder.value_or(platform::folder_for_large_scratch());
}

template <class Read>
void Shelf::read_file(const std::string& name, const Read& read) const {
  support::StoredFile file(*options_.checkpoint / name, part_file, [&] { work_->poll(); });
  support::expect_question(file, task_->describe() + ", " + name);
  read(file);
  file.expect_end();
}

template <class Write>
bool Shelf::write_file(const std::string& name, const Write& write) {
  try {
    support::StoredFileWriter file(*options_.checkpoint / name, part_file);
    file.write_string(task_->describe() + ", " + name);
    write(file);
    file.commit();
    return true;
  } catch (const StorageError& error) {
    if (const auto warn = std::exchange(options_.on_warning, nullptr))
      warn(support::say("values_unsaved", "progress is not being saved: {}", error.message()));
    return false;
  }
}

Part& Shelf::push(const Spine& spine) {
  return *parts_.emplace_back(std::make_unique<Part>(*layout_, spine, *work_));
}

bool Shelf::push_saved(const Spine& spine) {
  if (!folder_ || !is_there(*options_.checkpoint / name_of(spine))) return false;
  for (std::size_t stones = 0; stones <= layout_->cells(); ++stones) {
    if (is_handed_on(spine, stones) && !is_there(*options_.checkpoint / name_of(spine, stones))) return false;
  }
  Part& part = push(spine);
  read_file(name_of(spine), [&](support::StoredFile& file) {
    const std::span<const Word> findings = file.read_array<Word>(file.read<Word>());
    part.findings.assign(findings.begin(), findings.end());
  });
  part.is_saved = true;
  for (std::size_t stones = 0; stones < part.slots.size(); ++stones)
    part.slots[stones].is_saved = is_handed_on(spine, stones);
  return true;
}

void Shelf::remove(const Part& part) {
  std::erase_if(parts_, [&](const auto& each) { return each.get() == &part; });
}

bool Shelf::is_handed_on(const Spine& spine, std::size_t stones) const noexcept {
  return spine.height() != 0 && stones > task_->least_stones && stones >= spine.height() &&
         stones <= layout_->most_stones(spine) && (stones % 2 == 1) == (spine.stones.back() == 'b');
}

Layer& Shelf::add_layer(Part& part, std::size_t stones) {
  return *(part.slots[stones].layer =
               std::make_unique<Layer>(part.sides, stones, task_->scale().planes(stones), pool_, *work_));
}

const Layer& Shelf::fetch(Part& part, std::size_t stones) {
  const Part::Slot& slot = part.slots[stones];
  if (slot.layer) return *slot.layer;
  Layer& layer = add_layer(part, stones);
  if (slot.is_saved) {
    read_file(name_of(part.sides.spine, stones), [&](support::StoredFile& file) {
      if (!layer.read([&](std::span<Word> words) { file.read_into(words); }, file.bytes_left()))
        file.refuse("its blocks are damaged");
    });
    return layer;
  }
  support::try_to("read the spill file in", spill_folder(), [&] {
    std::uint64_t offset = 0;
    std::uint64_t got = 0;
    const auto read = [&](std::span<Word> words) {
      got += slot.scratch->read_at(std::exchange(offset, offset + words.size_bytes()),
                                   std::as_writable_bytes(words));
    };
    if (!layer.read(read, slot.scratch_bytes) || got != slot.scratch_bytes)
      throw std::system_error(std::make_error_code(std::errc::io_error));
  });
  return layer;
}

// The files of a saved part stay until a part that follows from it is saved.
void Shelf::drop(Part& part, std::size_t stones) {
  const Part::Slot slot = std::exchange(part.slots[stones], {});
  spilled_bytes_ -= slot.scratch_bytes;
  std::error_code ignored;
  if (slot.is_saved && !part.is_saved)
    std::filesystem::remove(*options_.checkpoint / name_of(part.sides.spine, stones), ignored);
}

bool Shelf::save(Part& part, std::size_t stones) {
  Part::Slot& slot = part.slots[stones];
  if (slot.is_saved || !slot.layer) return slot.is_saved;
  return slot.is_saved = write_file(name_of(part.sides.spine, stones), [&](support::StoredFileWriter& file) {
           slot.layer->write([&](std::span<const Word> words) { file.write_array(words); });
         });
}

void Shelf::offer_to_save(bool is_final) {
  std::uint64_t bytes = 0;
  for (const auto& part : parts_) {
    for (const Part::Slot& slot : part->slots)
      bytes += slot.layer && !slot.is_saved ? slot.layer->bytes() : 0;
  }
  if (!folder_ || !(is_final || pace_.is_due(bytes))) return;
  pace_.time([&] {
    for (const auto& part : parts_) {
      if (part->is_saved) continue;
      for (std::size_t stones = 0; stones < part->slots.size(); ++stones) {
        if (is_handed_on(part->sides.spine, stones) && !save(*part, stones)) return;
      }
      part->is_saved = write_file(name_of(part->sides.spine), [&](support::StoredFileWriter& file) {
        file.write(Word{part->findings.size()});
        file.write_array(std::span(part->findings));
      });
      if (!part->is_saved) return;
      const std::string own = prefix_ + part->sides.spine.stones;
      folder_->remove_leftovers(
          [&](std::string_view name) { return name.starts_with(own) && !name.starts_with(own + '.'); });
    }
  });
}

void Shelf::spill(Part::Slot& slot) {
  const std::uint64_t bytes = slot.layer->bytes();
  if (bytes > disk_room(options_.spill_folder, {}) ||
      spilled_bytes_ + bytes > work_->control().spill_bytes.value_or(UINT64_MAX))
    return;
  slot.scratch = make_scratch(spill_folder());
  spilled_bytes_ += bytes;
  support::try_to("write the spill file in", spill_folder(), [&] {
    slot.layer->write([&](std::span<const Word> words) {
      slot.scratch->write_at(std::exchange(slot.scratch_bytes, slot.scratch_bytes + words.size_bytes()),
                             std::as_bytes(words));
    });
  });
}

void Shelf::make_room(std::uint64_t bytes, const Layer* staying) {
  const auto has_room = [&] { return work_->memory_free() + pool_.bytes() >= bytes; };
  for (const auto& part : parts_) {
    // The fullest layers are needed first, so they go last.
    for (std::size_t stones = 0; stones < part->slots.size() && !has_room(); ++stones) {
      Part::Slot& slot = part->slots[stones];
      if (!slot.layer || slot.layer.get() == staying) continue;
      if (!(folder_ && save(*part, stones)) && !slot.scratch) spill(slot);
      if (slot.is_saved || slot.scratch) slot.layer.reset();
    }
  }
  // What is no chunk needs the memory itself.
  if (staying == nullptr && work_->memory_free() < bytes) pool_.clear();
}

}  // namespace inarow::values
