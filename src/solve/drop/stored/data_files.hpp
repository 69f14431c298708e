// The files of the folder data/, which the build puts into the library.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "support/files/stored_file.hpp"

namespace inarow::solve::drop {

[[nodiscard]] std::optional<std::string_view> data_file(std::string_view name);
/// The same for those that are too large for a page's first load. The static explorer defines this itself,
/// and has a file only some time after it was first asked for.
[[nodiscard]] std::optional<std::string_view> large_data_file(std::string_view name);

/// The format version of a stored file that is in memory, or 0 if it is too short to have one.
[[nodiscard]] std::uint32_t version_of(std::string_view file) noexcept;

/// The one string of a stored file that is in memory. Throws StorageError if that is damaged.
[[nodiscard]] std::string_view verified_contents(std::string_view name, std::string_view file,
                                                 support::FileKind kind);

}  // namespace inarow::solve::drop
