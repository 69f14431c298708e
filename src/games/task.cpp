#include "games/task.hpp"

#include <cstdint>
#include <utility>

#include "support/text/concat.hpp"

namespace inarow::games {

BigCount Task::unit() const {
  BigCount multiple = 1;
  for (std::uint64_t open = 2; open <= to_size(rules.size.width); ++open)
    multiple *= BigCount(open) / common_divisor(multiple, open);
  return multiple;
}

std::vector<BigCount> Task::move_weights() const {
  const BigCount shared = by_chance ? unit() : 0;
  std::vector<BigCount> weights(1);
  for (std::uint64_t open = 1; open <= to_size(rules.size.width); ++open)
    weights.push_back(by_chance ? shared / open : 1);
  return weights;
}

std::string Task::describe() const {
  return support::concat(by_chance ? "random play" : "games", " of ", to_string(rules.size), ", connect ",
                         rules.connect, rules.gravity ? "" : ", no gravity", ", up to ", moves, " moves");
}

BigCount common_divisor(BigCount first, BigCount second, support::Work* work) {
  while (second != 0) {
    if (work != nullptr) work->poll();
    first = std::exchange(second, first % second);
  }
  return first;
}

}  // namespace inarow::games
