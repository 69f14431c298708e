#include "notation/read/scores.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>

namespace inarow::text {
namespace {

constexpr int score_of_full_column = -1000;

bool is_bare_integer(const Token& token) { return token.mark == Mark::word && integer_of(token.text); }

// `dataset` prints '-' for a full column.
bool may_be_score(const Token& token) { return is_bare_integer(token) || token.text == "-"; }

// As `dataset` prints them: the score, which is the best of those that follow.
bool are_labels(std::span<const std::string_view> words, Size size) {
  if (std::ssize(words) != size.width + 1) return false;
  std::optional<int> best;
  for (const std::string_view word : words.subspan(1)) {
    if (word != "-" && !integer_of(word)) return false;
    best = std::max(best, integer_of(word));
  }
  return best && best == integer_of(words[0]);
}

// Where the words start that `solve --batch` or `review --batch` printed in place of a score.
std::size_t start_of_verdicts(std::span<const Token> tokens) {
  std::size_t at = tokens.size();
  while (at > 1 && is_one_of(tokens[at - 1].text, {"error", "unknown", "best", "good", "blunder"})) --at;
  const bool is_review = at + 1 < tokens.size() || is_one_of(tokens.back().text, {"best", "good", "blunder"});
  const bool has_deciding_move = is_review && at > 1 && tokens[at - 2].mark != Mark::comma &&
                                 (is_bare_integer(tokens[at - 1]) || tokens[at - 1].text == "none");
  return has_deciding_move ? at - 1 : at;
}

// How a line that ends in what may be scores is read, when neither a flag nor its file says.
enum class Tail : std::uint8_t {
  scores,          // "44536 2", "4 -1", "dde 0"
  moves,           // "4 4 5 3 6", which no solver prints with a score
  moves_if_alone,  // "7 2": a person's two moves, but in a file also a game of one move with its score
  doubtful,        // "12 3", "4,4 2"
};

struct Split {
  std::size_t at;  // The first token of the scores.
  Tail tail;
};

bool are_columns(std::span<const std::string_view> words, Size size) {
  return std::ranges::all_of(
      words, [&](std::string_view word) { return integer_of(word) >= 0 && integer_of(word) <= size.width; });
}

// For a line of nothing but numbers and spaces.
std::optional<Split> split_numbers(std::span<const std::string_view> words, Size size, bool from_zero,
                                   bool indented) {
  const bool negative = std::ranges::any_of(words, [](std::string_view word) { return word[0] == '-'; });
  const Tail after_few = negative ? Tail::scores : Tail::moves_if_alone;
  if ((words[0][0] == '-' || indented) && are_scores(words, size))
    return Split{0, indented || words.size() > 1 ? after_few : Tail::doubtful};
  if (are_scores(words.subspan(1), size)) {
    if (size.width > widest_for_digits || words[0].size() == 1) return Split{1, after_few};
    // People also write a game in rounds of two moves.
    const auto is_round = [&](std::string_view word) {
      return std::ranges::all_of(word, [&](char c) { return is_digit(c) && c - '0' <= size.width; });
    };
    const bool rounds = words[0].size() == 2 && (words.size() == 2 || words[1].size() == 2) &&
                        (from_zero || words[1].find('0') == std::string_view::npos) &&
                        std::ranges::all_of(words, is_round);
    return Split{1, rounds ? Tail::doubtful : Tail::scores};
  }
  if (words.size() < 2 || !are_scores(words.last(1), size)) return std::nullopt;
  return Split{words.size() - 1, words.back()[0] == '-' ? Tail::scores : Tail::moves};
}

// `puzzles` prints the solution after the game: "a1,b1,a2 b2".
std::optional<Split> split_cells_from_solution(std::span<const Token> tokens) {
  if (tokens.size() < 2 || tokens.size() % 2 != 0 || tokens.back().mark != Mark::word) return std::nullopt;
  const std::size_t at = tokens.size() - 1;
  for (std::size_t i = 0; i < at; ++i) {
    if (tokens[i].mark != (i % 2 == 0 ? Mark::word : Mark::comma)) return std::nullopt;
  }
  if (at == 1) return Split{at, Tail::moves};
  return Split{at, at == 3 ? Tail::doubtful : Tail::scores};
}

std::optional<Split> split_line(std::span<const Token> tokens, const ReadOptions& options, bool indented) {
  const Size size = options.size.value_or(Size{});
  if (!options.gravity) {  // No move is a number, and the best cells may follow the score.
    const auto at = static_cast<std::size_t>(std::ranges::find_if(tokens, is_bare_integer) - tokens.begin());
    const auto is_word = [](const Token& token) { return token.mark == Mark::word; };
    if (at == tokens.size()) return split_cells_from_solution(tokens);
    if (!std::ranges::all_of(tokens.subspan(at), is_word)) return std::nullopt;
    if (at == 0) return indented ? std::optional(Split{0, Tail::moves_if_alone}) : std::nullopt;
    return tokens[at - 1].mark == Mark::comma ? std::nullopt : std::optional(Split{at, Tail::scores});
  }
  std::size_t at = tokens.size();
  while (at > 0 && may_be_score(tokens[at - 1])) --at;
  if (at == 0) return split_numbers(values_of(tokens), size, options.zero_based, indented);
  if (at == tokens.size() || tokens[at - 1].text.ends_with('.')) return std::nullopt;
  const bool in_list = tokens[at - 1].mark == Mark::comma || tokens[at - 1].mark == Mark::semicolon;
  if (in_list) ++at;
  const std::vector<std::string_view> words = values_of(tokens.subspan(at));
  if (!are_scores(words, size)) return std::nullopt;
  // On a wide board, "10,4,4 2" is what `solve --batch` prints.
  const bool may_go_on = in_list && size.width <= widest_for_digits && are_columns(words, size);
  return Split{at, may_go_on ? Tail::doubtful : Tail::scores};
}

// Nothing if the line stays in doubt.
std::optional<bool> ends_in_scores(Tail tail, const ReadOptions& options, const Signs* file) {
  if (options.scores) return options.scores;
  if (tail == Tail::scores) return true;
  if (file == nullptr) return tail == Tail::doubtful ? std::nullopt : std::optional(false);
  const bool scored = file->has(Sign::scores);
  if (tail == Tail::moves) return scored ? std::nullopt : std::optional(false);
  // Lines without scores say nothing for a spelling that no list of moves has.
  if (scored == file->has(Sign::no_scores) || (tail == Tail::doubtful && !scored)) return std::nullopt;
  return scored;
}

}  // namespace

bool are_scores(std::span<const std::string_view> words, Size size) {
  if (are_labels(words, size)) return true;
  const bool one_a_column = std::cmp_equal(words.size(), size.width);
  int last_column = -1;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<int> number = integer_of(words[i]);
    if (!number || (words[i].size() > 1 && words[i][0] == '0')) return false;
    const bool is_score = std::abs(*number) <= (size.cells() + 1) / 2 || *number == score_of_full_column;
    if (i == 0 || one_a_column ? !is_score : *number <= last_column || *number > size.width) return false;
    if (i > 0) last_column = *number;
  }
  return !words.empty();
}

Scores remove_scores(std::vector<Token>& tokens, const ReadOptions& options, const Signs* file,
                     bool indented) {
  Scores scores;
  if (const std::size_t at = start_of_verdicts(tokens); at < tokens.size()) {
    scores.at = tokens[at].text.data();
    tokens.resize(at);
    return scores;
  }
  const std::optional<Split> split = split_line(tokens, options, indented);
  if (!split || split->tail == Tail::moves) scores.signs.add(Sign::no_scores);
  if (!split) return scores;
  scores.signs.add(split->tail == Tail::scores ? Sign::scores : Sign::maybe_scores);
  const std::optional<bool> scored = ends_in_scores(split->tail, options, file);
  if (!scored) scores.doubt = tokens[split->at].text;
  if (scored.value_or(true)) {
    scores.at = tokens[split->at].text.data();
    tokens.resize(split->at);
  }
  return scores;
}

}  // namespace inarow::text
