#include "contest/process/scratch.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "contest/files.hpp"
#include "contest/process/case_folder.hpp"
#include "notation/text.hpp"

namespace inarow::contest {

std::string read_whole(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) refuse_path(path, "read", errno);
  std::string bytes;
  std::array<char, 16384> piece{};
  ssize_t size = 0;
  while (bytes.size() <= text::max_text_bytes && (size = read(file, piece.data(), piece.size())) > 0) {
    bytes.append(piece.data(), static_cast<std::size_t>(size));
  }
  const int error = size < 0 ? errno : EFBIG;
  close(file);
  if (size != 0) refuse_path(path, "read", error);
  return bytes;
}

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const std::filesystem::path parent =
      std::filesystem::canonical(std::filesystem::temp_directory_path(error), error);
  if (error) refuse_path("TMPDIR", "use the temporary folder", error);
  std::string name = (parent / "inarow-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) refuse_path(parent, "make a temporary folder", errno);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  if (const int folder = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); folder >= 0) {
    empty_folder(folder);
    close(folder);
  }
  rmdir(path_.c_str());
}

}  // namespace inarow::contest
