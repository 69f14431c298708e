#include "contest/problems/slide4_boards.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "contest/problems/slide4_model.hpp"
#include "support/numbers/random.hpp"
#include "support/text/concat.hpp"
#include "support/work/work.hpp"

namespace inarow::contest {
namespace {

constexpr std::uint64_t most_boards_surveyed = 10'000'000;
constexpr std::size_t probes = 32;

void shuffle_in(std::vector<Case>& pile, Case board, support::Random& random) {
  pile.push_back(board);
  std::swap(pile.back(), pile[random.below(pile.size())]);
}

Piles surveyed_piles(const SlideFamily& family, std::uint64_t size, std::uint64_t seed, support::Work& work) {
  Piles piles(survey(family, work.part(1, support::Shown::part)).boards_by_distance.size());
  for (std::uint32_t distance = 0; distance < piles.size(); ++distance) {
    const PuzzleQuestion question{
        .family = family, .distance = static_cast<int>(distance), .puzzles = size, .seed = seed};
    support::Random random(seed, distance);
    for (const Board& board : make_puzzles(question, work.part(1, support::Shown::part)).boards) {
      work.poll();
      shuffle_in(piles[distance], {slide4_code(to_string(board)), distance}, random);
    }
  }
  return piles;
}

// On a crowded board nearly every shuffle has a line, so up to `repairs` stones of lines are swapped away.
Board random_board(const ProblemRules& rules, int repairs, support::Random& random) {
  const auto nth = [&](int index) {
    return Cell{index / rules.size.width + 1, index % rules.size.width + 1};
  };
  Board board(rules.size);
  const auto swap_away = [&](Cell cell, int choices) {
    const Cell other = nth(static_cast<int>(random.below(static_cast<std::uint64_t>(choices))));
    const auto stone = board.at(cell);
    board.set(cell, board.at(other));
    board.set(other, stone);
  };
  for (int index = 0; index < rules.size.cells(); ++index) {
    if (index < rules.black + rules.white)
      board.set(nth(index), index < rules.black ? Colour::black : Colour::white);
    swap_away(nth(index), index + 1);
  }
  for (; repairs > 0; --repairs) {
    std::vector<Cell> lined = board.cells_on_lines(Colour::black, rules.connect);
    if (lined.empty()) lined = board.cells_on_lines(Colour::white, rules.connect);
    if (lined.empty()) break;
    swap_away(lined[random.below(lined.size())], rules.size.cells());
  }
  return board;
}

Piles random_piles(const ProblemRules& rules, std::uint64_t seed, support::Work& work) {
  work.stage("drawing boards");
  support::Random random(seed, 0);
  Slide4Model model(rules);
  std::vector<SlideQuestion> questions;
  std::set<std::uint64_t> drawn;
  std::uint64_t steps = 1;
  // The first few show whether the variant is in reach at all, and how many boards there is time for.
  for (std::uint64_t draw = 0, draws = probes; draw < draws; ++draw) {
    work.poll();
    Board board = random_board(rules, draw % 16 == 15 ? 0 : 100, random);
    const std::uint64_t code = slide4_code(to_string(board));
    if (drawn.insert(code).second) questions.push_back({std::move(board), rules.connect});
    if (draw >= probes) continue;
    require_solved_in_time(rules, model, code);
    steps += model.steps();
    draws = std::clamp<std::uint64_t>(20'000'000 * (draw + 1) / steps, 2'000, 20'000);
  }
  const std::vector<SlideDistance> answers =
      shortest_distances(questions, work.part(1, support::Shown::part));
  Piles piles;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    if (answers[index].stopped) throw LimitError(*answers[index].stopped);
    const std::optional<int> moves = answers[index].distance;
    if (!moves) continue;
    const auto distance = static_cast<std::uint32_t>(*moves);
    piles.resize(std::max<std::size_t>(piles.size(), distance + 1));
    shuffle_in(piles[distance], {slide4_code(to_string(questions[index].board)), distance}, random);
  }
  return piles;
}

}  // namespace

bool can_survey(const ProblemRules& rules) {
  return count_boards(rules.family()).to_uint64().value_or(~std::uint64_t{0}) <= most_boards_surveyed;
}

Piles draw_piles(const ProblemRules& rules, std::uint64_t size, std::uint64_t seed, support::Work& work) {
  return can_survey(rules) ? surveyed_piles(rules.family(), size, seed, work)
                           : random_piles(rules, seed, work);
}

void require_solved_in_time(const ProblemRules& rules, MistakeModel& model, std::uint64_t code) {
  if (model.ends_in_time(0, code)) return;
  refuse_variant(rules, support::concat("on ", slide4_text(rules.size, code, '/'), " it tries more than ",
                                        most_slide4_steps, " moves"));
}

}  // namespace inarow::contest
