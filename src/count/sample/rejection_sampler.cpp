#include "count/sample/rejection_sampler.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "count/sample/drawing.hpp"

namespace inarow::count {
namespace {

constexpr int plane_bits = 128;
constexpr int tallest = 15;
constexpr std::uint64_t pilot_hits = 32;

}  // namespace

std::optional<RejectionSampler> RejectionSampler::make(support::Work& work, const CountQuestion& question,
                                                       const Sweep& sweep) {
  if (sweep.size.height > tallest || sweep.size.width * (sweep.size.height + 1) > plane_bits)
    return std::nullopt;
  RejectionSampler sampler(sweep, question.outcome);
  if (std::ranges::any_of(sampler.columns_, &std::vector<Column>::empty)) return std::nullopt;
  if (sweep.stones && !sampler.quota_.emplace(sampler.columns_, *sweep.stones).can_be_met())
    return std::nullopt;
  // The tables of the other way are cheap on low boards, so there fewer misses are worth it.
  // They are less so when they must keep the number of stones.
  const std::uint64_t misses_on_low_boards = sampler.quota_ ? 4096 : 512;
  std::uint64_t attempts = pilot_hits * (sweep.size.height <= 6 ? misses_on_low_boards : 32768);
  support::Random random(0);
  legal::GameFinder finder(work, goal_of(question));
  legal::Stacks board(question.size);
  for (std::uint64_t hits = 0; hits < pilot_hits; ++hits) {
    if (!sampler.draw(random, attempts, finder, board)) return std::nullopt;
  }
  return sampler;
}

RejectionSampler::RejectionSampler(const Sweep& sweep, std::optional<Outcome> outcome)
    : size_(sweep.size), connect_(sweep.connect), stones_(sweep.stones), outcome_(outcome) {
  for (const ColumnRule& rule : sweep.alternatives.front()) list_columns(rule, {}, columns_.emplace_back());
}

// All that fit the rule and stop at a vertical line.
void RejectionSampler::list_columns(const ColumnRule& rule, Column column,
                                    std::vector<Column>& columns) const {
  const auto may_be_vacant = [](std::uint8_t cell) { return (cell & may_be_empty) != 0; };
  if (std::all_of(rule.cells.begin() + column.height, rule.cells.end(), may_be_vacant))
    columns.push_back(column);
  const unsigned filled = (1U << column.height) - 1;
  if (column.height == size_.height || has_line(std::uint64_t{column.whites}) ||
      has_line(std::uint64_t{filled ^ column.whites}))
    return;
  for (const unsigned colour : {0U, 1U}) {
    if ((rule.cells[column.height] >> colour & 1U) == 0) continue;
    list_columns(rule,
                 {static_cast<std::uint16_t>(column.whites | colour << column.height),
                  static_cast<std::uint8_t>(column.height + 1),
                  static_cast<std::int8_t>(column.lead + (colour == 0 ? 1 : -1))},
                 columns);
  }
}

template <class Cells>
bool RejectionSampler::has_line(Cells stones) const {
  Cells found = 0;
  for (const int step : {1, size_.height, size_.height + 1, size_.height + 2}) {
    Cells starts = stones;
    for (int length = 1; length < std::min(connect_, plane_bits); ++length)
      starts &= starts >> static_cast<unsigned>(step);
    found |= starts;
  }
  return found != 0;
}

// A quick test that every position passes.
template <class Cells>
bool RejectionSampler::might_be_position(const Column* chosen, int lead) const {
  Cells filled = 0;
  Cells whites = 0;
  int stones = 0;
  for (const Column& column : std::span(chosen, columns_.size())) {
    filled = filled << static_cast<unsigned>(size_.height + 1) | ((1U << column.height) - 1);
    whites = whites << static_cast<unsigned>(size_.height + 1) | column.whites;
    stones += column.height;
  }
  const Cells last_mover = lead == 0 ? whites : filled ^ whites;
  if (stones_.value_or(stones) != stones || has_line(filled ^ last_mover) ||
      has_line(last_mover & filled >> 1U))
    return false;
  const bool wants_win = outcome_ == Outcome::black || outcome_ == Outcome::white;
  return !outcome_ || has_line(last_mover) == wants_win;
}

bool RejectionSampler::draw(support::Random& random, std::uint64_t& attempts, legal::GameFinder& finder,
                            legal::Stacks& board) const {
  std::array<Column, plane_bits / 2> chosen{};
  const bool narrow = size_.width * (size_.height + 1) <= 64;
  while (attempts != 0) {
    --attempts;
    int lead = 0;
    if (quota_) {
      quota_->draw(random, std::span(chosen).first(columns_.size()));
      lead = stones_.value_or(0) % 2;
    } else {
      for (std::size_t index = 0; index < columns_.size(); ++index) {
        chosen[index] = columns_[index][random.below(columns_[index].size())];
        lead += chosen[index].lead;
      }
    }
    if (lead != 0 && lead != 1) continue;
    if (!(narrow ? might_be_position<std::uint64_t>(chosen.data(), lead)
                 : might_be_position<Plane>(chosen.data(), lead)))
      continue;
    board.clear();
    for (int index = 0; index < size_.width; ++index) {
      const Column column = chosen[static_cast<std::size_t>(index)];
      for (unsigned row = 0; row < column.height; ++row) board.push(index, column.whites >> row & 1U);
    }
    if (!finder.find(board)) return true;
  }
  return false;
}

}  // namespace inarow::count
