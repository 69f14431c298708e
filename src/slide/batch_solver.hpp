// Answers one board after another. Once the searches within a small family have cost about as much as
// solving all of it, it solves all of it and looks the rest up.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>

#include "slide/family/distances.hpp"
#include "slide/search/search.hpp"

namespace inarow::slide {

/// All the distances of a family, in memory.
struct SolvedFamily {
  SolvedFamily(const SlideFamily& family, support::Work& work);

  FamilyIndex layout;
  DistanceRecorder recorder;
  Distances distances;
};

/// For one thread at a time.
class alignas(64) BatchSolver {
 public:
  /// The board must have passed `check_shape`. Throws LimitError and Interrupted.
  [[nodiscard]] SlideDistance answer(Size size, int connect, const Start& start, const Control& control,
                                     const SlideBatchOptions& options);

 private:
  struct Family {
    /// The states still to be searched before the family is solved. Nothing if it never will be.
    std::optional<std::int64_t> credit;
    std::unique_ptr<const SolvedFamily> solved;
  };

  Family& find(const SlideFamily& family);
  void solve(const SlideFamily& family, Family& known, const Control& control);

  std::optional<support::Work> tables_;  ///< Holds the memory of the solved families.
  std::map<std::array<int, 5>, Family> families_;
  std::unique_ptr<const SearchContext> context_;
};

}  // namespace inarow::slide
