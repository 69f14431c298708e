// What a sweep gives.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "count/sweep.hpp"
#include "inarow/big_count.hpp"

namespace inarow::count {

/// Without zeros.
using Totals = std::map<TotalKey, BigCount>;

/// For files and messages.
[[nodiscard]] std::vector<Word> to_words(const Totals& totals);
/// Nothing if the words are not from `to_words`.
[[nodiscard]] std::optional<Totals> totals_from_words(std::span<const Word> words);

}  // namespace inarow::count
