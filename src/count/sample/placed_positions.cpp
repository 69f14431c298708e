// Samples and lists without gravity.
#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <utility>

#include "count/placing/forecast.hpp"
#include "count/placing/pass_plan.hpp"
#include "count/placing/reading.hpp"
#include "count/sample/drawing.hpp"
#include "count/sample/unranker.hpp"
#include "legal/placing.hpp"

namespace inarow::count::placing {
namespace {

// Judges boards by the plain rules.
class BoardJudge {
 public:
  explicit BoardJudge(const CountQuestion& question) : question_(&question), group_(symmetries_of(question)) {
    std::vector<Cell> unset = question.pattern ? question.pattern->free_cells : std::vector<Cell>{};
    std::ranges::sort(unset);
    const Grid grid(question.size);
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      const bool is_free = !question.pattern || std::ranges::binary_search(unset, grid.cell(cell));
      (is_free ? free_cells_ : fixed_cells_).push_back(grid.cell(cell));
    }
  }

  [[nodiscard]] const std::vector<Cell>& fixed_cells() const noexcept { return fixed_cells_; }
  [[nodiscard]] const std::vector<Cell>& free_cells() const noexcept { return free_cells_; }

  // For a board with the right numbers of stones.
  [[nodiscard]] std::optional<std::vector<Cell>> game_to(const Board& board) const {
    const auto fits = [&](Cell cell) { return board.at(cell) == question_->pattern->board.at(cell); };
    if (!std::ranges::all_of(fixed_cells_, fits)) return std::nullopt;
    return legal::placing_order(board, goal_of(*question_));
  }

  // Of the images that qualify, the first in the order of their one-line forms stands for them all.
  [[nodiscard]] bool stands_for_its_images(const Board& board) const {
    if (group_.size() == 1) return true;
    const Grid grid(board.size());
    const std::string text = to_string(board);
    Board image(board.size());
    return std::none_of(group_.begin() + 1, group_.end(), [&](BoardSymmetry symmetry) {
      for (std::size_t cell = 0; cell < grid.cells(); ++cell)
        image.set(symmetry.image(grid.cell(cell), board.size()), board.at(grid.cell(cell)));
      return to_string(image) < text && game_to(image);
    });
  }

  void add_game(Position& position) const {
    const std::optional<std::vector<Cell>> moves = game_to(position.board);
    if (!moves) throw CheckError("internal error: no game reaches a board that was counted");
    position.moves = legal::replayed(position.board, question_->rules(), *moves).moves();
  }

 private:
  const CountQuestion* question_;
  std::vector<BoardSymmetry> group_;
  std::vector<Cell> fixed_cells_;
  std::vector<Cell> free_cells_;
};

// Draws uniformly among the boards that have the pattern and the right numbers of stones.
class Dealer {
 public:
  Dealer(support::Work& work, const CountQuestion& question, const BoardJudge& judge)
      : fixed_(question.size), free_cells_(judge.free_cells()) {
    for (const Cell cell : judge.fixed_cells()) fixed_.set(cell, question.pattern->board.at(cell));
    const std::array given{fixed_.stones(Colour::black), fixed_.stones(Colour::white)};
    Hand hand{};
    BigCount boards = 1;
    for (int stones = 0; stones <= question.stones.value_or(question.size.cells()); ++stones) {
      work.poll();
      const std::array wanted{(stones + 1) / 2 - given[0], stones / 2 - given[1]};
      if (wanted[0] < 0 || wanted[1] < 0) continue;
      if (wanted[0] + wanted[1] > static_cast<int>(free_cells_.size())) break;
      for (std::size_t colour = 0; colour < 2; ++colour) {
        while (hand[colour] < static_cast<std::size_t>(wanted[colour])) {
          boards *= free_cells_.size() - hand[0] - hand[1];
          boards /= ++hand[colour];
        }
      }
      if (!allows(question, stones)) continue;
      hands_.push_back(hand);
      ends_.push_back(ends_.empty() ? boards : ends_.back() + boards);
    }
  }

  [[nodiscard]] bool has_boards() const noexcept { return !hands_.empty(); }

  [[nodiscard]] Board deal(support::Random& random) const {
    const auto end = std::ranges::upper_bound(ends_, random_below(ends_.back(), random));
    const auto [blacks, whites] = hands_[static_cast<std::size_t>(end - ends_.begin())];
    Board board = fixed_;
    std::vector<Cell> cells = free_cells_;
    for (std::size_t index = 0; index < blacks + whites; ++index) {
      std::swap(cells[index], cells[index + static_cast<std::size_t>(random.below(cells.size() - index))]);
      board.set(cells[index], index < blacks ? Colour::black : Colour::white);
    }
    return board;
  }

 private:
  // The stones of each colour that go on free cells.
  using Hand = std::array<std::size_t, 2>;

  static bool allows(const CountQuestion& question, int stones) {
    if (question.stones.value_or(stones) != stones) return false;
    const bool is_full = stones == question.size.cells();
    return !question.outcome || question.outcome == (stones % 2 == 1 ? Outcome::black : Outcome::white) ||
           question.outcome == (is_full ? Outcome::draw : Outcome::ongoing);
  }

