// The books of 7x6 with K = 4 that the build puts into the library. See docs/book.md.
//
// One has 8 stones and one 12. Each is opened when it is first asked, so that the first moves of a game cost
// only the small one, and so that the static explorer can start without the large one.
#pragma once

#include "solve/drop/stored/packed_book.hpp"

namespace inarow::solve::drop {

inline constexpr int built_in_depth = 12;

/// The one that says most of a position of so many stones, of those at hand. Null if none says anything.
[[nodiscard]] const PackedBook* built_in_book(Size size, int connect, int stones = built_in_depth);

}  // namespace inarow::solve::drop
