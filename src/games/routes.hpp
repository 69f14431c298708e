// Gives a task to an engine, and on request to a second one.
#pragma once

#include <chrono>

#include "games/task.hpp"
#include "inarow/count.hpp"
#include "support/work/work.hpp"

namespace inarow::games {

[[nodiscard]] Tally tally_games(
    support::Work& work, const Task& task, const CountOptions& options,
    std::chrono::milliseconds checkpoint_interval = std::chrono::milliseconds(200));

}  // namespace inarow::games
