// Below the perfect level, a player looks a few stones ahead, misjudges a little and sometimes does
// not look at all. The perfect one asks the solver, and looks ahead only if that runs out of work.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "notation/text.hpp"
#include "play/lookahead.hpp"
#include "play/steps.hpp"
#include "solve/search/scorer.hpp"
#include "solve/stored/packed_book.hpp"

namespace inarow {
namespace play {
namespace {

struct Skill {
  std::string_view name;
  int depth;
  std::uint64_t misjudgement;   ///< Up to this much is added to each column's rating.
  std::uint64_t lapse_percent;  ///< How often it plays any column, unless it can win at once.
};

constexpr std::array<Skill, all_levels.size()> skills{{{"beginner", 1, 60, 50},
                                                       {"easy", 1, 25, 10},
                                                       {"medium", 3, 10, 0},
                                                       {"hard", 8, 2, 0},
                                                       {"perfect", 64, 0, 0}}};

// The work of one move, for each percent of effort.
constexpr std::uint64_t lookahead_steps = 700'000;
constexpr std::uint64_t solver_columns = 120'000;  ///< Positions searched, times the board's width.
/// Fixed, since how far a search gets depends on its table.
constexpr std::uint64_t bounded_table_bytes = std::uint64_t{32} << 20U;

const Skill& skill_of(Level level) { return skills.at(static_cast<std::size_t>(level)); }

/// So that players with one seed do not draw alike in different positions.
std::uint64_t stream_of(const DropGame& game, std::uint64_t turn) {
  for (const int column : game.moves()) turn = support::mix_bits(turn + static_cast<std::uint64_t>(column));
  return turn;
}

int pick(const std::vector<int>& columns, support::Random& random) {
  return columns[static_cast<std::size_t>(random.below(columns.size()))];
}

Choice choice_of(const Outlook& outlook, const RatedColumn& rated) {
  return {.column = rated.column,
          .proven = outlook.proven && rated.rating == outlook.columns.front().rating,
          .score = rated.score};
}

/// Sorts the columns as a player who misjudges them would, with equals in random order.
std::vector<RatedColumn> by_preference(const Outlook& outlook, const Skill& skill, support::Random& random) {
  std::vector<RatedColumn> shuffled = outlook.columns;
  shuffle(shuffled, random);
  std::multimap<std::int64_t, RatedColumn, std::greater<>> judged;
  for (const RatedColumn& rated : shuffled) {
    judged.emplace(rated.rating + static_cast<std::int64_t>(random.below(skill.misjudgement + 1)), rated);
  }
  std::vector<RatedColumn> columns;
  columns.reserve(judged.size());
  for (const auto& [rating, rated] : judged) columns.push_back(rated);
  return columns;
}

/// Uniform among the best columns.
Choice prove_choice(const solve::BitLayout& layout, solve::Scorer& scorer, const DropGame& game,
                    support::Random random) {
  const solve::BitPosition position = layout.position_of(game);
  const int score = scorer.score(position);
  std::vector<int> columns = game.legal_moves();
  shuffle(columns, random);
  for (const int column : columns) {
    if (scorer.achieves(position, column - 1, score))
      return {.column = column, .proven = true, .score = score};
  }
  throw CheckError("no move achieves the score that was proved");
}

}  // namespace
}  // namespace play

class Player::State {
 public:
  explicit State(PlayerOptions options) : options_(options), skill_(play::skill_of(options.level)) {
    play::check_effort(options);
  }

  [[nodiscard]] const PlayerOptions& options() const noexcept { return options_; }

  Choice choose(const DropGame& game, const Control& control) {
    solve::check_ongoing(game);
    support::Work work(control);
    work.stage(support::say("choosing", "choosing a move"));
    work.poll();
    const Choice choice =
        choose_with(game, support::Random(options_.seed, play::stream_of(game, turns_)), work);
    ++turns_;
    return choice;
  }

