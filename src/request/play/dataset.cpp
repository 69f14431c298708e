// dataset: positions with their scores, as they are solved.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "inarow/play.hpp"
#include "request/input/position.hpp"
#include "request/play/stone_range.hpp"
#include "request/play/wording.hpp"
#include "request/question/quantity.hpp"
#include "request/questions.hpp"
#include "request/solve/solvers.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

using support::say;

Shard read_shard(const Arguments& arguments) {
  const std::string typed = arguments.find<std::string>("shard").value_or("1/1");
  const std::size_t slash = typed.find('/');
  const auto index = parse_unsigned(typed.substr(0, slash)).value_or(0);
  const auto count = slash == std::string::npos ? 0 : parse_unsigned(typed.substr(slash + 1)).value_or(0);
  if (index < 1 || index > count || !std::in_range<int>(count)) {
    throw ParameterError(arguments.parameter("shard"),
                         say("shard_form", "must be a part, from 1, and the number of parts, such as 2/8"));
  }
  return {static_cast<int>(index), static_cast<int>(count)};
}

Message shortfall(const DatasetQuestion& question, std::uint64_t found) {
  if (question.play) {
    return say("too_few_played", "too few were found: games at this level gave {} such positions, not {}",
               found, question.positions);
  }
  if (question.split == Split::any)
    return say("too_few_positions", "too few exist: such positions number {}, not {}", found,
               question.positions);
  return say("too_few_in_split",
             "too few exist: such positions number {} in this split, not {}; --split any takes both splits",
             found, question.positions);
}

void write_labelled(Call& call, const LabelledPosition& row) {
  const Game& game = row.game;
  if (call.reply.is_text()) {
    call.reply.write(shown_moves(call, game), ' ', row.score);
    for (const auto& score : row.move_scores) call.reply.write(' ', score ? std::to_string(*score) : "-");
    call.reply.line();
  } else {
    Cells cells{game.board(), shown_moves(call, game), game.moves().size(), game.to_move(), row.score};
    cells.insert(cells.end(), row.move_scores.begin(), row.move_scores.end());
    call.reply.row(cells);
  }
  call.reply.flush();
}

void answer_dataset(Call& call) {
  const Arguments& arguments = call.arguments;
  refuse_options_of_gravity(arguments);
  const Rules rules = rules_of(call);
  const StoneRange stones = read_stone_range(arguments).value_or(default_stones(rules.size));
  const Split split =
      arguments.choice<Split>("split").value_or(arguments.has("all") ? Split::any : Split::train);
  const DatasetQuestion question{.positions = arguments.get<std::uint64_t>("number"),
                                 .stones = stones,
                                 .seed = arguments.get<std::uint64_t>("seed"),
                                 .all = arguments.has("all"),
                                 .unforced = arguments.has("unforced"),
                                 .up_to_mirror = arguments.has("up-to-mirror"),
                                 .score_only = arguments.has("score-only"),
                                 .split = split,
                                 .play = arguments.choice<Level>("play"),
                                 .shard = read_shard(arguments),
                                 .skip = arguments.find<std::uint64_t>("skip").value_or(0)};
  Reply& reply = call.reply;
  reply.question()["stones"] = support::concat(stones.least, '-', stones.most);
  reply.question()["split"] = arguments.parameter("split").words.at(static_cast<std::size_t>(split));
  if (question.all) {
    arguments.refuse_beside("--all", {"number", "seed", "play"});
    reply.question().erase("number");
    reply.question().erase("seed");
  } else {
    const std::uint64_t own = question.positions / static_cast<std::uint64_t>(question.shard.count);
    reply.expect_rows(own - std::min(own, question.skip));
  }
  Solver& solver = solver_for(call, rules);

  std::vector<std::string> names{"board", "moves", "stones", "to_move", "score"};
  const std::size_t first_slot = names.size();
  if (!question.score_only) {
    names.resize(first_slot + move_slots(rules));
    for (const Cell move : Game(rules).legal_moves())
      names[first_slot + slot_of(rules, move)] = "score_" + plain(shown_move(call, move));
  }
  if (!reply.is_text()) reply.table({names.begin(), names.end()});
  std::uint64_t rows = 0;
  const auto write = [&](const LabelledPosition& row) {
    reply.expect_rows(++rows);
    write_labelled(call, row);
  };
  std::uint64_t found = 0;
  try {
    found = make_dataset(solver, question, write, call.control);
  } catch (const Error& error) {
    if (is_stop(error) && rows > 0)
      call.note(
          say("dataset_stopped", "the same command with --skip {} gives the rest", question.skip + rows));
    throw;
  }
  state_sources(call, solver.take_sources());
  if (question.all || found == question.positions) return;
  reply.finish();
  call.note(shortfall(question, found));
  call.status = question.play ? Status::limit : Status::bad_input;
}

}  // namespace

Question dataset_question() {
  return {
      .name = "dataset",
      .summary = "Give distinct positions with the score of every move",
      .description =
          "Draws positions of games that go on, evenly over the numbers of stones and uniformly within each, "
          "and prints them as they are solved. Text has the moves, the score and each column's score, with - "
          "for a full column. Without gravity, cells stand for columns, the top row first.\n"
          "It exits with status 2 if too few exist, after printing them all.",
      .parameters = with_solver(
          {board_parameter(),
           connect_parameter(),
           no_gravity_parameter(),
           zero_based_parameter(),
           {.name = "number",
            .type = Type::natural,
            .value = "N",
            .help = "How many",
            .fallback = "1000",
            .alias = "n"},
           stone_range_parameter("The numbers of stones (default: 8-30 on 7x6)"),
           seed_parameter("The same seed gives the same positions"),
           {.name = "split",
            .type = Type::choice,
            .value = "PART",
            .help = "The positions for training, the eighth that is held out for grades, or both (default: "
                    "train; with --all, any)",
            .words = {"train", "test", "any"}},
           {.name = "play",
            .type = Type::choice,
            .value = "LEVEL",
            .help = "Take the positions of games between two players of this level",
            .words = {"beginner", "easy", "medium", "hard", "perfect"}},
           {"shard", Type::text, "I/M", "Give only the Ith of M disjoint parts"},
           {"skip", Type::natural, "N", "Leave out the first N rows, to go on from a run that was stopped"},
           {.name = "all", .help = "Take every position"},
           {.name = "unforced", .help = "Leave out positions where either side has a playable winning cell"},
           {.name = "up-to-mirror", .help = "Take only one of each pair of mirror images"},
           {.name = "score-only", .help = "Leave out the moves' scores, which are most of the work"}}),
      .examples = {"inarow dataset -n 1000 --stones 8-30 --seed 1 --format csv",
                   "inarow dataset --all --stones 8 --unforced --up-to-mirror --score-only"},
      .uses_solver = true,
      .answer = answer_dataset};
}

}  // namespace inarow::request
