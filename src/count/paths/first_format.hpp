// Reads the pages of checkpoints of format 1.
#pragma once

#include <cstdint>
#include <span>

#include "count/paths/path_table.hpp"

namespace inarow::count {

/// Adds the records of such a page to `table`.
void convert_first_format(PageStore& store, std::span<const Word> page, std::size_t key_words,
                          std::uint32_t group, PathTable& table);

}  // namespace inarow::count
