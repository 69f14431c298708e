#include "notation/read/moves.hpp"

#include <algorithm>
#include <utility>

#include "notation/read/symbols.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

template <class Test>
std::string_view leading(std::string_view word, Test test) {
  return word.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(word, test) - word.begin()));
}

int column_of_letters(std::string_view letters) {
  int column = 0;
  for (const char letter : letters)
    column = std::min(max_side + 1, (column * 26) + to_lower(letter) - 'a' + 1);
  return column;
}

class MoveReader {
 public:
  MoveReader(std::string_view plain, const ReadOptions& options)
      : plain_(plain), options_(options), width_(options.size.value_or(Size{}).width) {
    list_.first_column = options.zero_based ? 0 : 1;
  }

  // With `packed`, each digit is a move.
  void read_word(std::string_view word, bool packed) {
    list_.moves.reserve(packed ? word.size() : 0);
    if (word.empty()) fail_to_find_move(word);
    for (bool first = true; !word.empty(); first = false) {
      if (!first && word.size() > 1 && word[0] == '-') word.remove_prefix(1);
      const bool lettered = is_letter(word[0]);
      if (!list_.moves.empty() && lettered != is_letter(list_.moves[0].text[0])) fail_to_find_move(word);
      const Move move =
          lettered ? lettered_move(word) : numbered_move(word, packed && width_ <= widest_for_digits);
      if (!list_.moves.empty() && move.row.has_value() != list_.moves[0].row.has_value()) {
        throw fault_at(plain_, word,
                       say("cells_and_columns", "a game is written in cells or in columns, not both"));
      }
      list_.moves.push_back(move);
      word.remove_prefix(move.text.size());
    }
  }

  MoveList finish() { return std::move(list_); }

 private:
  [[noreturn]] void fail_to_find_move(std::string_view at) const {
    throw fault_at(plain_, at,
                   options_.gravity
                       ? say("expected_column", "expected a column, found {}", name_character(at))
                       : say("expected_cell", "expected a cell such as b2, found {}", name_character(at)));
  }

  [[nodiscard]] Move numbered_move(std::string_view word, bool packed) const {
    const std::size_t sign = word[0] == '-' ? 1 : 0;
    if (!options_.gravity || word.size() == sign || !is_digit(word[sign])) fail_to_find_move(word);
    if (packed && sign == 0)
      return {.column = word[0] - '0' + 1 - list_.first_column, .text = word.substr(0, 1)};
    const std::string_view number = word.substr(0, sign + leading(word.substr(sign), is_digit).size());
    return {.column = *integer_of(number) + 1 - list_.first_column, .text = number};
  }

  [[nodiscard]] Move lettered_move(std::string_view word) const {
    const std::string_view letters = leading(word.substr(0, 4), is_letter);
    const std::string_view digits = leading(word.substr(letters.size()), is_digit);
    if (!digits.empty() && (letters.size() == 1 || width_ > 26)) {
      return {column_of_letters(letters), integer_of(digits), word.substr(0, letters.size() + digits.size())};
    }
    if (!options_.gravity) fail_to_find_move(word);
    const int column = column_of_letters(word.substr(0, 1));
    if (word.size() > 2 && word[1] == '_') return {.column = column, .text = word, .player = word.substr(2)};
    // Any word is letters, so one that leaves the board is more likely no game at all than an illegal one.
    if (column > width_ && word.size() > 1) fail_to_find_move(word);
    return {.column = column, .text = word.substr(0, 1)};
  }

  std::string_view plain_;
  const ReadOptions& options_;
  int width_;
  MoveList list_;
};

void check_commas(std::string_view plain, std::span<const Token> tokens) {
  const Token* stray = nullptr;
  bool after_value = false;
  for (const Token& token : tokens) {
    if (is_value(token) && stray != nullptr) {
      throw fault_at(plain, stray->text,
                     say("move_missing", "a move is missing before {}", name_character(stray->text)));
    }
    if (token.mark == Mark::slash || token.mark == Mark::bar) {
      throw fault_at(plain, token.text,
                     say("expected_column", "expected a column, found {}", name_character(token.text)));
    }
    const bool divides = token.mark == Mark::comma || token.mark == Mark::semicolon;
    if (divides && !after_value && stray == nullptr) stray = &token;
    if (divides || is_value(token)) after_value = !divides;
  }
  // "[]" is the game of no moves, but a spreadsheet's blank row is none, and nor is "{}".
  if (!tokens.empty() && tokens[0].text == "{" && stray == nullptr) stray = &tokens.back();
  if (stray != nullptr && std::ranges::none_of(tokens, is_value))
    throw fault_at(plain, stray->text,
                   say("move_missing", "a move is missing before {}", name_character(stray->text)));
}

