// For tests of a message: EXPECT_EQ(message_of<InputError>([] { ... }), "line 1, column 2: ...").
#pragma once

#include <functional>
#include <string>

namespace inarow::harness {

template <class Error>
[[nodiscard]] std::string message_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace inarow::harness
