#include "count/paths/pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <utility>

namespace inarow::count {
namespace {

constexpr std::size_t usual_key_words = 3;
constexpr std::size_t words_per_cache_line = 8;
constexpr std::size_t bytes_per_edge = 20;
constexpr std::size_t bytes_per_target = 16;  // Beside its key.
// Edges wait until there are this many, so that their look-ups overlap.
constexpr std::size_t edges_at_once = 64;
constexpr std::size_t most_edges_held = edges_at_once + max_leaps;

Word hash_key(const Word* key, std::size_t words) noexcept {
  Word hash = 0;
  for (std::size_t word = 0; word < words; ++word) {
    const __uint128_t product = static_cast<__uint128_t>(hash + key[word]) * 0x9E3779B97F4A7C15ULL;
    hash = static_cast<Word>(product) ^ static_cast<Word>(product >> 64U);
  }
  return hash;
}

std::size_t scaled(Word hash, std::size_t range) noexcept { return (hash >> 32U) * range >> 32U; }

}  // namespace

PassRunner::PassRunner(PageStore& store, std::size_t key_words)
    : store_(&store),
      key_words_(key_words),
      writer_(store, 1),
      merger_(store.work()),
      held_edges_(most_edges_held * (key_words + 1)) {}

std::size_t PassRunner::bytes_for(const Page& page, std::size_t key_words) {
  // About three edges and two targets a record, in tables that grow by doubling.
  return page.records * (104 + 3 * key_words * sizeof(Word)) + page_bytes;
}

void PassRunner::start_layer(Reader reader, const OrderLayer& order, unsigned barred_labels,
                             Reader next_reader, std::size_t groups) {
  reader_ = reader;
  next_reader_ = next_reader;
  dead_labels_ = order.dead_labels | barred_labels;
  groups_ = groups;
  writer_ = TableWriter(*store_, groups);
  merger_.start_layer(order);
}

void PassRunner::run(std::span<const Page> pages, std::size_t most_bytes) {
  most_bytes_ = most_bytes;
  std::size_t records = 0;
  for (const Page& page : pages) records += page.records;
  fill_slots(std::bit_ceil(3 * records + 4 * most_edges_held));
  std::vector<PageReader> readers;
  for (const Page& page : pages) {
    store_->work().poll();
    const std::span<const Word> words = readers.emplace_back(*store_, page).words();
    key_words_ == usual_key_words ? follow<usual_key_words>(words) : follow<0>(words);
  }
  flush();
}

void PassRunner::flush() {
  sort_by_target();
  merge();
  edges_ = targets_ = 0;
}

void PassRunner::fill_slots(std::size_t slots) {
  if (slots > slots_.size()) {
    slots_ = {};
    slots_ = {store_->work(), slots};
  } else {
    std::fill_n(slots_.data(), slots, 0);
  }
  slot_mask_ = static_cast<std::uint32_t>(slots - 1);
  for (std::uint32_t target = 1; target <= targets_; ++target) {
    const auto hash = static_cast<std::uint32_t>(hash_key(&keys_[target * key_words_], key_words_));
    std::uint32_t slot = hash & slot_mask_;
    while (slots_[slot] != 0) slot = (slot + 1) & slot_mask_;
    slots_[slot] = target | (hash & ~slot_mask_);
  }
}

void PassRunner::make_room(std::size_t edges) {
  support::Work& work = store_->work();
  if (edges_ * bytes_per_edge + targets_ * (bytes_per_target + key_words_ * sizeof(Word)) > most_bytes_) {
    flush();
    fill_slots(std::size_t{slot_mask_} + 1);
  }
  ensure_size(work, target_of_edge_, edges_ + edges);
  ensure_size(work, source_of_edge_, edges_ + edges);
  ensure_size(work, keys_, (targets_ + edges + 1) * key_words_);
  if (2 * (targets_ + edges) > slot_mask_) fill_slots(2 * (std::size_t{slot_mask_} + 1));
}

// An edge is the key of the state that it leads to, then a Source.
template <std::size_t KeyWords>
void PassRunner::follow(std::span<const Word> page) {
  const std::size_t key_words = KeyWords == 0 ? key_words_ : KeyWords;
  const std::span edges(held_edges_);
  std::size_t held = 0;
  const Word* fetched = page.data();
  for_each_record(page, key_words, [&](const Word* key) {
    // Each record says where the next one is, so without this every record would wait for memory.
    const Word* const until =
        key + std::min<std::ptrdiff_t>(24 * words_per_cache_line, page.data() + page.size() - key);
    for (; fetched < until; fetched += words_per_cache_line) __builtin_prefetch(fetched);
    held += reader_.lines->successors(reader_.layer, key, Source::origin(key + key_words),
                                      &edges[held * (key_words + 1)]);
    assert(held <= most_edges_held);
    if (held >= edges_at_once)
      number_targets<KeyWords>({edges.data(), std::exchange(held, 0) * (key_words + 1)});
  });
  number_targets<KeyWords>({edges.data(), held * (key_words + 1)});
}

template <std::size_t KeyWords>
void PassRunner::number_targets(std::span<const Word> edges) {
  const std::size_t key_words = KeyWords == 0 ? key_words_ : KeyWords;
  const std::size_t count = edges.size() / (key_words + 1);
  make_room(count);
  std::uint32_t* const slots = slots_.data();
  Word* const keys = keys_.data();
  const std::uint32_t slot_mask = slot_mask_;
  std::array<std::uint32_t, most_edges_held> hashes;
  for (std::size_t index = 0; index < count; ++index) {
    hashes[index] = static_cast<std::uint32_t>(hash_key(&edges[index * (key_words + 1)], key_words));
    __builtin_prefetch(&slots[hashes[index] & slot_mask]);
  }
  std::uint32_t targets = targets_;
  std::size_t kept = edges_;
  for (std::size_t index = 0; index < count; ++index) {
    const Word* const edge = &edges[index * (key_words + 1)];
    const Source source(edge[key_words]);
    if ((dead_labels_ >> source.label() & 1U) != 0) continue;
    const std::uint32_t sieve = hashes[index] & ~slot_mask;
    std::uint32_t target = 0;
    for (std::uint32_t slot = hashes[index] & slot_mask;; slot = (slot + 1) & slot_mask) {
      if (slots[slot] == 0) {
        target = ++targets;
        slots[slot] = target | sieve;
        for (std::size_t word = 0; word < key_words; ++word) keys[target * key_words + word] = edge[word];
        break;
      }
      target = slots[slot] ^ sieve;
      if (target > slot_mask) continue;
      Word difference = 0;
      for (std::size_t word = 0; word < key_words; ++word)
        difference |= keys[target * key_words + word] ^ edge[word];
      if (difference == 0) break;
    }
    target_of_edge_[kept] = target;
    source_of_edge_[kept++] = source;
  }
  targets_ = targets;
  edges_ = kept;
}

void PassRunner::sort_by_target() {
  ensure_size(store_->work(), ends_, std::size_t{targets_} + 1);
  ensure_size(store_->work(), sources_, edges_);
  const std::span ends = ends_.span().first(std::size_t{targets_} + 1);
  const std::span targets = target_of_edge_.span().first(edges_);
  std::ranges::fill(ends, 0);
  for (const std::uint32_t target : targets) ++ends[target];
  for (std::uint32_t begin = 0; std::uint32_t& end : ends) begin += std::exchange(end, begin);
  for (const Source* source = source_of_edge_.data(); const std::uint32_t target : targets)
    sources_[ends[target]++] = *source++;
}

void PassRunner::merge() {
  constexpr std::size_t look_ahead = 8;
  const std::span sources = sources_.span();
  std::size_t fetched = 0;
  for (std::size_t target = 1; target <= targets_; ++target) {
    if (target % 256 == 0) store_->work().poll();
    const std::size_t begin = ends_[target - 1];
    const std::size_t end = ends_[target];
    for (; fetched < std::min(end + look_ahead, edges_); ++fetched) {
      const auto* const bytes = reinterpret_cast<const char*>(sources[fetched].header());
      __builtin_prefetch(bytes);
      __builtin_prefetch(bytes + 64);
      __builtin_prefetch(bytes + 128);
    }
    const Word* const key = &keys_[target * key_words_];
    const std::size_t group =
        groups_ > 1 ? scaled(next_reader_.lines->affinity(next_reader_.layer, key), groups_) : 0;
    merger_.merge(sources.subspan(begin, end - begin), {&writer_, group, {key, key_words_}});
  }
}

}  // namespace inarow::count