// What stands outside a list is no move of it, as in "[4, 4, 7], 1".
void check_one_list(std::string_view plain, std::span<const Token> tokens) {
  if (!has_mark(tokens, Mark::open)) return;
  int lists = 0;
  bool inside = false;
  for (const Token& token : tokens) {
    if (token.mark == Mark::open) ++lists;
    if (token.mark == Mark::open || token.mark == Mark::close) inside = token.mark == Mark::open;
    if (lists > 1 || (is_value(token) && !inside))
      throw fault_at(plain, token.text,
                     say("outside_list", "the moves must stand in one pair of brackets, or in none"));
  }
}

// Whether "1 4, 2 4" may be a row, a player or a move's number beside each column.
bool may_be_pairs(const MoveList& list, int height) {
  return list.is_numbered() && std::ranges::any_of(std::span(list.moves).first(2), [&](const Move& move) {
           const int written = move.column - 1 + list.first_column;
           return written <= 2 || written == height || written == height - 1;
         });
}

// One divider parts all the moves, or two take turns, as in "4 4, 5 3". In "4 4 5 3,1" the last is a label,
// in "3 3 4 1-0" a result, and in "1:4 2:4" every other is a move's number.
void check_dividers(std::string_view plain, const MoveList& list, int height) {
  constexpr std::size_t two_rounds = 3;
  std::vector<std::pair<char, std::string_view>> gaps;  // Each with the move after it.
  for (std::size_t i = 1; i < list.moves.size(); ++i) {
    const std::string_view gap(end_of(list.moves[i - 1].text).data(), list.moves[i].text.data());
    const std::size_t at = gap.find_first_of(",;:-");
    const char blank = gap.find('\t') == std::string_view::npos ? ' ' : '\t';
    if (!gap.empty()) gaps.emplace_back(at == std::string_view::npos ? blank : gap[at], list.moves[i].text);
  }
  const std::size_t period = gaps.size() < two_rounds || may_be_pairs(list, height) ? 1 : 2;
  for (std::size_t i = period; i < gaps.size(); ++i) {
    if (gaps[i].first == gaps[i - period].first) continue;
    throw fault_at(plain, gaps[i].second,
                   say("two_dividers",
                       "the divider changes here, so not all may be moves; give --scores no if they are, or "
                       "--column for a table"));
  }
}

// "1. d1 d2 2. e1": they must count up, or a move would be lost as a number.
void remove_move_numbers(std::string_view plain, std::vector<std::string_view>& words) {
  std::vector<std::string_view> moves;
  int next = 1;
  bool awaits_move = false;
  for (const std::string_view word : words) {
    const std::size_t length = move_number_length(word);
    if (length > 0 && integer_of(word.substr(0, length - 1)) != next++) {
      throw fault_at(plain, word, say("move_number", "expected the move number {}", next - 1));
    }
    const bool follows_number = std::exchange(awaits_move, length == word.size());
    if (follows_number && length > 0)
      throw fault_at(plain, word, say("move_missing", "a move is missing before {}", name_character(word)));
    if (length == 0 || length < word.size()) moves.push_back(word.substr(length));
  }
  words = std::move(moves);
}

bool has_a_move_a_line(std::span<const Token> tokens, const MoveList& list, int width) {
  std::size_t lines = 0;
  bool counted = false;
  for (const Token& token : tokens) {
    if (token.mark == Mark::line_end) counted = false;
    if (is_value(token) && !std::exchange(counted, true)) ++lines;
  }
  return lines == list.moves.size() && std::ranges::all_of(list.moves, [&](const Move& move) {
           return move.column <= std::max(width, widest_for_digits);
         });
}

std::optional<Message> turn_fault(std::span<const Move> moves, std::size_t index) {
  const std::string_view player = moves[index].player;
  if (player.empty() || index == 0) return std::nullopt;
  const bool in_turn = index == 1 ? !equal_in_any_case(player, moves[0].player)
                                  : equal_in_any_case(player, moves[index - 2].player);
  if (in_turn) return std::nullopt;
  return say("out_of_turn", "it is not the turn of {}", printable(player));
}

// The commonest faults are found here, since throwing is slow, and the text may count from 0.
std::optional<Message> column_fault(const Move& move, const Board& board, int first_column) {
  const auto [width, height] = board.size();
  const bool numbered = !is_letter(move.text[0]);
  if (move.column >= 1 && move.column <= width) {
    if (move.row || !board.at({height, move.column})) return std::nullopt;
    return say("column_full", "column {} is full", numbered ? move.text : move.text.substr(0, 1));
  }
  if (!numbered)
    return say("cell_off_board", "{} is off the {} board", printable(move.text), to_string(board.size()));
  return column_out_of_range(move, width, first_column);
}

std::optional<Message> play_cell(const Move& move, Game& game) {
  const Cell cell{*move.row, move.column};
  const Board& board = game.board();
  if (!board.contains(cell))
    return say("cell_off_board", "{} is off the {} board", printable(move.text), to_string(board.size()));
  if (board.at(cell)) return say("cell_taken", "{} is not empty", move.text);
  if (game.rules().gravity && cell.row > 1 && !board.at({cell.row - 1, cell.column})) {
    return say("cell_floats", "{} has an empty cell below it", move.text);
  }
  game.play(cell);
  return std::nullopt;
}

}  // namespace

