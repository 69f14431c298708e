// Buffered standard output. The framework flushes it when the command ends, even by an error.
#pragma once

#include <cstddef>
#include <string>

#include "support/concat.hpp"

namespace inarow::app {

/// For one thread at a time. A failed write throws StorageError.
class Output {
 public:
  /// Takes strings, characters and whole numbers.
  template <class... Parts>
  void write(const Parts&... parts) {
    support::append(buffer_, parts...);
    if (buffer_.size() >= capacity) flush();
  }

  template <class... Parts>
  void line(const Parts&... parts) {
    write(parts..., '\n');
  }

  void flush();

 private:
  static constexpr std::size_t capacity = std::size_t{64} << 10U;
  std::string buffer_;
};

}  // namespace inarow::app
