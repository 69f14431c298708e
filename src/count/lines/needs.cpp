#include "count/lines/needs.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "count/interner.hpp"

namespace inarow::count {
namespace {

std::vector<Spot> spots_of_line(const Sweep& sweep, int column, int row, int across, int up) {
  const int last_column = column + across * (sweep.connect - 1);
  std::vector<Spot> spots;
  for (int step = 0; step < sweep.connect; ++step) {
    const int x = column + across * step;
    const int twin = sweep.folded ? sweep.size.width - 1 - x : x;
    const bool holds_twin = twin == x || (up == 0 && twin >= column && twin <= last_column);
    spots.push_back(2 * (std::min(x, twin) * sweep.size.height + row + up * step) + (holds_twin ? 0 : 1));
  }
  std::ranges::sort(spots);
  spots.erase(std::unique(spots.begin(), spots.end()), spots.end());
  return spots;
}

}  // namespace

NeedPlan::NeedPlan(support::Work& work, const Sweep& sweep)
    : bytes_(work),
      height_(sweep.size.height),
      folded_(sweep.folded),
      layers_(static_cast<std::size_t>(sweep.layers())) {
  list_lines(sweep);
  Interner<2> numbers(work, 256);
  needs_.emplace_back();
  for (const std::vector<Spot>& line : lines_) {
    work.poll();
    std::uint32_t rest = 0;
    for (std::size_t start = line.size(); start-- > 0;) {
      const std::uint32_t number = numbers.number({static_cast<std::uint32_t>(line[start]) + 1, rest});
      if (number == needs_.size()) {
        bytes_.add(2 * sizeof(Need));  // With the room that a vector keeps for growth.
        needs_.push_back({std::span(line).subspan(start), rest == 0 ? std::nullopt : std::optional(rest)});
      }
      rest = number;
    }
    std::vector<std::size_t>& starting = layers_[static_cast<std::size_t>(line.front() / 2)].starting;
    if (std::ranges::find(starting, rest) == starting.end()) starting.push_back(rest);
  }
  assign_bits(work);
}

void NeedPlan::list_lines(const Sweep& sweep) {
  constexpr std::array<std::pair<int, int>, 4> directions{{{0, 1}, {1, -1}, {1, 0}, {1, 1}}};
  for (int column = 0; column < sweep.size.width; ++column) {
    for (int row = 0; row < height_; ++row) {
      for (const auto& [across, up] : directions) {
        const int last_row = row + up * (sweep.connect - 1);
        if (column + across * (sweep.connect - 1) >= sweep.size.width || last_row < 0 || last_row >= height_)
          continue;
        lines_.push_back(spots_of_line(sweep, column, row, across, up));
        bytes_.add(lines_.back().capacity() * sizeof(Spot));
      }
    }
  }
}

// A need keeps its bit from the first layer that can create it until its own first cell is read.
void NeedPlan::assign_bits(support::Work& work) {
  std::vector<std::size_t> open;
  std::vector<bool> has_bit(needs_.size());
  for (int index = 0; NeedLayer & layer : layers_) {
    for (const std::size_t need : std::exchange(open, {})) {
      (needs_[need].first_layer() == index ? layer.moving : open).push_back(need);
    }
    for (const std::size_t need : layer.moving) bits_.give_back(needs_[need].bit);
    for (const auto* group : {&layer.moving, &layer.starting}) {
      for (const std::size_t need : *group) {
        const std::optional<std::size_t> rest = needs_[need].rest;
        if (!rest || has_bit[*rest]) continue;
        has_bit[*rest] = true;
        needs_[*rest].bit = bits_.take();
        open.push_back(*rest);
      }
    }
    work.poll();
    bytes_.add(open.size() * sizeof(std::size_t));
    layer.open = open;
    ++index;
  }
}

bool NeedPlan::is_part_of(const Need& part, const Need& whole) const {
  if (part.spots.size() >= whole.spots.size()) return false;
  if (folded_) return std::ranges::includes(whole.spots, part.spots);
  // A straight piece lies on a straight line if its ends do.
  return std::ranges::binary_search(whole.spots, part.spots.front()) &&
         std::ranges::binary_search(whole.spots, part.spots.back());
}

bool NeedPlan::passes_above(const Need& need, int layer) const {
  return (layer + 1) % height_ != 0 && passes_from(need, layer + 1);
}

bool NeedPlan::passes_from(const Need& need, int layer) const {
  const auto next = std::ranges::lower_bound(need.spots, 2 * layer);
  return next != need.spots.end() && *next / 2 / height_ == layer / height_;
}

}  // namespace inarow::count
