// Sums of one or two words are kept whole, in an array indexed by view. Longer ones are summed a word at
// a time in 128 bits, which cannot overflow with fewer than 2^63 terms, and carried once, at the end.
#include "count/paths/merger.hpp"

#include <utility>

namespace inarow::count {
namespace {

// The bits in which a number differs from its sign.
template <class Sum>
Sum magnitude_bits(Sum sum) noexcept {
  return sum ^ (Sum{0} - (sum >> (8 * sizeof(Sum) - 1)));
}

// With room for a sign.
template <class Sum>
std::size_t bytes_to_hold(Sum magnitudes) noexcept {
  if constexpr (sizeof(Sum) > sizeof(Word)) {
    if (const auto high = static_cast<Word>(magnitudes >> 64U); high != 0) return 8 + bytes_to_hold(high);
  }
  return static_cast<std::size_t>(std::bit_width(static_cast<Word>(magnitudes))) / 8 + 1;
}

// A view is noted whenever its sum is zero before a term, so at least once. Returns the number of notes.
template <std::size_t Digits, bool Subtract, class Sum>
std::size_t add_terms(const Entries entries, const OrderView* next, std::size_t swap, Sum* sums,
                      OrderView* noted) {
  const EntryLayout layout = entries.layout();
  std::size_t notes = 0;
  for (const std::byte *entry = entries.at(0), *last = entries.at(entries.size()); entry != last;
       entry += layout.stride()) {
    const std::size_t view = next[layout.view(entry)] ^ swap;
    auto term = static_cast<Sum>(layout.top_digit(entry));
    if constexpr (Digits == 2) term = term << 64U | layout.low_digit(entry, 0);
    const Sum sum = sums[view];
    noted[notes] = static_cast<OrderView>(view);
    notes += sum == 0 ? 1 : 0;
    sums[view] = Subtract ? sum - term : sum + term;
  }
  return notes;
}

template <std::size_t Digits, class Sum>
INAROW_FLATTENED std::size_t add_source(Source source, const OrderView* next, Sum* sums, OrderView* noted) {
  const Entries entries(source.header());
  return source.is_subtracted() ? add_terms<Digits, true>(entries, next, source.swap(), sums, noted)
                                : add_terms<Digits, false>(entries, next, source.swap(), sums, noted);
}

template <bool Subtract>
void add_digits(const Entries entries, const OrderView* places, __int128_t* sums, std::size_t digits) {
  const EntryLayout layout = entries.layout();
  const std::size_t top = layout.digits() - 1;
  const auto add = [](__int128_t& sum, auto term) { sum = Subtract ? sum - term : sum + term; };
  for (const std::byte* entry = entries.at(0); const OrderView place : std::span(places, entries.size())) {
    __int128_t* const sum = sums + place * digits;
    for (std::size_t digit = 0; digit < top; ++digit) add(sum[digit], layout.low_digit(entry, digit));
    add(sum[top], layout.top_digit(entry));
    entry += layout.stride();
  }
}

}  // namespace

void Merger::start_layer(const OrderLayer& order) {
  order_ = &order;
  view_bytes_ = (static_cast<std::size_t>(std::bit_width(order.next_views)) + 7) / 8;
  copies_ = 4 * order.next_views >= 3 * order.views;
  if (single_sums_.size() >= order.next_views + start_view) return;
  single_sums_ = {};
  double_sums_ = {};
  single_sums_ = support::Buffer<Word>(*work_, order.next_views + order.next_views / 4 + start_view);
}

void Merger::merge(std::span<const Source> sources, const Destination& destination) {
  const auto kernel = [this, sources, &destination] { choose_and_merge(sources, destination); };
  is_wide_ ? support::run_wide(kernel) : kernel();
}

INAROW_FLATTENED void Merger::choose_and_merge(std::span<const Source> sources,
                                               const Destination& destination) {
  if (copies_ && sources.size() == 1 && !sources.front().is_subtracted()) {
    const std::size_t digits = Entries(sources.front().header()).layout().digits();
    if (digits == 1) return copy_short<Word>(sources.front(), destination);
    if (digits == 2) return copy_short<__uint128_t>(sources.front(), destination);
  }
  std::size_t terms = 0;
  EntryLayout widest;
  for (const Source source : sources) {
    terms += Entries(source.header()).size();
    widest.count_bytes = std::max(widest.count_bytes, Entries(source.header()).layout().count_bytes);
  }
  const std::size_t sum_bits = 8 * widest.count_bytes + static_cast<std::size_t>(std::bit_width(terms));
  if (sum_bits <= 64) {
    merge_short(sources, single_sums_.data(), destination);
  } else if (sum_bits <= 128) {
    ensure_size(*work_, double_sums_, single_sums_.size());
    merge_short(sources, double_sums_.data(), destination);
  } else {
    merge_long(sources, terms, widest.digits(), destination);
  }
}

// Most line states have one source. Where few views fall together, it is quicker to leave those unsummed.
template <class Sum>
INAROW_FLATTENED void Merger::copy_short(Source source, const Destination& destination) {
  const Entries entries(source.header());
  const EntryLayout given = entries.layout();
  const EntryLayout layout{view_bytes_, given.count_bytes};
  const OrderView* const next = order_->on(source.label());
  const std::byte* unread = entries.at(0);
  destination.write(layout, entries.size(), [&](std::byte* out, std::size_t taken) {
    const std::byte* entry = unread;
    const std::byte* const last = unread += taken * given.stride();
    for (const OrderView swap = source.swap(); entry != last; entry += given.stride()) {
      const OrderView view = next[given.view(entry)] ^ swap;
      if (view < start_view) [[unlikely]] {
        --taken;
        continue;
      }
      store_at(out, view);
      store_at(out + layout.view_bytes, load_at<Sum>(entry + given.view_bytes));
      out += layout.stride();
    }
    return taken;
  });
}

void Merger::note_more(std::size_t views) { ensure_size(*work_, noted_, views); }

template <class Sum>
INAROW_FLATTENED void Merger::merge_short(std::span<const Source> sources, Sum* sums,
                                          const Destination& destination) {
  std::size_t size = 0;
  for (const Source source : sources) {
    const Entries entries(source.header());
    if (size + entries.size() > noted_.size()) note_more(size + entries.size());
    const OrderView* const next = order_->on(source.label());
    if (sizeof(Sum) == sizeof(Word) || entries.layout().digits() == 1) {
      size += add_source<1>(source, next, sums, &noted_[size]);
    } else if constexpr (sizeof(Sum) > sizeof(Word)) {
      size += add_source<2>(source, next, sums, &noted_[size]);
    }
  }
  sums[0] = sums[1] = 0;
  Sum magnitudes = 0;
  for (const OrderView view : noted_.span().first(size)) magnitudes |= magnitude_bits(sums[view]);
  const EntryLayout layout{view_bytes_, bytes_to_hold(magnitudes)};
  const OrderView* unread = noted_.data();
  destination.write(layout, size, [&](std::byte* out, std::size_t taken) {
    for (const OrderView view : std::span(std::exchange(unread, unread + taken), taken)) {
      const Sum sum = std::exchange(sums[view], 0);
      if (sum == 0) [[unlikely]] {
        --taken;
        continue;
      }
      store_at(out, view);
      store_at(out + layout.view_bytes, sum);
      out += layout.stride();
    }
    return taken;
  });
}

void Merger::merge_long(std::span<const Source> sources, std::size_t terms, std::size_t digits,
                        const Destination& destination) {
  const std::size_t most = std::min(terms, order_->next_views) + 2;
  ensure_size(*work_, digit_sums_, most * digits);
  ensure_size(*work_, carried_, most * (digits + 1));
  note_more(most + max_entries);
  std::size_t used = 0;
  for (const Source source : sources) used = add_long(source, digits, used);
  write_long(used, digits, destination);
}

// Place 0 is never used. Returns the last place in use.
std::size_t Merger::add_long(Source source, std::size_t digits, std::size_t used) {
  const Entries entries(source.header());
  const EntryLayout layout = entries.layout();
  const OrderView* const next = order_->on(source.label());
  const OrderView swap = source.swap();
  Word* const places = single_sums_.data();
  // The look-ups miss the cache. In short loops with no branch, the misses overlap.
  OrderView* const views = noted_.data();
  const std::span found = noted_.span().last(entries.size());
  for (const std::byte* entry = entries.at(0); OrderView & view : found) {
    view = next[layout.view(std::exchange(entry, entry + layout.stride()))] ^ swap;
    __builtin_prefetch(&places[view]);
  }
  for (OrderView& view : found) {
    const Word known = places[view];
    const Word is_new = known == 0 ? 1 : 0;
    views[used + 1] = view;
    used += is_new;
    view = static_cast<OrderView>(places[view] = known | (used & -is_new));
  }
  const auto add = source.is_subtracted() ? add_digits<true> : add_digits<false>;
  add(entries, found.data(), digit_sums_.data(), digits);
  return used;
}

void Merger::write_long(std::size_t used, std::size_t digits, const Destination& destination) {
  Word* out = carried_.data();
  std::size_t size = 0;
  __uint128_t magnitudes = 0;  // Of the top digit and the carry.
  for (std::size_t place = 1; place <= used; ++place) {
    __int128_t* const sum = &digit_sums_[place * digits];
    __int128_t carry = 0;
    Word any = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      carry += std::exchange(sum[digit], 0);
      any |= out[digit] = static_cast<Word>(carry);
      carry >>= 64U;
    }
    any |= out[digits] = static_cast<Word>(carry);
    const OrderView view = noted_[place];
    single_sums_[view] = 0;
    if (any == 0 || view < start_view) continue;
    magnitudes |= magnitude_bits(__uint128_t{out[digits]} << 64U | out[digits - 1]);
    noted_[size++] = view;
    out += digits + 1;
  }
  const EntryLayout layout{view_bytes_, 8 * (digits - 1) + bytes_to_hold(magnitudes)};
  std::size_t index = 0;
  destination.write(layout, size, [&](std::byte* entry, std::size_t taken) {
    for (const std::size_t last = index + taken; index != last; ++index, entry += layout.stride()) {
      store_at(entry, noted_[index]);
      for (std::size_t digit = 0; digit < layout.digits(); ++digit)
        store_at(entry + layout.view_bytes + 8 * digit, carried_[index * (digits + 1) + digit]);
    }
    return taken;
  });
}

}  // namespace inarow::count
