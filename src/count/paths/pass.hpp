// Moves some pages on by one layer, on one thread: a *pass*, which is a hash aggregation.
//
// The states that the records lead to are numbered as they turn up, the transitions are sorted by that
// number, and those of each state are merged. In that order most sources are read one after another.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "count/paths/merger.hpp"

namespace inarow::count {

/// The lines that a table meets next, and where.
struct Reader {
  const LineAutomaton* lines = nullptr;
  int layer = 0;
};

/// Keeps its scratch space from one pass to the next.
class PassRunner {
 public:
  PassRunner(PageStore& store, std::size_t key_words);

  /// About the most memory that a pass needs for this page.
  [[nodiscard]] static std::size_t bytes_for(const Page& page, std::size_t key_words);

  /// Takes no Label that has a bit in `barred_labels`. The new records go into `groups` groups, as suits
  /// `next_reader`.
  void start_layer(Reader reader, const OrderLayer& order, unsigned barred_labels, Reader next_reader,
                   std::size_t groups);
  /// Merges in instalments if its tables would pass `most_bytes`, as they can in a leap.
  void run(std::span<const Page> pages, std::size_t most_bytes);
  void finish_layer(PathTable& table) { writer_.finish_into(table); }

 private:
  // A `KeyWords` of 0 stands for any.
  template <std::size_t KeyWords>
  void follow(std::span<const Word> page);
  template <std::size_t KeyWords>
  void number_targets(std::span<const Word> edges);
  [[gnu::noinline]] void make_room(std::size_t edges);
  void fill_slots(std::size_t slots);
  [[gnu::noinline]] void flush();
  void sort_by_target();
  void merge();

  PageStore* store_;
  std::size_t key_words_;
  Reader reader_;
  Reader next_reader_;
  std::uint64_t dead_labels_ = 0;
  std::size_t groups_ = 1;
  std::size_t most_bytes_ = 0;
  TableWriter writer_;
  Merger merger_;

  // An open hash table of the targets, which are numbered from 1. Above a number stands more of its hash.
  support::Buffer<std::uint32_t> slots_;
  std::uint32_t slot_mask_ = 0;
  std::uint32_t targets_ = 0;
  support::Buffer<Word> keys_;
  support::Buffer<std::uint32_t> ends_;  // Of each target's sources, once they are sorted.

  std::vector<Word> held_edges_;
  std::size_t edges_ = 0;
  support::Buffer<std::uint32_t> target_of_edge_;
  support::Buffer<Source> source_of_edge_;
  support::Buffer<Source> sources_;
};

}  // namespace inarow::count
