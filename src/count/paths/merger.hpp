// The inner loop of the count: adds up the entries of all the records that lead to one line state.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "count/lines/line_automaton.hpp"
#include "count/paths/path_table.hpp"
#include "support/work/cpu.hpp"

namespace inarow::count {

/// A record's entries and the transition that they take, in one word.
class Source {
 public:
  Source() = default;
  /// From an `origin` plus a transition.
  explicit Source(Word word) noexcept : word_(word) {}
  [[nodiscard]] static Word origin(const Word* header) noexcept {
    assert(Word{reinterpret_cast<std::uintptr_t>(header)} >> (64 - transition_bits) == 0);
    return Word{reinterpret_cast<std::uintptr_t>(header)} << transition_bits;
  }

  [[nodiscard]] const Word* header() const noexcept {
    return reinterpret_cast<const Word*>(word_ >> transition_bits);  // NOLINT(performance-no-int-to-ptr)
  }
  [[nodiscard]] unsigned label() const noexcept { return word_ & label_mask; }
  /// To be combined with a view by exclusive or.
  [[nodiscard]] OrderView swap() const noexcept { return (word_ & swaps_colours) != 0 ? 1 : 0; }
  [[nodiscard]] bool is_subtracted() const noexcept { return (word_ & negates) != 0; }

 private:
  Word word_ = 0;
};

/// Where a merged record goes.
struct Destination {
  TableWriter* writer;
  std::size_t group;
  std::span<const Word> key;

  template <class Fill>
  INAROW_FLATTENED void write(EntryLayout layout, std::size_t size, Fill fill) const {
    writer->write(group, key, layout, size, fill);
  }
};

/// One thread's scratch space. Its sums are all zero between calls.
class Merger {
 public:
  explicit Merger(support::Work& work) : work_(&work) {}

  void start_layer(const OrderLayer& order);
  /// Chooses a width in which no sum can overflow, from the sizes of the terms and their number.
  void merge(std::span<const Source> sources, const Destination& destination);

 private:
  void choose_and_merge(std::span<const Source> sources, const Destination& destination);
  template <class Sum>
  void copy_short(Source source, const Destination& destination);
  template <class Sum>
  void merge_short(std::span<const Source> sources, Sum* sums, const Destination& destination);
  [[gnu::noinline]] void note_more(std::size_t views);

  [[gnu::noinline]] void merge_long(std::span<const Source> sources, std::size_t terms, std::size_t digits,
                                    const Destination& destination);
  std::size_t add_long(Source source, std::size_t digits, std::size_t used);
  void write_long(std::size_t used, std::size_t digits, const Destination& destination);

  support::Work* work_;
  bool is_wide_ = support::has_wide_instructions();
  const OrderLayer* order_ = nullptr;
  std::size_t view_bytes_ = 0;
  bool copies_ = false;
  support::Buffer<OrderView> noted_;  // The views that have a sum.
  // By view. Long sums lie side by side in `digit_sums_`, and `single_sums_` holds their places.
  support::Buffer<Word> single_sums_;
  support::Buffer<__uint128_t> double_sums_;
  support::Buffer<__int128_t> digit_sums_;
  support::Buffer<Word> carried_;
};

}  // namespace inarow::count
