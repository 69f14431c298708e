// Holds the figures of docs/methods/records.md against the engine, and against random games played by the
// rules alone.
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <string>

#include "harness/harness.hpp"
#include "inarow/games.hpp"

namespace inarow {
namespace {

// Knuth's estimator: the mean, over random games, of the product of the numbers of legal moves.
// Long games weigh most and are rare, so a move is drawn among those that do not end the game.
double estimate_games(const Rules& rules, std::mt19937_64& random) {
  double games = 0;
  double sequences = 1;
  for (Game game(rules);;) {
    std::vector<Game> ongoing;
    for (const Cell cell : game.legal_moves()) {
      Game after = game;
      after.play(cell);
      if (after.outcome() == Outcome::ongoing) {
        ongoing.push_back(std::move(after));
      } else {
        games += sequences;
      }
    }
    if (ongoing.empty()) return games;
    sequences *= static_cast<double>(ongoing.size());
    game = ongoing[random() % ongoing.size()];
  }
}

TEST(LongGameRecords, AgreeWithARandomEstimate) {
  constexpr int draws = 20'000;
  std::mt19937_64 random(1);
  for (const auto& row : harness::read_csv("games_records.csv")) {
    const Rules rules{parse_size(row.at("board")), std::stoi(row.at("connect"))};
    const double recorded = std::stod(row.at("games"));
    double sum = 0;
    double squares = 0;
    for (int draw = 0; draw < draws; ++draw) {
      const double ratio = estimate_games(rules, random) / recorded;
      sum += ratio;
      squares += ratio * ratio;
    }
    const double mean = sum / draws;
    const double error = std::sqrt(((squares / draws) - (mean * mean)) / draws);
    EXPECT_LT(error, 0.15) << row.at("board");
    EXPECT_NEAR(mean, 1, 4 * error) << row.at("board");
  }
}

TEST(LongGameRecords, TheSmallerOnesAreCountedAgain) {
  for (const auto& row : harness::read_csv("games_records.csv")) {
    const GamesQuestion question{parse_size(row.at("board")), std::stoi(row.at("connect"))};
    if (question.size.cells() > 35) continue;
    EXPECT_EQ(count_games(question).to_string(), row.at("games"));
  }
}

}  // namespace
}  // namespace inarow
