#include "games/residues/sides.hpp"

#include <algorithm>

namespace inarow::games {

struct Sides::Walk {
  std::uint64_t first;
  std::uint64_t end;
  const Visit* visitor;
  Side side{};
};

Sides::Sides(support::Work& work, const Task& task)
    : stones_(task.moves), piles_{{.height = 1, .own = 1, .run = 1, .stones = {1, 0}}} {
  for (int number = 0; to_size(number) < piles_.size() && pile(number).height < task.rows(); ++number) {
    for (const bool is_own : {true, false}) {
      Pile taller = pile(number);
      taller.stones[is_own ? 0 : 1] |= std::uint64_t{1} << to_size(taller.height++);
      taller.own += is_own ? 1 : 0;
      taller.below = number;
      taller.run = is_own == taller.has_own_top ? taller.run + 1 : 1;
      taller.has_own_top = is_own;
      if (taller.run < task.rules.connect) piles_.push_back(taller);
    }
  }
  below_ = {work, place({task.rules.size.width + 1, 0, 0}, 0)};
  std::fill_n(below_.begin(), piles_.size() + 1, 1);
  for (int columns = 1; columns <= task.rules.size.width; ++columns) {
    for (int stones = 1; stones <= stones_; ++stones) {
      work.poll();
      for (int own = 1; own <= stones; ++own) {
        std::uint64_t* sums = &below_[place({columns, stones, own}, 0)];
        for (int last = 0; to_size(last) < piles_.size(); ++last, ++sums)
          sums[1] =
              sums[0] + below({columns - 1, stones - pile(last).height, own - pile(last).own}, last + 1);
      }
    }
  }
}

void Sides::walk(Walk& state, SideClass kind, int end_pile, std::uint64_t rank) const {
  if (kind.columns == 0) {
    (*state.visitor)(state.side);
    return;
  }
  const std::uint64_t* sums = &below_[place(kind, 0)];
  const std::uint64_t skipped = state.first > rank ? state.first - rank : 0;
  auto last = static_cast<int>(std::upper_bound(sums, sums + end_pile + 1, skipped) - sums) - 1;
  for (; sums[last] < sums[end_pile] && rank + sums[last] < state.end; ++last) {
    if (sums[last] == sums[last + 1]) continue;
    state.side[to_size(kind.columns - 1)] = last;
    walk(state, {kind.columns - 1, kind.stones - pile(last).height, kind.own - pile(last).own}, last + 1,
         rank + sums[last]);
  }
}

void Sides::visit(SideClass kind, std::uint64_t first, std::uint64_t end, const Visit& visitor) const {
  Walk state{first, end, &visitor};
  if (first < end) walk(state, kind, static_cast<int>(piles_.size()), 0);
}

std::size_t Sides::steps(const Side& side, int columns, bool takes_own, SideStep* found) const noexcept {
  std::size_t count = 0;
  for (std::size_t taken = 0; taken < to_size(columns); ++taken) {
    const Pile& shortened = pile(side[taken]);
    if (shortened.has_own_top != takes_own || (taken > 0 && side[taken - 1] == side[taken])) continue;
    // Merges the shortened pile among the others. If it is empty, its -1 comes first and is passed over.
    SideStep step;
    SideClass kind;
    for (std::size_t index = 0; index < to_size(columns); ++index) {
      const int before = index == 0 ? -1 : side[index - 1];
      const int number =
          index > taken ? side[index] : std::max(before, std::min(side[index], shortened.below));
      if (number < 0) continue;
      kind = {kind.columns + 1, kind.stones + pile(number).height, kind.own + pile(number).own};
      step.rank += below_[place(kind, number)];
      step.copies += number == shortened.below ? 1 : 0;
    }
    found[count++] = step;
  }
  return count;
}

}  // namespace inarow::games
