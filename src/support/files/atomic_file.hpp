// Writes a file whole or not at all. Every call throws StorageError, naming the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file.hpp"

namespace inarow::support {

/// The only files that may be replaced, besides empty ones.
struct Replaceable {
  std::string kind;                              ///< As a refusal says it, such as "an SVG picture".
  std::function<bool(std::string_view)> starts;  ///< Judges a file by its first 4 KiB.
};

/// Written beside its place and moved there by `commit`. Without that it leaves nothing, so making
/// one tries a path before the work. A link is written through, and a replaced file keeps its mode.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, std::optional<Replaceable> only = std::nullopt);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Buffered.
  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  /// Returns only when the file, and its name, would survive a power cut.
  void commit();

 private:
  void check_what_is_there() const;
  void write_through(std::span<const std::byte> bytes);

  std::filesystem::path path_;
  std::optional<Replaceable> only_;
  std::filesystem::path temporary_;  ///< Empty while the file has no name.
  std::optional<platform::File> file_;
  std::vector<std::byte> buffer_;
  std::uint64_t written_ = 0;
};

}  // namespace inarow::support
