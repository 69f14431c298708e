#include "support/files/atomic_file.hpp"

#include <system_error>
#include <utility>

#include "platform/folders.hpp"
#include "support/files/storage_error.hpp"

namespace inarow::support {
namespace {

constexpr std::size_t write_buffer_bytes = std::size_t{256} << 10U;
constexpr std::size_t judged_bytes = 4096;

// `claim` returns false if the name is taken.
template <class Claim>
std::filesystem::path claim_name_beside(const std::filesystem::path& path, const Claim& claim) {
  for (int attempt = 0;; ++attempt) {
    std::filesystem::path name = platform::folder_of(path) / concat(".inarow-", attempt, ".part");
    if (claim(name)) return name;
  }
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path, std::optional<Replaceable> only)
    : path_(std::move(path)), only_(std::move(only)) {
  if (!path_.has_filename())
    throw StorageError(concat("cannot write '", path_.string(), "': it names no file"));
  try_to("write", path_, [&] {
    check_what_is_there();
    path_ = platform::end_of_links(path_);
    // A file without a name leaves nothing behind even when the process is killed.
    file_ = platform::File::create_unnamed(platform::folder_of(path_));
    if (file_) return;
    temporary_ = claim_name_beside(path_, [&](const std::filesystem::path& name) {
      return (file_ = platform::File::create(name)).has_value();
    });
  });
}

AtomicFile::~AtomicFile() {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::check_what_is_there() const {
  std::error_code error;
  const auto status = std::filesystem::status(path_, error);
  if (status.type() == std::filesystem::file_type::not_found) return;
  if (error) throw std::system_error(error);
  // A rename would replace a device or a pipe instead of writing to it.
  if (!std::filesystem::is_regular_file(status)) {
    throw StorageError(concat("cannot write ", path_.string(), ": it is not a regular file"));
  }
  if (!only_) return;
  std::string start(judged_bytes, '\0');
  start.resize(platform::File::open_to_read(path_).read_at(0, std::as_writable_bytes(std::span(start))));
  if (start.empty() || only_->starts(start)) return;
  throw StorageError(concat("will not replace ", path_.string(), ", which is not ", only_->kind,
                            "; remove it, or choose another name"));
}

void AtomicFile::write(std::span<const std::byte> bytes) {
  if (buffer_.size() + bytes.size() > write_buffer_bytes) {
    write_through(buffer_);
    buffer_.clear();
  }
  if (bytes.size() > write_buffer_bytes) {
    write_through(bytes);
  } else {
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
  }
}

void AtomicFile::write_through(std::span<const std::byte> bytes) {
  try_to("write", path_, [&] {
    if (written_ == 0) file_->take_permissions_of(path_);
    file_->write_at(written_, bytes);
  });
  written_ += bytes.size();
}

void AtomicFile::commit() {
  write_through(buffer_);
  try_to("write", path_, [&] {
    file_->sync();
    check_what_is_there();  // The work may have taken hours.
    if (temporary_.empty()) {
      temporary_ =
          claim_name_beside(path_, [&](const std::filesystem::path& name) { return file_->give_name(name); });
    }
    file_->close();
    platform::replace_file(temporary_, path_);
    temporary_.clear();
    if (const auto error = platform::sync_folder(platform::folder_of(path_))) throw std::system_error(error);
  });
}

}  // namespace inarow::support
