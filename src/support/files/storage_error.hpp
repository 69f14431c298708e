// Turns the system's errors into the library's.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include "inarow/errors.hpp"
#include "support/text/concat.hpp"

namespace inarow::support {

/// Returns `call()`. A std::system_error from it becomes StorageError("cannot VERB PATH: cause").
template <class Call>
decltype(auto) try_to(std::string_view verb, const std::filesystem::path& path, const Call& call) {
  try {
    return call();
  } catch (const std::system_error& failure) {
    throw StorageError(concat("cannot ", verb, ' ', path.string(), ": ", failure.code().message()));
  }
}

}  // namespace inarow::support
