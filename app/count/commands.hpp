// The commands about the positions of the drop game.
#pragma once

#include <vector>

#include "app/command.hpp"
#include "inarow/count.hpp"

namespace inarow::app {

[[nodiscard]] Command count_command();
[[nodiscard]] Command sample_command();
[[nodiscard]] Command list_command();
[[nodiscard]] Command legal_command();

/// The conditions that `count`, `sample` and `list` share, followed by `more`.
[[nodiscard]] std::vector<Option> condition_options(const std::vector<Option>& more);
[[nodiscard]] CountQuestion read_question(const Invocation& invocation);
[[nodiscard]] Json describe_question(const CountQuestion& question);

/// A `count` command line, read and checked.
struct CountRequest {
  CountQuestion question;
  std::vector<Breakdown> by;
  CountOptions options;
};

[[nodiscard]] CountRequest read_count_request(const Invocation& invocation);
void write_counts(Invocation& invocation, const CountRequest& request, const std::vector<CountRow>& rows);

}  // namespace inarow::app
