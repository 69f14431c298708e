// Steps on a whole table that would keep a stop waiting for seconds if they did not poll.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

#include "support/work/buffer.hpp"

namespace inarow::support {

inline constexpr std::size_t items_between_polls = std::size_t{1} << 16U;

/// Moves `items` to a longer buffer if it holds fewer than `size`.
template <class T>
void ensure_size(Work& work, Buffer<T>& items, std::size_t size) {
  if (size <= items.size()) return;
  Buffer<T> longer(work, std::max(size, 2 * items.size()));
  for (std::size_t done = 0; done < items.size(); done += items_between_polls) {
    if (done != 0) work.poll();
    std::copy_n(&items[done], std::min(items_between_polls, items.size() - done), &longer[done]);
  }
  items = std::move(longer);
}

/// If it throws, `items` are of no further use.
template <class Items, class Projection = std::identity>
void sort_polling(Work& work, Items& items, Projection projection = {}) {
  std::size_t comparisons = 0;
  const auto less = [&](const auto& left, const auto& right) {
    if (++comparisons % items_between_polls == 0) work.poll();
    return left < right;
  };
  std::ranges::sort(items, less, projection);
}

}  // namespace inarow::support
