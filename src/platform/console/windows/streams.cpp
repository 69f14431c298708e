// A console takes UTF-16, whatever its code page. A file or a pipe gets the bytes as they are.
#include "platform/console/streams.hpp"

#include <algorithm>
#include <string>

#include "inarow/errors.hpp"
#include "platform/console/windows/waiting.hpp"

namespace inarow::platform {
namespace {

HANDLE handle_of(Stream stream) {
  if (stream == Stream::input) return GetStdHandle(STD_INPUT_HANDLE);
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// Pieces end with a line where they can, so that Ctrl-C leaves no number cut. Returns 0, or the error.
template <class Char, class Write>
DWORD write_in_pieces(HANDLE stream, std::basic_string_view<Char> text, Write write) {
  while (!text.empty()) {
    auto piece = text.substr(0, 4096);
    if (const std::size_t end = piece.rfind('\n'); end != piece.npos) piece = piece.substr(0, end + 1);
    const auto error = unless_stalled(stream, [stream, write, own = std::basic_string(piece)] {
      for (DWORD done = 0, written = 0; done < own.size(); done += written) {
        if (!write(stream, own.data() + done, static_cast<DWORD>(own.size() - done), &written, nullptr))
          return GetLastError();
      }
      return DWORD{0};
    });
    if (error != 0U) return error.value_or(ERROR_OPERATION_ABORTED);
    text.remove_prefix(piece.size());
  }
  return 0;
}

DWORD write_all(Stream stream, std::string_view bytes) {
  const HANDLE handle = handle_of(stream);
  if (is_console(handle)) return write_in_pieces<wchar_t>(handle, utf16_of(bytes), WriteConsoleW);
  return write_in_pieces(handle, bytes, WriteFile);
}

}  // namespace

// The progress bar erases its line with an escape sequence.
void prepare_streams() noexcept {
  const HANDLE error = handle_of(Stream::error);
  if (DWORD mode = 0; GetConsoleMode(error, &mode))
    SetConsoleMode(error, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool is_terminal(Stream stream) noexcept { return is_console(handle_of(stream)); }

std::size_t terminal_columns() noexcept {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(Stream::error), &screen)) return 80;
  return static_cast<std::size_t>(std::max(2, screen.srWindow.Right - screen.srWindow.Left + 1));
}

void write_output(std::string_view bytes) {
  const DWORD error = write_all(Stream::output, bytes);
  if (error == ERROR_OPERATION_ABORTED) throw Interrupted();
  // The reader has had enough. Elsewhere SIGPIPE ends the program as quietly, and a shell shows 141.
  if (error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE || error == ERROR_PIPE_NOT_CONNECTED)
    TerminateProcess(GetCurrentProcess(), 141);
  if (error != 0) throw StorageError("cannot write to standard output: " + error_of(error).message());
}

void write_error(std::string_view bytes) noexcept { write_all(Stream::error, bytes); }

}  // namespace inarow::platform
