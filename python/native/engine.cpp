// What keeps its state between calls: the reader's settings, a solver and a player.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "native/positions.hpp"
#include "native/tasks.hpp"
#include "request/call.hpp"
#include "request/input/position.hpp"
#include "support/work/work.hpp"

namespace inarow::python {
namespace {

void append_moves(std::vector<int>& numbers, const Game& game, const std::vector<Cell>& moves) {
  for (const Cell move : moves) numbers.push_back(static_cast<int>(slot_of(game.rules(), move)));
}

std::vector<Cell> moves_keeping_outcome(Solver& solver, const Game& game, const Control& control) {
  const MoveScores scores = solver.move_scores(game, control, Strength::weak);
  std::vector<Cell> moves = game.legal_moves();
  std::erase_if(moves,
                [&](Cell move) { return scores[slot_of(game.rules(), move)] != std::ranges::max(scores); });
  return moves;
}

}  // namespace

std::vector<int> Engine::examine(Wanted wanted, std::string_view position, const Control& control) const {
  support::Work work(control);
  const Game game = read_game(position, reading, control);
  const Control rest = work.part(1, support::Shown::part);
  const auto& [size, connect, gravity] = game.rules();
  std::vector<int> numbers;
  switch (wanted) {
    case Wanted::game:
      numbers = {size.width,
                 size.height,
                 connect,
                 gravity ? 1 : 0,
                 static_cast<int>(game.outcome()),
                 static_cast<int>(game.moves().size())};
      append_moves(numbers, game, game.moves());
      append_moves(numbers, game, game.legal_moves());
      break;
    case Wanted::score:
      return {solver->score(game, rest, strength)};
    case Wanted::move_scores:
      numbers.reserve(move_slots(game.rules()));
      for (const auto score : solver->move_scores(game, rest, strength))
        numbers.push_back(score.value_or(no_move));
      break;
    case Wanted::best_moves:
      append_moves(numbers, game,
                   strength == Strength::weak ? moves_keeping_outcome(*solver, game, rest)
                                              : solver->best_moves(game, rest));
      break;
    case Wanted::choice:
      const Choice choice = player->choose(game, rest);
      return {static_cast<int>(slot_of(game.rules(), choice.cell())),
              choice.proven ? 1 : 0,
              choice.score.value_or(unknown),
              size.width,
              size.height,
              connect,
              gravity ? 1 : 0};
  }
  return numbers;
}

Json open(Task& task) {
  const request::Arguments arguments = task.arguments();
  Engine& engine = *task.to_open;
  engine.reading = read_options(arguments);
  engine.limits = limits_of(arguments);
  engine.strength = arguments.is_given("weak") ? Strength::weak : Strength::exact;
  if (task.request["part"] == "player") {
    engine.player = std::make_shared<Player>(PlayerOptions{.level = *arguments.choice<Level>("level"),
                                                           .seed = arguments.get<std::uint64_t>("seed"),
                                                           .built_in_book = !arguments.has("no-book"),
                                                           .effort_percent = arguments.get<int>("effort")});
  }
  if (task.request["part"] != "solver") return {};
  ReadOptions& rules = engine.reading;
  rules.size = rules.size.value_or(Size{});
  if (!rules.connect) rules.connect = default_connect(*rules.size, rules.gravity);
  if (!engine.solver) {
    engine.solver = std::make_shared<Solver>(SolverOptions{.size = *rules.size,
                                                           .connect = *rules.connect,
                                                           .book = arguments.find<std::string>("book"),
                                                           .built_in_book = !arguments.has("no-book"),
                                                           .gravity = rules.gravity});
  }
  return {rules.size->width, rules.size->height, *rules.connect, rules.gravity};
}

Json examine(Task& task) {
  const Engine& engine = task.engine;
  if (!task.request.contains("wanted")) return engine.solver->positions_searched();
  return engine.examine(task.request["wanted"].get<Wanted>(), task.data, task.job.watch(engine.limits));
}

}  // namespace inarow::python
