#include "contest/export/zip.hpp"

#include <cstdint>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

constexpr std::size_t max_zip_files = 0xFFFE;

std::uint32_t crc32_of(std::string_view bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

// Little-endian.
std::string field(std::uint64_t value, unsigned bytes) {
  std::string text;
  for (unsigned byte = 0; byte < bytes; ++byte) text += static_cast<char>(value >> 8 * byte & 0xFFU);
  return text;
}

// What a file's local header and its entry in the central directory share.
std::string zip_description(const File& file) {
  const std::string size = field(file.bytes.size(), 4);
  return support::concat(field(10, 2),    // version needed
                         field(0, 6),     // flags, method, time
                         field(0x21, 2),  // date
                         field(crc32_of(file.bytes), 4), size, size, field(file.name.size(), 2), field(0, 2));
}

}  // namespace

std::string make_zip(std::span<const File> files) {
  if (files.size() > max_zip_files) {
    throw LimitError(Limit::size,
                     support::concat("a zip holds at most ", max_zip_files, " files, not ", files.size()));
  }
  std::string archive;
  std::string directory;
  for (const File& file : files) {
    const std::string description = zip_description(file);
    support::append(directory, "PK\1\2", field(0x030A, 2),  // made on Unix
                    description, field(0, 6),               // comment, disk, internal attributes
                    field(0100644U << 16U, 4),              // permissions
                    field(archive.size(), 4), file.name);
    support::append(archive, "PK\3\4", description, file.name, file.bytes);
  }
  return support::concat(archive, directory, "PK\5\6", field(0, 4), field(files.size(), 2),
                         field(files.size(), 2), field(directory.size(), 4), field(archive.size(), 4),
                         field(0, 2));
}

}  // namespace inarow::contest
