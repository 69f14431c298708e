#include "solve/drop/stored/knowledge.hpp"

#include <exception>

#include "solve/drop/stored/built_in_book.hpp"

namespace inarow::solve::drop {
namespace {

/// A question that takes this many positions is worth a place in the cache.
constexpr std::uint64_t hard_nodes = 200'000;
/// A save must be earned by this many positions for each record it writes, so that saving stays cheap.
constexpr std::uint64_t nodes_per_saved_record = 10;

/// Adds `found` to `bounds`, and says whether that told anything new.
bool narrows(Bounds& bounds, Bounds found) noexcept {
  const Bounds before = std::exchange(bounds, bounds.with(found));
  return bounds != before;
}

}  // namespace

Knowledge::Knowledge(const SolverOptions& options)
    : layout_(options.size, options.connect), uses_built_in_(options.built_in_book) {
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

const PackedBook* Knowledge::built_in_for(const BitPosition& position) const {
  return uses_built_in_ ? built_in_book(layout_.size(), layout_.connect(), position.count) : nullptr;
}

Bounds Knowledge::booked(const BitPosition& position) {
  Bounds bounds;
  const PackedBook* built_in = built_in_for(position);
  if (built_in != nullptr && narrows(bounds, built_in->find(position))) note(used_built_in_);
  if (packed_ && narrows(bounds, packed_->find(position))) note(used_book_);
  if (!records_.empty() && narrows(bounds, find_bounds(records_, layout_.key(position)))) note(used_book_);
  return bounds;
}

Bounds Knowledge::recall(const BitPosition& position) {
  Bounds bounds = booked(position);
  if (bounds.is_exact()) return bounds;
  const PackedBook* built_in = built_in_for(position);
  if (built_in != nullptr && narrows(bounds, built_in->bound_by_parents(position))) note(used_built_in_);
  if (packed_ && narrows(bounds, packed_->bound_by_parents(position))) note(used_book_);
  if (!cache_) return bounds;
  const Bitboard key = layout_.key(position);
  const std::lock_guard lock(cache_mutex_);
  if (narrows(bounds, cache_->find(key)) && !fresh_.contains(key)) note(used_cache_);
  return bounds;
}

std::string_view Knowledge::booked_line(const BitPosition& position) {
  if (const std::string_view line = packed_ ? packed_->line_from(position) : ""; !line.empty()) {
    note(used_book_);
    return line;
  }
  const PackedBook* built_in = built_in_for(position);
  const std::string_view line = built_in == nullptr ? "" : built_in->line_from(position);
  if (!line.empty()) note(used_built_in_);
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
