// The inner loop of the count: adds up the entries of all the records that lead to one line state.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "count/line_automaton.hpp"
#include "count/table.hpp"

namespace inarow::count {

/// A record's entries and the transition that they take, in one word.
class Source {
 public:
  Source() = default;
  /// From an `origin` plus a transition.
  explicit Source(Word word) noexcept : word_(word) {}
  [[nodiscard]] static Word origin(const Word* header) noexcept {
    return Word{reinterpret_cast<std::uintptr_t>(header)} << transition_bits;
  }

  [[nodiscard]] const Word* header() const noexcept {
    return reinterpret_cast<const Word*>(word_ >> transition_bits);  // NOLINT(performance-no-int-to-ptr)
  }
  [[nodiscard]] unsigned label() const noexcept { return word_ & label_mask; }
  /// To be combined with a view by exclusive or.
  [[nodiscard]] View swap() const noexcept { return (word_ & swaps_colours) != 0 ? 1 : 0; }
  /// All ones if the entries are subtracted.
  [[nodiscard]] Word sign() const noexcept { return (word_ & negates) != 0 ? ~Word{0} : 0; }

 private:
  Word word_ = 0;
};

/// Where a merged record goes.
struct Destination {
  TableWriter* writer;
  std::size_t group;
  std::span<const Word> key;
};

/// One thread's scratch space. It is all zeros between calls.
class Merger {
 public:
  explicit Merger(support::Work& work) : work_(&work) {}

  void start_layer(const OrderLayer& order);

  void merge(std::span<const Source> sources, const Destination& destination) {
    std::size_t terms = 0;
    std::size_t bits = 0;
    for (const Source source : sources) {
      terms += Entries(source.header()).size();
      bits = std::max(bits, Entries(source.header()).bits());
    }
    if (bits + std::bit_width(terms) < 64) {
      write_narrow(add_narrow(sources), destination);
    } else {
      merge_wide(sources, terms, Entries::words_for(bits), destination);
    }
  }

 private:
  // No sum can pass one word. The low bit of a sum says that its view is in `views_`. Returns their number.
  std::size_t add_narrow(std::span<const Source> sources) {
    Word* const sums = sums_.data();
    View* views = views_.data();
    sums[0] = sums[1] = 1;
    for (const Source source : sources) {
      const View* const next = order_->on(source.label());
      const View swap = source.swap();
      const Word factor = source.sign() | 1U;
      const Word* entry = source.header() + 1;
      for (const Word* const last = entry + Entries(source.header()).size(); entry != last; ++entry) {
        const View view = next[*entry & view_mask] ^ swap;
        const Word sum = sums[view];
        *views = view;
        views += sum == 0 ? 1 : 0;
        sums[view] = (sum + (*entry & ~view_mask) * factor) | 1U;
      }
    }
    sums[0] = sums[1] = 0;
    return static_cast<std::size_t>(views - views_.data());
  }

  void write_narrow(std::size_t size, const Destination& destination) {
    Word* const sums = sums_.data();
    const View* view = views_.data();
    write_records(size, 1, destination, [&](Word* out, std::size_t entries) {
      Word* const first = out;
      Word magnitudes = view_mask;
      for (const View* const last = view + entries; view != last; ++view) {
        const Word sum = sums[*view] - 1;
        sums[*view] = 0;
        *out = sum | *view;
        out += sum != 0 ? 1 : 0;
        magnitudes |= sum ^ static_cast<Word>(static_cast<std::int64_t>(sum) >> 63U);
      }
      return Entries::header(static_cast<std::size_t>(out - first), std::bit_width(magnitudes));
    });
  }

  // `fill(out, n)` writes up to n more of the `size` entries and returns their header. A long list
  // goes on in another record on the next page.
  template <class Fill>
  static void write_records(std::size_t size, std::size_t width, const Destination& destination, Fill fill) {
    const std::size_t head = destination.key.size() + 1;
    while (size != 0) {
      const std::size_t least = std::min(size * width, std::max(width, page_words / 8));
      const std::span<Word> room = destination.writer->room(destination.group, head + least);
      const std::size_t entries = size * width <= room.size() - head ? size : (room.size() - head) / width;
      for (std::size_t word = 0; word < destination.key.size(); ++word) room[word] = destination.key[word];
      room[head - 1] = fill(&room[head], entries);
      const std::size_t written = Entries(&room[head - 1]).size();
      destination.writer->keep(destination.group, written == 0 ? 0 : head + written * width);
      size -= entries;
    }
  }

  void merge_wide(std::span<const Source> sources, std::size_t terms, std::size_t width,
                  const Destination& destination);
  template <std::size_t Width>
  std::size_t add_wide(Source source, std::size_t width, std::size_t used);
  template <std::size_t Width>
  void write_wide(std::size_t used, std::size_t width, const Destination& destination);

  support::Work* work_;
  const OrderLayer* order_ = nullptr;
  support::Buffer<Word> sums_;  // By view. The wide path keeps the view's place in `limb_sums_` here.
  support::Buffer<View> views_;
  support::Buffer<__int128_t> limb_sums_;
  support::Buffer<Word> carried_;
};

}  // namespace inarow::count
