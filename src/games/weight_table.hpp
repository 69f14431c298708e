// Sums of weights by key, in flat blocks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "inarow/big_count.hpp"
#include "support/work/key_table.hpp"

namespace inarow::games {

/// Its entries are numbered from 1, as its `keys` are.
template <class T>
class WeightTable {
 public:
  using Limbs = std::span<const std::uint64_t>;

  explicit WeightTable(support::Work& work, std::size_t key_length = 0)
      : work_(&work), key_length_(key_length), keys_(work, key_length) {}

  [[nodiscard]] const support::KeyTable<T>& keys() const noexcept { return keys_; }
  /// It may have leading zeros.
  [[nodiscard]] Limbs limbs(std::uint32_t entry) const {
    return limbs_.span().subspan(entry * width_, width_);
  }
  [[nodiscard]] BigCount weight(std::uint32_t entry) const {
    return BigCount::from_limbs({limbs(entry).begin(), limbs(entry).end()});
  }

  /// Keeps the weights' memory, since fresh pages cost more than adding long numbers does.
  void clear() { keys_ = support::KeyTable<T>(*work_, key_length_); }

  void add(std::span<const T> key, Limbs weight) {
    const std::uint32_t unused = keys_.size();
    const std::uint32_t entry = keys_.number(key);
    support::ensure_size(*work_, limbs_, keys_.size() * width_);
    if (entry == unused) std::fill_n(&limbs_[entry * width_], width_, 0);
    while (!weight.empty() && weight.back() == 0) weight = weight.first(weight.size() - 1);
    __uint128_t sum = 0;
    for (std::size_t limb = 0; limb < weight.size() || sum != 0; ++limb, sum >>= 64U) {
      if (limb == width_) widen(std::max(weight.size(), width_ + 1 + (width_ / 8)));
      std::uint64_t& digit = limbs_[(entry * width_) + limb];
      sum += __uint128_t{digit} + (limb < weight.size() ? weight[limb] : 0);
      digit = static_cast<std::uint64_t>(sum);
    }
  }

 private:
  void widen(std::size_t width) {
    support::Buffer<std::uint64_t> wider(*work_, keys_.size() * width);
    for (std::uint32_t entry = 1; entry < keys_.size(); ++entry) {
      if (entry % 4096 == 0) work_->poll();
      std::ranges::copy(limbs(entry), &wider[entry * width]);
    }
    limbs_ = std::move(wider);
    width_ = width;
  }

  support::Work* work_;
  std::size_t key_length_;
  support::KeyTable<T> keys_;
  support::Buffer<std::uint64_t> limbs_;
  std::size_t width_ = 1;  // Every weight has so many.
};

}  // namespace inarow::games
