#include "values/sweep.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <utility>

#include "values/block_maker.hpp"
#include "values/shelf.hpp"

namespace inarow::values {
namespace {

// Where a stone of one colour in the spine leads, if it makes no line there.
struct Taller {
  Part* part = nullptr;
  Link left;
  Link right;
};

void list_moves(const Part& part, const Taller& taller, Profile from, std::vector<Move>& moves) {
  const Sides& sides = part.sides;
  const std::size_t stones = sides.stones(from);
  const auto add = [&](Profile to, const Id* left_next, const Id* right_next) {
    const bool is_flipped = sides.weight(to) == 0;
    moves.push_back({(*part.slots[stones + 1].layer)[is_flipped ? Profile{to.right, to.left} : to],
                     is_flipped,
                     {left_next, right_next}});
  };
  moves.clear();
  for (std::size_t pile = 0; pile < sides.left.piles(); ++pile) {
    if (sides.left.height(from.left, pile) < sides.layout.depth)
      add({from.left + sides.left.stride(pile), from.right},
          sides.left[from.left].next[(2 * pile) + (stones % 2)].data(), nullptr);
  }
  for (std::size_t pile = 0; pile < sides.right.piles(); ++pile) {
    if (sides.right.height(from.right, pile) < sides.layout.depth)
      add({from.left, from.right + sides.right.stride(pile)}, nullptr,
          sides.right[from.right].next[(2 * pile) + (stones % 2)].data());
  }
  if (taller.part != nullptr)
    moves.push_back({(*taller.part->slots[stones + 1].layer)[from],
                     false,
                     {taller.left[from.left].data(), taller.right[from.right].data()}});
}

class Sweep {
 public:
  Sweep(const Task& task, const SweepOptions& options, const Surveyor& surveyor, support::Work& work)
      : task_(&task),
        options_(&options),
        surveyor_(&surveyor),
        work_(&work),
        layout_(task.rules, options.cut),
        shelf_(task, layout_, options, work) {
    for (unsigned worker = 0; worker < work.threads(); ++worker)
      workers_.emplace_back(layout_, task.scale(), work);
  }

  Findings run() {
    work_->stage(options_->is_second ? support::say("solving_again", "solving again by another cut")
                                     : support::say("solving_all", "solving every position"),
                 layout_.spines_from({}) * steps_in_part());
    solve_from({}, 0, options_->ranks.count);
    if (options_->ranks.own != 0) return {};
    shelf_.offer_to_save(true);
    return std::move(shelf_.top().findings);
  }

 private:
  struct Worker {
    Worker(const Layout& layout, Scale scale, support::Work& work) : maker(layout, scale, work) {}

    BlockMaker maker;
    std::vector<Move> moves;
  };

  [[nodiscard]] std::uint64_t steps_in_part() const noexcept { return layout_.cells() + 1; }

  // The ranks from `first` to `end` call this together, and the first is left with the part on its shelf.
  void solve_from(const Spine& spine, std::size_t first, std::size_t end) {
    const Ranks& ranks = options_->ranks;
    if (end - first == 1 && shelf_.push_saved(spine)) {
      work_->advance(layout_.spines_from(spine) * steps_in_part());
      return;
    }
    const std::array spines{layout_.taller(spine, black), layout_.taller(spine, white)};
    const std::size_t middle = spines[black] && spines[white] ? (first + end + 1) / 2 : end;
    if (ranks.own >= middle) {
      solve_from(*spines[white], middle, end);
      if (ranks.own != middle) return;
      shelf_.offer_to_save(true);
      send(shelf_.top(), first);
      return;
    }
    std::array<Taller, 2> taller;
    for (const std::size_t colour : {black, white}) {
      if (!spines[colour]) continue;
      if (colour == black || middle == end) {
        solve_from(*spines[colour], first, middle);
      } else if (ranks.own == first) {
        receive(*spines[colour], middle);
      }
      if (ranks.own == first) taller[colour].part = &shelf_.top();
    }
    if (ranks.own != first) return;
    solve_part(spine, taller);
    shelf_.offer_to_save(false);
  }

