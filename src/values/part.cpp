// A change to these words, or to the order in which a side numbers its states, needs a new version of checkpoints.
#include "values/part.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace inarow::values {
namespace {

template <class Visit>
bool all_blocks(const Sides& sides, const Layer& layer, const Visit& visit) {
  for (std::size_t index = 0; index < layer.size(); ++index) {
    if (const Profile profile = layer.profile(index); sides.weight(profile) != 0 && !visit(profile)) return false;
  }
  return true;
}

bool are_below(const StoredId* rows, std::size_t count, Id end) noexcept {
  Id most = 0;
  for (std::size_t i = 0; i < count; ++i) most = std::max(most, Id{rows[i]});
  return most < end;
}

}  // namespace

Part::Part(const Layout& layout, const Spine& spine, std::size_t least_stones, support::Work& work)
    : sides(layout, spine, work), least(least_stones), layers(layout.cells() + 2) {}

bool Part::is_handed_on(std::size_t stones) const noexcept {
  const Spine& spine = sides.spine;
  return spine.height() != 0 && stones > least && stones >= spine.height() && stones <= sides.most_stones() &&
         (stones % 2 == 1) == (spine.stones.back() == 'b');
}

std::uint64_t Part::bytes() const noexcept {
  std::uint64_t sum = 0;
  for (const auto& layer : layers) sum += layer ? layer->bytes() : 0;
  return sum;
}

void Part::write(const Sink& sink) const {
  sink(std::array{Word{findings.size()}});
  sink(findings);
  for (const auto& layer : layers) {
    if (!layer) continue;
    all_blocks(sides, *layer, [&](Profile profile) {
      const std::span<const Word> words = (*layer)[profile].words();
      sink(words.first(BlockHead::words));
      sink(words.subspan(BlockHead::words));
      return true;
    });
  }
}

bool Part::read(const Source& source, std::uint64_t most_words, Scale scale, ChunkPool& pool, support::Work& work) {
  Word count = 0;
  source({&count, 1});
  if (count > most_words) return false;
  findings.resize(static_cast<std::size_t>(count));
  source(findings);
  for (std::size_t stones = 0; stones < layers.size(); ++stones) {
    if (!is_handed_on(stones)) continue;
    Layer& layer = *(layers[stones] = std::make_unique<Layer>(sides, stones, pool, work));
    const auto read_block = [&](Profile profile) {
      std::array<Word, BlockHead::words> head_words{};
      source(head_words);
      const auto head = std::bit_cast<BlockHead>(head_words);
      if (head.left_states != sides.left[profile.left].states || head.right_states != sides.right[profile.right].states ||
          head.planes != scale.planes(stones) || head.left_rows == 0 || head.right_rows == 0 || head.block_words() > most_words)
        return false;
      Word* const words = layer.add(profile, head);
      source(std::span(words, static_cast<std::size_t>(head.block_words())).subspan(BlockHead::words));
      const Block block(words);
      return are_below(block.left_rows(), head.left_states, head.left_rows) && are_below(block.right_rows(), head.right_states, head.right_rows);
    };
    work.poll();
    if (!all_blocks(sides, layer, read_block)) return false;
  }
  return true;
}

}  // namespace inarow::values
