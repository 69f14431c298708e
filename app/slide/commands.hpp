// The commands of the sliding puzzle.
#pragma once

#include "app/command.hpp"

namespace inarow::app {

Status run_shortest(Invocation& invocation);
Status run_survey(Invocation& invocation);
Status run_puzzles(Invocation& invocation);

}  // namespace inarow::app
