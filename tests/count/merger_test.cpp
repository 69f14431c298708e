#include "count/paths/merger.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <numeric>
#include <vector>

namespace inarow::count {
namespace {

// A record's entries for the views from 2 up, each with 256 ^ (count_bytes - 1) paths.
std::vector<Word> entries_of(std::size_t size, std::size_t count_bytes) {
  const EntryLayout layout{2, count_bytes};
  std::vector<Word> words(1 + layout.words_for(size) + entry_slack);
  words.front() = layout.header(size);
  auto* entry = reinterpret_cast<std::byte*>(&words[1]);
  for (std::size_t index = 0; index < size; ++index, entry += layout.stride()) {
    store_at(entry, static_cast<std::uint16_t>(start_view + index));
    entry[layout.stride() - 1] = std::byte{1};
  }
  return words;
}

TEST(CountMerger, AddsAPageOfShortCountsToALongCount) {
  constexpr std::size_t size = 10'000;
  support::Work work({});
  PageStore store(work, std::nullopt);
  store.set_table_allowance(64 * page_bytes);
  OrderLayer order{
      .successors = {work, start_view + size}, .views = start_view + size, .next_views = start_view + size};
  std::iota(order.successors.begin(), order.successors.end(), 0);
  const std::vector<Word> many = entries_of(size, 1);
  const std::vector<Word> one = entries_of(1, 17);
  const Source short_counts(Source::origin(many.data()));

  Merger merger(work);
  merger.start_layer(order);
  TableWriter writer(store, 1);
  merger.merge(std::array{short_counts, Source(Source::origin(one.data())), short_counts}, {&writer, 0, {}});
  PathTable table;
  writer.finish_into(table);

  std::map<OrderView, BigCount> sums;
  for (const Page& page : table) {
    for_each_record({page.words, page.size}, 0, [&](const Word* header) {
      const Entries entries(header);
      for (std::size_t index = 0; index < entries.size(); ++index)
        sums[entries.view(index)] += entries.magnitude(index);
    });
  }
  ASSERT_EQ(sums.size(), size);
  for (const auto& [view, sum] : sums)
    ASSERT_EQ(sum, view == start_view ? BigCount::from_limbs({2, 0, 1}) : BigCount(2)) << view;
}

}  // namespace
}  // namespace inarow::count
