// The exact search for one board: iterative deepening (IDA*) with a table of the states it has met.
//
// A solution of exactly n moves ends with a move of the colour that gets the line, so each round has
// one builder for each starting colour. A state carries the lines whose bound still fits the moves
// left. The list only shrinks on the way down, and a state whose list is empty is dropped.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "slide/search/bound.hpp"
#include "slide/search/scout.hpp"
#include "slide/search/state_map.hpp"

namespace inarow::slide {

/// What all searches on one size and K share.
class SearchContext {
 public:
  SearchContext(Size size, int connect) : geometry_(size, connect), bound_(geometry_) {}
  SearchContext(const SearchContext&) = delete;
  SearchContext& operator=(const SearchContext&) = delete;
  ~SearchContext() = default;

  [[nodiscard]] const Geometry& geometry() const noexcept { return geometry_; }
  [[nodiscard]] const Bound& bound() const noexcept { return bound_; }

 private:
  Geometry geometry_;
  Bound bound_;
};

/// Where a search gives up by itself. Neither depends on the machine.
struct Horizon {
  int moves = unreachable;
  std::uint64_t states = std::numeric_limits<std::uint64_t>::max();
};

class Search {
 public:
  enum class Verdict : std::uint8_t { solved, none, gave_up };

  /// The references must outlive this object.
  Search(const SearchContext& context, const Start& start, support::Work& work);

  /// Call once.
  Verdict run(Horizon horizon = {});
  /// How many shortest solutions there are. Call after `run`, without a horizon, has solved the board.
  [[nodiscard]] BigCount count_solutions();
  /// The same, but it stops at `most`, which is also the answer if the horizon's states run out.
  [[nodiscard]] int count_solutions(int most);

  [[nodiscard]] SlideBounds bounds() const;
  /// The limit that stopped the search, with what it knows by now.
  [[nodiscard]] UnprovenError unproven(const LimitError& cause) const;

  /// The distance, once solved.
  [[nodiscard]] int lower_bound() const noexcept { return lower_bound_; }
  /// The shortest solution known. It depends on the board alone.
  [[nodiscard]] const std::optional<Path>& best() const noexcept { return best_; }
  [[nodiscard]] std::uint64_t states() const noexcept { return states_; }

 private:
  /// A stretch of `live_`.
  struct Lines {
    std::size_t begin;
    std::size_t end;
  };

  bool solve_from(Colour first);
  bool solvable(State state, int moves);
  int list_solutions(State state, int moves, int most);
  bool descend(State state, int moves, Lines lines);
  bool descend_wide(State state, int moves, Lines lines);
  template <bool wide>
  bool expand(State state, int moves, Lines lines);
  Lines narrow(State state, int moves, Lines lines) noexcept;
  void keep_step(State state, int moves, Mask step);
  void pause();

  const Geometry* geometry_;
  const Bound* bound_;
  Start start_;
  support::Work* work_;
  StateMap seen_;
  std::optional<Scout> scout_;
  std::vector<const Line*> live_;  ///< All lines, then those of each state on the current path.
  std::vector<Mask> steps_;        ///< The solution being returned, last move first.
  std::optional<Path> best_;
  bool open_ended_ = true;  ///< Otherwise it ends by itself, and needs no scout and no stages.
  int lower_bound_ = 0;
  std::uint64_t states_ = 0;
  std::uint64_t state_limit_ = 0;
  std::uint64_t next_pause_ = 0;
};

}  // namespace inarow::slide
