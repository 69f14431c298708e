// A saved table of distances. Its payload, in version 1:
//
//   width, height, K, black stones, white stones, planes    32 bits each
//   each block's empty cells, ascending                     64 bits each
//   the planes, least significant first                     see distances.hpp and family_index.hpp
#pragma once

#include "slide/family/distances.hpp"
#include "support/files/stored_file.hpp"

namespace inarow::slide {

inline constexpr support::FileKind table_kind{"sliding table", 1};

/// Writes and commits the file.
void write_table(support::StoredFileWriter& file, const SlideFamily& family, const Distances& distances,
                 support::Work& work);

}  // namespace inarow::slide
