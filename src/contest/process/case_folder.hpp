// Measures and empties the folder that a program has written in. Nothing here allocates or follows a link.
#pragma once

#include <cstdint>

namespace inarow::contest {

/// What an empty file or a folder counts for, so that a limit on bytes limits their number too.
inline constexpr std::uint64_t least_entry_bytes = std::uint64_t{64} << 10U;

/// Whether all that is below `folder` comes to more than `bytes`. So does a tree that is too deep to measure.
[[nodiscard]] bool holds_more_than(int folder, std::uint64_t bytes) noexcept;

/// Removes a tree of any depth, which nothing may be changing. Returns whether `folder` is now empty.
bool empty_folder(int folder) noexcept;

}  // namespace inarow::contest
