#include "platform/console/input_file.hpp"

#include <array>

#include "inarow/errors.hpp"
#include "platform/console/interrupts.hpp"
#include "platform/console/windows/waiting.hpp"

namespace inarow::platform {
namespace {

// A line as UTF-8. It is empty for Ctrl-Z, and nothing if the read failed.
std::optional<std::string> read_typed_line(HANDLE console) {
  std::array<wchar_t, 4096> typed{};
  DWORD got = 0;
  if (!ReadConsoleW(console, typed.data(), typed.size(), &got, nullptr)) return std::nullopt;
  if (got == 0) {
    // Ctrl-C ends the read before its handler runs, and must not pass for the end of the input.
    SetLastError(ERROR_OPERATION_ABORTED);
    return std::nullopt;
  }
  const std::wstring_view line(typed.data(), got);
  return utf8_of(line.substr(0, line.find(L'\x1A')));
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path), piece_(first_piece_bytes), owned_(path != "-") {
  descriptor_ = owned_ ? open_shared(path, GENERIC_READ, OPEN_EXISTING)
                       : reinterpret_cast<Descriptor>(GetStdHandle(STD_INPUT_HANDLE));
  if (descriptor_ == -1) fail();
}

InputFile::~InputFile() {
  if (owned_) CloseHandle(handle_of(descriptor_));
}

void InputFile::fail() const {
  std::error_code error = error_of();
  if (std::error_code absent; owned_ && std::filesystem::is_directory(name_, absent))
    error = make_error_code(std::errc::is_a_directory);
  throw InputError("cannot read " + name_ + ": " + error.message());
}

std::string_view InputFile::read() {
  const HANDLE file = handle_of(descriptor_);
  for (;;) {
    if (interrupt_token().stop_requested()) throw Interrupted();
    const BlockingCall call(file);
    if (is_terminal()) {
      if (const auto line = read_typed_line(file)) {
        piece_.assign(line->begin(), line->end());
        return {piece_.data(), piece_.size()};
      }
    } else if (DWORD got = 0;
               ReadFile(file, piece_.data(), static_cast<DWORD>(piece_.size()), &got, nullptr)) {
      // An empty write to a pipe that is still open is not the end.
      if (got == 0 && PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr)) continue;
      if (got == piece_.size()) piece_.resize(largest_piece_bytes);
      return {piece_.data(), got};
    }
    if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF) return {};
    if (GetLastError() != ERROR_OPERATION_ABORTED && !interrupt_token().stop_requested()) fail();
  }
}

bool InputFile::ready() const {
  if (is_terminal()) return false;  // Keys may be waiting, but perhaps no whole line.
  const HANDLE file = handle_of(descriptor_);
  if (GetFileType(file) != FILE_TYPE_PIPE) return true;
  DWORD waiting = 0;
  if (!PeekNamedPipe(file, nullptr, 0, nullptr, &waiting, nullptr))
    return GetLastError() == ERROR_BROKEN_PIPE;
  return waiting != 0;
}

bool InputFile::is_terminal() const { return is_console(handle_of(descriptor_)); }

std::string_view InputFile::keys_that_end_typing() { return "Ctrl-Z and Enter"; }

}  // namespace inarow::platform
