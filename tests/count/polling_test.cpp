// A stop is heeded within a counted amount of work, and what was finished is kept.
#include "support/work/polling.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <string>

#include "count/sample/drawing.hpp"
#include "support/work/key_table.hpp"

namespace inarow::support {
namespace {

TEST(Polling, ASortEndsSoonAfterAStop) {
  std::stop_source stop;
  Work work({.stop = stop.get_token()});
  std::vector<int> items(1'000'000);
  std::iota(items.rbegin(), items.rend(), 0);
  std::size_t looks = 0;
  const auto look = [&](int item) {
    if (++looks == 1000) stop.request_stop();
    return item;
  };
  EXPECT_THROW(sort_polling(work, items, look), Interrupted);
  EXPECT_LE(looks, 2 * items_between_polls);
}

TEST(Polling, AGrowingTableHeedsAStop) {
  std::stop_source stop;
  stop.request_stop();
  Work work({.stop = stop.get_token()});
  Buffer<int> items(work, 2 * items_between_polls);
  EXPECT_THROW(ensure_size(work, items, items.size() + 1), Interrupted);
  KeyTable<std::size_t> table(work, 1);
  std::size_t key = 0;
  const auto fill = [&] {
    for (; key < 4 * items_between_polls; ++key) table.number({&key, 1});
  };
  EXPECT_THROW(fill(), Interrupted);
  EXPECT_LE(key, 2 * items_between_polls);
}

TEST(Polling, AKeyTableNumbersAsAMapDoes) {
  Work work({});
  KeyTable<char> table(work);
  std::map<std::string, std::size_t> plain;
  Random random(1);
  for (int turn = 0; turn < 20000; ++turn) {
    std::string key(random.below(12), '\0');
    for (char& letter : key) letter = static_cast<char>(random.below(2));
    ASSERT_EQ(table.find(key), plain.contains(key) ? plain[key] : 0);
    const std::uint32_t number = table.number(key);
    ASSERT_EQ(number, plain.try_emplace(key, plain.size() + 1).first->second);
    ASSERT_TRUE(std::ranges::equal(table[number], key));
  }
}

TEST(Polling, ALimitInARoundKeepsTheSamplesBeforeIt) {
  for (const unsigned threads : {1U, 3U}) {
    Work work({.threads = threads});
    const auto draw = [](std::uint64_t& number, std::span<Position> positions) {
      for (Position& position : positions) {
        if (number == 150) throw LimitError(Limit::time, "late");
        position.moves = {{static_cast<int>(number++), 1}};
      }
    };
    int received = 0;
    const auto receive = [&](const Position& position) { EXPECT_EQ(position.moves.at(0).row, received++); };
    EXPECT_THROW(count::sample_in_rounds(work, {4, 4}, 1000, receive, draw), LimitError);
    EXPECT_LE(received, 150);
    EXPECT_TRUE(threads > 1 || received == 150) << received;
  }
}

}  // namespace
}  // namespace inarow::support
