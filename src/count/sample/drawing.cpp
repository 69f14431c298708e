#include "count/sample/drawing.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "count/word.hpp"
#include "inarow/errors.hpp"

namespace inarow::count {

void refuse_empty_set() {
  throw InputError(support::say("no_such_position", "no position meets these conditions"));
}

BigCount random_below(const BigCount& bound, support::Random& random) {
  const Word top_mask = ~Word{0} >> static_cast<unsigned>(std::countl_zero(bound.limbs().back()));
  for (;;) {
    std::vector<Word> limbs(bound.limbs().size());
    for (Word& limb : limbs) limb = random.next();
    limbs.back() &= top_mask;
    if (BigCount drawn = BigCount::from_limbs(std::move(limbs)); drawn < bound) return drawn;
  }
}

std::vector<BigCount> next_ranks(BigCount& next, const BigCount& end, std::size_t most) {
  std::vector<BigCount> ranks;
  for (; ranks.size() < most && next < end; next += 1) ranks.push_back(next);
  return ranks;
}

void sample_in_rounds(support::Work& work, Size size, std::uint64_t samples, const Receiver& receive,
                      const std::function<void(std::uint64_t, std::span<Position>)>& draw) {
  constexpr std::size_t per_task = 64;
  const std::uint64_t per_round = std::clamp<std::uint64_t>(
      (std::uint64_t{1} << 21U) / static_cast<std::uint64_t>(size.cells()), 1, 16384);
  std::vector<Position> positions(std::min(samples, per_round), Position{Board(size)});
  work.stage(support::say("stage_sampling", "sampling"), samples);
  for (std::uint64_t done = 0; done < samples;) {
    const std::size_t round = std::min(samples - done, per_round);
    work.parallel_for(round, per_task, [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
      draw(done + begin, std::span(positions).subspan(begin, end - begin));
      work.advance(end - begin);
    });
    for (std::size_t index = 0; index < round; ++index) receive(positions[index]);
    done += round;
  }
}

}  // namespace inarow::count
