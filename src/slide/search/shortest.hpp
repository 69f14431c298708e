// A search from a question to its verified answer.
#pragma once

#include <optional>

#include "inarow/slide.hpp"

namespace inarow::slide {

struct Answer {
  std::optional<SlideSolution> solution{};
  BigCount solutions{};  ///< Filled only on request.
};

/// `shortest` and `count_shortest` from one search.
/// If it is interrupted, it leaves its bounds in `known`.
[[nodiscard]] Answer answer_board(const SlideQuestion& question, bool count, const Control& control,
                                  SlideBounds* known = nullptr);

}  // namespace inarow::slide
