// The line-free halves of both sides, arranged for counting the positions that pairs of them make.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "values/order.hpp"
#include "values/sides.hpp"

namespace inarow::values {

/// The left halves of one shape and state that can be played in turn with the same right halves.
struct Kind {
  Id state;
  Id gate;  ///< Numbers that set of right halves, among those for Black's lead in stones here.
  Word halves;
};

/// The right halves of one shape with one number of black stones, for one mover. Each is a bit in every mask.
struct Group {
  support::Buffer<Id> states;
  /// A mask for each colour and crossing line: the halves that do not block it.
  support::Buffer<Word> lines;
  /// A mask for each gate of the lead that makes up the numbers.
  support::Buffer<Word> gates;
};

/// Whether to leave out boards on which the mover is seen to win, which need no counting if the number
/// of all positions is known.
enum class Wins : std::uint8_t { counted, skipped };

class Halves {
 public:
  Halves(const Sides& sides, const Order& order, Wins wins, support::Work& work);

  [[nodiscard]] Wins wins() const noexcept { return wins_; }
  [[nodiscard]] std::span<const Kind> kinds(std::size_t shape, std::size_t blacks) const noexcept {
    const Kinds& kinds = left_[shape];
    return kinds.all.span().subspan(kinds.starts[blacks], kinds.starts[blacks + 1] - kinds.starts[blacks]);
  }
  [[nodiscard]] const Group& group(std::size_t shape, std::size_t blacks, std::size_t mover) const noexcept {
    return right_[shape][(2 * blacks) + mover];
  }

 private:
  struct Kinds {
    support::Buffer<Kind> all;
    std::vector<std::size_t> starts;  ///< By black stones.
  };

  Wins wins_;
  support::Charge charge_;
  std::vector<Kinds> left_;
  std::vector<std::vector<Group>> right_;
};

}  // namespace inarow::values
