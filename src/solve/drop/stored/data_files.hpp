// The files of the folder data/, which the build puts into the library.
#pragma once

#include <optional>
#include <string_view>

#include "support/files/stored_file.hpp"

namespace inarow::solve::drop {

[[nodiscard]] std::optional<std::string_view> data_file(std::string_view name);

/// The one string of a stored file that is in memory. Throws StorageError if that is damaged.
[[nodiscard]] std::string_view verified_contents(std::string_view name, std::string_view file,
                                                 support::FileKind kind);

}  // namespace inarow::solve::drop
