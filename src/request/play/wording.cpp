#include "request/play/wording.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "notation/drawing.hpp"
#include "request/input/position.hpp"
#include "support/text/concat.hpp"

namespace inarow::request {
namespace {

struct SourceName {
  bool Sources::* used;
  std::string_view json;
  std::string_view words;
  std::string_view chinese;
};

constexpr std::array<SourceName, 4> source_names{
    {{&Sources::built_in_book, "built_in_book", "the built-in book", "内置开局库"},
     {&Sources::book, "book", "the opening book", "开局库"},
     {&Sources::cache, "cache", "the cache", "缓存"},
     {&Sources::search, "search", "a search", "搜索"}}};

}  // namespace

std::string ordinal(int number) {
  constexpr std::array words{"first", "second",  "third",  "fourth", "fifth",
                             "sixth", "seventh", "eighth", "ninth",  "tenth"};
  constexpr std::array endings{"th", "st", "nd", "rd"};
  const auto place = static_cast<std::size_t>(number);
  if (place <= words.size()) return words.at(place - 1);
  const bool regular = place % 10 >= endings.size() || place / 10 % 10 == 1;
  return support::concat(number, endings.at(regular ? 0 : place % 10));
}

std::string_view side_name(Colour colour) { return colour == Colour::black ? "Black" : "White"; }

std::string describe_winner(const Game& game, int score) {
  if (score == 0) return "A draw";
  return support::concat(side_name(score > 0 ? game.to_move() : opponent(game.to_move())), " wins");
}

std::string describe_length(const Game& game, int score) {
  std::string text = describe_winner(game, score);
  if (score != 0) support::append(text, " in ", support::counted(moves_to_end(game, score), "move"));
  return text;
}

std::string describe_winning_stone(const Game& game, int score) {
  return support::concat("with its ", ordinal(winning_stone(game, score)), " stone from here");
}

std::string describe_score(const Game& game, int score) {
  std::string text = describe_length(game, score);
  if (score != 0) support::append(text, ", ", describe_winning_stone(game, score));
  return text;
}

std::string right_aligned(const Json& value, std::size_t width) {
  const std::string text = plain(value);
  return std::string(width - std::min(width, text.size()), ' ') + text;
}

std::string left_aligned(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, text.size()), ' ');
}

void print_board(Call& call, const Game& game) {
  const Board& board = game.board();
  const Rules& rules = game.rules();
  const std::string drawing =
      text::draw(board, board.cells_on_lines(opponent(game.to_move()), rules.connect));
  std::size_t start = 0;
  for (int row = rules.size.height; row >= 1; --row) {
    const std::size_t end = drawing.find('\n', start);
    call.reply.line(rules.gravity ? "" : right_aligned(row, 2) + ' ', drawing.substr(start, end - start));
    start = end + 1;
  }
  if (!rules.gravity) call.reply.write("   ");
  for (int column = 1; column <= rules.size.width; ++column) {
    std::string name = plain(shown_move(call, {1, column}));
    if (!rules.gravity) name.pop_back();  // Its row.
    call.reply.write(right_aligned(name, column == 1 ? 2 : 3));
  }
  call.reply.write("\n\n");
}

void state_basis(Call& call, const Rules& rules, Sources sources, bool chinese) {
  if (!call.reply.is_text()) return state_sources(call, sources);
  const auto either = [&](std::string_view english, std::string_view other) {
    return chinese ? other : english;
  };
  call.reply.line(either("Rules: ", "规则："), rules.connect, either(" in a row", " 子连线"),
                  rules.gravity ? "" : either(", without gravity", "，无重力"));
  if (!sources.built_in_book && !sources.book && !sources.cache) return;
  std::string used;
  for (const SourceName& source : source_names) {
    if (sources.*source.used)
      support::append(used, used.empty() ? "" : either(" and ", "和"), either(source.words, source.chinese));
  }
  call.reply.line(either("Source: ", "来源："), used);
}

void state_sources(Call& call, Sources sources) {
  Json used = Json::array();
  for (const SourceName& source : source_names) {
    if (sources.*source.used) used.push_back(source.json);
  }
  call.reply.set("sources", used);
  if (!sources.cache || call.reply.format() == Format::json) return;
  call.reply.flush();
  call.note(support::say("from_cache", "the cache gave some or all of this; --no-cache proves it afresh"));
}

std::optional<LimitError> until_limit(Call& call, const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const LimitError& error) {
    if (call.status == Status::answered) call.status = Status::limit;
    return error;
  } catch (const Interrupted& stop) {
    // `ask` throws it again once the finished part is written. A batch also stops lines to recall them.
    if (call.arguments.is_batch()) throw;
    call.status = Status::limit;
    return LimitError(Limit::time, stop.what());
  }
}

}  // namespace inarow::request
