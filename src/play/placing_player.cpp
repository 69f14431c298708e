// A player without gravity prefers the cells whose lines weigh most, and looks some stones ahead for forced
// wins of either side. The perfect one asks for the score first, and looks ahead only if that runs out of
// work.
#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <map>

#include "inarow/errors.hpp"
#include "inarow/placing.hpp"
#include "placing/scorer.hpp"
#include "play/steps.hpp"

namespace inarow {
namespace play {
namespace {

struct PlacingSkill {
  int horizon;                         ///< It sees wins that take this many of the winner's stones.
  std::uint64_t misjudgement_percent;  ///< Up to this much is added to each cell's weight.
  std::uint64_t lapse_percent;         ///< How often it plays any cell, unless it can win at once.
};

constexpr std::array<PlacingSkill, all_levels.size()> placing_skills{
    {{1, 300, 50}, {1, 100, 10}, {2, 40, 0}, {4, 10, 0}, {placing::max_cells / 2, 0, 0}}};

/// The positions that one attempt may search, for each percent of effort.
constexpr std::uint64_t placing_nodes = 2000;
/// Fixed, since how far a search gets depends on its table.
constexpr std::uint64_t placing_table_bytes = std::uint64_t{32} << 20U;

class CellChooser {
 public:
  CellChooser(const Game& game, const PlayerOptions& player, support::Work& work)
      : search_(game.rules().size, game.rules().connect),
        position_(placing::position_of(search_.grid(), game)),
        scorer_(search_, work),
        skill_(placing_skills.at(static_cast<std::size_t>(player.level))),
        nodes_(placing_nodes * static_cast<std::uint64_t>(player.effort_percent)),
        random_(player.seed, support::mix_bits(position_.open) ^ position_.mover) {
    order_cells();
  }

  CellChoice as_perfect() {
    placing::Bounds bounds;
    scorer_.stop_after(nodes_);
    try {
      scorer_.narrow(position_, bounds);
      for (const int cell : cells_) {
        if (scorer_.achieves(position_, cell, bounds.lower)) return choice(cell, bounds.lower);
      }
      throw CheckError("no move achieves the score that was proved");
    } catch (const placing::NodesSpent&) {
      const CellChoice foreseen = look_ahead();
      return foreseen.proven || bounds.lower < 0 ? foreseen : keep_outcome(bounds.lower).value_or(foreseen);
    }
  }

  CellChoice as_fallible() {
    const bool wins_at_once = scorer_.winning_cell(position_, 1).has_value();
    if (wins_at_once || cells_.size() == 1 || random_.below(100) >= skill_.lapse_percent) return look_ahead();
    return choice(cells_[static_cast<std::size_t>(random_.below(cells_.size()))]);
  }

 private:
  /// As a player who misjudges them would, with equals in random order.
  void order_cells() {
    for (const int cell : support::SetBits(position_.open)) cells_.push_back(cell);
    shuffle(cells_, random_);
    const placing::Survey survey = scorer_.survey(position_);
    std::multimap<std::uint64_t, int, std::greater<>> judged;
    for (const int cell : cells_)
      judged.emplace(survey.weight(cell) * (100 + random_.below(skill_.misjudgement_percent + 1)), cell);
    std::ranges::transform(judged, cells_.begin(), [](const auto& entry) { return entry.second; });
  }

  [[nodiscard]] CellChoice choice(int cell, std::optional<int> best_score = {}) const {
    return {.cell = search_.grid().cell_of(cell), .proven = best_score.has_value(), .score = best_score};
  }

  /// The quickest win in sight, or else the favourite among the cells that hold out longest.
  CellChoice look_ahead() {
    scorer_.stop_after(nodes_);
    try {
      for (int stones = 1; stones <= std::min(skill_.horizon, position_.mover_stones()); ++stones) {
        if (const auto cell = scorer_.winning_cell(position_, stones))
          return choice(*cell, position_.mover_stones() + 1 - stones);
        const auto safe = std::ranges::find_if(
            cells_, [&](int cell) { return !scorer_.winning_cell(position_.after(cell), stones); });
        if (safe == cells_.end()) return choice(cells_.front(), stones - 1 - position_.other_stones());
        cells_.erase(cells_.begin(), safe);
      }
    } catch (const placing::NodesSpent&) {  // NOLINT(bugprone-empty-catch): it has seen as far as it can
    }
    return choice(cells_.front());
  }

  /// A win or a draw that was proved is not given away. The table still holds most of its proof.
  std::optional<CellChoice> keep_outcome(int sure_of) {
    for (const int cell : cells_) {
      scorer_.stop_after(nodes_ / 4 / cells_.size());
      try {
        if (sure_of > 0) {
          const auto winning = scorer_.winning_cell(position_, position_.mover_stones() + 1 - sure_of);
          if (winning) return choice(*winning);
        } else if (!scorer_.winning_cell(position_.after(cell), placing::unlimited)) {
          return choice(cell);
        }
      } catch (const placing::NodesSpent&) {  // NOLINT(bugprone-empty-catch): the next try may succeed
      }
    }
    return std::nullopt;
  }

  placing::Search search_;
  placing::Position position_;
  placing::Scorer scorer_;
  PlacingSkill skill_;
  std::uint64_t nodes_;
  support::Random random_;
  std::vector<int> cells_;  ///< The favourite first.
};

}  // namespace
}  // namespace play

CellChoice choose_cell(const Game& game, const PlayerOptions& player, const Control& control) {
  play::check_effort(player);
  support::Work work(control);
  work.stage(support::say("choosing", "choosing a move"));
  if (control.memory_bytes != 0)
    work.require(play::placing_table_bytes, support::say("player_table", "the player's table"));
  Control alone = work.part();
  alone.memory_bytes = play::placing_table_bytes;
  support::Work searching(alone);
  const auto chooser = std::make_unique<play::CellChooser>(game, player, searching);
  return player.level == Level::perfect ? chooser->as_perfect() : chooser->as_fallible();
}

}  // namespace inarow
