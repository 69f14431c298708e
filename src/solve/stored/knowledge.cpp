#include "solve/stored/knowledge.hpp"

#include <exception>

namespace inarow::solve {
namespace {

/// A question that takes this many positions is worth a place in the cache.
constexpr std::uint64_t hard_nodes = 200'000;
/// A save must be earned by this many positions for each record it writes, so that saving stays cheap.
constexpr std::uint64_t nodes_per_saved_record = 10;

}  // namespace

Knowledge::Knowledge(const SolverOptions& options, BitLayout layout)
    : layout_(std::move(layout)),
      built_in_(options.built_in_book ? built_in_book(options.size, options.connect) : nullptr) {
  if (options.book && options.book->extension() == packed_book_extension) {
    packed_.emplace(*options.book, layout_);
  } else if (options.book) {
    book_.emplace(*options.book, book_kind, layout_);
  }
  if (options.cache) cache_.emplace(*options.cache, layout_, options.on_warning);
}

Knowledge::~Knowledge() {
  try {
    if (cache_) cache_->save();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): only cached results are lost
  }
}

Bounds Knowledge::recall(const BitPosition& position) const {
  Bounds bounds = built_in_ != nullptr ? built_in_->find(position) : Bounds{};
  if (packed_) bounds = bounds.with(packed_->find(position));
  if (book_) bounds = bounds.with(find_bounds(book_->records(), layout_.key(position)));
  if (!cache_) return bounds;
  const std::lock_guard lock(cache_mutex_);
  return bounds.with(cache_->find(layout_.key(position)));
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
    if (hard || (has_worked_hard_ && opening)) cache_->add(layout_.key(position), bounds);
  }
  if (hard && nodes_since_save_ >= nodes_per_saved_record * cache_->size()) {
    cache_->save();
    nodes_since_save_ = 0;
  }
}

}  // namespace inarow::solve
