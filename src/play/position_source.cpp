#include "play/position_source.hpp"

#include <algorithm>
#include <utility>

#include "inarow/errors.hpp"
#include "play/position_key.hpp"
#include "play/steps.hpp"

namespace inarow::play {
namespace {

constexpr std::uint64_t most_samples_at_once = 1024;

}  // namespace

PositionSource::PositionSource(CountQuestion question, std::uint64_t seed, support::Work& work)
    : question_(std::move(question)),
      random_(seed, static_cast<std::uint64_t>(question_.stones.value_or(0))),
      work_(&work),
      memory_(work) {}

std::optional<Game> PositionSource::next() {
  if (waiting_.empty() && !listed_) sample_more();
  if (waiting_.empty()) return std::nullopt;
  Game game = new_game();
  const std::string& moves = waiting_.back();
  for (std::size_t i = 0; i < moves.size(); i += 2) game.play({moves[i], moves[i + 1]});
  waiting_.pop_back();
  return game;
}

void PositionSource::sample_more() {
  const auto replay = [&](const Position& position) {
    Game game = new_game();
    for (const Cell move : position.moves) game.play(move);
    keep(game);
  };
  try {
    sample_positions(question_, {.samples = samples_, .seed = random_.next(), .with_games = true}, replay,
                     work_->part(2));
  } catch (const InputError&) {  // There is no such position, which a listing confirms.
    list_the_rest();
    return;
  }
  if (4 * waiting_.size() < samples_) list_the_rest();
  shuffle(waiting_, random_);
  samples_ = std::min(2 * samples_, most_samples_at_once);
}

void PositionSource::list_the_rest() {
  list_games(question_, [&](const Game& game) { keep(game); }, *work_);
  listed_ = true;
}

void PositionSource::keep(const Game& game) {
  if (!met_.insert(position_key(game, question_.up_to_mirror ? Likeness::mirror : Likeness::none)).second)
    return;
  memory_.add(bytes_per_key + (2 * game.moves().size()));
  std::string& moves = waiting_.emplace_back();
  for (const Cell move : game.moves())
    moves.append({static_cast<char>(move.row), static_cast<char>(move.column)});
}

}  // namespace inarow::play
