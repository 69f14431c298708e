#include "play/steps.hpp"

#include <algorithm>
#include <chrono>
#include <string>

#include "inarow/errors.hpp"

namespace inarow::play {
namespace {

constexpr std::uint64_t most_listed = 10'000'000;
/// Counting all of a larger board, or of one without gravity, would make a refusal slow.
constexpr int most_cells_to_count = 42;
constexpr std::size_t largest_batch = 4096;
constexpr std::chrono::milliseconds quick_batch{250};

[[noreturn]] void refuse_to_list(const Message& positions) {
  throw LimitError(Limit::size, support::say("too_many_to_solve",
                                             "there are {} such positions, and at most {} can be solved",
                                             positions, most_listed));
}

}  // namespace

bool can_make_line(const Game& game, Colour colour) {
  return std::ranges::any_of(game.legal_moves(), [&](Cell move) {
    return game.board().makes_line(move, colour, game.rules().connect);
  });
}

void check_stones(StoneRange stones, Size size) {
  if (stones.least > stones.most) {
    throw InputError(support::say("stones_reversed", "the range of stones {}-{} ends before it starts",
                                  stones.least, stones.most));
  }
  if (stones.least < 0 || stones.most >= size.cells()) {
    throw InputError(
        support::say("stones_ongoing", "a game on {} that goes on has from 0 to {} stones, not {}",
                     to_string(size), size.cells() - 1, stones.least < 0 ? stones.least : stones.most));
  }
}

std::vector<std::uint64_t> count_to_list(CountQuestion question, StoneRange stones, support::Work& work) {
  work.stage(support::say("counting_to_solve", "counting the positions to solve"));
  std::vector<BigCount> counts;
  BigCount total;
  if (stones.least < stones.most && question.gravity && question.size.cells() <= most_cells_to_count) {
    question.stones.reset();
    for (const CountRow& row : count_by(question, {Breakdown::stones}, work.part())) {
      if (row.stones < stones.least || row.stones > stones.most) continue;
      total += counts.emplace_back(row.count);
    }
  } else {
    for (question.stones = stones.least; question.stones <= stones.most; ++*question.stones) {
      if (total > most_listed) refuse_to_list(support::say("at_least", "at least {}", total.to_string()));
      total += counts.emplace_back(count_positions(question, work.part()));
    }
  }
  if (total > most_listed) refuse_to_list({.text = total.to_string()});
  std::vector<std::uint64_t> small;
  small.reserve(counts.size());
  for (const BigCount& count : counts) small.push_back(count.to_uint64().value_or(0));
  return small;
}

void list_games(const CountQuestion& question, const std::function<void(Game)>& receive,
                support::Work& work) {
  const auto replay = [&](const Position& position) {
    Game game({question.size, question.connect, question.gravity});
    for (const Cell move : position.moves) game.play(move);
    receive(std::move(game));
  };
  list_positions(question, {.most = most_listed, .with_games = true}, replay, work.part(2));
}

void Batcher::add(Game game) {
  games_.push_back(std::move(game));
  if (games_.size() < std::min(per_thread_ * work_->threads(), largest_batch)) return;
  const auto start = work_->elapsed();
  flush();
  const auto taken = work_->elapsed() - start;
  if (taken < quick_batch && per_thread_ < largest_batch) per_thread_ *= 2;
  if (taken > 8 * quick_batch && per_thread_ > 4) per_thread_ /= 2;
}

void Batcher::flush() {
  if (!games_.empty()) handle_(games_);
  games_.clear();
}

}  // namespace inarow::play
