// A request that the server turns down for a reason of its own, not of the library's.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace inarow::app::serve {

class Refusal : public std::runtime_error {
 public:
  /// `code` is a literal, and one of those in docs/api.md.
  Refusal(int status, std::string_view code, const std::string& cause)
      : std::runtime_error(cause), status_(status), code_(code) {}

  [[nodiscard]] int status() const noexcept { return status_; }
  [[nodiscard]] std::string_view code() const noexcept { return code_; }

 private:
  int status_;
  std::string_view code_;
};

}  // namespace inarow::app::serve
