// The totals of docs/methods/records.md, against a random estimate that uses no automaton.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdio>

#include "harness/harness.hpp"
#include "inarow/notation.hpp"
#include "support/numbers/random.hpp"

namespace inarow {
namespace {

// Knuth's estimator: grows a board by random columns that might still lead to a position, and weighs it
// by the product of the numbers of choices.
class RandomEstimator {
 public:
  RandomEstimator(Size size, int connect) : size_(size), connect_(connect) {
    for (int height = 0; height <= size.height; ++height) {
      for (unsigned whites = 0, filled = (1U << height) - 1; whites <= filled; ++whites) {
        if (!has_run(whites & filled >> 1U) && !has_run(~whites & filled >> 1U))
          choices_.push_back({filled ^ whites, whites});
      }
    }
  }

  /// A weight whose mean is the number of positions.
  double draw(support::Random& random) const {
    std::vector<Column> columns;
    std::vector<Column> allowed;
    double weight = 1;
    int lead = 0;
    for (int first_line = size_.width; std::ssize(columns) < size_.width;) {
      // Lines share a top stone, so they end within K columns of each other, and none is all buried.
      const Column lines = threats(columns, false);
      const Column buried = threats(columns, true);
      const bool too_late = std::ssize(columns) - first_line >= connect_;
      const bool is_last = std::ssize(columns) + 1 == size_.width;
      allowed.clear();
      for (const Column& choice : choices_) {
        if (is_last && lead + lead_of(choice) != 0 && lead + lead_of(choice) != 1) continue;
        if (!meet(below_top(choice), buried) && !(too_late && meet(choice, lines))) allowed.push_back(choice);
      }
      if (allowed.empty()) return 0;
      weight *= static_cast<double>(allowed.size());
      const Column chosen = allowed[random.below(allowed.size())];
      if (meet(chosen, lines)) first_line = std::min(first_line, static_cast<int>(columns.size()));
      columns.push_back(chosen);
      lead += lead_of(chosen);
    }
    return find_game(to_board(columns), connect_, true).game ? weight : 0;
  }

 private:
  using Column = std::array<unsigned, 2>;

  static int lead_of(Column column) { return std::popcount(column[0]) - std::popcount(column[1]); }
  static bool meet(Column one, Column other) { return ((one[0] & other[0]) | (one[1] & other[1])) != 0; }
  static Column below_top(Column column) {
    const unsigned covered = (column[0] | column[1]) >> 1U;
    return {column[0] & covered, column[1] & covered};
  }

  [[nodiscard]] bool has_run(unsigned stones) const {
    for (int length = 1; length < connect_; ++length) stones &= stones >> 1U;
    return stones != 0;
  }

  // The cells of the next column that would complete a line.
  [[nodiscard]] Column threats(const std::vector<Column>& columns, bool buried_only) const {
    Column cells{};
    for (std::size_t colour = 0; colour < 2 && std::ssize(columns) >= connect_ - 1; ++colour) {
      std::array<unsigned, 3> by_slope{~0U, ~0U, ~0U};
      for (int back = 1; back < connect_; ++back) {
        const Column column = columns.end()[-back];
        const unsigned stones = (buried_only ? below_top(column) : column)[colour];
        by_slope = {by_slope[0] & stones, by_slope[1] & stones << back, by_slope[2] & stones >> back};
      }
      cells[colour] = by_slope[0] | by_slope[1] | by_slope[2];
    }
    return cells;
  }

  [[nodiscard]] Board to_board(const std::vector<Column>& columns) const {
    Board board(size_);
    for (int index = 0; index < size_.cells(); ++index) {
      const Column column = columns[static_cast<std::size_t>(index / size_.height)];
      const int row = index % size_.height;
      if (((column[0] | column[1]) >> row & 1U) == 0) continue;
      board.set({row + 1, index / size_.height + 1}, static_cast<Colour>(column[1] >> row & 1U));
    }
    return board;
  }

  Size size_;
  int connect_;
  std::vector<Column> choices_;
};

// The estimator's weights vary so much that only millions of draws give a tolerance worth testing.
TEST(LongCountRecords, LieNearARandomEstimate) {
  constexpr int draws = 2'000'000;
  const auto records = harness::read_csv("drop_records.csv");
  ASSERT_FALSE(records.empty());
  for (const auto& record : records) {
    const RandomEstimator estimator(parse_size(record.at("board")), std::stoi(record.at("connect")));
    double total = 0;
    for (const char* const outcome : {"black", "white", "draw", "ongoing"})
      total += std::stod(record.at(outcome));
    support::Random random(static_cast<std::uint64_t>(draws),
                           static_cast<std::uint64_t>(&record - records.data()));
    double sum = 0;
    double squares = 0;
    for (int draw = 0; draw < draws; ++draw) {
      const double ratio = estimator.draw(random) / total;
      sum += ratio;
      squares += ratio * ratio;
    }
    const double mean = sum / draws;
    const double error = std::sqrt((squares / draws - mean * mean) / (draws - 1));
    std::printf("%s, K = %s: estimate / count = %.4f, standard error %.4f\n", record.at("board").c_str(),
                record.at("connect").c_str(), mean, error);
    EXPECT_NEAR(mean, 1, 5 * error) << record.at("board");
    EXPECT_LT(error, 0.05);
  }
}

}  // namespace
}  // namespace inarow
