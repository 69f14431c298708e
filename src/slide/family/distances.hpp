// The distance of every state of a family. Plane p holds bit p of distance + 1, and 0 is no solution,
// so a family whose states all need under 15 moves takes four bits a state.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "slide/family/backward_search.hpp"
#include "support/files/file_snapshot.hpp"

namespace inarow::slide {

/// A view of planes in memory or in a file. Every board asked about must belong to the family.
class Distances {
 public:
  Distances(const FamilyIndex& layout, std::span<const Mask> blocks, std::vector<ConstWords> planes)
      : layout_(&layout), blocks_(blocks), planes_(std::move(planes)) {}
  /// `stored` holds that many planes, end to end. `planes()` then gives only empty ones.
  Distances(const FamilyIndex& layout, std::span<const Mask> blocks, const support::WordsOnDemand& stored,
            std::size_t planes)
      : layout_(&layout), blocks_(blocks), planes_(planes), stored_(&stored) {}

  [[nodiscard]] std::span<const Mask> blocks() const noexcept { return blocks_; }
  [[nodiscard]] const std::vector<ConstWords>& planes() const noexcept { return planes_; }

  [[nodiscard]] std::optional<int> distance(const Start& start) const;
  [[nodiscard]] std::optional<Path> path(const Start& start) const;
  [[nodiscard]] BigCount count_solutions(const Start& start, support::Work& work) const;

 private:
  /// -1 for no solution.
  [[nodiscard]] int distance(State state, Colour mover) const;
  [[nodiscard]] int distance(FamilyIndex::Place place, Colour mover) const;

  const FamilyIndex* layout_;
  std::span<const Mask> blocks_;
  std::vector<ConstWords> planes_;
  const support::WordsOnDemand* stored_ = nullptr;
};

/// Fills the planes from a sweep, and owns them.
class DistanceRecorder {
 public:
  /// What to allow for before the farthest distance is known: enough for 30 moves.
  [[nodiscard]] static __uint128_t words_needed(const FamilyIndex& layout) noexcept {
    return 5 * layout.plane_words() + layout.blocks();
  }

  /// The references must outlive this object.
  DistanceRecorder(const FamilyIndex& layout, support::Work& work) : layout_(&layout), work_(&work) {}

  /// Call at each distance.
  void record(const BackwardSearch& search);
  /// Valid as long as this object.
  [[nodiscard]] Distances distances() const;

 private:
  const FamilyIndex* layout_;
  support::Work* work_;
  support::Buffer<Mask> blocks_;
  std::vector<support::Buffer<std::uint64_t>> planes_;
};

}  // namespace inarow::slide
