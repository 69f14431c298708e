// Runs the program of probe.cpp.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/harness.hpp"

namespace inarow::harness {

/// `rest` is shell text that follows the program's name, and `before` runs first in the same shell.
inline std::vector<std::string> probe_command(const std::string& rest, const std::string& before = "") {
  return {"sh", "-c", before + "exec \"$0\" " + rest, program_path("probe")};
}

inline Result probe(const std::string& rest, std::string_view input = {}) {
  return run_command(probe_command(rest), input);
}

inline void expect_result(const Result& result, const Result& expected) {
  EXPECT_EQ(result.status, expected.status) << result.err;
  EXPECT_EQ(result.out, expected.out);
  EXPECT_EQ(result.err, expected.err);
}

}  // namespace inarow::harness
