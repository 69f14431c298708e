#include "count/placing/pass_plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "count/question.hpp"
#include "count/rows.hpp"
#include "inarow/errors.hpp"

namespace inarow::count::placing {
namespace {

Side side_of(const CountQuestion& question, Colour colour, bool moves_last) {
  const Grid grid(question.size);
  Side side{.alternatives = {Demands(grid.cells(), may_hold | may_lack)},
            .moves_last = moves_last,
            .needs_first = question.first_column && colour == Colour::black,
            .needs_last = moves_last && (question.last_row || question.last_column)};
  Demands& demands = side.alternatives.front();
  if (question.pattern) {
    for (std::size_t cell = 0; cell < grid.cells(); ++cell)
      demands[cell] = question.pattern->board.at(grid.cell(cell)) == colour ? may_hold : may_lack;
    for (const Cell cell : question.pattern->free_cells) demands[grid.number(cell)] = may_hold | may_lack;
  }
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    const auto [row, column] = grid.cell(cell);
    if (side.needs_first && question.first_column == column) demands[cell] |= may_start;
    if (moves_last && question.last_row.value_or(row) == row &&
        question.last_column.value_or(column) == column)
      demands[cell] |= may_end;
  }
  return side;
}

// The cells that `symmetry` takes to one another.
std::vector<Site> sites_under(BoardSymmetry symmetry, Size size) {
  const Grid grid(size);
  std::vector<Site> sites;
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    Site site;
    for (std::size_t image = cell; site.empty() || image != cell;
         image = grid.number(symmetry.image(grid.cell(image), size)))
      site.push_back(image);
    std::ranges::sort(site);
    if (site.front() == cell) sites.push_back(std::move(site));
  }
  return sites;
}

// The demands on the mover and on the other colour.
using Alternative = std::array<Demands, 2>;

Alternative image_of(const Alternative& alternative, BoardSymmetry symmetry, Size size) {
  const Grid grid(size);
  Alternative image = alternative;
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    const std::size_t target = grid.number(symmetry.image(grid.cell(cell), size));
    for (std::size_t side = 0; side < 2; ++side) image[side][target] = alternative[side][cell];
  }
  return image;
}

// Makes the pass take every image of its boards. It is first turned, which changes no count, so that
// passes that are images of one another become one.
void close_under_symmetry(Pass& pass, const CountQuestion& question) {
  const std::vector<BoardSymmetry> group = symmetries_of(question);
  const Alternative given{pass.mover.alternatives.front(), pass.other.alternatives.front()};
  Alternative turned = given;
  for (const BoardSymmetry symmetry : all_symmetries(question.size)) {
    // A transposition would turn the mirror too.
    if (!symmetry.transposes || group.size() != 2)
      turned = std::min(turned, image_of(given, symmetry, question.size));
  }
  std::vector<Alternative> images;
  images.reserve(group.size());
  for (const BoardSymmetry symmetry : group) images.push_back(image_of(turned, symmetry, question.size));
  std::ranges::sort(images);
  images.erase(std::unique(images.begin(), images.end()), images.end());
  pass.mover.alternatives.clear();
  pass.other.alternatives.clear();
  for (auto& [mover, other] : images) {
    pass.mover.alternatives.push_back(std::move(mover));
    pass.other.alternatives.push_back(std::move(other));
  }
}

}  // namespace

void check_question(const CountQuestion& question) {
  validate(question);
  if (question.size.cells() > max_cells) refuse_large_board(question.size);
}

std::vector<Pass> passes_for(const CountQuestion& question) {
  const Grid grid(question.size);
  const int cells = question.size.cells();
  const std::optional<int> stones = question.outcome == Outcome::draw ? cells : question.stones;
  if (question.stones && question.stones != stones) return {};
  if (stones == cells && question.outcome == Outcome::ongoing) return {};
  const bool only_wins = question.outcome == Outcome::black || question.outcome == Outcome::white;
  std::vector<Pass> passes;
  for (const Colour mover : {Colour::black, Colour::white}) {
    const Outcome win = mover == Colour::black ? Outcome::black : Outcome::white;
    if (only_wins && question.outcome != win) continue;
    if (stones && (*stones % 2 == 1) != (mover == Colour::black)) continue;
    Pass pass{.length = grid.length(),
              .breadth = grid.breadth(),
              .connect = question.connect,
              .sites = sites_under({}, question.size),
              .mover = side_of(question, mover, true),
              .other = side_of(question, opponent(mover), false),
              .is_full = stones == cells};
    pass.mover.may_have_no_line = !only_wins;
    pass.mover.may_win = question.outcome.value_or(win) == win;
    if (stones && !pass.is_full) {
      pass.stones = stones;
      pass.mover.stones = (*stones + 1) / 2;
      // The lead settles the other's number too. Telling it pays where that rules out most lines.
      if (2 * *stones < cells) pass.other.stones = *stones / 2;
    }
    if (passes.empty() || pass.mover != passes.back().mover || pass.other != passes.back().other)
      passes.push_back(std::move(pass));
    passes.back().movers.at(static_cast<std::size_t>(mover)) = true;
  }
  return passes;
}

PassPlan::PassPlan(support::Work& work, const CountQuestion& question, std::vector<Breakdown> by)
    : work_(&work), question_(question), by_(std::move(by)) {
  check_question(question);
  work.charge(checked_rows(question.size, by_) * sizeof(CountRow));
  if (!is_by(by_, Breakdown::last_cell)) {
    add_terms(question, std::nullopt);
    return;
  }
  CountQuestion part = question;
  for (int row = 1; row <= question.size.height; ++row) {
    for (int column = 1; column <= question.size.width; ++column) {
      if (question.last_row.value_or(row) != row || question.last_column.value_or(column) != column) continue;
      part.last_row = row;
      part.last_column = column;
      add_terms(part, Cell{row, column});
    }
  }
}

// Burnside's lemma: the orbits number the mean, over the symmetries, of the boards that each leaves alone.
void PassPlan::add_terms(const CountQuestion& part, std::optional<Cell> last_cell) {
  constexpr std::size_t bytes_per_site = 64;
  work_->poll();
  for (Pass& pass : passes_for(part)) {
    pass.by_stones = is_by(by_, Breakdown::stones) && !pass.is_full && !part.stones;
    close_under_symmetry(pass, part);
    for (const BoardSymmetry symmetry : symmetries_of(part)) {
      pass.sites = sites_under(symmetry, part.size);
      const auto [entry, is_new] = numbers_.try_emplace(pass, passes_.size());
      if (is_new) {
        work_->charge(pass.sites.size() * (bytes_per_site + 4 * pass.mover.alternatives.size()));
        passes_.push_back(&entry->first);
      }
      terms_.push_back({entry->second, last_cell});
    }
  }
}

std::vector<CountRow> PassPlan::rows(const std::vector<Totals>& totals) const {
  std::vector<CountRow> parts;
  for (const Term& term : terms_) {
    const Pass& pass = *passes_[term.pass];
    for (const auto& [total_key, count] : totals.at(term.pass)) {
      const int stones = pass.is_full ? pass.cells() : question_.stones.value_or(total_key.stones);
      parts.push_back({total_key.outcome, stones, term.last_cell, count});
    }
  }
  return gather_rows(question_, by_, parts, symmetries_of(question_).size());
}

}  // namespace inarow::count::placing
