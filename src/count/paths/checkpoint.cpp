// The manifest names the parts of the table, one from each rank, and is replaced only after they are
// whole. So the folder always holds one consistent state, whenever the process dies.
#include "count/paths/checkpoint.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "count/paths/first_format.hpp"
#include "inarow/errors.hpp"
#include "platform/folders.hpp"
#include "support/files/stored_file.hpp"
#include "support/numbers/random.hpp"
#include "support/text/concat.hpp"

namespace inarow::count {
namespace {

using support::concat;

constexpr support::FileKind manifest_kind{"count checkpoint", 2};
constexpr support::FileKind part_kind{"count checkpoint table", 2};
constexpr std::string_view manifest_name = support::checkpoint_name;
constexpr std::string_view part_prefix = "inarow-table-";

template <class T>
Word digest_with(Word digest, std::span<T> items) {
  return support::mix_bits(digest + support::checksum(std::as_bytes(items)));
}

void write_words(support::StoredFileWriter& file, std::span<const Word> words) {
  file.write(Word{words.size()});
  file.write_array(words);
}

std::span<const Word> read_words(support::StoredFile& file) {
  return file.read_array<Word>(file.read<Word>());
}

}  // namespace

void Fingerprint::add(const OrderLayer& layer) { value = digest_with(value, layer.successors.span()); }

Checkpoint::Checkpoint(support::Work& work, Cluster& cluster, std::filesystem::path folder,
                       std::string question, std::chrono::milliseconds least_interval, DiskWatch disk)
    : work_(&work),
      cluster_(&cluster),
      folder_(std::move(folder)),
      question_(std::move(question)),
      pace_(work, least_interval),
      disk_(std::move(disk)),
      saved_at_(work.elapsed()) {
  if (cluster.rank() == 0) own_folder_.emplace(folder_);
  if (cluster.agree(exists_in(folder_) ? 1 : 0) != 0) {
    read_manifest();
    cluster.agree(0);
    remove_leftovers();
  } else {
    commit({});
  }
}

bool Checkpoint::exists_in(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return std::filesystem::exists(folder / manifest_name, unreadable);
}

std::filesystem::path Checkpoint::part_path(Word generation, std::size_t part) const {
  return folder_ / concat(part_prefix, generation, '-', part);
}

void Checkpoint::read_manifest() {
  support::StoredFile file(folder_ / manifest_name, manifest_kind);
  support::expect_question(file, question_);
  generation_ = file.read<Word>();
  for (Word sweeps = file.read<Word>(); sweeps != 0; --sweeps) {
    std::optional<Totals> totals = totals_from_words(read_words(file));
    if (!totals) file.refuse("its totals are damaged");
    finished_.push_back(*std::move(totals));
  }
  saved_.layer = static_cast<int>(file.read<Word>());
  saved_.fingerprint.value = file.read<Word>();
  const std::span<const Word> digests = read_words(file);
  saved_.part_digests.assign(digests.begin(), digests.end());
  saved_.paired = file.version() != 1 && file.read<Word>() != 0;
  file.expect_end();
}

void Checkpoint::commit(SavedTable table) {
  saved_ = std::move(table);
  ++generation_;
  if (cluster_->rank() == 0) {
    support::StoredFileWriter file(folder_ / manifest_name, manifest_kind);
    file.write_string(question_);
    file.write(generation_);
    file.write(Word{finished_.size()});
    for (const Totals& totals : finished_) write_words(file, to_words(totals));
    file.write(static_cast<Word>(saved_.layer));
    file.write(saved_.fingerprint.value);
    write_words(file, saved_.part_digests);
    file.write(static_cast<Word>(saved_.paired));
    file.commit();
  }
  saved_at_ = work_->elapsed();
  next_warning_ = {};
  remove_leftovers();
}

// Older parts, and files that a killed run left half written. They stay unless the manifest that
// does without them is on the disk. No rank goes on before this is done.
void Checkpoint::remove_leftovers() const {
  if (own_folder_ && !platform::sync_folder(folder_)) {
    std::vector<std::string> kept(saved_.part_digests.size());
    for (std::size_t part = 0; part < kept.size(); ++part)
      kept[part] = part_path(generation_, part).filename().string();
    own_folder_->remove_leftovers([&](std::string_view name) {
      return name.starts_with(part_prefix) && std::ranges::find(kept, name) == kept.end();
    });
  }
  cluster_->agree(0);
}

void Checkpoint::finish_sweep(const Totals& totals) {
  finished_.push_back(totals);
  commit({});
  pace_.start_again();
}

bool Checkpoint::has_room_for(const PathTable& table) {
  // A table that spills may need its size in disk again by the next save, and without that the count would
  // end.
  const bool spills = std::ranges::count(table, nullptr, &Page::words) != 0;
  const std::uint64_t needed = std::uint64_t{table.size()} * page_bytes * cluster_->size() * (spills ? 2 : 1);
  const std::uint64_t room = disk_.free_bytes(folder_);
  if (room >= needed || (room == 0 && !spills)) return true;  // 0 may mean unknown, and then a write tells.
  const auto at_stake = std::chrono::ceil<std::chrono::seconds>(work_->elapsed() - saved_at_);
  if (!disk_.warn || at_stake < next_warning_) return false;
  next_warning_ = std::max<std::chrono::seconds>(2 * at_stake, std::chrono::minutes(1));
  disk_.warn(support::say(
      "checkpoint_no_room",
      "progress is not being saved: that needs {} in {}, which has {} free; a stop would now "
      "lose the last {} s of work, and all that follows until there is room",
      support::describe_bytes(needed), folder_.string(), support::describe_bytes(room), at_stake.count()));
  return false;
}

void Checkpoint::offer_table(PageStore& store, const PathTable& table, int layer, Fingerprint fingerprint,
                             bool paired) {
  const bool is_due =
      own_folder_ && pace_.is_due(std::uint64_t{table.size()} * page_bytes) && has_room_for(table);
  if (cluster_->agree(is_due ? 1 : 0) == 0) return;
  pace_.time([&] { commit({layer, fingerprint, write_parts(store, table), paired}); });
}

std::vector<Word> Checkpoint::write_parts(PageStore& store, const PathTable& table) const {
  support::StoredFileWriter file(part_path(generation_ + 1, cluster_->rank()), part_kind);
  Word digest = 0;
  file.write(Word{table.size()});
  for (const Page& page : table) {
    work_->poll();
    const PageReader reader(store, page);
    file.write(page.records);
    file.write(page.group);
    write_words(file, reader.words());
    digest = digest_with(digest, reader.words());
  }
  file.commit();
  std::vector<Word> digests;
  for (const std::vector<Word>& part : cluster_->gather({digest})) digests.push_back(part.front());
  return digests;
}

PathTable Checkpoint::load_table(PageStore& store, Fingerprint fingerprint, std::size_t key_words) const {
  if (fingerprint.value != saved_.fingerprint.value) {
    throw StorageError(
        concat((folder_ / manifest_name).string(), ": its table was made with other automata"));
  }
  PathTable table;
  std::size_t seen = 0;
  std::vector<Word> words;
  for (std::size_t part = 0; part < saved_.part_digests.size(); ++part) {
    // With as many ranks as before, each takes its own part back. Otherwise they deal the pages out.
    const bool same_ranks = saved_.part_digests.size() == cluster_->size();
    if (same_ranks && part != cluster_->rank()) continue;
    support::StoredFile file(part_path(generation_, part), part_kind, [&] { work_->poll(); });
    Word digest = 0;
    for (Word pages = file.read<Word>(); pages != 0; --pages) {
      work_->poll();
      Page page{.records = file.read<std::uint32_t>(), .group = file.read<std::uint32_t>()};
      const auto size = file.read<Word>();
      if (size > page_words) file.refuse("a page is too long");
      words.resize(static_cast<std::size_t>(size));
      file.read_into(std::span(words));
      digest = digest_with(digest, std::span(words));
      if (!same_ranks && seen++ % cluster_->size() != cluster_->rank()) continue;
      if (file.version() == 1) {
        convert_first_format(store, words, key_words, page.group, table);
        continue;
      }
      page.words = store.take();
      page.size = static_cast<std::uint32_t>(words.size());
      std::ranges::copy(words, page.words);
      table.push_back(settle_page(store, page));
    }
    file.expect_end();
    if (digest != saved_.part_digests[part]) file.refuse("it belongs to another checkpoint");
  }
  return table;
}

}  // namespace inarow::count
