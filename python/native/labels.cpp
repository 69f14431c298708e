// Many positions at once: their labels, and the grade of an agent's answers.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "native/positions.hpp"
#include "native/tasks.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::python {
namespace {

/// The games of so many rows are held at a time.
constexpr std::size_t rows_at_once = 32768;

/// As `STATUSES` in inarow/_labels.py.
enum RowStatus : std::int16_t { ok, finished, illegal, unlabelled };
/// A row of the table has these, the score of each move, and the cells.
enum Column : std::size_t { status, stones, held_out, score, first_move };

class Labeller {
 public:
  explicit Labeller(Task& task)
      : engine_(task.engine), table_(task.job.table), work_(task.job.watch(engine_.limits)) {
    for (std::string_view rest = task.data; !rest.empty();) {
      std::uint32_t size = 0;
      std::memcpy(&size, rest.data(), sizeof size);
      positions_.push_back(rest.substr(sizeof size, size));
      rest.remove_prefix(sizeof size + size);
    }
    table_.resize(positions_.size() * width_);
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      row(i)[status] = unlabelled;
      std::ranges::fill(row(i).subspan(score, 1 + slots_), unknown);
    }
  }

  /// If it is `strict`, a row that cannot be scored ends the work.
  void run(Wanted wanted, bool strict) {
    work_.stage("solving", positions_.size());
    for (std::size_t first = 0; first < positions_.size(); first += rows_at_once) {
      std::vector<std::optional<Game>> games(std::min(rows_at_once, positions_.size() - first));
      work_.parallel_for(games.size(), 512, [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        const Control limits = work_.part();
        for (std::size_t i = begin; i < end; ++i) games[i] = read(first + i, limits);
      });
      if (strict && std::ranges::any_of(games, [](const auto& game) { return !game; })) return;
      check_starter(first, games.size());
      if (wanted != Wanted::game) solve(first, games, wanted == Wanted::score);
      work_.advance(games.size());
    }
  }

 private:
  [[nodiscard]] std::span<std::int16_t> row(std::size_t index) const {
    return {&table_[index * width_], width_};
  }

  /// Nothing unless the game goes on.
  [[nodiscard]] std::optional<Game> read(std::size_t index, const Control& limits) const try {
    Game game = read_game(positions_[index], engine_.reading, limits);
    if (game.rules() != rules_) throw InputError("the game has other rules");
    const std::span<std::int16_t> cells = row(index).subspan(first_move + slots_);
    for (std::size_t i = 0; i < game.moves().size(); ++i)
      cells[slot_of({rules_.size, rules_.connect, false}, game.moves()[i])] = i % 2 == 0 ? 1 : 2;
    row(index)[stones] = static_cast<std::int16_t>(game.moves().size());
    row(index)[held_out] = split_of(game) == Split::test ? 1 : 0;
    if (game.outcome() == Outcome::ongoing) return game;
    row(index)[status] = finished;
    return std::nullopt;
  } catch (const InputError&) {
    row(index)[status] = illegal;
    return std::nullopt;
  }

  /// Most boards with equal numbers of stones are positions whichever side started, so a buffer whose colours
  /// are the other way round would get wrong labels. The rest of its boards show that. A few may be damaged.
  void check_starter(std::size_t first, std::size_t count) {
    constexpr std::size_t most_by_damage = 7;
    const auto boards_that_fit_only = [&](bool other_starter) {
      std::unordered_set<std::string_view> found;
      for (std::size_t i = first; i < first + count; ++i) {
        if ((row(i)[status] == illegal) == other_starter &&
            fits_other_starter(positions_[i], engine_.reading, work_.part()) == other_starter)
          found.insert(positions_[i]);
      }
      return found.size();
    };
    const std::size_t against = boards_that_fit_only(true);
    if (against <= most_by_damage || 4 * against < boards_that_fit_only(false)) return;
    throw InputError(support::concat(
        against,
        " of the boards are positions only if the other side is to move, so all with equal numbers of stones "
        "are in doubt; give --first-player or --to-move, or let the mover be 1, or the first plane"));
  }

  /// Repeated rows are solved once. The fullest boards go first: they are quick, and so a limit keeps most
  /// rows.
  void solve(std::size_t first, std::vector<std::optional<Game>>& games, bool score_only) {
    std::unordered_map<std::string_view, std::size_t> firsts(games.size());
    std::vector<std::size_t> order;
    std::multimap<std::size_t, std::size_t> repeats;
    for (std::size_t index = first; index < first + games.size(); ++index) {
      if (!games[index - first]) continue;
      if (const auto [known, is_new] = firsts.emplace(positions_[index], index); is_new) {
        order.push_back(index);
      } else {
        repeats.emplace(known->second, index);
      }
    }
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(-row(index)[stones], index); });
    std::vector<Game> distinct;
    distinct.reserve(order.size());
    for (const std::size_t index : order) distinct.push_back(std::move(*games[index - first]));
    const auto keep = [&](std::size_t place, const Label& found) {
      const std::span<std::int16_t> own = row(order[place]);
      own[status] = ok;
      own[score] = static_cast<std::int16_t>(found.score);
      std::ranges::transform(found.move_scores, &own[first_move], [](std::optional<int> each) {
        return static_cast<std::int16_t>(each.value_or(no_move));
      });
      for (auto [repeat, end] = repeats.equal_range(order[place]); repeat != end; ++repeat)
        std::ranges::copy(own, row(repeat->second).begin());
    };
    const auto shown = positions_.size() > rows_at_once ? support::Shown::whole : support::Shown::part;
    engine_.solver->label(distinct, {engine_.strength, score_only}, keep, work_.part(1, shown));
  }

  const Engine& engine_;
  std::vector<std::int16_t>& table_;
  support::Work work_;
  Rules rules_ = engine_.solver->rules();
  std::size_t slots_ = move_slots(rules_);
  std::size_t width_ = first_move + slots_ + static_cast<std::size_t>(rules_.size.cells());
  std::vector<std::string_view> positions_;
};

}  // namespace

Json label(Task& task) {
  Labeller(task).run(task.request["wanted"].get<Wanted>(), task.request["strict"]);
  return {};
}

Json grade(Task& task) {
  const std::vector<int> numbers = numbers_in(task.data);
  const std::size_t slots = task.request["slots"];
  std::map<int, std::array<int, 6>> tallies;
  for (std::span rest(numbers); !rest.empty(); rest = rest.subspan(2 + slots)) {
    const auto scores = rest.subspan(2, slots);
    const int best = std::ranges::max(scores);
    const int chosen = rest[1] < 0 ? no_move : scores[static_cast<std::size_t>(rest[1])];
    auto& tally = tallies[rest[0]];
    ++tally[0];
    ++tally.at(chosen == no_move ? 5 : 1 + static_cast<std::size_t>(judge_move(best, chosen)));
    tally[4] +=
        std::ranges::any_of(
            scores, [&](int each) { return each != no_move && judge_move(best, each) == Judgement::blunder; })
            ? 1
            : 0;
  }
  return tallies;
}

Json interval(Task& task) {
  const auto [least, most] =
      MoveTally{.positions = task.request["positions"]}.interval_of(task.request["count"]);
  return {least, most};
}

}  // namespace inarow::python
