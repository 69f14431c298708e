// The commands about a whole family of boards: survey and puzzles.
#include <limits>

#include "app/slide/commands.hpp"
#include "app/table.hpp"
#include "inarow/slide.hpp"

namespace inarow::app {
namespace {

using support::concat;
using support::counted;

SlideFamily read_family(const Invocation& invocation) {
  return {.size = invocation.board().value_or(SlideFamily{}.size),
          .connect = invocation.connect(),
          .black = *invocation.integer("--black"),
          .white = *invocation.integer("--white")};
}

Json family_json(const SlideFamily& family) {
  return Json::object({{"board", to_string(family.size)},
                       {"connect", family.connect},
                       {"black", family.black},
                       {"white", family.white}});
}

SurveyOptions read_survey_options(const Invocation& invocation) {
  SurveyOptions options{.save = invocation.text("--save")};
  const std::optional<std::uint64_t> most = invocation.uint64("--number");
  if (most && !invocation.has("--hardest")) throw InputError("-n needs --hardest");
  if (most == 0) throw InputError("-n must be at least 1");
  if (invocation.has("--hardest")) options.hardest = most.value_or(std::numeric_limits<std::uint64_t>::max());
  return options;
}

void write_histogram(Invocation& invocation, const Json& question, const Survey& result) {
  Table table(invocation, question, {"distance", "boards"});
  for (std::size_t distance = 0; distance < result.boards_by_distance.size(); ++distance) {
    table.row({distance, BigCount(result.boards_by_distance[distance])});
  }
  if (result.unsolvable != 0) table.row({"none", BigCount(result.unsolvable)});
  Json more = Json::object();
  if (invocation.has("--hardest") && invocation.format() == Format::json) {
    Json boards = Json::array();
    for (const Board& board : result.hardest) boards.push(to_string(board));
    more.set("hardest_classes", BigCount(result.hardest_classes)).set("hardest", boards);
  }
  table.finish(more);
}

void write_hardest_text(Output& out, const Survey& result) {
  if (result.hardest.empty()) {
    out.line("\nno board has a solution");
    return;
  }
  out.line("\nhardest: ", result.hardest_classes, result.hardest_classes == 1 ? " class" : " classes",
           " at distance ", result.boards_by_distance.size() - 1);
  for (const Board& board : result.hardest) out.line(to_string(board));
}

void write_boards(Invocation& invocation, const Json& question, const std::vector<Board>& boards,
                  std::size_t distance, const Json& more = Json::object()) {
  Table table(invocation, question, {"board", "distance"});
  for (const Board& board : boards) table.row({to_string(board), distance});
  table.finish(more);
}

}  // namespace

Status run_survey(Invocation& invocation) {
  const SlideFamily family = read_family(invocation);
  const SurveyOptions options = read_survey_options(invocation);
  const Survey result = survey(family, invocation.control(), options);
  if (options.hardest != 0 && invocation.format() == Format::csv) {
    write_boards(invocation, family_json(family), result.hardest, result.boards_by_distance.size() - 1);
    return Status::answered;
  }
  write_histogram(invocation, family_json(family), result);
  if (options.hardest != 0 && invocation.format() == Format::text)
    write_hardest_text(invocation.out(), result);
  return Status::answered;
}

Status run_puzzles(Invocation& invocation) {
  const PuzzleQuestion question{.family = read_family(invocation),
                                .distance = *invocation.integer("--distance"),
                                .puzzles = invocation.uint64("--number").value_or(1),
                                .seed = invocation.uint64("--seed").value_or(0),
                                .unique = invocation.has("--unique")};
  const Puzzles puzzles = make_puzzles(question, invocation.control());
  if (invocation.format() == Format::text) {
    for (const Board& board : puzzles.boards) invocation.out().line(to_string(board));
  } else {
    Json asked = family_json(question.family);
    asked.set("distance", question.distance).set("number", BigCount(question.puzzles));
    asked.set("seed", BigCount(question.seed)).set("unique", question.unique);
    write_boards(invocation, asked, puzzles.boards, static_cast<std::size_t>(question.distance),
                 Json::object({{"uniform", puzzles.uniform}}));
  }
  if (puzzles.boards.size() == question.puzzles) return Status::answered;

  const std::string boards =
      concat(counted(puzzles.boards.size(), "board"), " at distance ", question.distance,
             question.unique ? " with one shortest solution" : "", ", not ", question.puzzles);
  if (puzzles.uniform) throw InputError(concat("too few exist: the family has ", boards));
  const std::string why = puzzles.stopped ? puzzles.stopped->what() : "the search gave up";
  throw LimitError(puzzles.stopped ? puzzles.stopped->limit() : Limit::size,
                   concat("too few were found: ", why, " with ", boards, "; more may exist"));
}

}  // namespace inarow::app
