#include "solve/drop/stored/data_files.hpp"

#include <cstdint>
#include <cstring>
#include <span>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::solve::drop {

std::uint32_t version_of(std::string_view file) noexcept {
  constexpr std::size_t version_at = 8;
  std::uint32_t version = 0;
  if (file.size() >= version_at + sizeof version)
    std::memcpy(&version, file.data() + version_at, sizeof version);
  return version;
}

std::string_view verified_contents(std::string_view name, std::string_view file, support::FileKind kind) {
  constexpr std::size_t before = 72;  // The file's header, and the string's length.
  constexpr std::size_t after = 16;
  const bool whole = file.size() >= before + after;
  std::uint64_t sum = 0;
  if (whole) std::memcpy(&sum, file.data() + file.size() - sizeof sum, sizeof sum);
  if (!whole || version_of(file) > kind.version ||
      sum != support::checksum(std::as_bytes(std::span(file.data(), file.size() - sizeof sum)))) {
    throw StorageError(
        support::concat(name, ": this ", kind.name, " is damaged, or of another format version"));
  }
  return file.substr(before, file.size() - before - after);
}

}  // namespace inarow::solve::drop
