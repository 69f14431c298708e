#include "support/files/file_snapshot.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "support/files/checksum.hpp"
#include "support/files/storage_error.hpp"

namespace inarow::support {
namespace {

constexpr std::size_t scanned_at_once = 32 * FileSnapshot::page_bytes;  // It stays in the processor's cache.
constexpr std::string_view changed_in_use = "the file was changed while it was in use";

std::size_t at_most(std::size_t most, std::uint64_t bytes) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(most, bytes));
}

template <class Visit>
void for_each_page(std::span<const std::byte> bytes, const Visit& visit) {
  for (std::size_t start = 0; start < bytes.size(); start += FileSnapshot::page_bytes) {
    visit(bytes.subspan(start, at_most(FileSnapshot::page_bytes, bytes.size() - start)));
  }
}

}  // namespace

FileSnapshot::FileSnapshot(std::filesystem::path path)
    : path_(std::move(path)),
      file_(try_to("read", path_, [&] { return platform::File::open_to_read(path_); })) {
  const std::optional<std::uint64_t> size = try_to("read", path_, [&] { return file_.size(); });
  if (!size) refuse("it is not a regular file");
  size_ = *size;
}

void FileSnapshot::peek(std::uint64_t offset, std::span<std::byte> bytes) const {
  if (try_to("read", path_, [&] { return file_.read_at(offset, bytes); }) != bytes.size()) {
    refuse(changed_in_use);
  }
}

void FileSnapshot::scan(const std::function<void(std::span<const std::byte>)>& visit) {
  std::vector<std::byte> buffer(at_most(scanned_at_once, size_));
  for (std::uint64_t offset = 0; offset < size_; offset += buffer.size()) {
    const std::span piece(buffer.data(), at_most(buffer.size(), size_ - offset));
    peek(offset, piece);
    for_each_page(piece, [&](std::span<const std::byte> page) { page_checksums_.push_back(checksum(page)); });
    visit(piece);
  }
}

void FileSnapshot::read_pages(std::uint64_t offset, std::span<std::byte> pages) const {
  peek(offset, pages);
  auto number = static_cast<std::size_t>(offset / page_bytes);
  for_each_page(pages, [&](std::span<const std::byte> page) {
    if (checksum(page) != page_checksums_.at(number++)) refuse(changed_in_use);
  });
}

void FileSnapshot::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  assert(offset + bytes.size() <= size_);
  while (!bytes.empty()) {
    const auto lead = static_cast<std::size_t>(offset % page_bytes);
    std::size_t taken = lead == 0 ? bytes.size() / page_bytes * page_bytes : 0;
    if (taken != 0) {
      read_pages(offset, bytes.first(taken));
    } else {
      std::array<std::byte, page_bytes> page{};
      read_pages(offset - lead, std::span(page).first(at_most(page_bytes, size_ - (offset - lead))));
      taken = std::min(bytes.size(), page_bytes - lead);
      std::copy_n(page.data() + lead, taken, bytes.data());
    }
    offset += taken;
    bytes = bytes.subspan(taken);
  }
}

void FileSnapshot::refuse(std::string_view cause) const {
  throw StorageError(concat(path_.string(), ": ", cause));
}

WordsOnDemand::WordsOnDemand(const FileSnapshot& file, std::uint64_t offset, std::uint64_t memory_bytes)
    : file_(&file),
      first_word_(offset / sizeof(std::uint64_t)),
      most_pages_(memory_bytes / sizeof(Page)),
      by_number_(static_cast<std::size_t>(file.size() / sizeof(Page)) + 1) {}

std::uint64_t WordsOnDemand::fetch(std::size_t number, std::size_t place) const {
  auto page = std::make_unique<Page>();
  const std::uint64_t offset = std::uint64_t{number} * sizeof(Page);
  file_->read(offset,
              std::as_writable_bytes(std::span(*page)).first(at_most(sizeof(Page), file_->size() - offset)));
  const std::uint64_t word = (*page)[place];
  const std::lock_guard lock(mutex_);
  if (held_.size() < most_pages_ && by_number_[number] == nullptr) {
    by_number_[number] = held_.emplace_back(std::move(page)).get();
  }
  return word;
}

}  // namespace inarow::support
