// The small tables of one hard test: a Recall for each thread, and the network's Opinions for all.
// Without room for them, the test is only slower.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>

#include "inarow/errors.hpp"
#include "solve/drop/ordering/opinions.hpp"
#include "solve/drop/search/recall.hpp"

namespace inarow::solve::drop {

template <class Geometry>
class Care {
 public:
  /// Takes no memory until it lends.
  Care(const Geometry& geometry, support::Work& work) noexcept : geometry_(geometry), work_(work) {}

  /// To which it has lent.
  [[nodiscard]] std::size_t searches() const noexcept { return searches_; }

  template <class Search>
  void lend_to(Search& search, unsigned threads) {
    const std::uint64_t share = work_.memory_free() / memory_parts;
    Recall<Geometry>* recall = nullptr;
    try {
      if (share / threads >= Recall<Geometry>::least_bytes) {
        if (Recall<Geometry>::serves(geometry_))
          recall = &recalls_.emplace_back(geometry_, work_, share / threads);
        if (!opinions_) opinions_.emplace(work_, share);
      }
    } catch (const LimitError& error) {
      if (error.limit() != Limit::memory) throw;  // A sibling may have taken it meanwhile.
    }
    search.take_care(recall, opinions_ ? &*opinions_ : nullptr, searches_++);
  }

 private:
  /// The rest is left for the large table.
  static constexpr std::uint64_t memory_parts = 8;

  const Geometry& geometry_;
  support::Work& work_;
  std::list<Recall<Geometry>> recalls_;
  std::optional<Opinions> opinions_;
  std::size_t searches_ = 0;
};

}  // namespace inarow::solve::drop
