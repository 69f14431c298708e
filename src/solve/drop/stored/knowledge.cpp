#include "solve/drop/stored/knowledge.hpp"

#include <exception>

namespace inarow::solve::drop {
namespace {

/// A question that takes this many positions is worth a place in the cache.
constexpr std::uint64_t hard_nodes = 200'000;
/// A save must be earned by this many positions for each record it writes, so that saving stays cheap.
constexpr std::uint64_t nodes_per_saved_record = 10;

}  // namespace

Knowledge::Knowledge(const SolverOptions& options)
    : layout_(options.size, options.connect),
      built_in_(options.built_in_book ? built_in_book(options.size, options.connect) : nullptr) {
  if (options.book && options.book->extension() == packed_book_extension) {
    packed_.emplace(*options.book, layout_);
  } else if (options.book) {
    records_ = book_.emplace(*options.book, book_kind, layout_).records();
  }
  if (options.cache) cache_.emplace(*options.cache, layout_, options.on_warning);
}

Knowledge::~Knowledge() {
  try {
    if (cache_) cache_->save();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): only cached results are lost
  }
}

Bounds Knowledge::booked(const BitPosition& position) {
  Bounds bounds;
  const auto narrows = [&](Bounds found) {
    const Bounds before = std::exchange(bounds, bounds.with(found));
    return bounds != before;
  };
  if (built_in_ != nullptr && narrows(built_in_->find(position))) note(used_built_in_);
  if (packed_ && narrows(packed_->find(position))) note(used_book_);
  if (!records_.empty() && narrows(find_bounds(records_, layout_.key(position)))) note(used_book_);
  return bounds;
}

Bounds Knowledge::recall(const BitPosition& position) {
  const Bounds from_books = booked(position);
  if (!cache_) return from_books;
  const Bitboard key = layout_.key(position);
  const std::lock_guard lock(cache_mutex_);
  const Bounds bounds = from_books.with(cache_->find(key));
  if (bounds != from_books && !fresh_.contains(key)) note(used_cache_);
  return bounds;
}

std::string_view Knowledge::booked_line(const BitPosition& position) {
  const PackedBook* book = packed_ ? &*packed_ : built_in_;
  const std::string_view line = book == nullptr ? std::string_view() : book->line_from(position);
  if (!line.empty()) note(packed_ ? used_book_ : used_built_in_);
  return line;
}

void Knowledge::keep(std::span<const Proved> proved, std::uint64_t nodes) {
  if (!cache_) return;
  const std::lock_guard lock(cache_mutex_);
  const bool hard = nodes >= hard_nodes;
  has_worked_hard_ = has_worked_hard_ || hard;
  nodes_since_save_ += nodes;
  for (const auto& [position, bounds] : proved) {
    // An opening may have been easy only because earlier hard work is still in the table.
    const bool opening = 3 * position.count <= layout_.cells();
    if (!hard && !(has_worked_hard_ && opening)) continue;
    const Bitboard key = layout_.key(position);
    if (cache_->find(key) == Bounds{} && fresh_.size() < Cache::max_records) fresh_.insert(key);
    cache_->add(key, bounds);
  }
  if (hard && nodes_since_save_ >= nodes_per_saved_record * cache_->size()) {
    cache_->save();
    nodes_since_save_ = 0;
  }
}

Sources Knowledge::take_sources() {
  const std::lock_guard lock(cache_mutex_);
  fresh_.clear();
  return {used_built_in_.exchange(false), used_book_.exchange(false), used_cache_.exchange(false),
          used_search_.exchange(false)};
}

}  // namespace inarow::solve::drop
