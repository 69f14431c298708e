// Runs the program with its words in one string.
#pragma once

#include <gtest/gtest.h>

#include <iterator>
#include <sstream>
#include <string>
#include <string_view>

#include "harness/harness.hpp"

namespace inarow::harness {

inline Result run_words(const std::string& words, std::string_view input = {}) {
  std::istringstream stream(words + " --threads 1");
  return run_inarow({std::istream_iterator<std::string>(stream), {}}, input);
}

inline std::string answer_to(const std::string& words, std::string_view input = {}) {
  const Result result = run_words(words, input);
  EXPECT_EQ(result.status, 0) << words << ": " << result.err;
  return result.out;
}

inline void expect_refusal(const std::string& words, std::string_view cause) {
  const Result result = run_words(words);
  EXPECT_EQ(result.status, 2) << words;
  EXPECT_EQ(result.out, "") << words;
  EXPECT_EQ(lines_of(result.err).size(), 1) << words << ": " << result.err;
  EXPECT_NE(result.err.find(cause), std::string::npos) << words << ": " << result.err;
}

}  // namespace inarow::harness
