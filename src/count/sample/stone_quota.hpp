// Draws one choice for each column, uniformly among the combinations with given numbers of stones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "support/numbers/random.hpp"

namespace inarow::count {

struct ColumnChoice {
  std::uint16_t whites;  ///< A bit for each row.
  std::uint8_t height;
  std::int8_t lead;  ///< Black stones less white ones.
};

class StoneQuota {
 public:
  /// Black has the odd stone. There must be fewer than 2^128 combinations in all.
  StoneQuota(const std::vector<std::vector<ColumnChoice>>& columns, int stones);

  [[nodiscard]] bool can_be_met() const { return ways(0, quota_) != 0; }
  /// Fills one item for each column. Needs `can_be_met`.
  void draw(support::Random& random, std::span<ColumnChoice> chosen) const;

 private:
  using Ways = __uint128_t;

  struct Stones {
    int black;
    int white;

    friend Stones operator-(Stones left, Stones right) noexcept {
      return {left.black - right.black, left.white - right.white};
    }
    friend bool operator==(const Stones&, const Stones&) = default;
  };
  /// The choices of one column that hold the same numbers of stones.
  struct Group {
    Stones stones;
    std::vector<ColumnChoice> choices{};
  };

  [[nodiscard]] std::size_t place(std::size_t column, Stones stones) const;
  /// In how many ways the columns from this one on can hold exactly these stones.
  [[nodiscard]] Ways ways(std::size_t column, Stones stones) const;

  Stones quota_;
  std::vector<std::vector<Group>> groups_;
  std::vector<Ways> ways_;
};

}  // namespace inarow::count
