// Below the perfect level, a player follows its opinion, and sometimes does not look at all. The perfect one
// asks an engine, and follows its opinion only if that runs out of work.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "inarow/errors.hpp"
#include "inarow/play.hpp"
#include "notation/text.hpp"
#include "play/opinion.hpp"
#include "play/steps.hpp"

namespace inarow {
namespace play {
namespace {

constexpr std::array<std::string_view, all_levels.size()> level_names{"beginner", "easy", "medium", "hard",
                                                                      "perfect"};
/// How often each level plays any move, unless it can win at once.
constexpr std::array<std::uint64_t, all_levels.size()> lapse_percents{50, 10, 0, 0, 0};

/// Fixed, since how far a search gets depends on its table.
constexpr std::uint64_t bounded_table_bytes = std::uint64_t{32} << 20U;

/// The positions that one attempt may search, for each percent of effort.
std::uint64_t nodes_per_percent(const Rules& rules) {
  if (!rules.gravity) return 2000;
  // A position costs as much as it has columns, and the kernel for any K is about half as fast as the one
  // for 4.
  const bool four = rules.connect == 4 && std::min(rules.size.width, rules.size.height) >= 4;
  return static_cast<std::uint64_t>(120'000 / (rules.size.width * (four ? 1 : 2)));
}

/// So that players with one seed do not draw alike in different positions.
std::uint64_t stream_of(const Game& game, std::uint64_t turn) {
  for (const Cell move : game.moves()) turn = support::mix_bits(turn + slot_of(game.rules(), move) + 1);
  return turn;
}

std::vector<Cell> shuffled_moves(const Game& game, support::Random random) {
  std::vector<Cell> moves = game.legal_moves();
  shuffle(moves, random);
  return moves;
}

/// The first of `moves` that is best. `bounds` hold what was proved even if it throws.
Choice prove_choice(solve::Engine& engine, const Game& game, std::span<const Cell> moves,
                    solve::Bounds& bounds) {
  engine.narrow(game, bounds, Strength::exact);
  return choice_of(engine.first_keeping(game, moves, bounds.lower), true, bounds.lower);
}

/// What `attempt` finds within so many nodes.
template <class Attempt>
auto within(std::uint64_t nodes, solve::Engine& engine, const Attempt& attempt) -> decltype(attempt()) {
  engine.stop_after(nodes);
  try {
    return attempt();
  } catch (const solve::NodesSpent&) {
    return {};
  }
}

/// A win or a draw that was proved is not given away. The table still holds most of its proof.
std::optional<Cell> move_securing(solve::Engine& engine, const Game& game, std::span<const Cell> favourites,
                                  int sure_of, std::uint64_t nodes) {
  for (const Cell move : favourites) {
    if (within(nodes / favourites.size(), engine, [&] { return engine.achieves(game, move, sure_of); }))
      return move;
  }
  return sure_of > 0 ? within(nodes, engine, [&] { return engine.winning_move(game, sure_of); })
                     : std::nullopt;
}

/// With a new engine on one thread, so that the choice depends on nothing but the position and the seed.
Choice choose_bounded(const Game& game, const PlayerOptions& player, support::Random random,
                      support::Work& work) {
  const Rules& rules = game.rules();
  if (work.control().memory_bytes != 0)
    work.require(bounded_table_bytes, support::say("player_table", "the player's table"));
  Control alone = work.part();
  alone.threads = 1;
  alone.memory_bytes = bounded_table_bytes;
  support::Work solving(alone);
  const auto engine =
      solve::make_engine({.size = rules.size, .connect = rules.connect, .gravity = rules.gravity});
  engine->enter(solving, solve::Seat::only);
  const std::uint64_t nodes = nodes_per_percent(rules) * static_cast<std::uint64_t>(player.effort_percent);
  const std::vector<Cell> moves =
      rules.gravity ? shuffled_moves(game, random) : free_favourites(game, player.level, random);
  solve::Bounds bounds;
  const auto prove = [&] { return std::optional(prove_choice(*engine, game, moves, bounds)); };
  if (const auto choice = player.level == Level::perfect ? within(nodes, *engine, prove) : std::nullopt)
    return *choice;

  engine->stop_after(nodes);
  const Opinion opinion = rules.gravity ? drop_opinion(game, player, random, work)
                                        : free_opinion(game, player.level, moves, *engine);
  if (opinion.choice.proven || bounds.lower < 0) return opinion.choice;
  const std::optional<Cell> secure =
      move_securing(*engine, game, opinion.favourites, bounds.lower, nodes / 4);
  return secure ? choice_of(*secure) : opinion.choice;
}

}  // namespace
}  // namespace play

class Player::State {
 public:
  explicit State(PlayerOptions options) : options_(options) {
    if (options.effort_percent < 1) throw InputError("a player's effort must be at least 1 percent");
  }

