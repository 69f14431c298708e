#include "play/position_source.hpp"

#include <algorithm>
#include <utility>

#include "inarow/errors.hpp"
#include "play/steps.hpp"

namespace inarow::play {
namespace {

constexpr std::uint64_t most_samples_at_once = 1024;
constexpr std::uint64_t bytes_per_met_position = 64;

}  // namespace

PositionSource::PositionSource(CountQuestion question, std::uint64_t seed, support::Work& work)
    : question_(std::move(question)),
      layout_(question_.size, question_.connect),
      random_(seed, static_cast<std::uint64_t>(question_.stones.value_or(0))),
      work_(&work),
      memory_(work) {}

std::optional<DropGame> PositionSource::next() {
  if (waiting_.empty() && !listed_) sample_more();
  if (waiting_.empty()) return std::nullopt;
  DropGame game(question_.size, question_.connect);
  for (const char column : waiting_.back()) game.play(column);
  waiting_.pop_back();
  return game;
}

void PositionSource::sample_more() {
  try {
    sample_positions(
        question_, {.samples = samples_, .seed = random_.next(), .with_games = true, .fast = true},
        [&](const Position& position) { keep(position.game); }, work_->part(2));
  } catch (const InputError&) {  // There is no such position, which a listing confirms.
    list_the_rest();
    return;
  }
  if (4 * waiting_.size() < samples_) list_the_rest();
  shuffle(waiting_, random_);
  samples_ = std::min(2 * samples_, most_samples_at_once);
}

void PositionSource::list_the_rest() {
  list_games(question_, [&](const DropGame& game) { keep(game.moves()); }, *work_);
  listed_ = true;
}

void PositionSource::keep(const std::vector<int>& columns) {
  solve::BitPosition position;
  for (const int column : columns) position = layout_.after(position, column - 1);
  const solve::Bitboard key =
      question_.up_to_mirror ? layout_.key(position) : position.mover + position.stones;
  if (!met_.insert(key).second) return;
  memory_.add(bytes_per_met_position);
  std::string& game = waiting_.emplace_back();
  for (const int column : columns) game.push_back(static_cast<char>(column));
}

}  // namespace inarow::play
