#include "slide/search/bound.hpp"

#include "support/work/cpu.hpp"

namespace inarow::slide {
namespace {

/// The Hungarian method: cells join the matching one by one, each along a shortest augmenting path.
class Assignment {
 public:
  Assignment(const Geometry& geometry, Mask stones) : geometry_(&geometry), stones_(stones) {}

  /// Returns how much the cost of the matching grows. Needs an unmatched stone.
  int add(int new_cell) {
    std::array<int, max_slide_cells> slack{};
    std::array<int, max_slide_cells> came_from{};
    slack.fill(unreachable);
    Mask open = stones_;
    int stone = no_stone;
    int growth = 0;
    for (int cell = new_cell; stone == no_stone || (matched_ & bit(stone)) != 0; cell = cell_of_[stone]) {
      int nearest = lowest(open);
      for (const int other : SetBits(open)) {
        const int cost = geometry_->steps_between(cell, other) - cell_price_[cell] - stone_price_[other];
        if (cost < slack[other]) {
          slack[other] = cost;
          came_from[other] = stone;
        }
        if (slack[other] < slack[nearest]) nearest = other;
      }
      const int raise = slack[nearest];
      for (const int other : SetBits(open)) slack[other] -= raise;
      for (const int visited : SetBits(stones_ & ~open)) {
        cell_price_[cell_of_[visited]] += raise;
        stone_price_[visited] -= raise;
      }
      cell_price_[new_cell] += raise;
      growth += raise;
      stone = nearest;
      open ^= bit(stone);
    }
    matched_ |= bit(stone);
    for (; stone != no_stone; stone = came_from[stone]) {
      cell_of_[stone] = came_from[stone] == no_stone ? new_cell : cell_of_[came_from[stone]];
    }
    return growth;
  }

 private:
  static constexpr int no_stone = -1;

  const Geometry* geometry_;
  Mask stones_;
  Mask matched_ = 0;
  std::array<int, max_slide_cells> cell_of_{};
  std::array<int, max_slide_cells> cell_price_{};
  std::array<int, max_slide_cells> stone_price_{};
};

int longest_run(Mask own, Mask other) {
  int longest = 0;
  int run = 0;
  for (const int cell : SetBits(own | other)) {
    run = (own & bit(cell)) != 0 ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

}  // namespace

Bound::Bound(const Geometry& geometry) : geometry_(&geometry) {
  for (const int cell : SetBits(geometry.all())) {
    Mask ball = bit(cell);
    for (Mask& entry : within_[cell]) entry = ball = geometry.spread(ball);
  }
}

bool Bound::can_build(Mask own, Mask other) const noexcept {
  // In a single row or column no stone can pass another.
  const bool single_file = geometry_->size().width == 1 || geometry_->size().height == 1;
  const int stones = single_file ? longest_run(own, other) : std::popcount(own);
  return stones >= geometry_->connect() && !geometry_->lines().empty();
}

template <class Measure>
int Bound::least_over_lines(State state, const Measure& measure) const noexcept {
  return support::with_best_instructions([&]() INAROW_FLATTENED {
    int least = unreachable;
    for (const bool mover_builds : {true, false}) {
      const Mask own = mover_builds ? state.mover : state.waiter;
      const Mask other = mover_builds ? state.waiter : state.mover;
      if (!can_build(own, other)) continue;
      for (const Line& line : geometry_->lines()) {
        least = std::min(least, measure(line, own, other, mover_builds, least - 1));
      }
    }
    return least;
  });
}

int Bound::moves(State state) const noexcept {
  return least_over_lines(state,
                          [this](const Line& line, Mask own, Mask other, bool builder_starts, int enough) {
                            return moves(line, own, other, builder_starts, enough);
                          });
}

int Bound::guess(State state) const noexcept {
  return least_over_lines(
      state, [this](const Line& line, Mask own, Mask other, bool builder_starts, int enough) {
        const Mask lacking = line.cells & ~own;
        if (lacking == 0) return 0;
        const int stones = 2 * stone_steps(lacking, own & ~line.cells, enough / 2) - (builder_starts ? 1 : 0);
        return stones > enough ? stones : stones + hole_steps(line, own, other);
      });
}

[[gnu::noinline]] int Bound::assign(Mask lacking, Mask spare) const noexcept {
  Assignment assignment(*geometry_, spare);
  int cost = 0;
  for (const int cell : SetBits(lacking)) cost += assignment.add(cell);
  return cost;
}

}  // namespace inarow::slide
