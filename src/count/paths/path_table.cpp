#include "count/paths/path_table.hpp"

#include <functional>
#include <utility>

namespace inarow::count {
namespace {

Page spill_page(PageStore& store, Page page) {
  page.slot = store.spill_file().write({page.words, page.size});
  store.give_back(std::exchange(page.words, nullptr));
  return page;
}

}  // namespace

BigCount Entries::magnitude(std::size_t index) const {
  std::vector<Word> limbs(layout().digits(), static_cast<Word>(layout().top_digit(at(index))));
  for (std::size_t digit = 0; digit + 1 < limbs.size(); ++digit)
    limbs[digit] = layout().low_digit(at(index), digit);
  const bool negative = is_negative(index);
  for (Word& limb : limbs) limb = negative ? ~limb : limb;
  BigCount count = BigCount::from_limbs(std::move(limbs));
  return negative ? count + 1 : count;
}

Page settle_page(PageStore& store, Page page) { return store.admit() ? page : spill_page(store, page); }

void discard_page(PageStore& store, const Page& page) {
  if (page.words == nullptr) return store.spill_file().free_slot(page.slot);
  store.give_back(page.words);
  store.dismiss();
}

void shrink_store(PageStore& store, std::span<PathTable* const> tables, std::uint64_t bytes) {
  const Word* const start = store.surplus_start(bytes);
  if (start == nullptr) return;
  for (PathTable* const table : tables) {
    for (Page& page : table != nullptr ? *table : std::span<Page>()) {
      if (page.words == nullptr || std::less{}(page.words, start)) continue;
      store.work().poll();
      page = spill_page(store, page);
      store.dismiss();
    }
  }
  store.release_from(start);
}

PageReader::PageReader(PageStore& store, const Page& page)
    : borrowed_(page.words == nullptr ? store.take() : nullptr, {&store}),
      words_(borrowed_ ? borrowed_.get() : page.words, page.size) {
  if (borrowed_) store.spill_file().read(page.slot, {borrowed_.get(), page.size});
}

std::size_t TableWriter::make_room(std::size_t group, std::size_t head, EntryLayout layout,
                                   std::size_t size) {
  Page& page = open_[group];
  if (page.words == nullptr ||
      page.size + head + std::max(layout.words_for(1), page_words / 16) + entry_slack > page_words) {
    close(page);
    page = {.words = store_->take(), .group = static_cast<std::uint32_t>(group)};
  }
  const std::size_t fitting = (page_words - page.size - head - entry_slack) * sizeof(Word) / layout.stride();
  assert(fitting != 0);
  return std::min(size, fitting);
}

void TableWriter::close(Page& page) {
  if (page.size != 0) {
    full_.push_back(settle_page(*store_, page));
  } else if (page.words != nullptr) {
    store_->give_back(page.words);
  }
  page = {};
}

void TableWriter::finish_into(PathTable& table) {
  for (Page& page : open_) close(page);
  table.insert(table.end(), full_.begin(), full_.end());
  full_.clear();
}

}  // namespace inarow::count
