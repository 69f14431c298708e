#include <string>

#include "inarow/count.hpp"
#include "inarow/slide.hpp"

std::string contest_samples() {
  const inarow::BigCount boards = inarow::count_positions({.size = {4, 4},
                                                           .connect = 3,
                                                           .first_column = 2,
                                                           .outcome = inarow::Outcome::white,
                                                           .last_row = 2,
                                                           .last_column = 3});
  const auto solution = inarow::shortest({.board = inarow::parse_board("BWBO/WBWB/BWBW/WBWO")});
  return boards.to_string() + " " + std::to_string(solution.value().distance());
}
