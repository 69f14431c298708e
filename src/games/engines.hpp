// The engines. Each tallies a task and advances the stage that it is given. See docs/methods/games.md.
#pragma once

#include <cstdint>

#include "games/checkpoint.hpp"
#include "games/task.hpp"
#include "inarow/count.hpp"
#include "support/text/message.hpp"
#include "support/work/work.hpp"

namespace inarow::games {

/// Gives a task to an engine, and on request to a second one.
[[nodiscard]] Tally tally_games(
    support::Work& work, const Task& task, const CountOptions& options,
    std::chrono::milliseconds checkpoint_interval = std::chrono::milliseconds(200));

/// The fast engine, for drop boards of up to ten columns.
[[nodiscard]] bool suits_multisets(const Task& task);
/// Two passes, each with half of every number, are only for `Task::by_chance`. 0: as memory allows.
[[nodiscard]] Tally tally_by_multisets(support::Work& work, const Task& task, const Message& stage,
                                       Checkpoint& checkpoint, std::size_t passes = 0);

/// Its second route, which gives each sum modulo `check_prime`.
inline constexpr std::uint64_t check_prime = (std::uint64_t{1} << 56U) - 5;
[[nodiscard]] bool suits_residues(const Task& task);
[[nodiscard]] Tally tally_residues(support::Work& work, const Task& task, const Message& stage,
                                   Checkpoint& checkpoint);

/// Any drop board. It is quick on flat boards, and on those too narrow for a line across.
[[nodiscard]] Tally tally_by_column_sweep(support::Work& work, const Task& task, const Message& stage);

/// Without gravity. It has the second route and the checkpoints of the counter of positions.
/// Of a task that stops short of the full board, it tallies only the last length.
[[nodiscard]] Tally tally_placings(support::Work& work, const Task& task, const CountOptions& options);

/// Any drop board. It plays every move, and merges the positions that have the same future.
[[nodiscard]] Tally tally_by_futures(support::Work& work, const Task& task, const Message& stage);

}  // namespace inarow::games
