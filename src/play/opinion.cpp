#include "play/opinion.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "play/lookahead.hpp"
#include "play/steps.hpp"
#include "solve/free/engine.hpp"

namespace inarow::play {
namespace {

struct Sight {
  int depth;                   ///< With gravity: the stones that it looks ahead.
  std::uint64_t misjudgement;  ///< Up to this much is added to each column's rating.
  int horizon;                 ///< Without gravity: it sees wins that take this many of the winner's stones.
  std::uint64_t misjudgement_percent;  ///< Up to this much is added to each cell's weight.
};

constexpr std::array<Sight, all_levels.size()> sights{
    {{1, 60, 1, 300}, {1, 25, 1, 100}, {3, 10, 2, 40}, {8, 2, 4, 10}, {64, 0, 32, 0}}};

/// For each percent of effort.
constexpr std::uint64_t lookahead_steps = 700'000;

const Sight& sight_of(Level level) { return sights.at(static_cast<std::size_t>(level)); }

/// The highest `rating` first, with equals in random order.
template <class Item, class Rating>
std::vector<Item> by_rating(std::vector<Item> items, support::Random& random, const Rating& rating) {
  shuffle(items, random);
  std::multimap<decltype(rating(items.front())), Item, std::greater<>> rated;
  for (const Item& item : items) rated.emplace(rating(item), item);
  std::ranges::transform(rated, items.begin(), [](const auto& entry) { return entry.second; });
  return items;
}

}  // namespace

Opinion drop_opinion(const Game& game, const PlayerOptions& player, support::Random& random,
                     support::Work& work) {
  const Sight& sight = sight_of(player.level);
  const Outlook outlook =
      look_ahead(game,
                 {.depth = sight.depth,
                  .steps = lookahead_steps * static_cast<std::uint64_t>(player.effort_percent),
                  .slack = static_cast<std::int64_t>(sight.misjudgement)},
                 work);
  const std::vector<RatedColumn> columns = by_rating(outlook.columns, random, [&](const RatedColumn& rated) {
    return rated.rating + static_cast<std::int64_t>(random.below(sight.misjudgement + 1));
  });
  const std::vector<Cell> legal = game.legal_moves();
  std::vector<Cell> favourites;
  favourites.reserve(columns.size());
  for (const RatedColumn& rated : columns)
    favourites.push_back(*std::ranges::lower_bound(legal, rated.column, {}, &Cell::column));
  const bool proven = outlook.proven && columns.front().rating == outlook.columns.front().rating;
  return {choice_of(favourites.front(), proven, columns.front().score), favourites};
}

std::vector<Cell> free_favourites(const Game& game, Level level, support::Random& random) {
  const solve::free::Grid grid(game.rules().size, game.rules().connect);
  const solve::free::Survey survey = survey_of(grid, game);
  return by_rating(game.legal_moves(), random, [&](Cell move) {
    return survey.weight(grid.number_of(move)) *
           (100 + random.below(sight_of(level).misjudgement_percent + 1));
  });
}

Opinion free_opinion(const Game& game, Level level, std::vector<Cell> favourites, solve::Engine& engine) {
  try {
    for (int stones = 1; stones <= sight_of(level).horizon; ++stones) {
      const int win = score_of_win_in(game, (2 * stones) - 1);
      const int loss = -score_of_win_in(game, 2 * stones);
      if (const auto move = win > 0 ? engine.winning_move(game, win) : std::nullopt)
        return {choice_of(*move, true, win), {*move}};
      if (loss == 0) break;
      const auto safe =
          std::ranges::find_if(favourites, [&](Cell move) { return engine.achieves(game, move, loss + 1); });
      if (safe == favourites.end()) return {choice_of(favourites.front(), true, loss), favourites};
      favourites.erase(favourites.begin(), safe);
    }
  } catch (const solve::NodesSpent&) {  // NOLINT(bugprone-empty-catch): it has seen as far as it can
  }
  return {choice_of(favourites.front()), favourites};
}

}  // namespace inarow::play
