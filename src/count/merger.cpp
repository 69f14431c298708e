// Counts of more than one word. Each word is summed by itself in 128 bits, which cannot overflow with
// fewer than 2^63 terms, and the carries are passed on once, at the end.
#include "count/merger.hpp"

#include <utility>

#include "inarow/errors.hpp"

namespace inarow::count {

void Merger::start_layer(const OrderLayer& order) {
  if (order.next_views > view_mask) throw LimitError(Limit::size, "the order automaton has too many states");
  order_ = &order;
  if (sums_.size() >= order.next_views + 2) return;
  sums_ = {};
  views_ = {};
  sums_ = support::Buffer<Word>(*work_, order.next_views + order.next_views / 4 + 2);
  views_ = support::Buffer<View>(*work_, sums_.size());
}

// A `Width` of 0 stands for any. Place 0 is never used. Returns the last place in use.
template <std::size_t Width>
std::size_t Merger::add_wide(Source source, std::size_t width, std::size_t used) {
  const Entries entries(source.header());
  const std::size_t words = Width == 0 ? entries.width() : Width;
  const View* const next = order_->on(source.label());
  const View swap = source.swap();
  Word* const places = sums_.data();
  View* const views = views_.data();
  __int128_t* const limb_sums = limb_sums_.data();
  const auto add_all = [&](auto add) {
    for (const Word *entry = entries.begin(), *const last = entries.end(); entry != last; entry += words) {
      const View view = next[*entry & view_mask] ^ swap;
      const Word known = places[view];
      views[used + 1] = view;
      used += known == 0 ? 1 : 0;
      const Word place = known == 0 ? used : known;
      places[view] = place;
      __int128_t* const sum = limb_sums + place * width;
      const Word low = entry[0] & ~view_mask;
      if (words == 1) {
        add(sum[0], static_cast<std::int64_t>(low));
        continue;
      }
      add(sum[0], low);
      for (std::size_t word = 1; word + 1 < words; ++word) add(sum[word], entry[word]);
      add(sum[words - 1], static_cast<std::int64_t>(entry[words - 1]));
    }
  };
  if (source.sign() == 0) {
    add_all([](__int128_t& sum, auto term) { sum += term; });
  } else {
    add_all([](__int128_t& sum, auto term) { sum -= term; });
  }
  return used;
}

template <std::size_t Width>
void Merger::write_wide(std::size_t used, std::size_t any_width, const Destination& destination) {
  const std::size_t width = Width == 0 ? any_width : Width;
  const std::size_t stride = width + 1;
  Word* const magnitudes = carried_.data();
  std::fill_n(magnitudes, stride, 0);
  Word* out = magnitudes + stride;
  for (std::size_t place = 1; place <= used; ++place) {
    __int128_t* const sum = &limb_sums_[place * width];
    __int128_t carry = 0;
    Word any = 0;
    for (std::size_t word = 0; word < width; ++word) {
      carry += std::exchange(sum[word], 0);
      any |= out[word] = static_cast<Word>(carry);
      carry >>= 64U;
    }
    any |= out[width] = static_cast<Word>(carry);
    const View view = views_[place];
    sums_[view] = 0;
    if (any == 0 || view < start_view) continue;
    const auto sign = static_cast<Word>(carry >> 64U);
    for (std::size_t word = 0; word < stride; ++word) magnitudes[word] |= out[word] ^ sign;
    out[0] |= view;
    out += stride;
  }
  magnitudes[0] |= view_mask;
  std::size_t top = width;
  while (magnitudes[top] == 0) --top;
  const std::size_t bits = 64 * top + std::bit_width(magnitudes[top]);
  const std::size_t words = Entries::words_for(bits);
  const Word* entry = magnitudes + stride;
  write_records(static_cast<std::size_t>(out - entry) / stride, words, destination,
                [&](Word* to, std::size_t entries) {
                  for (std::size_t index = 0; index < entries; ++index, entry += stride) {
                    for (std::size_t word = 0; word < stride; ++word) {
                      if (word < words) *to++ = entry[word];
                    }
                  }
                  return Entries::header(entries, bits);
                });
}

void Merger::merge_wide(std::span<const Source> sources, std::size_t terms, std::size_t width,
                        const Destination& destination) {
  const std::size_t most = std::min(terms, order_->next_views) + 2;
  ensure_size(*work_, limb_sums_, most * width);
  ensure_size(*work_, carried_, most * (width + 1));
  std::size_t used = 0;
  for (const Source source : sources) {
    switch (Entries(source.header()).width()) {
      case 1:
        used = add_wide<1>(source, width, used);
        break;
      case 2:
        used = add_wide<2>(source, width, used);
        break;
      case 3:
        used = add_wide<3>(source, width, used);
        break;
      default:
        used = add_wide<0>(source, width, used);
    }
  }
  switch (width) {
    case 1:
      return write_wide<1>(used, width, destination);
    case 2:
      return write_wide<2>(used, width, destination);
    case 3:
      return write_wide<3>(used, width, destination);
    default:
      return write_wide<0>(used, width, destination);
  }
}

}  // namespace inarow::count
