#include "request/released.hpp"

#include <algorithm>
#include <utility>

#include "inarow/count.hpp"
#include "inarow/notation.hpp"
#include "inarow/solve.hpp"
#include "notation/text.hpp"
#include "request/call.hpp"
#include "request/input/position.hpp"

namespace inarow::request {
namespace {

void rename_member(Json& object, const std::string& from, const std::string& to, Json value) {
  object.erase(from);
  object[to] = std::move(value);
}

void respell_count(Json& question) {
  if (!question.contains("by")) return;
  std::string list = plain(question["by"]);
  std::ranges::replace(list, ' ', ',');
  question["by"] = list;
}

// As they are written, whether they count from 0 or from 1.
Json columns_of(const std::string& game, Size size) {
  if (size.width > 9) return Json::parse('[' + game + ']');
  Json columns = Json::array();
  for (const char digit : game) columns.push_back(digit - '0');
  return columns;
}

void respell_sample(Json& document, Json& question) {
  rename_member(question, "samples", "n", question["samples"]);
  Json positions = document["rows"];
  for (Json& position : positions) {
    if (!position.contains("game")) continue;
    position["game"] = columns_of(plain(position["game"]), parse_size(plain(question["board"])));
  }
  document["positions"] = positions;
}

void respell_shortest(Json& document, Json& question) {
  rename_member(question, "board", "position", question["board"]);
  if (document["distance"] == "none")
    document.update({{"distance", nullptr}, {"moves", Json::array()}, {"line", Json::array()}});
}

void respell_survey(Json& document, Json& question) {
  if (document.contains("hardest")) question["hardest"] = true;
  for (Json& row : document["rows"]) {
    if (row["distance"] == "none") row["distance"] = nullptr;
  }
}

void respell_puzzles(Json& document, Json& question) {
  rename_member(question, "number", "n", Json::parse(plain(question["number"])));
  Json boards = Json::array();
  for (const Json& row : document["rows"]) boards.push_back(row["board"]);
  document["boards"] = boards;
}

void respell_solve(Json& document, Json& question) {
  const Json row = document["rows"][0];
  question["moves"] = row["moves"];
  for (const char* name : {"position", "to_move", "score", "outcome", "moves_to_end", "best_columns", "line"})
    document[name] = row[name];
  if (row["score"].is_null())
    document.update({{"moves_to_end", 0}, {"best_columns", Json::array()}, {"line", Json::array()}});
}

void respell_analyze(Json& document, Json& question) {
  const Json row = document["rows"][0];
  question["moves"] = row["moves"];
  const DropGame game =
      *check_position(
           read_board(plain(row["position"]), {.size = parse_size(plain(question["board"]))}).board,
           question["connect"].get<int>())
           .game;
  Json columns = Json::array();
  for (const int column : game.legal_moves()) {
    const int score = row["scores"][static_cast<std::size_t>(column) - 1].get<int>();
    columns.push_back(
        {{"column", question.contains("zero_based") ? column - 1 : column},
         {"score", score},
         {"outcome", outcome_of_score(game, score)},
         {"moves_to_end", question["weak"] == true ? Json() : Json(moves_to_end(game, score))}});
  }
  document.update({{"position", row["position"]}, {"to_move", row["to_move"]}, {"columns", columns}});
}

}  // namespace

ReleasedSpelling::ReleasedSpelling(std::string_view route, NamedTexts parameters)
    : route_(route), parameters_(std::move(parameters)) {
  const bool draws = route == "sample" || route == "puzzles";
  const bool solves = question() == "solve";
  const bool is_new_form = is_on("batch") || is_on("estimate") || is_on("no-gravity") || has("win-in");
  applies_ =
      (draws || solves || route == "count" || route == "shortest" || route == "survey") && !is_new_form;
  if (route == "analyze") {
    imply("analyze", "true");
    imply("no-line", "true");
    applies_ = applies_ && has("analyze", "true");
  }
  if (applies_) {
    imply("connect", "4");
    if ((solves || route == "count" || route == "sample") && !has("pattern") && !has("position"))
      imply("board", "7x6");
    if (draws && !has("samples") && !has("number")) imply("n", "1");
    if (draws) imply("seed", "0");
    if (route == "sample" && (!has("format") || has("format", "json"))) imply("game", "true");
    if (route == "survey" && is_on("hardest") && !has("number")) imply("n", "100");
  }
  for (auto& [name, value] : parameters_) {
    if (!solves || name != "moves") continue;
    name = "position";
    has_moves_ = true;
  }
}

bool ReleasedSpelling::has(std::string_view name, std::string_view value) const {
  return std::ranges::any_of(parameters_, [&](const auto& given) {
    return given.first == name && (value.empty() || text::lower_case(text::trim(given.second)) == value);
  });
}

bool ReleasedSpelling::is_on(std::string_view flag) const { return has(flag) && !has(flag, "false"); }

void ReleasedSpelling::imply(std::string_view name, std::string_view value) {
  if (!has(name)) parameters_.emplace_back(name, value);
}

void ReleasedSpelling::respell(Json& document) const {
  if (route_ == "board") {
    for (const char* name : {"command", "question", "command_line", "rows"}) document.erase(name);
  }
  if (!applies_) return;
  Json question = document["question"];
  if (route_ == "count") respell_count(question);
  if (route_ == "sample") respell_sample(document, question);
  if (route_ == "shortest") respell_shortest(document, question);
  if (route_ == "survey") respell_survey(document, question);
  if (route_ == "puzzles") respell_puzzles(document, question);
  if (route_ == "solve") respell_solve(document, question);
  if (route_ == "analyze") respell_analyze(document, question);
  document["question"] = question;
}

Question board_question() {
  return {.name = "board",
          .summary = "Write a board on one line",
          .parameters = {{"position", Type::board, "FILE", "The board"},
                         {"board", Type::size, "WxH", "The size of a single line of cells"},
                         first_player_parameter()},
          .answer = [](Call& call) {
            const auto [board, notes] =
                read_board(call.input(),
                           {.size = call.arguments.find<Size>("board"),
                            .first_player = call.arguments.find<std::string>("first-player").value_or("")});
            show_notes(call, notes);
            call.reply.table({"position", "board"});
            call.reply.row({board, board.size()});
            call.reply.set("position", board);
            call.reply.set("board", board.size());
          }};
}

}  // namespace inarow::request
