#include "count/stepper.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "count/bits.hpp"
#include "count/merger.hpp"
#include "support/cpu.hpp"

namespace inarow::count {
namespace {

constexpr std::size_t usual_key_words = 3;
// An upper estimate of the mean, with room for the part-filled pages of the buckets.
constexpr std::size_t transitions_per_record = 4;
constexpr std::size_t records_per_bucket = 1024;
constexpr std::size_t most_buckets = 2048;
constexpr std::size_t most_groups = 256;
// Below this many, waking the other threads costs more than it saves.
constexpr std::size_t few_pages = 4;
constexpr std::size_t few_views = 4096;

Word hash_key(const Word* key, std::size_t words) noexcept {
  Word hash = 0;
  for (std::size_t word = 0; word < words; ++word) {
    const __uint128_t product = static_cast<__uint128_t>(hash + key[word]) * 0x9E3779B97F4A7C15ULL;
    hash = static_cast<Word>(product) ^ static_cast<Word>(product >> 64U);
  }
  return hash;
}

// The processor follows a long list by itself, once it has seen the start.
[[gnu::always_inline]] inline void prefetch_entries(const Entries entries) noexcept {
  constexpr std::size_t words_per_line = 8;
  const std::size_t words = std::min(entries.size() * entries.width(), 12 * words_per_line);
  for (std::size_t word = 0; word < words; word += 2 * words_per_line) {
    __builtin_prefetch(entries.begin() + word + words_per_line - 1);
    __builtin_prefetch(entries.begin() + word + 2 * words_per_line - 1);
  }
}

std::size_t scaled(Word hash, std::size_t range) noexcept { return (hash >> 32U) * range >> 32U; }

}  // namespace

struct Stepper::Worker {
  // Where a bucket's next edge goes. An edge is the key of the state that it leads to, then a Source.
  struct Cursor {
    Word* next = nullptr;
    Word* limit = nullptr;
  };
  struct Target {
    const Word* key;
    std::uint32_t end;  // Of its sources.
  };

  explicit Worker(support::Work& work) : merger(work) {}

  [[gnu::noinline]] void extend(PageStore& store, std::size_t bucket, std::size_t edge_words) {
    Word* const page = edge_pages[bucket].emplace_back(store.take());
    cursors[bucket] = {page, page + page_words / edge_words * edge_words};
  }

