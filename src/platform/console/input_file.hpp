// Reading a file or standard input, in a way that Ctrl-C can end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/file.hpp"

namespace inarow::platform {

/// Throws InputError for a file that cannot be read.
class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::string& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// Waits for some bytes, which last until the next call. Empty at the end.
  [[nodiscard]] std::string_view read();
  /// Whether `read` would return at once.
  [[nodiscard]] bool ready() const;
  [[nodiscard]] bool is_terminal() const;
  [[nodiscard]] static std::string_view keys_that_end_typing();

 private:
  static constexpr std::size_t first_piece_bytes = std::size_t{4} << 10U;
  static constexpr std::size_t largest_piece_bytes = std::size_t{256} << 10U;

  [[noreturn]] void fail() const;

  std::string name_;
  std::vector<char> piece_;
  Descriptor descriptor_ = 0;
  bool owned_ = false;
};

}  // namespace inarow::platform
