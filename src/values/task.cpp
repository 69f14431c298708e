#include "values/task.hpp"

#include <array>

#include "support/text/concat.hpp"

namespace inarow::values {

std::string Task::describe() const {
  constexpr std::array alike_words{"", ", up to mirror", ", up to turning over", ", up to symmetry"};
  return support::concat(is_exact ? "scores of " : "values of ", to_string(rules.size),
                         ", K = ", rules.connect, rules.gravity ? "" : ", no gravity", ", ", least_stones,
                         " to ", most_stones, " stones", alike_words[static_cast<std::size_t>(alike)]);
}

std::vector<Symmetry> Task::symmetries(const Layout& layout) const {
  if (alike == Alike::mirrored) return {layout.mirror()};
  if (alike == Alike::upside_down) return {layout.upside_down()};
  if (alike == Alike::symmetric) return layout.symmetries();
  return {};
}

}  // namespace inarow::values
