// What keeps its state between calls, or calls Python back: Solver, Player and grade.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "inarow/notation.hpp"
#include "inarow/placing.hpp"
#include "inarow/play.hpp"
#include "inarow/solve.hpp"
#include "native/binding.hpp"
#include "native/positions.hpp"
#include "request/call.hpp"
#include "request/solve/no_gravity.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::python {
namespace {

std::vector<int> from_zero(std::vector<int> columns) {
  for (int& column : columns) --column;
  return columns;
}

auto fields_of(const DropGame& game) {
  return std::tuple(from_zero(game.moves()), to_string(game.board()), game.connect(),
                    to_string(game.to_move()), to_string(game.outcome()), from_zero(game.legal_moves()));
}

SolverOptions solver_options(const Arguments& arguments) {
  return {.size = arguments.get<Size>("board"),
          .connect = arguments.get<int>("connect"),
          .book = arguments.find<std::string>("book"),
          .built_in_book = !arguments.has("no-book")};
}

Strength strength_of(const Arguments& arguments) {
  return arguments.has("weak") ? Strength::weak : Strength::exact;
}

/// Reads a position or many, and gives `use` the games and what is left of the time.
template <class AnyGame, class Input, class Use>
Job after_reading(Input input, const Arguments& arguments, const Use& use) {
  return {request::limits_of(arguments),
          [input = std::move(input), arguments, use](Control control, Channel& channel) {
            using std::chrono::milliseconds;
            const auto start = std::chrono::steady_clock::now();
            const auto games = [&] {
              if constexpr (std::is_same_v<Input, Given>) {
                return read_game<AnyGame>(input, arguments, control, channel);
              } else {
                return read_games<AnyGame>(input, arguments, control, channel);
              }
            }();
            const auto spent = std::chrono::floor<milliseconds>(std::chrono::steady_clock::now() - start);
            if (control.time_limit)
              control.time_limit = std::max(*control.time_limit - spent, milliseconds(1));
            return use(games, control, arguments);
          }};
}

/// A job shares its engine, so that neither can outlive the other.
template <class Engine>
struct Shared {
  std::shared_ptr<Engine> engine;
};

template <class Engine, class Input, class AnyGame = DropGame, class Use>
auto method(Use use) {
  return [use](const Shared<Engine>& self, Input input, const Arguments& arguments) {
    return after_reading<AnyGame>(
        std::move(input), arguments,
        [use, engine = self.engine](const auto&... rest) { return use(*engine, rest...); });
  };
}

void bind_solver(nb::module_& module) {
  using Games = std::vector<DropGame>;
  using Many = std::vector<Given>;
  nb::class_<Shared<Solver>>(module, "Solver")
      .def("__init__",
           [](Shared<Solver>* self, const Arguments& arguments) {
             new (self) Shared<Solver>{std::make_shared<Solver>(solver_options(arguments))};
           })
      .def_prop_ro("positions_searched",
                   [](const Shared<Solver>& self) { return self.engine->positions_searched(); })
      .def("score", method<Solver, Given>([](Solver& solver, const DropGame& game, const Control& control,
                                             const Arguments& arguments) {
             return solver.score(game, control, strength_of(arguments));
           }))
      .def("column_scores", method<Solver, Given>([](Solver& solver, const DropGame& game,
                                                     const Control& control, const Arguments& arguments) {
             return solver.column_scores(game, control, strength_of(arguments));
           }))
      .def("best_columns", method<Solver, Given>([](Solver& solver, const DropGame& game,
                                                    const Control& control, const Arguments&) {
             return from_zero(solver.best_columns(game, control));
           }))
      .def("scores", method<Solver, Many>([](Solver& solver, const Games& games, const Control& control,
                                             const Arguments& arguments) {
             return solver.scores(games, control, strength_of(arguments));
           }))
      .def("column_scores_of_all",
           method<Solver, Many>(
               [](Solver& solver, const Games& games, const Control& control, const Arguments& arguments) {
                 return solver.column_scores_of_all(games, control, strength_of(arguments));
               }));
}

/// Asks about each game in turn, within one time limit. An InputError gives the game's index.
template <class Ask>
auto each_game(const std::vector<Game>& games, const Control& control, const Ask& ask) {
  support::Work work(control);
  work.stage("solving", games.size());
  Control step = control;
  step.on_progress = [&](const Progress&) { work.poll(); };
  std::vector<decltype(ask(games.front(), step))> answers;
  for (const Game& game : games) {
    work.poll();
    try {
      answers.push_back(ask(game, step));
    } catch (const InputError& error) {
      throw InputError(support::concat("index ", answers.size(), ": ", error.what()));
    }
    work.advance();
  }
  return answers;
}

/// The names of those that keep the score, or if it is weak, the outcome.
std::vector<std::string> best_cell_names(PlacingSolver& solver, const Game& game, const Control& control,
                                         const Arguments& arguments) {
  std::vector<Cell> cells = game.legal_moves();
  if (strength_of(arguments) == Strength::exact) {
    cells = solver.best_cells(game, control);
  } else {
    const auto scores = solver.cell_scores(game, control, Strength::weak);
    const std::optional<int> best = std::ranges::max(scores);
    const Size size = game.rules().size;
    std::erase_if(cells, [&](Cell cell) {
      return scores[static_cast<std::size_t>(((size.height - cell.row) * size.width) + cell.column - 1)] !=
             best;
    });
  }
  std::vector<std::string> names;
  names.reserve(cells.size());
  for (const Cell cell : cells) names.push_back(write_move(cell, game.rules()));
  return names;
}

/// With the methods of Solver, and cells for columns.
void bind_placing_solver(nb::module_& module) {
  using Games = std::vector<Game>;
  using Many = std::vector<Given>;
  const auto score = [](PlacingSolver& solver, const Game& game, const Control& control,
                        const Arguments& arguments) {
    return solver.score(game, control, strength_of(arguments));
  };
  const auto cell_scores = [](PlacingSolver& solver, const Game& game, const Control& control,
                              const Arguments& arguments) {
    return solver.cell_scores(game, control, strength_of(arguments));
  };
  const auto for_all = [](auto ask) {
    return method<PlacingSolver, Many, Game>(
        [ask](PlacingSolver& solver, const Games& games, const Control& control, const Arguments& arguments) {
          return each_game(games, control, [&](const Game& game, const Control& step) {
            return ask(solver, game, step, arguments);
          });
        });
  };
  nb::class_<Shared<PlacingSolver>>(module, "PlacingSolver")
      .def("__init__",
           [](Shared<PlacingSolver>* self, const Arguments& arguments) {
             request::refuse_options_of_gravity(arguments);
             new (self) Shared<PlacingSolver>{std::make_shared<PlacingSolver>(arguments.get<Size>("board"),
                                                                              arguments.get<int>("connect"))};
           })
      .def_prop_ro("positions_searched",
                   [](const Shared<PlacingSolver>& self) { return self.engine->positions_searched(); })
      .def("score", method<PlacingSolver, Given, Game>(score))
      .def("column_scores", method<PlacingSolver, Given, Game>(cell_scores))
      .def("best_columns", method<PlacingSolver, Given, Game>(&best_cell_names))
      .def("scores", for_all(score))
      .def("column_scores_of_all", for_all(cell_scores));
}

void bind_player(nb::module_& module) {
  nb::class_<Shared<Player>>(module, "Player")
      .def("__init__",
           [](Shared<Player>* self, const Arguments& arguments) {
             const PlayerOptions options{.level = arguments.choice<Level>("level").value_or(Level::perfect),
                                         .seed = arguments.get<std::uint64_t>("seed"),
                                         .built_in_book = !arguments.has("no-book"),
                                         .effort_percent = arguments.get<int>("effort")};
             new (self) Shared<Player>{std::make_shared<Player>(options)};
           })
      .def("choose", method<Player, Given>(
                         [](Player& player, const DropGame& game, const Control& control, const Arguments&) {
                           const Choice choice = player.choose(game, control);
                           return std::tuple(choice.column - 1, choice.proven, choice.score);
                         }))
      .def("choose_cell", method<Player, Given, Game>([](Player& player, const Game& game,
                                                         const Control& control, const Arguments&) {
             const CellChoice choice = choose_cell(game, player.options(), control);
             return std::tuple(write_move(choice.cell, game.rules()), choice.proven, choice.score);
           }));
}

/// The arguments are those of `dataset`. Each game goes to Python as its columns on a line.
Job grade(const Arguments& arguments, const std::optional<std::pair<int, int>>& stones) {
  DatasetQuestion positions{.positions = arguments.get<std::uint64_t>("number"),
                            .seed = arguments.get<std::uint64_t>("seed"),
                            .all = arguments.has("all"),
                            .unforced = arguments.has("unforced"),
                            .up_to_mirror = arguments.has("up-to-mirror")};
  if (stones) positions.stones = {stones->first, stones->second};
  return {
      request::limits_of(arguments),
      [options = solver_options(arguments), positions](const Control& control, Channel& channel) {
        Solver solver(options);
        const Agent agent = [&](const DropGame& game) {
          std::string line;
          for (const int column : game.moves()) support::append(line, column - 1, ' ');
          return channel.consult(line + '\n') + 1;
        };
        std::vector<std::pair<int, std::vector<std::uint64_t>>> rows;
        for (const auto& [ply, moves] : grade_agent(solver, agent, positions, control).by_stones) {
          rows.push_back({ply, {moves.positions, moves.best, moves.good, moves.blunders, moves.critical}});
        }
        return rows;
      }};
}

}  // namespace

void bind_engines(nb::module_& module) {
  module.def("replay", [](const Played& played) { return fields_of(replay(played)); });
  module.def("read", [](Given given, const Arguments& arguments) {
    return after_reading<DropGame>(
        std::move(given), arguments,
        [](const DropGame& game, const Control&, const Arguments&) { return fields_of(game); });
  });
  bind_solver(module);
  bind_placing_solver(module);
  bind_player(module);
  module.def("grade", &grade, nb::arg("arguments"), nb::arg("stones").none());
}

}  // namespace inarow::python
