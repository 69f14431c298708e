// The file holds the task, the number of finished cuts and the tallies of each. If the next cut was begun,
// its tallies follow, then a layer's stones and the words of each block that is made or reflected.
// A change to the cuts, the fold, or the order in which a side numbers its states needs a new version.
#include "values/checkpoint.hpp"

#include <system_error>
#include <utility>

namespace inarow::values {
namespace {

constexpr support::FileKind values_checkpoint{"values checkpoint", 1};

Block read_block(support::StoredFile& file, const Shape& left, const Shape& right, Scratch<Word>& room) {
  file.read_into(std::span(room.room(BlockHead::words), BlockHead::words));
  const BlockHead head = Block(room.data()).head();
  const std::uint64_t rest = head.block_words() - BlockHead::words;
  if (head.left_states != left.states || head.right_states != right.states || head.left_rows == 0 ||
      head.right_rows == 0 || rest > file.bytes_left() / sizeof(Word))
    file.refuse("its blocks are damaged");
  file.read_into(std::span(room.room(head.block_words(), BlockHead::words) + BlockHead::words, static_cast<std::size_t>(rest)));
  const Block block(room.data());
  bool is_sound = true;
  for (std::size_t state = 0; state < left.states; ++state) is_sound &= block.left_rows()[state] < head.left_rows;
  for (std::size_t state = 0; state < right.states; ++state) is_sound &= block.right_rows()[state] < head.right_rows;
  if (!is_sound) file.refuse("its blocks are damaged");
  return block;
}

}  // namespace

Checkpoint::Checkpoint(const Task& task, const CountOptions& options,
                       std::chrono::milliseconds least_interval, support::Work& work)
    : task_(task), warn_(options.on_warning), work_(&work), pace_(work, least_interval) {
  const auto& folder = options.checkpoint;
  if (!folder) return;
  folder_.emplace(*folder);
  path_ = *folder / support::checkpoint_name;
  std::error_code error;
  if (!std::filesystem::exists(*path_, error)) {
    save(nullptr, {});
    return;
  }
  support::StoredFile& file = begun_.emplace(*path_, values_checkpoint, [&] { work.poll(); });
  support::expect_question(file, task.describe());
  for (auto cuts = file.read<std::uint64_t>(); cuts != 0; --cuts) finished_.push_back(read_tallies());
  if (file.bytes_left() == 0) begun_.reset();
  folder_->remove_leftovers();
}

Tallies Checkpoint::read_tallies() {
  Tallies tallies(static_cast<std::size_t>(task_.rules.size.cells()) + 1);
  begun_->read_into(std::span(tallies));
  return tallies;
}

void Checkpoint::save(const Layer* layer, const Tallies& tallies) {
  if (!path_) return;
  support::StoredFileWriter file(*path_, values_checkpoint);
  file.write_string(task_.describe());
  file.write(std::uint64_t{finished_.size()});
  for (const Tallies& each : finished_) file.write_array(std::span(each));
  if (layer != nullptr) {
    file.write_array(std::span(tallies));
    file.write(std::uint64_t{layer->stones()});
    Scratch<Word> room(*work_);
    for (std::size_t index = 0; index < layer->size(); ++index) {
      if (!layer->has(index)) continue;
      work_->poll();
      file.write_array(layer->get(index, room).words());
    }
  }
  file.commit();
}

void Checkpoint::save_or_warn(const Layer* layer, const Tallies& tallies) {
  try {
    save(layer, tallies);
  } catch (const StorageError& error) {
    if (const auto warn = std::exchange(warn_, nullptr))
      warn(support::say("values_unsaved", "progress is not being saved: {}", error.message()));
  }
}

void Checkpoint::finish_cut(const Tallies& tallies) {
  finished_.push_back(tallies);
  save_or_warn(nullptr, {});
  pace_.start_again();
}

std::unique_ptr<Layer> Checkpoint::resume(const Sides& sides, const Fold& fold, ChunkPool& pool, Tallies& tallies) {
  if (!begun_) return nullptr;
  tallies = read_tallies();
  const auto stones = begun_->read<std::uint64_t>();
  if (stones < task_.least_stones || stones > sides.layout.cells()) begun_->refuse("its blocks are damaged");
  auto layer = std::make_unique<Layer>(sides, static_cast<std::size_t>(stones), pool, *work_);
  Scratch<Word> room(*work_);
  for (std::size_t index = 0; index < layer->size(); ++index) {
    const Profile profile = layer->profile(index);
    if (fold.weight(profile) == 0 && !fold.is_reflected(profile)) continue;
    work_->poll();
    layer->put(index, read_block(*begun_, sides.left[profile.left], sides.right[profile.right], room));
  }
  begun_->expect_end();
  begun_.reset();
  pace_.start_again();
  return layer;
}

void Checkpoint::offer(const Layer& layer, const Tallies& tallies) {
  if (path_ && pace_.is_due(layer.bytes())) pace_.time([&] { save_or_warn(&layer, tallies); });
}

}  // namespace inarow::values
