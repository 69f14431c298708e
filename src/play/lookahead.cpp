#include "play/lookahead.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>

#include "inarow/score.hpp"
#include "play/windows.hpp"

namespace inarow::play {
namespace {

/// An exact score is rated as that many of these, which is more than all windows are worth.
constexpr std::int64_t score_unit = std::int64_t{1} << 42U;
constexpr std::int64_t beyond_ratings = score_unit << 20U;
constexpr std::uint64_t steps_between_polls = 100'000;
/// What a position costs apart from its windows and columns.
constexpr std::uint64_t steps_per_position = 16;

bool is_decided(std::int64_t rating) { return std::abs(rating) >= score_unit; }

class Lookahead {
 public:
  Lookahead(const Game& game, const Reach& reach, support::Work& work)
      : reach_(reach),
        work_(&work),
        board_(game.rules().size, game.rules().connect, work),
        cutoffs_(work, 2 * static_cast<std::size_t>(board_.cells())) {
    for (const Cell move : game.moves()) {
      board_.drop(move.column - 1);
      if (board_.stones() % 1024 == 0) work.poll();
    }
    first_step_ = steps();
    for (int column = 0; column < board_.width(); ++column) from_centre_.push_back(column);
    std::ranges::sort(from_centre_, {}, [&](int column) { return remoteness(column); });
  }

  Outlook run() {
    Outlook outlook;
    for (const int column : from_centre_) {
      if (board_.room(column) == 0) continue;
      if (board_.completes(board_.mover(), board_.next_cell(column))) {
        const int score = win_score(board_.cells(), board_.stones() + 1);
        return {.columns = {{column + 1, score * score_unit, score}}, .proven = true};
      }
      outlook.columns.push_back({.column = column + 1});
    }
    for (int depth = 1; depth <= reach_.depth && !outlook.proven; ++depth) {
      may_give_up_ = depth > 1;
      Outlook deeper = rate(outlook.columns, depth);
      if (gave_up_) break;
      outlook = std::move(deeper);
    }
    return outlook;
  }

 private:
  /// Least for the centre. No two columns tie, so that every standard library sorts them alike.
  [[nodiscard]] int remoteness(int column) const { return std::abs((4 * column) + 3 - (2 * board_.width())); }

  Outlook rate(std::vector<RatedColumn> columns, int depth) {
    const bool sees_the_end = board_.stones() + depth + 2 >= board_.cells();
    std::int64_t best = -beyond_ratings;
    for (RatedColumn& rated : columns) {
      const std::int64_t floor = best - reach_.slack - 1;
      board_.drop(rated.column - 1);
      rated.rating = -search(depth - 1, -beyond_ratings, -floor);
      board_.lift(rated.column - 1);
      if (rated.rating > floor && (sees_the_end || is_decided(rated.rating))) {
        rated.score = static_cast<int>(rated.rating / score_unit);
      }
      best = std::max(best, rated.rating);
    }
    std::ranges::sort(columns, {}, [&](const RatedColumn& rated) {
      return std::pair(-rated.rating, remoteness(rated.column - 1));
    });
    const bool others_lose = columns.size() == 1 || columns[1].rating <= -score_unit;
    const bool proven = columns.front().score || others_lose;
    return {.columns = std::move(columns), .proven = proven};
  }

  /// Fail-soft negamax.
  std::int64_t search(int depth, std::int64_t alpha, std::int64_t beta) {
    check_in();
    const std::size_t first = moves_.size();
    std::optional<std::int64_t> best = list_safe_moves();
    if (!best && depth == 0) best = board_.rating();
    if (!best) best = best_move(first, depth, alpha, beta);
    moves_.resize(first);
    return *best;
  }

  /// Adds to `moves_` those after which the other side cannot win at once. Returns the exact rating
  /// instead if the next two stones decide the game.
  std::optional<std::int64_t> list_safe_moves() {
    const std::size_t first = moves_.size();
    const std::size_t other = 1 - board_.mover();
    int blocks = 0;
    for (const int column : from_centre_) {
      if (board_.room(column) == 0) continue;
      const int cell = board_.next_cell(column);
      if (board_.completes(board_.mover(), cell)) return rating_of_win(1);
      const bool blocking = board_.completes(other, cell);
      if (blocking) moves_.resize(first);
      blocks += blocking ? 1 : 0;
      const bool opens = board_.room(column) > 1 && board_.completes(other, cell + 1);
      if (!opens && blocks == (blocking ? 1 : 0)) moves_.push_back(column);
    }
    if (moves_.size() == first) return -rating_of_win(2);
    if (board_.stones() + 2 >= board_.cells()) return 0;
    return std::nullopt;
  }

  std::int64_t best_move(std::size_t first, int depth, std::int64_t alpha, std::int64_t beta) {
    const std::size_t end = moves_.size();
    std::int64_t best = -beyond_ratings;
    for (std::size_t i = first; i < end && !gave_up_; ++i) {
      for (std::size_t j = i + 1; j < end; ++j, ++other_steps_) {
        if (cutoffs_of(moves_[j]) > cutoffs_of(moves_[i])) std::swap(moves_[i], moves_[j]);
      }
      const int column = moves_[i];
      board_.drop(column);
      best = std::max(best, -search(depth - 1, -beta, -std::max(alpha, best)));
      board_.lift(column);
      if (best >= beta) {
        cutoffs_of(column) += depth * static_cast<std::int64_t>(i - first + 1);
        break;
      }
      cutoffs_of(column) -= depth;
    }
    return best;
  }

  /// For a win with the `stone`th stone from here; 0 if the board is full before that.
  [[nodiscard]] std::int64_t rating_of_win(int stone) const {
    return win_score(board_.cells(), board_.stones() + stone) * score_unit;
  }

  /// The history heuristic: how well this move has done in other positions.
  std::int64_t& cutoffs_of(int column) {
    return cutoffs_[(2 * static_cast<std::size_t>(board_.next_cell(column))) + board_.mover()];
  }

  [[nodiscard]] std::uint64_t steps() const { return board_.steps() + other_steps_; }

  void check_in() {
    other_steps_ += steps_per_position + from_centre_.size();
    if (steps() < next_poll_) return;
    next_poll_ = steps() + steps_between_polls;
    work_->poll();
    gave_up_ = may_give_up_ && steps() - first_step_ > reach_.steps;
  }

  Reach reach_;
  support::Work* work_;
  WindowBoard board_;
  support::Buffer<std::int64_t> cutoffs_;
  std::vector<int> from_centre_;
  std::vector<int> moves_;  ///< Of every position on the path.
  std::uint64_t first_step_ = 0;
  std::uint64_t other_steps_ = 0;
  std::uint64_t next_poll_ = 0;
  bool may_give_up_ = false;
  bool gave_up_ = false;
};

}  // namespace

Outlook look_ahead(const Game& game, const Reach& reach, support::Work& work) {
  return Lookahead(game, reach, work).run();
}

}  // namespace inarow::play
