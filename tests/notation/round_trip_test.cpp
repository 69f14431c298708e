// Seeded random games, written through random mixes of parts and read back.
#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "inarow/notation.hpp"
#include "support/numbers/random.hpp"
#include "support/text/concat.hpp"

namespace inarow {
namespace {

using Texts = std::vector<std::string>;

std::string join(const Texts& parts, const std::string& between) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text += (i == 0 ? "" : between) + parts[i];
  return text;
}

class Mixer {
 public:
  explicit Mixer(std::uint64_t seed) : random_(seed) {}

  int from(int least, int most) {
    return least + static_cast<int>(random_.below(static_cast<std::uint64_t>(most - least) + 1));
  }
  template <class T>
  T pick(const std::vector<T>& choices) {
    return choices[random_.below(choices.size())];
  }
  std::string text(const Texts& choices) { return pick(choices); }

  Game game(int least_side, int most_side) {
    Game game({{from(least_side, most_side), from(least_side, most_side)}, from(3, 6), from(0, 3) != 0});
    for (int left = from(2, 2 * game.rules().size.cells()); left > 0 && game.outcome() == Outcome::ongoing;
         --left) {
      game.play(pick(game.legal_moves()));
    }
    return game;
  }

  // Sets the options that the text needs.
  std::string board(const Board& board, ReadOptions& options) {
    const auto symbols = pick<Texts>({{"B", "W", "O"},
                                      {"b", "w", "."},
                                      {"X", "O", "."},
                                      {"x", "o", "_"},
                                      {"X", "O", "-"},
                                      {"X", "O", " "},
                                      {"1", "2", "0"},
                                      {"1", "-1", "0"},
                                      {"1.", "2.", "0."},
                                      {"1.0", "-1.0", "0.0"},
                                      {"Y", "R", "."},
                                      {"🔴", "🟡", "⚪"},
                                      {"黑", "白", "空"},
                                      {"●", "○", "·"}});
    if (symbols[0] == "Y" || symbols[0] == "🔴") options.first_player = symbols[0];
    const bool one_character = symbols[1] != "-1" && !symbols[0].starts_with("1.");
    std::string separator = text({one_character ? "" : "  ", " ", "\t", ",", ", ", ";", "|", " | "});
    const bool barred = separator.find('|') != std::string::npos;
    const std::string quote = separator.empty() || barred ? "" : text({"", "", "'", "\""});
    if (symbols[2] == " " && quote.empty()) separator = "|";
    const bool framed = separator.find('|') != std::string::npos;
    Texts rows;
    for (int row = board.size().height; row >= 1; --row) {
      Texts cells;
      for (int column = 1; column <= board.size().width; ++column) {
        const auto stone = board.at({row, column});
        cells.push_back(support::concat(quote, symbols[stone ? static_cast<std::size_t>(*stone) : 2], quote));
      }
      rows.push_back(framed ? '|' + join(cells, separator) + '|' : join(cells, separator));
    }
    if (framed || from(0, 1) == 0) return drawing(rows, board.size(), separator, symbols[2]);
    if (separator.empty() && from(0, 1) == 0)
      return from(0, 1) == 0 ? join(rows, " ") : "[\"" + join(rows, "\", \"") + "\"]";
    switch (from(0, separator == ";" || separator.empty() ? 3 : 4)) {
      case 0:
        return join(rows, "/");
      case 1:
        return "[[" + join(rows, text({"], [", "]\n [", "],\n["})) + "]]";
      case 2:
        return '(' + join(rows, ")\n(") + ')';
      case 3:
        options.size = board.size();
        return join(rows, separator);
      default:
        return '[' + join(rows, text({"; ", ";\n"})) + ']';
    }
  }

  std::string moves(const Game& game, ReadOptions& options) {
    options.size = game.rules().size;
    options.zero_based = from(0, 1) == 0;
    options.one_based = !options.zero_based;
    const int style = game.rules().gravity ? from(0, 3) : 1;
    if (from(0, 4) == 0)
      return write_moves(game.moves(), game.rules(), options.zero_based) + text({"", " -1"});
    const bool numbered = style == 1 && from(0, 1) == 0;
    const std::string quote = numbered ? "" : text({"", "\""});
    Texts words;
    for (const Cell cell : game.moves()) {
      const std::string letter(1, static_cast<char>('a' + cell.column - 1));
      const bool black = words.size() % 2 == 0;
      const Texts forms{write_move(cell, game.rules(), options.zero_based), letter + std::to_string(cell.row),
                        letter, letter + (black ? "_Yellow" : "_Red")};
      words.push_back(support::concat(numbered && black ? support::concat((words.size() / 2) + 1, ". ") : "",
                                      quote, forms[static_cast<std::size_t>(style)], quote));
    }
    const std::string list = join(words, text({" ", ",", ", ", "\t"}));
    return from(0, 1) == 0 ? list : '[' + list + ']';
  }

 private:
  std::string drawing(Texts rows, Size size, const std::string& separator, const std::string& empty) {
    const int columns = from(0, 3);
    const int numbering = columns == 0 ? 0 : from(0, 2);
    for (int i = 0; numbering != 0 && i < size.height; ++i) {
      rows[static_cast<std::size_t>(i)].insert(0, std::to_string(numbering == 1 ? size.height - i : i) + ' ');
    }
    const std::string rule =
        text({"", "", "+---+---+", "=====", empty == "-" && separator.empty() ? "" : "---------"});
    std::string cells = join(rows, rule.empty() || from(0, 1) == 0 ? "\n" : '\n' + rule + '\n') + '\n' + rule;
    if (columns == 0) return cells;
    Texts labels;
    for (int i = 0; i < size.width; ++i)
      labels.push_back(columns == 3 ? std::string(1, static_cast<char>('a' + i))
                                    : std::to_string(i + columns - 1));
    return from(0, 1) == 0 ? join(labels, " ") + '\n' + cells
                           : cells + (rule.empty() ? "" : "\n") + join(labels, " ");
  }

