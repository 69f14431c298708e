// From a question to a task, and from its tally to the answer.
#include "inarow/games.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "count/question.hpp"
#include "count/rows.hpp"
#include "games/engines.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace games {
namespace {

constexpr std::array all_outcomes{Outcome::black, Outcome::white, Outcome::draw, Outcome::ongoing};

Task task_for(const Rules& rules, std::optional<int> stones) {
  count::validate({.size = rules.size, .connect = rules.connect, .stones = stones});
  return {.rules = rules, .moves = stones.value_or(rules.size.cells())};
}

BigCount weight_of(const Task& task, const Tally& tally, int moves, Outcome outcome) {
  if (moves > task.moves) return 0;
  if (outcome == (moves % 2 == 1 ? Outcome::black : Outcome::white)) return tally.won[to_size(moves)];
  if (outcome == (moves == task.rules.size.cells() ? Outcome::draw : Outcome::ongoing))
    return tally.line_free[to_size(moves)];
  return 0;
}

BigCount count_of(const CountRow& row, const GamesQuestion& question, const Task& task, const Tally& tally) {
  BigCount count;
  const int least = std::max(question.stones.value_or(0), row.stones.value_or(0));
  for (int moves = least; moves <= row.stones.value_or(task.moves); ++moves) {
    for (const Outcome outcome : all_outcomes) {
      const bool asked = question.outcome ? outcome == question.outcome : outcome != Outcome::ongoing;
      if (asked && row.outcome.value_or(outcome) == outcome) count += weight_of(task, tally, moves, outcome);
    }
  }
  return count;
}

Odds odds_of(support::Work& work, const Task& task, const Tally& tally) {
  // The sums grow to a common scale, a move at a time. Without gravity each choice was counted once.
  const BigCount unit = task.by_chance ? task.unit() : 0;
  std::array<BigCount, 3> sums;
  BigCount all = 1;
  for (int moves = 1; moves <= task.moves && tally.line_free[to_size(moves - 1)] != 0; ++moves) {
    work.poll();
    const BigCount growth = task.by_chance ? unit : to_size(task.moves - moves + 1);
    for (std::size_t outcome = 0; outcome < sums.size(); ++outcome)
      sums[outcome] = sums[outcome] * growth + weight_of(task, tally, moves, all_outcomes[outcome]);
    all *= growth;
  }
  if (sums[0] + sums[1] + sums[2] != all) throw CheckError("internal error: the chances do not add up to 1");
  const auto chance = [&](const BigCount& part) {
    const BigCount common = common_divisor(all, part, &work);
    return Chance{part / common, all / common};
  };
  return {chance(sums[0]), chance(sums[1]), chance(sums[2])};
}

}  // namespace
}  // namespace games

std::vector<CountRow> count_games_by(const GamesQuestion& question, const std::vector<Breakdown>& by,
                                     const Control& control, const CountOptions& options) {
  const games::Task task = games::task_for(question.rules(), question.stones);
  if (count::is_by(by, Breakdown::last_cell)) throw InputError("games are counted by outcome or by stones");
  const std::uint64_t bytes = count::table_rows(question.size, by) * sizeof(CountRow);
  support::Work work(control);
  const games::Tally tally = games::tally_games(work, task, options);
  work.charge(bytes);
  std::vector<CountRow> rows = count::empty_rows(question.size, by);
  if (question.outcome != Outcome::ongoing)
    std::erase_if(rows, [](const CountRow& row) { return row.outcome == Outcome::ongoing; });
  for (std::size_t done = 0; CountRow & row : rows) {
    if (++done % 4096 == 0) work.poll();
    row.count = games::count_of(row, question, task, tally);
  }
  return rows;
}

BigCount count_games(const GamesQuestion& question, const Control& control, const CountOptions& options) {
  return count_games_by(question, {}, control, options).front().count;
}

Odds random_play(const Rules& rules, const Control& control, const CountOptions& options) {
  games::Task task = games::task_for(rules, std::nullopt);
  task.by_chance = rules.gravity;
  support::Work work(control);
  return games::odds_of(work, task, games::tally_games(work, task, options));
}

std::string to_string(const Chance& chance) {
  return chance.numerator.to_string() + '/' + chance.denominator.to_string();
}

std::string to_decimal(const Chance& chance, unsigned places) {
  const BigCount scale = BigCount::from_string('1' + std::string(places, '0'));
  const BigCount rounded = (chance.numerator * scale * 2 + chance.denominator) / (chance.denominator * 2);
  std::string whole = (rounded / scale).to_string();
  if (places == 0) return whole;
  return whole + '.' + (rounded % scale + scale).to_string().substr(1);
}

}  // namespace inarow
