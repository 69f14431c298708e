// The boards with one spine. Their moves stay in the part, or lead to one of the two with a taller spine.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "values/layer.hpp"
#include "values/survey.hpp"

namespace inarow::values {

/// What is written to one is read from the other in the same pieces.
using Sink = std::function<void(std::span<const Word>)>;
using Source = std::function<void(std::span<Word>)>;

struct Part {
  /// No layer has fewer than `least_stones`.
  Part(const Layout& layout, const Spine& spine, std::size_t least_stones, support::Work& work);

  /// Whether the part with one stone fewer in its spine needs that layer.
  [[nodiscard]] bool is_handed_on(std::size_t stones) const noexcept;
  [[nodiscard]] std::uint64_t bytes() const noexcept;

  /// Of a solved part: its findings, and the layers that it hands on.
  void write(const Sink& sink) const;
  /// False if the words make no sense, or would be more than `most_words`.
  [[nodiscard]] bool read(const Source& source, std::uint64_t most_words, Scale scale, ChunkPool& pool, support::Work& work);

  Sides sides;
  std::size_t least;
  std::vector<std::unique_ptr<Layer>> layers;  ///< By stones, with nulls for those that are not held.
  Findings findings;                           ///< With those of all taller spines.
};

}  // namespace inarow::values
