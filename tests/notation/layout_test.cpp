// Seeded random files in every form and layout. With the flags of its layout each position must be read, and
// without them it must be read right or refused.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "notation/examination.hpp"
#include "notation/file.hpp"
#include "support/numbers/random.hpp"
#include "support/text/concat.hpp"

namespace inarow {
namespace {

using support::concat;

std::string list_of(const Game& game, int first_column, std::string_view between) {
  std::string text;
  for (const Cell move : game.moves())
    support::append(text, text.empty() ? "" : between, move.column - 1 + first_column);
  return text;
}

// `symbols` are Black's, White's and the empty cell's.
std::string cells_of(const Board& board, const std::vector<std::string>& symbols, std::string_view rows,
                     bool bottom_first = false) {
  std::string text;
  const auto [width, height] = board.size();
  for (int row = 1; row <= height; ++row) {
    for (int column = 1; column <= width; ++column) {
      const auto stone = board.at({bottom_first ? row : height + 1 - row, column});
      text += column > 1 ? "," : rows.substr(0, row > 1 ? rows.size() : 0);
      text += symbols[stone ? static_cast<std::size_t>(*stone) : 2];
    }
  }
  return text;
}

std::string replay_of(const Game& game) {
  const Rules& rules = game.rules();
  std::string steps;
  Game played(rules);
  for (std::size_t move = 0; move <= game.moves().size(); ++move) {
    if (move > 0) played.play(game.moves()[move - 1]);
    support::append(steps, move > 0 ? "," : "", R"([{"observation": {"board": [)",
                    cells_of(played.board(), {"1", "2", "0"}, ","), "]}}, {}]");
  }
  return concat(R"({"configuration": {"columns": )", rules.size.width, R"(, "rows": )", rules.size.height,
                R"(, "inarow": )", rules.connect, R"(}, "steps": [)", steps, "]}");
}

struct Form {
  std::function<std::string(const Game&)> write;
  ReadOptions flags{};
  std::string header{};
  /// The usual layout stands unless the file shows another, so alone this one needs its flag.
  bool needs_a_witness = false;
};

std::vector<Form> every_form(support::Random& random) {
  const auto score = [&random] { return concat(' ', static_cast<int>(random.below(12)) - 3); };
  const auto array = [](const std::vector<std::string>& symbols, bool bottom_first) {
    return
        [=](const Game& game) { return "[[" + cells_of(game.board(), symbols, "],[", bottom_first) + "]]"; };
  };
  const auto spiel = array({"\"x\"", "\"o\"", "\".\""}, true);
  return {
      {[](const Game& game) { return list_of(game, 1, ""); }},
      {[](const Game& game) { return list_of(game, 1, ","); }},
      {[](const Game& game) { return list_of(game, 1, " "); }, {.scores = false}},
      {[=](const Game& game) { return list_of(game, 1, "") + score(); }, {.scores = true}},
      {[=](const Game& game) { return list_of(game, 1, ",") + score(); }, {.scores = true}},
      {[](const Game& game) { return '[' + list_of(game, 0, ", ") + ']'; }, {.zero_based = true}},
      {[](const Game& game) { return '[' + list_of(game, 1, ", ") + ']'; }, {.one_based = true}},
      {[](const Game& game) { return "{\"moves\": [" + list_of(game, 0, ",") + "]}"; }, {.zero_based = true}},
      {[](const Game& game) { return write_moves(game.moves(), {.gravity = false}); }},
      {[=](const Game& game) { return to_string(game.board()) + score(); }},
      {array({"1", "2", "0"}, false)},
      {array({"1", "-1", "0"}, false)},
      {array({"R", "Y", "."}, false), {.first_player = "R"}},
      {array({"Y", "R", "."}, false), {.first_player = "Y"}},
      {array({"1", "2", "0"}, true), {.bottom_row_first = true}, "", true},
      {array({"0", "1", "-1"}, false), {.empty = "-1"}, "", true},
      {array({"2", "1", "0"}, false), {.first_player = "2"}, "", true},
      {[=](const Game& game) {
        return R"({"current_player": "x", "is_terminal": false, "winner": "", "board": )" + spiel(game) + '}';
      }},
      {replay_of},
      {[](const Game& game) {
        return concat("http://127.0.0.1/?view=play&board=", to_string(game.rules().size),
                      "&moves=", list_of(game, 1, ""));
      }},
      {[](const Game& game) { return concat(game.moves().size(), ',', list_of(game, 1, "")); },
       {.column = "log"},
       "moves,log",
       true},
      {[](const Game& game) { return "3,\"[" + list_of(game, 0, ",") + "]\""; },
       {.zero_based = true, .column = "2"},
       "n,棋谱"},
      {[](const Game& game) { return concat("\"x,\"\"y\";", list_of(game, 1, " "), ";1"); },
       {.column = "moves"},
       "id;moves;winner"},
  };
}

// One move, no outer column, or whole columns, which are often a position upside down too.
Game hard_game(support::Random& random, Size size) {
  Game game({size, 4});
  const std::uint64_t kind = random.below(4);
  const auto width = static_cast<std::uint64_t>(size.width);
  for (std::uint64_t left = kind == 0 ? 1 : 1 + random.below(kind == 2 ? 3 : 20); left > 0; --left) {
    const int column = static_cast<int>(kind == 1 ? 2 + random.below(width - 2) : 1 + random.below(width));
    for (int stones = kind == 2 ? size.height : 1; stones > 0; --stones) {
      if (game.outcome() == Outcome::ongoing && !game.board().at({size.height, column})) game.drop(column);
    }
  }
  return game;
}

// The board on each line, or nothing for a refusal.
std::vector<std::optional<Board>> read_file_of(const std::string& text, const ReadOptions& options,
                                               std::size_t count) {
  std::vector<std::optional<Board>> boards(count);
  text::PositionFile file(options, {});
  std::vector<text::Line> lines = text::split_lines(text);
  try {
    file.take(lines, false);
  } catch (const InputError&) {
    return boards;
  }
  EXPECT_EQ(lines.size(), count) << text;
  for (std::size_t i = 0; i < std::min(count, lines.size()); ++i) {
    try {
      boards[i] = text::to_reading(file.examine(lines[i], {}), lines[i].text).game.board();
    } catch (const InputError&) {
      boards[i] = std::nullopt;
    }
  }
  return boards;
}

TEST(Layouts, AFileIsReadRightOrRefused) {
  support::Random random(20);
  const std::vector<Form> forms = every_form(random);
  int read_unaided = 0;
  int refused = 0;
  for (std::size_t round = 0; round < 60 * forms.size() && !HasFailure(); ++round) {
    const Form& form = forms[round % forms.size()];
    const Size size{5 + static_cast<int>(random.below(4)), 4 + static_cast<int>(random.below(3))};
    std::vector<Game> games;
    for (std::uint64_t left = 1 + random.below(3); left > 0; --left) games.push_back(hard_game(random, size));
    if (form.needs_a_witness) {
      games.emplace_back(Rules{size, 4});
      for (const int column : {1, 2, 3}) games.back().drop(column);
    }
    std::string text = form.header.empty() ? "" : form.header + '\n';
    for (const Game& game : games) text += form.write(game) + '\n';
    ReadOptions flags = form.flags;
    flags.size = size;
    const auto aided = read_file_of(text, flags, games.size());
    const auto unaided = read_file_of(text, {.size = size}, games.size());
    for (std::size_t i = 0; i < games.size(); ++i) {
      EXPECT_TRUE(aided[i] == games[i].board()) << to_string(size) << " line " << i << " of\n" << text;
      EXPECT_TRUE(!unaided[i] || unaided[i] == games[i].board())
          << to_string(size) << " line " << i << " of\n"
          << text;
      ++(unaided[i] ? read_unaided : refused);
    }
  }
  EXPECT_GT(read_unaided, refused);
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace inarow
