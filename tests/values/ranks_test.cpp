// Threads stand in for the ranks here. tests/mpi runs the real ones.
#include "values/ranks.hpp"

#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <set>

#include "published.hpp"

namespace inarow::values {
namespace {

class Post {
 public:
  Ranks ranks(std::size_t own, std::size_t count) {
    const auto send = [=, this](std::size_t to, std::span<const Word> words) {
      const std::lock_guard lock(mutex_);
      letters_[{own, to}].emplace_back(words.begin(), words.end());
      senders_.insert(own);
      arrived_.notify_all();
    };
    const auto receive = [=, this](std::size_t from, std::span<Word> words) {
      std::unique_lock lock(mutex_);
      auto& letters = letters_[{from, own}];
      arrived_.wait(lock, [&] { return !letters.empty(); });
      ASSERT_EQ(letters.front().size(), words.size());
      std::ranges::copy(letters.front(), words.begin());
      letters.pop_front();
    };
    return {own, count, send, receive};
  }
  [[nodiscard]] std::size_t senders() const { return senders_.size(); }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::map<std::pair<std::size_t, std::size_t>, std::deque<std::vector<Word>>> letters_;
  std::set<std::size_t> senders_;
};

// Returns how many ranks sent a part.
std::size_t expect_table(const std::string& board, Size size, std::size_t count,
                         const CountOptions& options) {
  Post post;
  std::vector<std::future<std::vector<ValueRow>>> answers;
  answers.reserve(count);
  for (std::size_t own = 0; own < count; ++own)
    answers.push_back(std::async(std::launch::async, [&, own] {
      return count_on_ranks({.size = size}, {.threads = 1}, options, post.ranks(own, count));
    }));
  for (std::size_t own = 0; own < count; ++own)
    EXPECT_EQ(answers[own].get(), own == 0 ? published_table(board) : std::vector<ValueRow>());
  return post.senders();
}

TEST(ValueRanks, EachSolvesSomeParts) {
  for (const std::size_t count : {2, 3, 5}) EXPECT_EQ(expect_table("5x4", {5, 4}, count, {}), count - 1);
}

TEST(ValueRanks, MayOutnumberTheParts) {
  EXPECT_GT(expect_table("4x4", {4, 4}, 20, {.double_check = true}), 1U);
}

TEST(ValueRanks, ResumeWithAnyNumberOfThem) {
  const harness::TemporaryFolder folder;
  for (const std::size_t count : {3, 3, 2, 4, 1})
    expect_table("4x4", {4, 4}, count, {.checkpoint = folder.path()});
}

}  // namespace
}  // namespace inarow::values
