#include "count/sample/drawing.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "count/sweep.hpp"
#include "inarow/errors.hpp"
#include "support/work/polling.hpp"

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

void sample_by_rank(Catalogue& catalogue, std::uint64_t images, const SampleOptions& options,
                    const Receiver& receive) {
  if (catalogue.positions() == 0) refuse_empty_set();
  support::Random random(options.seed);
  for (std::uint64_t missing = options.samples; missing != 0;) {
    const std::uint64_t batch = catalogue.batch_size();
    std::vector<BigCount> ranks(
        static_cast<std::size_t>(std::min(batch, (std::min(batch, missing) + 8) * images)));
    for (BigCount& rank : ranks) rank = random_below(catalogue.positions(), random);
    catalogue.visit(std::move(ranks), [&](const Board& board) {
      if (missing == 0) return;
      Position position{board};
      if (options.with_games) catalogue.add_game(position);
      receive(position);
      --missing;
    });
  }
}

void list_catalogue(support::Work& work, Catalogue& catalogue, const BigCount& total, bool with_games,
                    const Receiver& receive) {
  using Entry = std::pair<std::string, Board>;
  std::vector<Entry> entries;
  for (BigCount next; next < catalogue.positions();) {
    std::vector<BigCount> ranks;
    for (const std::size_t most = catalogue.batch_size(); ranks.size() < most && next < catalogue.positions();
         next += 1)
      ranks.push_back(next);
    catalogue.visit(std::move(ranks),
                    [&](const Board& board) { entries.emplace_back(to_string(board), board); });
  }
  if (total != entries.size()) throw CheckError("internal error: the list and the count differ");
  support::sort_polling(work, entries, &Entry::first);
  for (Entry& entry : entries) {
    work.poll();
    Position position{std::move(entry.second)};
    if (with_games) catalogue.add_game(position);
    receive(position);
  }
}

void sample_in_rounds(support::Work& work, Size size, std::uint64_t samples, const Receiver& receive,
                      const std::function<void(std::uint64_t&, std::span<Position>)>& draw) {
  constexpr std::size_t per_task = 64;
  const std::uint64_t per_round = std::clamp<std::uint64_t>(
      (std::uint64_t{1} << 21U) / static_cast<std::uint64_t>(size.cells()), 1, 16384);
  std::vector<Position> positions(std::min(samples, per_round), Position{Board(size)});
  work.stage(support::say("stage_sampling", "sampling"), samples);
  for (std::uint64_t done = 0; done < samples;) {
    const std::size_t round = std::min(samples - done, per_round);
    std::vector<std::uint64_t> reached((round + per_task - 1) / per_task, done);  // By task.
    const auto hand_over = [&] {
      for (std::size_t index = 0; index < round && done + index < reached[index / per_task]; ++index)
        receive(positions[index]);
    };
    try {
      work.parallel_for(round, per_task, [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
        draw(reached[begin / per_task] += begin, std::span(positions).subspan(begin, end - begin));
        work.advance(end - begin);
      });
    } catch (const Error&) {
      hand_over();
      throw;
    }
    hand_over();
    done += round;
  }
}

}  // namespace inarow::count
