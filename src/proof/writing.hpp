// Writes what the checker reads. See docs/methods/proof-format.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proof/checker.hpp"

namespace inarow::proof {

inline constexpr std::string_view magic = "inarow proof";

/// Packs digits, each with a base of its own, into words.
class Digits {
 public:
  /// Throws LimitError if a checker would not read so many.
  void add(std::uint64_t digit, std::uint64_t base);
  [[nodiscard]] const std::vector<std::uint64_t>& words() const noexcept { return words_; }

 private:
  std::vector<std::uint64_t> words_;
  std::uint64_t room_ = 0;
  std::uint64_t place_ = 1;
};

[[nodiscard]] std::string file_of(const checker::Claim& claim, std::span<const std::uint64_t> words);

}  // namespace inarow::proof