  [[nodiscard]] const PlayerOptions& options() const noexcept { return options_; }
  Sources take_sources() {
    return standard_engine_ ? standard_engine_->take_sources() : Sources{.search = true};
  }

  Choice choose(const Game& game, const Control& control) {
    solve::check_ongoing(game);
    const bool standard = options_.level == Level::perfect && game.rules() == Rules{};
    support::Work work(standard ? memory_(control) : control);
    work.stage(support::say("choosing", "choosing a move"));
    work.poll();
    const support::Random random(options_.seed, play::stream_of(game, turns_));
    const Choice choice = standard ? choose_standard(game, random, work) : choose_other(game, random, work);
    ++turns_;
    return choice;
  }

 private:
  /// Every position of this board is within reach. With no bound on the work, what the table holds
  /// cannot change the choice, so it is kept from move to move.
  Choice choose_standard(const Game& game, support::Random random, support::Work& work) {
    if (!standard_engine_) standard_engine_ = solve::make_engine({.built_in_book = options_.built_in_book});
    standard_engine_->enter(work, solve::Seat::only);
    solve::Bounds bounds;
    return play::prove_choice(*standard_engine_, game, play::shuffled_moves(game, random), bounds);
  }

  Choice choose_other(const Game& game, support::Random random, support::Work& work) const {
    const Rules& rules = game.rules();
    const bool perfect = options_.level == Level::perfect;
    // Without gravity every level needs an engine. A board that has none is refused there, before any lapse.
    if (solve::has_engine(rules) ? perfect : !rules.gravity)
      return play::choose_bounded(game, options_, random, work);
    const std::vector<Cell> moves = game.legal_moves();
    if (moves.size() > 1 && !play::can_make_line(game, game.to_move()) &&
        random.below(100) < play::lapse_percents.at(static_cast<std::size_t>(options_.level))) {
      return play::choice_of(moves[static_cast<std::size_t>(random.below(moves.size()))]);
    }
    return rules.gravity ? play::drop_opinion(game, options_, random, work).choice
                         : play::choose_bounded(game, options_, random, work);
  }

  PlayerOptions options_;
  std::uint64_t turns_ = 0;
  solve::SteadyMemory memory_;
  std::unique_ptr<solve::Engine> standard_engine_;
};

Player::Player(PlayerOptions options) : state_(std::make_unique<State>(options)) {}
Player::~Player() = default;
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;

const PlayerOptions& Player::options() const noexcept { return state_->options(); }
Choice Player::choose(const Game& game, const Control& control) { return state_->choose(game, control); }
Sources Player::take_sources() { return state_->take_sources(); }

std::string_view to_string(Level level) noexcept {
  return play::level_names[static_cast<std::size_t>(level)];
}

Level parse_level(std::string_view text) {
  for (const Level level : all_levels) {
    if (text::lower_case(text) == to_string(level)) return level;
  }
  throw InputError(support::say("level_name", "a level is beginner, easy, medium, hard or perfect"));
}

}  // namespace inarow