  void send(Part& part, std::size_t rank) {
    const auto sink = [&](std::span<const Word> words) { options_->ranks.send(rank, words); };
    sink(std::array{Word{part.findings.size()}});
    sink(part.findings);
    for (std::size_t stones = part.slots.size(); stones-- > 0;) {
      if (shelf_.is_handed_on(part.sides.spine, stones)) shelf_.fetch(part, stones).write(sink);
      shelf_.drop(part, stones);
    }
  }

  void receive(const Spine& spine, std::size_t rank) {
    const auto source = [&](std::span<Word> words) { options_->ranks.receive(rank, words); };
    Part& part = shelf_.push(spine);
    Word findings = 0;
    source({&findings, 1});
    part.findings.resize(static_cast<std::size_t>(findings));
    source(part.findings);
    for (std::size_t stones = part.slots.size(); stones-- > 0;) {
      if (!shelf_.is_handed_on(part.sides.spine, stones)) continue;
      shelf_.make_room(options_->working_bytes);
      if (!shelf_.add_layer(part, stones).read(source, UINT64_MAX))
        throw CheckError("a layer from another rank makes no sense");
    }
    work_->advance(layout_.spines_from(spine) * steps_in_part());
  }

  // Leaves the part on the shelf in place of the taller ones.
  void solve_part(const Spine& spine, std::array<Taller, 2>& taller) {
    shelf_.make_room(options_->working_bytes);
    Part& part = shelf_.push(spine);
    for (Taller& each : taller) {
      if (each.part == nullptr) continue;
      each.left = part.sides.left.link_to(each.part->sides.left, *work_);
      each.right = part.sides.right.link_to(each.part->sides.right, *work_);
      const Findings found = std::move(each.part->findings);
      part.findings.insert(part.findings.end(), found.begin(), found.end());
    }
    const std::unique_ptr<Survey> survey = (*surveyor_)(part.sides);
    for (std::size_t stones = layout_.cells() + 1; stones-- > 0; work_->advance()) {
      const Taller& next = taller[stones % 2];
      if (stones <= layout_.most_stones(spine) && stones >= std::max(task_->least_stones, spine.height()))
        make_layer(part, next, stones, *survey);
      if (!shelf_.is_handed_on(part.sides.spine, stones + 1)) shelf_.drop(part, stones + 1);
      if (next.part != nullptr) shelf_.drop(*next.part, stones + 1);
    }
    shelf_.drop(part, 0);
    survey->report(part.findings);
    for (const Taller& each : taller) {
      if (each.part != nullptr) shelf_.remove(*each.part);
    }
  }

  void make_layer(Part& part, const Taller& taller, std::size_t stones, Survey& survey) {
    // This layer and the taller part's are seldom three times as large as the last.
    if (const Layer* last = part.slots[stones + 1].layer.get())
      shelf_.make_room((3 * last->bytes()) + (work_->memory_limit() / 16), last);
    if (taller.part != nullptr) shelf_.fetch(*taller.part, stones + 1);
    Layer& layer = shelf_.add_layer(part, stones);
    const std::size_t grain = std::clamp<std::size_t>(layer.size() / (32 * workers_.size()), 1, 16);
    work_->parallel_for(layer.size(), grain, [&](std::size_t begin, std::size_t end, unsigned number) {
      Worker& worker = workers_[number];
      for (std::size_t index = begin; index < end; ++index) {
        const Profile profile = layer.profile(index);
        if (part.sides.weight(profile) == 0) continue;
        list_moves(part, taller, profile, worker.moves);
        const Block block = worker.maker.make(part.sides, profile, worker.moves, layer);
        if (stones <= task_->most_stones) survey.visit(profile, block, number);
      }
    });
  }

  const Task* task_;
  const SweepOptions* options_;
  const Surveyor* surveyor_;
  support::Work* work_;
  Layout layout_;
  Shelf shelf_;
  std::deque<Worker> workers_;
};

}  // namespace

Findings sweep(const Task& task, const SweepOptions& options, const Surveyor& surveyor, support::Work& work) {
  return Sweep(task, options, surveyor, work).run();
}

}  // namespace inarow::values
