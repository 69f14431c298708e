// The checksum of stored files: 64-bit XXH3.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace inarow::support {

[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes) noexcept;

/// The same, of bytes that come in pieces.
class RunningChecksum {
 public:
  RunningChecksum();
  ~RunningChecksum();
  RunningChecksum(const RunningChecksum&) = delete;
  RunningChecksum& operator=(const RunningChecksum&) = delete;

  void add(std::span<const std::byte> bytes) noexcept;
  [[nodiscard]] std::uint64_t value() const noexcept;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace inarow::support
