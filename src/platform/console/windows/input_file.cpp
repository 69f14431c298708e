#include "platform/console/input_file.hpp"

#include <array>

#include "inarow/errors.hpp"
#include "platform/console/interrupts.hpp"
#include "platform/console/windows/waiting.hpp"

namespace inarow::platform {
namespace {

struct Piece {
  std::vector<char> bytes;
  DWORD size = 0;
  DWORD error = 0;  ///< ERROR_OPERATION_ABORTED asks for another read.
};

// As UTF-8. It is empty for Ctrl-Z.
Piece read_typed_line(HANDLE console) {
  std::array<wchar_t, 4096> typed{};
  DWORD got = 0;
  if (!ReadConsoleW(console, typed.data(), typed.size(), &got, nullptr)) return {{}, 0, GetLastError()};
  // Ctrl-C ends the read before its handler runs, and must not pass for the end of the input.
  if (got == 0) return {{}, 0, ERROR_OPERATION_ABORTED};
  const std::wstring_view wide(typed.data(), got);
  const std::string line = utf8_of(wide.substr(0, wide.find(L'\x1A')));
  return {{line.begin(), line.end()}, static_cast<DWORD>(line.size())};
}

Piece read_piece(HANDLE file, std::vector<char> room) {
  if (is_console(file)) return read_typed_line(file);
  Piece piece{std::move(room)};
  if (!ReadFile(file, piece.bytes.data(), static_cast<DWORD>(piece.bytes.size()), &piece.size, nullptr)) {
    piece.error = GetLastError();
  } else if (piece.size == 0 && PeekNamedPipe(file, nullptr, 0, nullptr, nullptr, nullptr)) {
    piece.error = ERROR_OPERATION_ABORTED;  // An empty write to a pipe that is still open is not the end.
  }
  return piece;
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
    auto piece = unless_stalled(
        file, [file, room = std::move(piece_)]() mutable { return read_piece(file, std::move(room)); });
    if (!piece) throw Interrupted();
    piece_ = std::move(piece->bytes);
    if (piece->error == 0) {
      if (piece->size == piece_.size()) piece_.resize(largest_piece_bytes);
      return {piece_.data(), piece->size};
    }
    if (piece->error == ERROR_BROKEN_PIPE || piece->error == ERROR_HANDLE_EOF) return {};
    if (piece->error != ERROR_OPERATION_ABORTED && !interrupt_token().stop_requested()) {
      SetLastError(piece->error);
      fail();
    }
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
