#include "play/position_source.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "inarow/errors.hpp"
#include "play/position_key.hpp"
#include "play/steps.hpp"

namespace inarow::play {

PositionSource::PositionSource(CountQuestion question, std::uint64_t seed, support::Work& work)
    : question_(std::move(question)), seed_(seed), work_(&work) {}

std::optional<Game> PositionSource::next() {
  if (waiting_.empty() && !listed_) {
    memory_.clear();
    draw_more();
  }
  if (waiting_.empty()) return std::nullopt;
  Game game = new_game();
  const std::string& moves = waiting_.back();
  for (std::size_t i = 0; i < moves.size(); i += 2) game.play({moves[i], moves[i + 1]});
  waiting_.pop_back();
  return game;
}

std::string PositionSource::key_of(const Game& game) const {
  return position_key(game, question_.up_to_mirror ? Likeness::mirror : Likeness::none);
}

void PositionSource::draw_more() {
  // The size of a round does not depend on how many are wanted.
  const std::uint64_t samples = std::uint64_t{32} << std::min<std::size_t>(rounds_.size(), 5);
  rounds_.push_back({.samples = samples, .seed = random_.next(), .with_games = true});
  draw(rounds_.back(), met_, [&](const Game& game) { keep(game); });
  if (4 * waiting_.size() < samples) list_the_rest();
  shuffle(waiting_, random_);
}

void PositionSource::draw(const SampleOptions& round, MetPositions& met, const Receiver& receive) const {
  const auto replay = [&](const Position& position) {
    Game game = new_game();
    for (const Cell move : position.moves) game.play(move);
    if (met.add(key_of(game))) receive(game);
  };
  try {
    sample_positions(question_, round, replay, work_->part(2));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): there is none, which a listing confirms
  }
}

// `met_` turns a few new positions away, so only drawing again tells exactly which were given.
void PositionSource::list_the_rest() {
  support::Charge memory(*work_);
  std::set<std::string> given;
  MetPositions met(seed_, *work_);
  for (const SampleOptions& round : rounds_) {
    draw(round, met, [&](const Game& game) {
      memory.add(bytes_per_key);
      given.insert(key_of(game));
    });
  }
  const auto keep_if_new = [&](const Game& game) {
    if (!given.contains(key_of(game))) keep(game);
  };
  list_games(question_, keep_if_new, *work_);
  listed_ = true;
}

void PositionSource::keep(const Game& game) {
  memory_.add(sizeof(std::string) + (2 * game.moves().size()));
  std::string& moves = waiting_.emplace_back();
  for (const Cell move : game.moves())
    moves.append({static_cast<char>(move.row), static_cast<char>(move.column)});
}

}  // namespace inarow::play
