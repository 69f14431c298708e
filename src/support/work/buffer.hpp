// Flat tables that count against the memory budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "support/work/work.hpp"

namespace inarow::support {

/// Zeroed bytes, aligned to 64. Large blocks come straight from the system, on huge pages where it
/// has them, and go back to it when freed. Must not outlive its Work.
class Block {
 public:
  Block() = default;
  /// Room for `count` items of `item_bytes`. Throws LimitError when that does not fit.
  Block(Work& work, std::uint64_t count, std::size_t item_bytes);
  ~Block();
  Block(Block&& other) noexcept { swap(other); }
  Block& operator=(Block&& other) noexcept {
    Block(std::move(other)).swap(*this);
    return *this;
  }

  [[nodiscard]] void* data() const noexcept { return data_; }
  [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

 private:
  void swap(Block& other) noexcept {
    std::swap(work_, other.work_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
  }

  Work* work_ = nullptr;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

/// A zeroed array of fixed length.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Work& work, std::uint64_t size) : block_(work, size, sizeof(T)) {}

  [[nodiscard]] std::size_t size() const noexcept { return block_.bytes() / sizeof(T); }
  [[nodiscard]] T* data() noexcept { return static_cast<T*>(block_.data()); }
  [[nodiscard]] const T* data() const noexcept { return static_cast<const T*>(block_.data()); }
  T& operator[](std::size_t index) noexcept { return data()[index]; }
  const T& operator[](std::size_t index) const noexcept { return data()[index]; }
  [[nodiscard]] T* begin() noexcept { return data(); }
  [[nodiscard]] T* end() noexcept { return data() + size(); }
  [[nodiscard]] const T* begin() const noexcept { return data(); }
  [[nodiscard]] const T* end() const noexcept { return data() + size(); }
  [[nodiscard]] std::span<T> span() noexcept { return {data(), size()}; }
  [[nodiscard]] std::span<const T> span() const noexcept { return {data(), size()}; }

 private:
  Block block_;
};

}  // namespace inarow::support
