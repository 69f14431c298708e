#include "solve/drop/stored/data_files.hpp"

#include <cstdint>
#include <cstring>
#include <span>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::solve::drop {

std::string_view verified_contents(std::string_view name, std::string_view file, support::FileKind kind) {
  constexpr std::size_t version_at = 8;
  constexpr std::size_t before = 72;  // The file's header, and the string's length.
  constexpr std::size_t after = 16;
  std::uint32_t version = 0;
  std::uint64_t sum = 0;
  if (file.size() >= before + after) {
    std::memcpy(&version, file.data() + version_at, sizeof version);
    std::memcpy(&sum, file.data() + file.size() - sizeof sum, sizeof sum);
  }
  if (version != kind.version ||
      sum != support::checksum(std::as_bytes(std::span(file.data(), file.size() - sizeof sum)))) {
    throw StorageError(
        support::concat(name, ": this ", kind.name, " is damaged, or of another format version"));
  }
  return file.substr(before, file.size() - before - after);
}

}  // namespace inarow::solve::drop
