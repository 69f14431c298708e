#include "slide/family/backward_search.hpp"

#include <algorithm>
#include <limits>

#include "support/text/message.hpp"

namespace inarow::slide {
namespace {

using support::say;

constexpr std::size_t words_per_task = std::size_t{1} << 13U;
/// The upkeep of a block, in words.
constexpr std::size_t block_overhead = 32;

std::size_t blocks_per_task(const FamilyIndex& layout) {
  return std::max<std::size_t>(1, words_per_task / (layout.words() + block_overhead));
}

std::size_t count_workers(const FamilyIndex& layout, const support::Work& work) {
  return layout.blocks() <= blocks_per_task(layout) ? 1 : work.threads();
}

}  // namespace

void BackwardSearch::require_memory(const FamilyIndex& layout, Boards boards, __uint128_t more_words,
                                    support::Work& work) {
  const bool counts = boards == Boards::with_one_solution;
  const __uint128_t blocks = layout.blocks();
  const __uint128_t workers = count_workers(layout, work);
  const __uint128_t block_words = layout.words() + stream_slack;
  const __uint128_t words =
      layout.plane_words() * (counts ? 5 : 3) + blocks + more_words +
      block_words * (static_cast<unsigned>(layout.stones()) + workers * (counts ? 3 : 2));
  const __uint128_t bytes = words * sizeof(std::uint64_t) + blocks * 2 * layout.stored_turns() +
                            workers * Reorderer::bytes_needed(layout);
  const Message what =
      say("solving_family", "solving all {} boards", count_boards(layout.family()).to_string());
  if (bytes > std::numeric_limits<std::uint64_t>::max()) {
    throw LimitError(Limit::memory, say("needs_exbibytes", "{} needs {} EiB", what,
                                        static_cast<std::uint64_t>(bytes >> 60U)));
  }
  work.require(static_cast<std::uint64_t>(bytes), what);
}

BackwardSearch::Scratch::Scratch(const FamilyIndex& layout, Boards boards, support::Work& work)
    : reorderer(layout, work),
      first(work, layout.words() + stream_slack),
      second(work, layout.words() + stream_slack),
      arrivals(work, boards == Boards::all ? 0 : layout.words()) {}

BackwardSearch::BackwardSearch(const FamilyIndex& layout, Boards boards, support::Work& work)
    : layout_(&layout),
      boards_(boards),
      work_(&work),
      blocks_(layout.list_blocks(work)),
      colour_masks_(layout, work),
      reached_(work, static_cast<std::size_t>(layout.plane_words())),
      frontier_(make_frontier()),
      next_(make_frontier()),
      scratch_(count_workers(layout, work)) {
  work.stage(say("stage_distance", "distance {}", 0), layout.blocks());
  on_all_blocks([&](std::size_t block, Scratch& scratch) {
    const Words finished = part(next_.states, block, Colour::black);
    colour_masks_.add_finished(blocks_[block], finished);
    if (!layout.swaps_colours())
      std::ranges::copy(finished, part(next_.states, block, Colour::white).begin());
    for (const Colour mover : movers()) settle(block, mover, scratch);
    work.advance();
  });
  std::swap(frontier_, next_);
}

bool BackwardSearch::advance() {
  work_->stage(say("stage_distance", "distance {}", ++distance_), layout_->blocks());
  on_all_blocks([&](std::size_t block, Scratch& scratch) {
    gather(block, scratch);
    for (const Colour mover : movers()) settle(block, mover, scratch);
    work_->advance();
  });
  std::swap(frontier_, next_);
  return std::ranges::find(frontier_.occupied, 1) != frontier_.occupied.end();
}

void BackwardSearch::on_all_blocks(const std::function<void(std::size_t, Scratch&)>& job) {
  work_->parallel_for(blocks_.size(), blocks_per_task(*layout_),
                      [&](std::size_t begin, std::size_t end, unsigned worker) {
                        std::optional<Scratch>& scratch = scratch_[worker];
                        if (!scratch) scratch.emplace(*layout_, boards_, *work_);
                        for (std::size_t block = begin; block < end; ++block) job(block, *scratch);
                      });
}

BackwardSearch::Frontier BackwardSearch::make_frontier() const {
  return {{*work_, reached_.size()},
          {*work_, boards_ == Boards::all ? 0 : reached_.size()},
          {*work_, blocks_.size() * layout_->stored_turns()}};
}

Words BackwardSearch::part(support::Buffer<std::uint64_t>& plane, std::size_t block,
                           Colour mover) const noexcept {
  if (plane.size() == 0) return {};
  return plane.span().subspan(layout_->part(block, mover) * layout_->words(), layout_->words());
}

std::span<const Colour> BackwardSearch::movers() const noexcept {
  return std::span(both_colours).first(layout_->stored_turns());
}

void BackwardSearch::gather(std::size_t block, Scratch& scratch) {
  for (const Colour mover : movers()) {
    if (next_.occupied[layout_->part(block, mover)] == 0) continue;
    std::ranges::fill(part(next_.states, block, mover), 0);
    std::ranges::fill(part(next_.ambiguous, block, mover), 0);
  }
  const Symmetries& symmetries = layout_->symmetries();
  const Mask holes = blocks_[block];
  const Symmetries::Images images = symmetries.images(holes);
  for (const int from : SetBits(layout_->geometry().spread(holes) & ~holes)) {
    for (const int to : SetBits(layout_->geometry().neighbours(from) & holes)) {
      const Symmetries::Images after = symmetries.moved(images, to, from);
      const std::size_t symmetry = symmetries.canonical(after);
      const Link link{holes, from, to, find_block(blocks_.span(), after.cells[symmetry]), symmetry};
      for (const Colour mover : movers()) follow(link, block, mover, scratch);
      if (layout_->words() > words_per_task) work_->poll();
    }
  }
}

void BackwardSearch::follow(const Link& link, std::size_t block, Colour mover, Scratch& scratch) {
  const Colour waiter = opponent(mover);
  if (frontier_.occupied[layout_->part(link.block, waiter)] == 0) return;
  const ConstWords after = part(frontier_.states, link.block, waiter);
  const Words states = part(next_.states, block, mover);
  if (boards_ == Boards::all) {
    pull(link, mover, after, states, scratch);
    return;
  }
  const Words ambiguous = part(next_.ambiguous, block, mover);
  pull(link, mover, part(frontier_.ambiguous, link.block, waiter), ambiguous, scratch);
  std::ranges::fill(scratch.arrivals, 0);
  pull(link, mover, after, scratch.arrivals.span(), scratch);
  for (std::size_t word = 0; word < states.size(); ++word) {
    ambiguous[word] |= states[word] & scratch.arrivals[word];
    states[word] |= scratch.arrivals[word];
  }
}

// Adds to `before` the boards from which the link's slide leads to one in `after`.
void BackwardSearch::pull(const Link& link, Colour mover, ConstWords after, Words before, Scratch& scratch) {
  const int arrived = layout_->symmetries().all()[link.symmetry][link.to];
  Words others = scratch.first.span();
  squeeze(after, colour_masks_.of(layout_->position(arrived, ~blocks_[link.block]), mover), others);
  if (link.symmetry != 0) {
    scratch.reorderer.apply(reordering(link, mover), others, scratch.second.span());
    others = scratch.second.span();
  }
  scatter(others, colour_masks_.of(layout_->position(link.from, ~link.holes), mover), before);
}

// How the stones that stay put are read after the slide, in the link's block, and before it.
Reordering BackwardSearch::reordering(const Link& link, Colour mover) const noexcept {
  const Permutation& image = layout_->symmetries().all()[link.symmetry];
  const Mask still = layout_->geometry().all() & ~link.holes & ~bit(link.from);
  const Mask still_image = ~blocks_[link.block] & ~bit(image[link.to]);
  Reordering result{.length = layout_->stones() - 1,
                    .ones = layout_->family().black - (mover == Colour::black ? 1 : 0),
                    .low = std::popcount(still & layout_->low())};
  for (const int cell : SetBits(still)) {
    result.to[layout_->position(image[cell], still_image)] =
        static_cast<std::uint8_t>(layout_->position(cell, still));
  }
  return result;
}

// Keeps only the gathered states that are new.
void BackwardSearch::settle(std::size_t block, Colour mover, Scratch& scratch) {
  const Words states = part(next_.states, block, mover);
  const Words ambiguous = part(next_.ambiguous, block, mover);
  const Words reached = part(reached_, block, mover);
  states.back() &= first_bits(static_cast<int>((layout_->colourings() - 1) % 64 + 1));
  std::uint64_t any = 0;
  for (std::size_t word = 0; word < states.size(); ++word) {
    const std::uint64_t fresh = states[word] & ~reached[word];
    states[word] = fresh;
    reached[word] |= fresh;
    any |= fresh;
  }
  for (std::size_t word = 0; word < ambiguous.size(); ++word) ambiguous[word] &= states[word];
  next_.occupied[layout_->part(block, mover)] = any != 0 ? 1 : 0;
  if (any == 0 || !layout_->swaps_colours()) return;
  for (const Words set : {states, ambiguous}) {
    if (set.empty()) continue;
    reverse_bits(set, layout_->colourings(), scratch.first.span());
    std::copy_n(scratch.first.begin(), set.size(), set.begin());
  }
}

void BackwardSearch::for_each_block(const Visitor& visit) {
  on_all_blocks([&](std::size_t block, Scratch& scratch) {
    const auto occupied = [&](Colour mover) { return frontier_.occupied[layout_->part(block, mover)] != 0; };
    if (!occupied(Colour::black) && !occupied(Colour::white)) return;
    visit(block, find_boards(block, scratch));
  });
}

// A board is as far as the nearer of its two states.
ConstWords BackwardSearch::find_boards(std::size_t block, Scratch& scratch) {
  const auto swapped = [&](ConstWords set, support::Buffer<std::uint64_t>& room) -> ConstWords {
    if (!layout_->swaps_colours() || set.empty()) return set;
    reverse_bits(set, layout_->colourings(), room.span());
    return room.span();
  };
  const ByColour<ConstWords> fresh{swapped(part(frontier_.states, block, Colour::black), scratch.first),
                                   part(frontier_.states, block, Colour::white)};
  const ByColour<ConstWords> reached{part(reached_, block, Colour::black),
                                     swapped(part(reached_, block, Colour::white), scratch.second)};
  const ByColour<ConstWords> ambiguous{
      swapped(part(frontier_.ambiguous, block, Colour::black), scratch.arrivals),
      part(frontier_.ambiguous, block, Colour::white)};
  const bool unique_only = boards_ == Boards::with_one_solution && distance_ > 0;
  const Words boards = scratch.first.span().first(layout_->words());
  for (std::size_t word = 0; word < boards.size(); ++word) {
    const std::uint64_t black = fresh.black[word];
    const std::uint64_t white = fresh.white[word];
    const std::uint64_t nearer = (reached.black[word] & ~black) | (reached.white[word] & ~white);
    const std::uint64_t several =
        unique_only ? (black & white) | ambiguous.black[word] | ambiguous.white[word] : 0;
    boards[word] = (black | white) & ~(nearer | several);
  }
  return boards;
}

}  // namespace inarow::slide
