// Checks a question, and puts it in the terms of the engine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "count/sweep.hpp"
#include "inarow/count.hpp"

namespace inarow::count {

/// With gravity, the order automaton is built by recursion, one level a cell.
inline constexpr int max_cells = 10'000;
[[noreturn]] void refuse_large_board(Size size);

/// Whether the question takes mirror images for one.
[[nodiscard]] inline bool joins_mirror_images(const CountQuestion& question) noexcept {
  return question.up_to_mirror || question.up_to_symmetry;
}

/// The question in words. Checkpoints store it, so its form is fixed.
[[nodiscard]] std::string describe(const CountQuestion& question, const std::vector<Breakdown>& by);

/// Throws InputError unless the question makes sense.
void validate(const CountQuestion& question);

/// The one sweep for a valid question with gravity, without regard to mirror images. Its board may be lower
/// than the question's. Nothing if plainly no position fits. Throws LimitError past the engine's fixed
/// limits.
[[nodiscard]] std::optional<Sweep> sweep_for(const CountQuestion& question);

}  // namespace inarow::count
