#include "contest/files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "inarow/errors.hpp"
#include "notation/text.hpp"
#include "support/files/atomic_file.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {

void refuse_path(const std::filesystem::path& path, std::string_view action, std::error_code error) {
  throw StorageError(support::concat(shown(path), ": cannot ", action, ": ", error.message()));
}

void refuse_path(const std::filesystem::path& path, std::string_view action, int error_number) {
  refuse_path(path, action, std::error_code(error_number, std::generic_category()));
}

std::string shown(const std::filesystem::path& path) { return text::printable(path.string(), 200); }

void make_folders(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) refuse_path(folder, "make the folder", error);
}

void write_whole(const std::filesystem::path& path, std::string_view bytes) {
  if (path.has_parent_path()) make_folders(path.parent_path());
  support::AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void write_small(const std::filesystem::path& path, std::string_view bytes) {
  if (path.has_parent_path()) make_folders(path.parent_path());
  std::error_code ignored;
  // Opening a named pipe would wait for a reader.
  if (std::filesystem::is_fifo(path, ignored)) refuse_path(path, "write", ENXIO);
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) refuse_path(path, "write", errno);
}

}  // namespace inarow::contest