 private:
  Choice choose_with(const DropGame& game, support::Random random, support::Work& work) {
    const Size size = game.board().size();
    if (options_.level == Level::perfect) {
      if (size == Size{} && game.connect() == 4) return solve_standard(game, random, work);
      if (solve::BitLayout::fits(size)) return solve_bounded(game, random, work);
    }
    const play::Outlook outlook = look_ahead(game, work);
    if (outlook.columns.size() > 1 && random.below(100) < skill_.lapse_percent) {
      return {.column = play::pick(game.legal_moves(), random)};
    }
    return play::choice_of(outlook, play::by_preference(outlook, skill_, random).front());
  }

  [[nodiscard]] std::uint64_t effort() const { return static_cast<std::uint64_t>(options_.effort_percent); }

  play::Outlook look_ahead(const DropGame& game, support::Work& work) const {
    return play::look_ahead(game,
                            {.depth = skill_.depth,
                             .steps = play::lookahead_steps * effort(),
                             .slack = static_cast<std::int64_t>(skill_.misjudgement)},
                            work);
  }

  /// Every position of this board is within reach. With no bound on the work, what the table holds
  /// cannot change the choice, so it is kept from move to move.
  Choice solve_standard(const DropGame& game, support::Random random, support::Work& work) {
    const solve::BitLayout layout(Size{}, 4);
    if (!standard_engine_) standard_engine_ = make_engine(layout);
    solve::Scorer scorer(layout, *standard_engine_, work,
                         solve::built_in_memory(layout, options_.built_in_book));
    return play::prove_choice(layout, scorer, game, random);
  }

  Choice solve_bounded(const DropGame& game, support::Random random, support::Work& work) const {
    if (work.control().memory_bytes != 0) {
      work.require(play::bounded_table_bytes, support::say("player_table", "the player's table"));
    }
    Control alone = work.part();
    alone.threads = 1;
    alone.memory_bytes = play::bounded_table_bytes;
    support::Work solving(alone);
    const solve::BitLayout layout(game.board().size(), game.connect());
    const solve::BitPosition position = layout.position_of(game);
    const auto engine = make_engine(layout);
    // The kernel for any K is about half as fast as the one for four.
    const bool four = layout.connect() == 4 && layout.steps().size() == 4;
    const std::uint64_t nodes =
        play::solver_columns * effort() / static_cast<std::uint64_t>(layout.size().width * (four ? 1 : 2));
    int sure_of = solve::no_bound;
    const auto note = [&](const solve::BitPosition& solved, solve::Bounds bounds) {
      if (solved.count == position.count) sure_of = bounds.lower;
    };
    solve::Scorer scorer(layout, *engine, solving, {.learn = note});
    engine->stop_after(nodes);
    try {
      return play::prove_choice(layout, scorer, game, random);
    } catch (const solve::NodesSpent&) {  // NOLINT(bugprone-empty-catch): the heuristic takes over
    }

    const play::Outlook outlook = look_ahead(game, work);
    const std::vector<play::RatedColumn> columns = play::by_preference(outlook, skill_, random);
    // A win or a draw that was proved is not given away. The table still holds most of its proof.
    for (std::size_t i = 0; sure_of >= 0 && !outlook.proven && i < columns.size(); ++i) {
      engine->stop_after(nodes / 4 / columns.size());
      try {
        if (scorer.achieves(position, columns[i].column - 1, sure_of)) return {.column = columns[i].column};
      } catch (const solve::NodesSpent&) {  // NOLINT(bugprone-empty-catch): the next column may be the one
      }
    }
    return play::choice_of(outlook, columns.front());
  }

  PlayerOptions options_;
  play::Skill skill_;
  std::uint64_t turns_ = 0;
  std::unique_ptr<solve::Engine> standard_engine_;
};

Player::Player(PlayerOptions options) : state_(std::make_unique<State>(options)) {}
Player::~Player() = default;
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;

const PlayerOptions& Player::options() const noexcept { return state_->options(); }
Choice Player::choose(const DropGame& game, const Control& control) { return state_->choose(game, control); }

std::string_view to_string(Level level) noexcept { return play::skill_of(level).name; }

Level parse_level(std::string_view text) {
  for (const Level level : all_levels) {
    if (text::lower_case(text) == to_string(level)) return level;
  }
  throw InputError(support::say("level_name", "a level is beginner, easy, medium, hard or perfect"));
}

}  // namespace inarow