  std::vector<Cursor> cursors;
  std::vector<std::vector<Word*>> edge_pages;
  std::optional<TableWriter> writer;
  Merger merger;
  support::Buffer<std::uint32_t> slots;
  support::Buffer<std::uint32_t> target_of_edge;
  support::Buffer<Target> targets;
  support::Buffer<Source> sources;
};

Stepper::Stepper(PageStore& store, const LineAutomaton& lines, int layers, std::size_t ranks)
    : store_(&store), lines_(&lines), layers_(layers), ranks_(ranks), key_words_(lines.key_words()) {}

Stepper::~Stepper() = default;

Table Stepper::start() {
  TableWriter writer(*store_, 1);
  const std::span<Word> record = writer.room(0, key_words_ + 2).first(key_words_ + 2);
  std::ranges::fill(record, 0);
  record[key_words_] = Entries::header(1, view_bits + 1);
  record[key_words_ + 1] = Word{1} << view_bits | start_view;
  writer.keep(0, record.size());
  Table table;
  writer.finish_into(table);
  return table;
}

void Stepper::plan_memory(const OrderLayer& order) {
  const support::Work& work = store_->work();
  // Small work does not ask the system for its default limit, which takes as long as the work.
  constexpr std::uint64_t modest = std::uint64_t{1} << 20U;
  const bool small = work.control().memory_bytes == 0 && work.memory_used() < modest;
  std::uint64_t room = small ? 64 * modest : store_->held_bytes() + work.memory_free();
  // The next order layer is built meanwhile, and may be a few times larger.
  room -= std::min<std::uint64_t>(room / 2, order.next_views * 256);
  store_->set_table_allowance(room / 100 * 58);
  pass_allowance_ = room / 100 * 30;
}

std::size_t Stepper::pass_bytes(const Page& page) const {
  return page.records * transitions_per_record * (key_words_ + 1) * sizeof(Word) +
         (page.words == nullptr ? page_bytes : 0);
}

Table Stepper::step(Table& source, const Step& step) {
  support::Work& work = store_->work();
  plan_memory(*step.order);
  std::size_t needed = 0;
  for (const Page& page : source) needed += pass_bytes(page);
  const bool small = source.size() <= few_pages && step.order->next_views <= few_views;
  const std::size_t threads = small ? 1 : work.threads();

  // Group the new records if the next step might take several passes.
  const bool crowded = 2 * (needed + source.size() * page_bytes) > pass_allowance_;
  const std::size_t affordable =
      std::clamp<std::size_t>(pass_allowance_ / 6 / threads / page_bytes, 1, most_groups);
  groups_ = ranks_ * (crowded ? std::max<std::size_t>(affordable / ranks_, 1) : 1);
  while (workers_.size() < threads) workers_.push_back(std::make_unique<Worker>(work));
  active_ = std::span(workers_).first(threads);
  for (const auto& worker : active_) {
    worker->writer.emplace(*store_, groups_);
    worker->merger.start_layer(*step.order);
  }

  std::ranges::stable_sort(source, {}, &Page::group);
  std::span<const Page> rest = source;
  do {
    std::size_t pages = 0;
    for (std::size_t bytes = 0;
         pages < rest.size() && (pages == 0 || bytes + pass_bytes(rest[pages]) <= pass_allowance_);) {
      bytes += pass_bytes(rest[pages++]);
    }
    pass(rest.first(pages), step, rest.size() == source.size() ? step.side_job : nullptr);
    if (!step.keep_source) {
      for (const Page& page : rest.first(pages)) discard_page(*store_, page);
    }
    rest = rest.subspan(pages);
  } while (!rest.empty());
  if (!step.keep_source) source.clear();

  Table table;
  for (const auto& worker : active_) worker->writer->finish_into(table);
  return table;
}

void Stepper::pass(std::span<const Page> pages, const Step& step, const std::function<void()>& side_job) {
  support::Work& work = store_->work();
  std::size_t records = 0;
  for (const Page& page : pages) records += page.records;
  // Enough buckets to share out long records too, but not so many that their pages stay empty.
  const std::size_t wanted =
      std::max(records / (records_per_bucket * std::max<std::size_t>(active_.size(), 2)),
               std::min(pages.size() / 4, 16 * active_.size()));
  buckets_ = std::clamp<std::size_t>(std::min(wanted, pass_allowance_ / 4 / active_.size() / page_bytes), 1,
                                     most_buckets);
  for (const auto& worker : active_) {
    worker->cursors.assign(buckets_, {});
    worker->edge_pages.assign(buckets_, {});
  }
  const auto for_each_task = [&](std::size_t tasks, const auto& run) {
    work.parallel_for(tasks, active_.size() == 1 ? tasks : 1,
                      [&](std::size_t begin, std::size_t end, unsigned index) {
                        for (std::size_t task = begin; task < end; ++task) {
                          work.poll();
                          run(*active_[index], task);
                        }
                      });
  };

  std::vector<PageReader> readers(pages.size());
  for_each_task(pages.size(), [&](Worker& worker, std::size_t page) {
    readers[page] = PageReader(*store_, pages[page]);
    if (key_words_ != usual_key_words) return scatter<0>(worker, readers[page].words(), step);
    support::with_best_instructions([&] { scatter<usual_key_words>(worker, readers[page].words(), step); });
  });
  for_each_task(buckets_ + 1, [&](Worker& worker, std::size_t task) {
    if (task == 0) return side_job ? side_job() : void();
    if (key_words_ != usual_key_words) return gather<0>(worker, task - 1, step);
    support::with_best_instructions([&] { gather<usual_key_words>(worker, task - 1, step); });
  });
}

// A `KeyWords` of 0 stands for any.
template <std::size_t KeyWords>
void Stepper::scatter(Worker& worker, std::span<const Word> page, const Step& step) {
  const std::size_t key_words = KeyWords == 0 ? key_words_ : KeyWords;
  const std::size_t edge_words = key_words + 1;
  const unsigned live_labels = step.order->live_labels;
  const std::size_t buckets = buckets_;
  Worker::Cursor* const cursors = worker.cursors.data();
  // Successors wait here, so that the loop over them is long and its end is seldom mispredicted.
  constexpr std::size_t capacity = 1024;
  std::array<Word, capacity + max_transitions * (3 * wide_words + 1)> edges;  // NOLINT(*-member-init)
  std::size_t held = 0;
  const auto flush = [&] {
    for (const Word* edge = edges.data(); edge != edges.data() + held; edge += edge_words) {
      if ((live_labels >> (edge[key_words] & label_mask) & 1U) == 0) continue;
      const std::size_t bucket = scaled(hash_key(edge, key_words), buckets);
      Worker::Cursor& cursor = cursors[bucket];
      if (cursor.next == cursor.limit) worker.extend(*store_, bucket, edge_words);
      __builtin_prefetch(cursor.next + 16, 1);
      cursor.next = std::copy_n(edge, edge_words, cursor.next);
    }
    held = 0;
  };
  const Word* fetched = page.data();
  for_each_record(page, key_words, [&](const Word* key) {
    // Each record says where the next one is, so without this every record waits for memory.
    for (const Word* const until = key + std::min<std::ptrdiff_t>(256, page.data() + page.size() - key); fetched < until; fetched += 8) __builtin_prefetch(fetched);
    held += edge_words * lines_->successors(step.layer, key, Source::origin(key + key_words), &edges[held]);
    if (held >= capacity) flush();
  });
  flush();
}

template <std::size_t KeyWords>
void Stepper::gather(Worker& worker, std::size_t bucket, const Step& step) {
  support::Work& work = store_->work();
  const std::size_t key_words = KeyWords == 0 ? key_words_ : KeyWords;
  const std::size_t edge_words = key_words + 1;
  const auto for_each_edge = [&](const auto& visit) {
    for (const auto& owner : active_) {
      const std::vector<Word*>& pages = owner->edge_pages[bucket];
      for (const Word* const& page : pages) {
        const Word* const last =
            page == pages.back() ? owner->cursors[bucket].next : page + page_words / edge_words * edge_words;
        for (const Word* edge = page; edge != last; edge += edge_words) visit(edge);
      }
    }
  };
  std::size_t most = 0;
  for (const auto& owner : active_) {
    const Worker::Cursor& cursor = owner->cursors[bucket];
    most += owner->edge_pages[bucket].size() * (page_words / edge_words) -
            static_cast<std::size_t>(cursor.limit - cursor.next) / edge_words;
  }
  constexpr std::size_t look_ahead = 4;
  const std::size_t slot_mask = std::bit_ceil(2 * most + 1) - 1;
  ensure_size(work, worker.slots, slot_mask + 1);
  ensure_size(work, worker.target_of_edge, most);
  ensure_size(work, worker.targets, most + 2);
  ensure_size(work, worker.sources, most + 2 * look_ahead);
  std::uint32_t* const slots = worker.slots.data();
  Worker::Target* const targets = worker.targets.data();
  Source* const sources = worker.sources.data();
  std::fill_n(slots, slot_mask + 1, 0);

  // Number the targets from 1, then sort the sources by target.
  std::uint32_t last_target = 0;
  std::uint32_t* target_of_edge = worker.target_of_edge.data();
  for_each_edge([&](const Word* edge) {
    std::size_t slot = hash_key(edge, key_words) & slot_mask;
    std::uint32_t target = 0;
    for (;; slot = (slot + 1) & slot_mask) {
      const bool is_new = slots[slot] == 0;
      targets[last_target + 1] = {edge, 0};
      last_target += is_new ? 1 : 0;
      slots[slot] = target = is_new ? last_target : slots[slot];
      Word difference = 0;
      for (std::size_t word = 0; word < key_words; ++word)
        difference |= targets[target].key[word] ^ edge[word];
      if (difference == 0) break;
    }
    ++targets[target].end;
    *target_of_edge++ = target;
  });
  for (std::uint32_t target = 1, begin = 0; target <= last_target; ++target)
    begin += std::exchange(targets[target].end, begin);
  target_of_edge = worker.target_of_edge.data();
  for_each_edge(
      [&](const Word* edge) { sources[targets[*target_of_edge++].end++] = Source(edge[key_words]); });

  const bool grouped = groups_ > 1 && step.layer + 1 < layers_;
  for (std::uint32_t target = 1, begin = 0, fetched = 0; target <= last_target; ++target) {
    const auto [key, end] = targets[target];
    for (; fetched < end + look_ahead; ++fetched) {
      __builtin_prefetch(sources[fetched + look_ahead].header());
      if (fetched < most) prefetch_entries(Entries(sources[fetched].header()));
    }
    const std::size_t group = grouped ? scaled(lines_->affinity(step.layer + 1, key), groups_) : 0;
    worker.merger.merge({sources + begin, sources + end}, {&*worker.writer, group, {key, key_words}});
    begin = end;
  }
  for (const auto& owner : active_) {
    for (Word* const page : owner->edge_pages[bucket]) store_->give_back(page);
  }
}

}  // namespace inarow::count
