// Which files a source's compiler and program may read. It is a list of what is needed, and not of what is
// secret, so the user's files are out of sight wherever they are.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

namespace inarow::contest {

using Paths = std::vector<std::filesystem::path>;

/// The system's programs, libraries and headers, and the few settings that they read.
[[nodiscard]] Paths system_paths();

/// What a program needs beside those, if it is installed elsewhere: the like of them below its own prefix.
[[nodiscard]] Paths installation_of(const std::filesystem::path& program);

/// The same files, less all that is below `hidden`: a folder that holds one of those gives way to its other
/// entries. A hidden path that is one of `shown`, or above it, takes nothing away.
[[nodiscard]] Paths without(const Paths& shown, std::span<const std::filesystem::path> hidden);

/// The installed programs and Python packages of inarow among `shown`, which would answer for a pupil.
[[nodiscard]] Paths copies_of_inarow(const Paths& shown);

/// Whether `path` is `folder` or below it, by their names alone.
[[nodiscard]] bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace inarow::contest
