// A file as it was when it was scanned, without a copy of it: the scan notes the checksum of each page,
// and every later read is held to that. A mapping would show later damage, and crash if the file were cut.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "platform/file.hpp"

namespace inarow::support {

/// Every call throws StorageError, naming the file.
class FileSnapshot {
 public:
  static constexpr std::size_t page_bytes = 4096;

  explicit FileSnapshot(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
  [[nodiscard]] std::uint64_t size() const noexcept { return size_; }
  /// Whatever is there now, for refusing a file before the time that a scan takes.
  void peek(std::uint64_t offset, std::span<std::byte> bytes) const;
  /// Reads the file once, and shows it to `visit` piece by piece.
  void scan(const std::function<void(std::span<const std::byte>)>& visit);
  /// What the scan saw there. Safe for many threads.
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  /// Throws "PATH: cause".
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  void read_pages(std::uint64_t offset, std::span<std::byte> pages) const;

  std::filesystem::path path_;
  platform::File file_;
  std::uint64_t size_ = 0;
  std::vector<std::uint64_t> page_checksums_;
};

/// An array in a snapshot, which must outlive it. The pages that are asked for stay in memory until
/// they fill `memory_bytes`, and others are read each time. Safe for many threads.
class WordsOnDemand {
 public:
  /// `offset` is a multiple of 8.
  WordsOnDemand(const FileSnapshot& file, std::uint64_t offset, std::uint64_t memory_bytes);

  [[nodiscard]] std::uint64_t operator[](std::uint64_t index) const {
    const std::uint64_t word = first_word_ + index;
    const auto number = static_cast<std::size_t>(word / page_words);
    const auto place = static_cast<std::size_t>(word % page_words);
    const Page* const page = by_number_[number].load(std::memory_order_acquire);
    return page != nullptr ? (*page)[place] : fetch(number, place);
  }

 private:
  static constexpr std::size_t page_words = FileSnapshot::page_bytes / sizeof(std::uint64_t);
  using Page = std::array<std::uint64_t, page_words>;

  [[nodiscard]] std::uint64_t fetch(std::size_t number, std::size_t place) const;

  const FileSnapshot* file_;
  std::uint64_t first_word_;
  std::uint64_t most_pages_;
  mutable std::vector<std::atomic<const Page*>> by_number_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Page>> held_;
};

}  // namespace inarow::support
