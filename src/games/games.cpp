#include "inarow/games.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "inarow/errors.hpp"
#include "support/message.hpp"
#include "support/work.hpp"

namespace inarow {
namespace {

using support::say;
using Weights = std::vector<std::array<BigCount, 4>>;  // by moves, then by outcome

// Each move multiplies the weight by `unit` / (legal moves), or by 1 if `unit` is 0.
Weights weigh_games(const Rules& rules, int moves, const BigCount& unit, const Control& control) {
  support::Work work(control);
  work.stage(say("stage_counting", "counting"), static_cast<std::uint64_t>(moves));
  Weights weights(static_cast<std::size_t>(moves) + 1);
  std::map<std::string, std::pair<Game, BigCount>> layer{{"", {Game(rules), 1}}};
  for (auto& row : weights) {
    support::Charge charge(work);
    decltype(layer) next;
    for (const auto& [text, entry] : layer) {
      work.poll();
      const auto& [game, weight] = entry;
      row.at(static_cast<std::size_t>(game.outcome())) += weight;
      if (&row == &weights.back()) continue;
      const std::vector<Cell> cells = game.legal_moves();
      for (const Cell cell : cells) {
        Game after = game;
        after.play(cell);
        const auto [place, is_new] = next.try_emplace(to_string(after.board()), after, 0);
        if (is_new) charge.add(600 + 24 * static_cast<std::uint64_t>(rules.size.cells()));
        place->second.second += unit == 0 ? weight : weight * unit / cells.size();
      }
    }
    layer = std::move(next);
    work.advance();
  }
  return weights;
}

BigCount common_divisor(BigCount first, BigCount second) {
  while (second != 0) first = std::exchange(second, first % second);
  return first;
}

}  // namespace

std::vector<CountRow> count_games_by(const GamesQuestion& question, const std::vector<Breakdown>& by,
                                     const Control& control, const CountOptions& /*options*/) {
  const Rules rules = Game({question.size, question.connect, question.gravity}).rules();
  const int cells = rules.size.cells();
  const int moves = question.stones.value_or(cells);
  if (moves < 0 || moves > cells) {
    throw InputError(say("out_of_range", "{} must be from {} to {}, not {}",
                         say("the_number_of_stones", "the number of stones"), 0, cells, moves));
  }
  std::vector<CountRow> rows(1);
  for (const Breakdown breakdown : by) {
    if (breakdown == Breakdown::last_cell) throw InputError("games are counted by outcome or by stones");
    const int outcomes = question.outcome == Outcome::ongoing ? 4 : 3;
    for (CountRow row : std::exchange(rows, {})) {
      for (int value = 0; value < (breakdown == Breakdown::stones ? cells + 1 : outcomes); ++value) {
        if (breakdown == Breakdown::outcome) row.outcome = static_cast<Outcome>(value);
        if (breakdown == Breakdown::stones) row.stones = value;
        rows.push_back(row);
      }
    }
  }
  const Weights weights = weigh_games(rules, moves, 0, control);
  for (CountRow& row : rows) {
    for (int stones = question.stones.value_or(0); stones <= moves; ++stones) {
      for (const Outcome outcome : {Outcome::black, Outcome::white, Outcome::draw, Outcome::ongoing}) {
        const bool asked = question.outcome ? outcome == question.outcome : outcome != Outcome::ongoing;
        if (asked && row.stones.value_or(stones) == stones && row.outcome.value_or(outcome) == outcome)
          row.count += weights[static_cast<std::size_t>(stones)].at(static_cast<std::size_t>(outcome));
      }
    }
  }
  return rows;
}

BigCount count_games(const GamesQuestion& question, const Control& control, const CountOptions& options) {
  return count_games_by(question, {}, control, options).front().count;
}

Odds random_play(const Rules& rules, const Control& control, const CountOptions& /*options*/) {
  const int cells = Game(rules).rules().size.cells();
  BigCount unit = 1;
  for (int moves = 2; moves <= (rules.gravity ? rules.size.width : cells); ++moves)
    unit *=
        BigCount(static_cast<std::uint64_t>(moves)) / common_divisor(unit, static_cast<std::uint64_t>(moves));
  std::array<BigCount, 3> sums;
  for (const auto& row : weigh_games(rules, cells, unit, control)) {
    for (std::size_t outcome = 0; outcome < sums.size(); ++outcome)
      sums.at(outcome) = sums.at(outcome) * unit + row.at(outcome);
  }
  const BigCount all = sums[0] + sums[1] + sums[2];
  const auto chance = [&](const BigCount& part) {
    const BigCount common = common_divisor(all, part);
    return Chance{part / common, all / common};
  };
  return {chance(sums[0]), chance(sums[1]), chance(sums[2])};
}

}  // namespace inarow