  Board fixed_;
  std::vector<Cell> free_cells_;
  std::vector<Hand> hands_;
  std::vector<BigCount> ends_;  // How many boards have that hand or an earlier one.
};

class PlacedCatalogue final : public Catalogue {
 public:
  PlacedCatalogue(support::Work& work, const CountQuestion& question)
      : work_(&work), judge_(question), size_(question.size) {
    for (Pass& pass : passes_for(question))
      positions_ += parts_.emplace_back(work, std::move(pass), question.outcome).unranker.positions();
  }

  [[nodiscard]] const BigCount& positions() const override { return positions_; }
  [[nodiscard]] std::size_t batch_size() const override { return parts_.front().unranker.batch_size(size_); }
  void add_game(Position& position) override { judge_.add_game(position); }

  void visit(std::vector<BigCount> ranks, const std::function<void(const Board&)>& see) override {
    std::vector<Board> boards(ranks.size(), Board(size_));
    BigCount first;
    for (Part& part : parts_) {
      const BigCount end = first + part.unranker.positions();
      std::vector<BigCount> own_ranks;
      std::vector<Board*> targets;
      for (std::size_t index = 0; index < ranks.size(); ++index) {
        if (ranks[index] < first || ranks[index] >= end) continue;
        own_ranks.push_back(ranks[index] - first);
        targets.push_back(&boards[index]);
      }
      first = end;
      if (targets.empty()) continue;
      const std::vector<std::uint8_t> paths = part.unranker.unrank(std::move(own_ranks));
      const std::size_t layers = paths.size() / targets.size();
      for (std::size_t index = 0; index < targets.size(); ++index) {
        if (index % 256 == 0) work_->poll();
        fill(*targets[index], std::span(paths).subspan(index * layers, layers - 1));
      }
    }
    for (const Board& board : boards) {
      work_->poll();
      if (judge_.stands_for_its_images(board)) see(board);
    }
  }

 private:
  struct Part {
    Part(support::Work& work, Pass given, std::optional<Outcome> outcome)
        : pass(std::move(given)),
          unranker(work, read_pairs(work, pass, track_lines, Shortcuts::none).automata,
                   static_cast<int>(pass.sites.size()) + 1, outcome) {}

    Pass pass;
    Unranker unranker;
  };

  static void fill(Board& board, std::span<const std::uint8_t> path) {
    const Grid grid(board.size());
    const Colour mover =
        std::ranges::count(path, 0) > std::ranges::count(path, 1) ? Colour::black : Colour::white;
    for (std::size_t cell = 0; cell < path.size(); ++cell) {
      if (path[cell] != Unranker::no_stone)
        board.set(grid.cell(cell), path[cell] == 0 ? mover : opponent(mover));
    }
  }

  support::Work* work_;
  BoardJudge judge_;
  Size size_;
  std::deque<Part> parts_;
  BigCount positions_;
};

// A trial with a fixed seed, so that the choice of method depends on the question alone.
bool positions_are_common(support::Work& work, const Dealer& dealer, const BoardJudge& judge, Size size) {
  // On a broad board, a catalogue is seldom to be had, so rarer positions are worth the wait.
  const bool is_broad = std::min(size.width, size.height) >= 8;
  const int enough = is_broad ? 2 : 8;
  const int cells = size.cells();
  const int attempts =
      std::max(1000, is_broad ? 40'000'000 / cells : std::min(2'000'000 / cells, 8 * cells * cells));
  support::Random random(0);
  int found = 0;
  for (int attempt = 0; attempt < attempts && found < enough; ++attempt) {
    if (attempt % 16 == 0) work.poll();
    if (judge.game_to(dealer.deal(random))) ++found;
  }
  return found == enough;
}

}  // namespace

void sample(const CountQuestion& question, const SampleOptions& options, const Receiver& receive,
            const Control& control) {
  check_question(question);
  support::Work work(control);
  const BoardJudge judge(question);
  const Dealer dealer(work, question, judge);
  if (!dealer.has_boards()) refuse_empty_set();
  if (!positions_are_common(work, dealer, judge, question.size)) {
    refuse_if_hopeless(work, question, {}, {});
    PlacedCatalogue catalogue(work, question);
    return sample_by_rank(catalogue, symmetries_of(question).size(), options, receive);
  }
  sample_in_rounds(work, question.size, options.samples, receive,
                   [&](std::uint64_t& number, std::span<Position> positions) {
                     for (Position& position : positions) {
                       support::Random random(options.seed, number);
                       for (bool found = false; !found; work.poll()) {
                         position.board = dealer.deal(random);
                         found = judge.game_to(position.board) && judge.stands_for_its_images(position.board);
                       }
                       if (options.with_games) judge.add_game(position);
                       ++number;
                     }
                   });
}

void list(support::Work& work, const CountQuestion& question, const BigCount& total, bool with_games,
          const Receiver& receive) {
  PlacedCatalogue catalogue(work, question);
  list_catalogue(work, catalogue, total, with_games, receive);
}

}  // namespace inarow::count::placing
