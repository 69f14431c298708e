// For tests of a message: EXPECT_EQ(message_of<InputError>([] { ... }), "line 1, column 2: ...").
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "inarow/errors.hpp"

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

template <class Call>
[[nodiscard]] std::optional<Limit> limit_reached_by(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const LimitError& error) {
    return error.limit();
  }
  return std::nullopt;
}

}  // namespace inarow::harness
