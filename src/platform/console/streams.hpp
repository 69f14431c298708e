// The standard streams. Text is UTF-8, and a line ends with LF alone, on every system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace inarow::platform {

enum class Stream : std::uint8_t { input, output, error };

/// Call it first. A closed stream goes on failing, but no file that is opened later can take its place.
void prepare_streams() noexcept;

[[nodiscard]] bool is_terminal(Stream stream) noexcept;
/// Of the terminal that standard error is.
[[nodiscard]] std::size_t terminal_columns() noexcept;

/// Throws StorageError, and Interrupted while the reader has stalled.
void write_output(std::string_view bytes);
/// There is nowhere to report a failure to write here. Gives up at Ctrl-C if the reader has stalled.
void write_error(std::string_view bytes) noexcept;

}  // namespace inarow::platform