  support::Random random_;
};

TEST(RoundTrips, AnyMixOfPartsReadsOnAnySize) {
  Mixer mixer(1);
  for (int round = 0, failures = 0; round < 1000 && failures < 10; ++round) {
    const Game game = mixer.game(4, 11);
    ReadOptions options{.connect = game.rules().connect, .gravity = game.rules().gravity};
    if (round % 2 == 0) options.size = game.rules().size;
    const std::string text = mixer.board(game.board(), options);
    try {
      const Reading reading = read_position(text, options);
      EXPECT_EQ(to_string(reading.game.board()), to_string(game.board())) << text << (++failures, "");
      EXPECT_TRUE(reading.notes.empty()) << text << reading.notes[0].text << (++failures, "");
    } catch (const InputError& error) {
      ADD_FAILURE() << ++failures << ' ' << error.what() << '\n' << text;
    }
  }
}

// There labels, cells and columns look alike, so a refusal may be right. Another board never is.
TEST(RoundTrips, ATinyBoardOfAGivenSizeIsNeverMisreadSilently) {
  Mixer mixer(2);
  int read = 0;
  for (int round = 0, failures = 0; round < 1000 && failures < 10; ++round) {
    const Game game = mixer.game(2, 3);
    ReadOptions options{
        .size = game.rules().size, .connect = game.rules().connect, .gravity = game.rules().gravity};
    const std::string text = mixer.board(game.board(), options);
    try {
      const Reading reading = read_position(text, options);
      if (reading.from_moves) continue;  // Digits that are a game stay one.
      EXPECT_EQ(to_string(reading.game.board()), to_string(game.board())) << text << (++failures, "");
      ++read;
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(read, 930);
}

TEST(RoundTrips, AnyListOfMovesReads) {
  Mixer mixer(3);
  for (int round = 0, failures = 0; round < 1000 && failures < 10; ++round) {
    const Game game = mixer.game(2, 12);
    ReadOptions options{.connect = game.rules().connect, .gravity = game.rules().gravity};
    const std::string text = mixer.moves(game, options);
    try {
      EXPECT_TRUE(read_position(text, options).game.moves() == game.moves()) << text << (++failures, "");
    } catch (const InputError& error) {
      ADD_FAILURE() << ++failures << ' ' << to_string(game.rules().size) << ' ' << error.what() << '\n'
                    << text;
    }
  }
}

void collect_positions(const Game& game, std::set<std::string>& positions) {
  if (!positions.insert(to_string(game.board())).second) return;
  for (const Cell move : game.legal_moves()) {
    Game next = game;
    next.play(move);
    collect_positions(next, positions);
  }
}

// Every board that play reaches, in each form of tic-tac-toe. None may be refused.
TEST(RoundTrips, AllOfTicTacToeReadsInEveryForm) {
  std::set<std::string> positions;
  collect_positions(Game({{3, 3}, 3, false}), positions);
  ASSERT_EQ(positions.size(), 5478U);
  const ReadOptions unsized{.gravity = false};
  const ReadOptions sized{.size = Size{3, 3}, .gravity = false};
  ReadOptions as_pgx = sized;
  as_pgx.empty = "-1";
  for (const std::string& position : positions) {
    const auto written = [&](const Texts& symbols, const std::string& cells, const std::string& rows) {
      std::string text;
      for (std::size_t i = 0, number = 1; i < position.size(); ++i) {
        if (position[i] == '/') continue;
        const std::string& symbol = symbols[std::string_view("BWO").find(position[i])];
        text +=
            (i == 0 ? "" : (i % 4 == 0 ? rows : cells)) + (symbol == "#" ? std::to_string(number) : symbol);
        ++number;
      }
      return text;
    };
    for (const auto& [text, options] : std::vector<std::pair<std::string, ReadOptions>>{
             {"[\"" + written({"X", "O", " "}, "", "\",\"") + "\"]", unsized},
             {written({"X", "O", "#"}, " | ", "\n---+---+---\n"), unsized},
             {written({"1", "2", "0"}, " ", " "), sized},
             {'[' + written({"0", "1", "-1"}, ", ", ", ") + ']', as_pgx}}) {
      ASSERT_EQ(to_string(read_position(text, options).game.board()), position) << text;
    }
  }
}

TEST(FindGame, WithoutGravityAgreesWithPlayingEveryGame) {
  for (const Rules& rules :
       {Rules{{3, 3}, 3, false}, Rules{{4, 2}, 2, false}, Rules{{9, 1}, 3, false}, Rules{{2, 2}, 1, false}}) {
    std::set<std::string> positions;
    collect_positions(Game(rules), positions);
    constexpr std::array<std::optional<Colour>, 3> contents{std::nullopt, Colour::black, Colour::white};
    for (int number = 0, rest = 0; rest == 0; ++number) {
      Board board(rules.size);
      rest = number;
      for (int i = 0; i < rules.size.cells(); ++i, rest /= 3) {
        board.set({(i / rules.size.width) + 1, (i % rules.size.width) + 1},
                  contents.at(static_cast<std::size_t>(rest % 3)));
      }
      ASSERT_EQ(find_game(board, rules.connect, false).game.has_value(), positions.contains(to_string(board)))
          << to_string(board);
    }
  }
}

}  // namespace
}  // namespace inarow
