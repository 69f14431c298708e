// The paths that reach one layer of the product, as a bag of records in pages. A record is the key of a line
// state, then its Entries.
//
// The count is linear, so a key may stand in several records, and any part of a table can be moved on
// by itself. Passes, spilling, checkpoints and ranks all rest on that.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "count/paths/entries.hpp"
#include "count/paths/page_store.hpp"

namespace inarow::count {

/// In one record, which lies within a page. An entry has two bytes or more.
inline constexpr std::size_t max_entries = page_bytes / 2;
static_assert(max_entries <= 0xFFFF, "a header holds their number in 16 bits");

/// Calls `visit(key)` for each record. Its Entries start at `key + key_words`.
template <class Visit>
void for_each_record(std::span<const Word> page, std::size_t key_words, Visit visit) {
  const Word* const last = page.data() + page.size();
  for (const Word* key = page.data(); key != last; key = Entries(key + key_words).end()) visit(key);
}

struct Page {
  Word* words = nullptr;  ///< Null while it is in the spill file.
  std::uint64_t slot = 0;
  std::uint32_t size = 0;  ///< In words.
  std::uint32_t records = 0;
  /// Records that will merge mostly share a group, so a group is best moved on in one go.
  std::uint32_t group = 0;
};

/// Takes a full page from `store.take()`, and leaves it in memory or spills it.
[[nodiscard]] Page settle_page(PageStore& store, Page page);
void discard_page(PageStore& store, const Page& page);

/// The words of a settled page, read back from the spill file if need be.
class PageReader {
 public:
  PageReader() = default;
  PageReader(PageStore& store, const Page& page);

  [[nodiscard]] std::span<const Word> words() const noexcept { return words_; }

 private:
  struct GiveBack {
    PageStore* store;
    void operator()(Word* page) const { store->give_back(page); }
  };

  std::unique_ptr<Word, GiveBack> borrowed_;
  std::span<const Word> words_;
};

/// Settled pages. Whoever drops one discards it.
using PathTable = std::vector<Page>;

/// Spills the pages of `tables`, which may be null, until the store holds at most `bytes`, or only the pages
/// of others.
void shrink_store(PageStore& store, std::span<PathTable* const> tables, std::uint64_t bytes);

/// One thread's output: an open page for each group.
class TableWriter {
 public:
  TableWriter(PageStore& store, std::size_t groups) : store_(&store), open_(groups) {}

  /// Writes `size` entries of one key. `fill(out, n)` takes the next n of them, writes those that it keeps
  /// from `out` on, and returns their number. A long list goes on in another record on the next page.
  template <class Key, class Fill>
  void write(std::size_t group, Key key, EntryLayout layout, std::size_t size, Fill fill) {
    assert(group < open_.size());
    const std::size_t head = key.size() + 1;
    for (Page& page = open_[group]; size != 0;) {
      std::size_t taken = size;
      if (page.words == nullptr || page.size + head + layout.words_for(size) + entry_slack > page_words)
          [[unlikely]]
        taken = make_room(group, head, layout, size);
      Word* const record = page.words + page.size;
      for (std::size_t word = 0; word < key.size(); ++word) record[word] = key[word];
      const std::size_t kept = fill(reinterpret_cast<std::byte*>(record + head), taken);
      record[head - 1] = layout.header(kept);
      size -= taken;
      if (kept == 0) continue;
      page.size += static_cast<std::uint32_t>(head + layout.words_for(kept));
      ++page.records;
      // Too many pages are open for the processor to see by itself where the next record will go.
      for (std::size_t line = 1; line <= 3; ++line)
        __builtin_prefetch(page.words + std::min(page.size + 8 * line, page_words), 1);
    }
  }
  void finish_into(PathTable& table);

 private:
  // Returns how many of the entries fit.
  [[gnu::noinline]] std::size_t make_room(std::size_t group, std::size_t head, EntryLayout layout,
                                          std::size_t size);
  void close(Page& page);

  PageStore* store_;
  std::vector<Page> open_;
  PathTable full_;
};

}  // namespace inarow::count
