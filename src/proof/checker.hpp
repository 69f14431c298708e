// The checker that stands alone, and what the library adds to it: limits, and the types of inarow/board.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

#define CHECKER_WITHOUT_MAIN
#include "checker/verify.cpp"  // NOLINT(bugprone-suspicious-include): it must be one file
#include "inarow/board.hpp"
#include "support/work/work.hpp"

// verify.cpp compiles these once, for the prover and the tests too.
extern template class inarow::checker::Strategy<128>;
extern template class inarow::checker::Strategy<512>;

namespace inarow::proof {

[[nodiscard]] inline int number_of(Size size, Cell cell) noexcept {
  return ((cell.column - 1) * size.height) + cell.row - 1;
}

[[nodiscard]] inline Cell cell_of(Size size, int number) noexcept {
  return {(number % size.height) + 1, (number / size.height) + 1};
}

/// With no bound on its positions.
[[nodiscard]] inline checker::Claim claim_of(const Game& game, Outcome outcome) {
  const auto [size, connect, gravity] = game.rules();
  checker::Claim claim{{size.width, size.height, connect, gravity}, static_cast<int>(outcome), {}, ~0ULL};
  for (const Cell move : game.moves()) claim.moves.push_back(number_of(size, move));
  return claim;
}

/// Keeps a check within the limits of a Work.
class LimitedGuide : public checker::Guide {
 public:
  explicit LimitedGuide(support::Work& work) : work_(work), lemmas_(work) {}

  /// The other side's lemmas are gone by now.
  void begin(int /*side*/) override { lemmas_.clear(); }

  void spend(std::size_t bytes) override {
    if (bytes != 0) lemmas_.add(bytes);
    if (++steps_ % 1024 != 0) return;
    show_progress();
    work_.poll();
  }

 protected:
  virtual void show_progress() = 0;

  support::Work& work_;

 private:
  support::Charge lemmas_;
  std::uint64_t steps_ = 0;
};

}  // namespace inarow::proof