Message column_out_of_range(const Move& move, int width, int first_column) {
  const std::string shown = printable(move.text, 24);
  return first_column == 1
             ? say("column_range", "a column must be from 1 to {}, not {}", width, shown)
             : say("column_range_from_0", "a column must be from 0 to {}, not {}", width - 1, shown);
}

bool MoveList::is_numbered() const { return !moves.empty() && !is_letter(moves.front().text[0]); }

const Move* MoveList::zero() const {
  const auto found = std::ranges::find_if(
      moves, [&](const Move& move) { return move.column == 1 - first_column && move.text[0] == '0'; });
  return found == moves.end() ? nullptr : &*found;
}

bool MoveList::fits(Size size) const {
  std::vector<int> heights(static_cast<std::size_t>(size.width) + 1);
  return std::ranges::all_of(moves, [&](const Move& move) {
    return move.column >= 1 && move.column <= size.width && move.row.value_or(1) >= 1 &&
           std::max(move.row.value_or(1), ++heights[static_cast<std::size_t>(move.column)]) <= size.height;
  });
}

bool is_named_move(std::string_view word) {
  const std::string_view letters = leading(word, is_letter);
  const std::string_view rest = word.substr(letters.size());
  if (letters.empty() || letters.size() > 3 || rest.empty()) return false;
  if (rest[0] == '_') return letters.size() == 1 && !spells_cells(word);
  return is_digit(rest[0]) && (rest[0] != '0' || !spells_cells(word));
}

std::size_t move_number_length(std::string_view word) {
  const std::size_t digits = leading(word, is_digit).size();
  return digits > 0 && word.substr(digits).starts_with('.') ? digits + 1 : 0;
}

MoveList read_digits(std::string_view plain, std::string_view digits, const ReadOptions& options) {
  MoveReader reader(plain, options);
  reader.read_word(digits, true);
  return reader.finish();
}

MoveList read_moves(std::string_view plain, std::vector<Token> tokens, const ReadOptions& options,
                    const Signs* file) {
  check_commas(plain, tokens);
  const bool several_lines = has_mark(tokens, Mark::line_end);
  const auto first = std::ranges::find_if(tokens, is_value);
  const bool numbered = first != tokens.end() && first->text.starts_with("1.");
  const bool numbered_digits = numbered && !is_named_move(first + 1 == tokens.end() ? "" : first[1].text);
  const bool listed = has_mark(tokens, Mark::open);
  const bool one_list = listed && std::ranges::count(tokens, Mark::open, &Token::mark) == 1 &&
                        tokens.front().mark == Mark::open && tokens.back().mark == Mark::close;
  Scores scores;
  if (!several_lines && !tokens.empty() && !numbered_digits) {
    const bool indented = tokens[0].text.data() == plain.data() + 1 && plain[0] == ' ';
    scores = remove_scores(tokens, options, file, indented);
  }
  std::vector<std::string_view> words = values_of(tokens);
  if (!several_lines) check_one_list(plain, tokens);
  if (numbered) remove_move_numbers(plain, words);
  MoveReader reader(plain, options);
  const bool packed = words.size() == 1 && !numbered && (!listed || has_mark(tokens, Mark::quoted));
  for (const std::string_view word : words) reader.read_word(word, packed);
  MoveList list = reader.finish();
  if (!several_lines && !numbered && !packed && options.scores != false)
    check_dividers(plain, list, options.size.value_or(Size{}).height);
  list.scores = scores;
  list.bracketed = listed && list.is_numbered() && list.moves.size() == words.size();
  list.joined = several_lines && !numbered && !one_list &&
                !has_a_move_a_line(tokens, list, options.size.value_or(Size{}).width);
  return list;
}

std::optional<BadMove> play_moves(const MoveList& list, Game& game, const std::function<void()>& poll) {
  constexpr std::size_t moves_between_polls = 1024;
  for (std::size_t index = 0; index < list.moves.size(); ++index) {
    if (poll && (index + 1) % moves_between_polls == 0) poll();
    const Move& move = list.moves[index];
    if (game.outcome() != Outcome::ongoing)
      return BadMove{move.text, say("game_over", "the game ended at move {}", index)};
    if (auto fault = turn_fault(list.moves, index)) return BadMove{move.text, std::move(*fault)};
    if (auto fault = column_fault(move, game.board(), list.first_column))
      return BadMove{move.text, std::move(*fault)};
    if (!move.row) {
      game.drop(move.column);
    } else if (auto fault = play_cell(move, game)) {
      return BadMove{move.text, std::move(*fault)};
    }
  }
  return std::nullopt;
}

}  // namespace inarow::text
