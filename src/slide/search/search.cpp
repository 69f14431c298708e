#include "slide/search/search.hpp"

#include <algorithm>

#include "slide/search/solution_counter.hpp"
#include "support/text/message.hpp"
#include "support/work/cpu.hpp"

namespace inarow::slide {
namespace {

constexpr std::uint64_t states_between_pauses = 1024;
/// A round counts as at least this many states, so that a board with few states soon gets its scout.
constexpr std::uint64_t states_per_round = 16;
constexpr std::uint64_t scout_from_states = 256;
/// The scout's states cost several of ours. It meets one for this many, before and after a solution.
constexpr std::uint64_t eager_scout_share = 4;
constexpr std::uint64_t idle_scout_share = 64;
/// Nearer the end than this, searching a state again costs less than looking it up.
constexpr int least_moves_remembered = 3;
/// The search recurses once a move, and must fit a thread's stack.
constexpr int max_moves = 2000;

/// A value in the table of states: the fewest moves that have led there, and the last round that
/// expanded it at that depth. `solved` marks a state on a shortest solution.
struct Visit {
  std::uint16_t depth;
  std::uint16_t round;
  std::uint32_t solved;
};

/// Leaves the round from any depth: the horizon is reached, or the scout has met the lower bound.
struct RoundCut : std::exception {};

}  // namespace

Search::Search(const SearchContext& context, const Start& start, support::Work& work)
    : geometry_(&context.geometry()), bound_(&context.bound()), start_(start), work_(&work), seen_(work) {}

Search::Verdict Search::run(Horizon horizon) {
  if (geometry_->finished(start_.stones)) {
    best_ = Path{};
    return Verdict::solved;
  }
  lower_bound_ = unreachable;
  for (const Colour colour : both_colours) {
    const State state = state_of(start_.stones, colour);
    const bool can_move = (geometry_->spread(geometry_->holes(state)) & state.mover) != 0;
    if (start_.allows(colour) && can_move) lower_bound_ = std::min(lower_bound_, bound_->moves(state));
  }
  if (lower_bound_ == unreachable) return Verdict::none;

  state_limit_ = horizon.states;
  next_pause_ = states_between_pauses;
  open_ended_ = horizon.moves == unreachable;
  for (const Line& line : geometry_->lines()) live_.push_back(&line);
  try {
    for (; lower_bound_ <= horizon.moves; ++lower_bound_) {
      if (lower_bound_ > max_moves) {
        throw LimitError(Limit::size,
                         support::say("too_many_moves", "the search stops at {} moves", max_moves));
      }
      live_.resize(geometry_->lines().size() * static_cast<std::size_t>(lower_bound_ + 2));
      if (solve_from(Colour::black) || solve_from(Colour::white)) return Verdict::solved;
      states_ += states_per_round;
      if (!open_ended_ || states_ < scout_from_states) continue;
      work_->stage(support::say("stage_trying", "trying {} moves", lower_bound_ + 1));
      pause();
      if (scout_ && scout_->proved_none()) return Verdict::none;
    }
  } catch (const RoundCut&) {
    // The states on the abandoned path are marked as failed, though nothing is known of them.
    seen_ = StateMap(*work_);
    return best_ && best_->length() == lower_bound_ ? Verdict::solved : Verdict::gave_up;
  }
  return Verdict::gave_up;
}

BigCount Search::count_solutions() {
  if (lower_bound_ == 0) return 1;
  if (open_ended_) work_->stage(support::say("stage_counting_solutions", "counting solutions"));
  open_ended_ = false;
  scout_.reset();
  const auto leads_on = [&](State state, int moves) { return solvable(state, moves); };
  return SolutionCounter(*work_).count(*geometry_, start_, lower_bound_, leads_on);
}

int Search::count_solutions(int most) {
  if (lower_bound_ == 0) return 1;
  int found = 0;
  try {
    for (const Colour colour : both_colours) {
      if (!start_.allows(colour) || found == most) continue;
      found += list_solutions(state_of(start_.stones, colour), lower_bound_, most - found);
    }
  } catch (const RoundCut&) {
    return most;
  }
  return found;
}

int Search::list_solutions(State state, int moves, int most) {
  ++states_;
  if (!solvable(state, moves)) return 0;
  if (moves == 0) return 1;
  int found = 0;
  geometry_->any_step(state, [&](Mask step) {
    found += list_solutions(state.after(step), moves - 1, most - found);
    return found == most;
  });
  return found;
}

SlideBounds Search::bounds() const {
  if (!best_) return {lower_bound_};
  return {lower_bound_,
          replay({geometry_->to_board(start_.stones), geometry_->connect(), start_.first}, *best_)};
}

UnprovenError Search::unproven(const LimitError& cause) const {
  Message known = support::say("at_least", "at least {}", lower_bound_);
  if (best_) {
    known = best_->length() == lower_bound_
                ? support::as_message(lower_bound_)
                : support::say("between", "at least {} and at most {}", lower_bound_, best_->length());
  }
  return {
      {cause.limit(), support::say("unproven_distance", "{}; the distance is {}", cause.message(), known)},
      bounds()};
}

bool Search::solve_from(Colour first) {
  if (!start_.allows(first) || !solvable(state_of(start_.stones, first), lower_bound_)) return false;
  best_ = Path{first, {steps_.rbegin(), steps_.rend()}};
  return true;
}

bool Search::solvable(State state, int moves) {
  const bool mover_builds = moves % 2 == 1;
  if (!bound_->can_build(mover_builds ? state.mover : state.waiter,
                         mover_builds ? state.waiter : state.mover)) {
    return false;
  }
  steps_.clear();
  const Lines lines = narrow(state, moves, {0, geometry_->lines().size()});
  if (lines.begin == lines.end) return false;
  return support::has_wide_instructions() ? descend_wide(state, moves, lines) : descend(state, moves, lines);
}

INAROW_FLATTENED inline Search::Lines Search::narrow(State state, int moves, Lines lines) noexcept {
  const bool mover_builds = moves % 2 == 1;
  const Mask own = mover_builds ? state.mover : state.waiter;
  const Mask other = mover_builds ? state.waiter : state.mover;
  std::size_t end = lines.end;
  for (std::size_t index = lines.begin; index < lines.end; ++index) {
    const Line* const line = live_[index];
    if (bound_->moves(*line, own, other, mover_builds, moves) <= moves) live_[end++] = line;
  }
  return {lines.end, end};
}

template <bool wide>
bool Search::expand(State state, int moves, Lines lines) {
  if (moves == 0) return true;
  const bool remembered = moves >= least_moves_remembered;
  if (remembered) {
    // A state that a shorter way reaches lies on no shortest solution.
    std::uint64_t& value = seen_[state];
    const auto last = std::bit_cast<Visit>(value);
    const Visit now{static_cast<std::uint16_t>(lower_bound_ - moves),
                    static_cast<std::uint16_t>(lower_bound_), 0};
    if (last.round != 0 && last.depth < now.depth) return false;
    if (last.round == now.round && last.depth == now.depth) return last.solved != 0;
    value = std::bit_cast<std::uint64_t>(now);
  }
  if (++states_ >= next_pause_) pause();

  const auto solves = [&](Mask step) {
    const State next = state.after(step);
    const Lines left = narrow(next, moves - 1, lines);
    if (left.begin == left.end) return false;
    if (!(wide ? descend_wide(next, moves - 1, left) : descend(next, moves - 1, left))) return false;
    keep_step(state, moves, step);
    return true;
  };
  // The colour that does not build has moves to spare. It should first clear the way, and last block it.
  Mask wanted = 0;
  for (std::size_t index = lines.begin; index < lines.end && moves % 2 == 0; ++index)
    wanted |= live_[index]->cells;
  const Mask holes = geometry_->holes(state);
  const std::array<std::pair<Mask, Mask>, 3> in_turn{{{state.mover & wanted, holes & ~wanted},
                                                      {state.mover & ~wanted, holes & ~wanted},
                                                      {state.mover, holes & wanted}}};
  for (const auto& [from, to] : in_turn) {
    if (geometry_->any_step(from, to, solves)) return true;
  }
  return false;
}

[[gnu::noinline, gnu::flatten]] bool Search::descend(State state, int moves, Lines lines) {
  return expand<false>(state, moves, lines);
}

[[gnu::noinline, gnu::flatten]] INAROW_WIDE_TARGET bool Search::descend_wide(State state, int moves,
                                                                             Lines lines) {
  return expand<true>(state, moves, lines);
}

[[gnu::noinline]] void Search::keep_step(State state, int moves, Mask step) {
  steps_.push_back(step);
  if (moves < least_moves_remembered) return;
  std::uint64_t& value = seen_[state];
  auto visit = std::bit_cast<Visit>(value);
  visit.solved = 1;
  value = std::bit_cast<std::uint64_t>(visit);
}

[[gnu::noinline]] void Search::pause() {
  next_pause_ = states_ + states_between_pauses;
  work_->poll();
  if (states_ > state_limit_) throw RoundCut();
  if (!open_ended_) return;
  if (!scout_) scout_.emplace(*geometry_, *bound_, start_, *work_);
  scout_->run(states_ / (best_ ? idle_scout_share : eager_scout_share));
  best_ = scout_->best();
  if (best_ && best_->length() == lower_bound_) throw RoundCut();
}

}  // namespace inarow::slide
