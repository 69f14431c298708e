#include "values/sweep.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>

#include "support/text/concat.hpp"
#include "values/block_maker.hpp"
#include "values/shelf.hpp"

namespace inarow::values {
namespace {

// Where a stone of one colour in the spine leads, if it makes no line there.
struct Taller {
  std::unique_ptr<Part> part;
  Link left;
  Link right;
};

void list_moves(const Part& part, const Taller& taller, Profile from, std::vector<Move>& moves) {
  const Sides& sides = part.sides;
  const std::size_t stones = sides.stones(from);
  const auto add = [&](Profile to, const Id* left_next, const Id* right_next) {
    const bool is_flipped = sides.weight(to) == 0;
    moves.push_back({(*part.layers[stones + 1])[is_flipped ? Profile{to.right, to.left} : to], is_flipped, {left_next, right_next}});
  };
  moves.clear();
  for (std::size_t pile = 0; pile < sides.left.piles(); ++pile) {
    if (sides.left.height(from.left, pile) < sides.layout.depth)
      add({from.left + sides.left.stride(pile), from.right}, sides.left[from.left].next[(2 * pile) + (stones % 2)].data(), nullptr);
  }
  for (std::size_t pile = 0; pile < sides.right.piles(); ++pile) {
    if (sides.right.height(from.right, pile) < sides.layout.depth)
      add({from.left, from.right + sides.right.stride(pile)}, nullptr, sides.right[from.right].next[(2 * pile) + (stones % 2)].data());
  }
  if (taller.part) moves.push_back({(*taller.part->layers[stones + 1])[from], false, {taller.left[from.left].data(), taller.right[from.right].data()}});
}

// Each rank keeps its own checkpoint.
CountOptions own_folders(const SweepOptions& options) {
  CountOptions own = options.count;
  if (own.checkpoint && options.ranks.own != 0) *own.checkpoint /= support::concat("rank-", options.ranks.own);
  return own;
}

class Sweep {
 public:
  Sweep(const Task& task, const SweepOptions& options, const Surveyor& surveyor, support::Work& work)
      : task_(&task), options_(&options), surveyor_(&surveyor), work_(&work), layout_(task.rules, options.cut), pool_(work),
        shelf_(task, layout_, own_folders(options), options.between_saves, pool_, work), working_bytes_(options.working_bytes) {
    for (unsigned worker = 0; worker < work.threads(); ++worker) workers_.emplace_back(layout_, task.scale(), work);
  }

  Findings run() {
    work_->stage(options_->stage, layout_.spines_from({}) * steps_in_part());
    solve_from({}, 0, options_->ranks.count);
    if (options_->ranks.own != 0) return {};
    shelf_.offer_to_save(true);
    return std::move(shelf_.pop()->findings);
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
      shelf_.pop()->write([&](std::span<const Word> words) { ranks.send(first, words); });
      return;
    }
    if (spines[black]) solve_from(*spines[black], first, middle);
    if (spines[white] && middle == end) solve_from(*spines[white], first, end);
    if (ranks.own != first) return;
    if (middle != end) receive(*spines[white], middle);

    std::array<Taller, 2> taller;
    for (const std::size_t colour : {white, black}) {
      if (spines[colour]) taller[colour].part = shelf_.pop();
    }
    shelf_.push(solve_part(spine, std::move(taller)));
    shelf_.offer_to_save(false);
  }

  void receive(const Spine& spine, std::size_t rank) {
    auto part = std::make_unique<Part>(layout_, spine, task_->least_stones, *work_);
    const auto source = [&](std::span<Word> words) { options_->ranks.receive(rank, words); };
    if (!part->read(source, UINT64_MAX, task_->scale(), pool_, *work_)) throw CheckError("a part from another rank makes no sense");
    shelf_.push(std::move(part));
    work_->advance(layout_.spines_from(spine) * steps_in_part());
  }

  std::unique_ptr<Part> solve_part(const Spine& spine, std::array<Taller, 2> taller) {
    shelf_.make_room(working_bytes_);
    auto part = std::make_unique<Part>(layout_, spine, task_->least_stones, *work_);
    const Sides& sides = part->sides;
    for (Taller& each : taller) {
      if (!each.part) continue;
      each.left = sides.left.link_to(each.part->sides.left, *work_);
      each.right = sides.right.link_to(each.part->sides.right, *work_);
      part->findings.insert(part->findings.end(), each.part->findings.begin(), each.part->findings.end());
      each.part->findings = {};
    }
    const std::unique_ptr<Survey> survey = (*surveyor_)(sides);
    const auto drop_unless_handed_on = [&](std::size_t stones) {
      if (!part->is_handed_on(stones)) part->layers[stones].reset();
    };
    for (std::size_t stones = layout_.cells() + 1; stones-- > 0; work_->advance()) {
      if (stones <= sides.most_stones() && stones >= std::max(task_->least_stones, spine.height())) {
        make_layer(*part, taller[stones % 2], stones, *survey);
        // The next layer is seldom twice as large as this one.
        shelf_.make_room(2 * part->layers[stones]->bytes());
      }
      drop_unless_handed_on(stones + 1);
      if (taller[stones % 2].part) taller[stones % 2].part->layers[stones + 1].reset();
    }
    drop_unless_handed_on(0);
    survey->report(part->findings);
    return part;
  }

  void make_layer(Part& part, const Taller& taller, std::size_t stones, Survey& survey) {
    Layer& layer = *(part.layers[stones] = std::make_unique<Layer>(part.sides, stones, pool_, *work_));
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
  ChunkPool pool_;
  Shelf shelf_;
  std::uint64_t working_bytes_;
  std::deque<Worker> workers_;
};

}  // namespace

Findings sweep(const Task& task, const SweepOptions& options, const Surveyor& surveyor, support::Work& work) {
  return Sweep(task, options, surveyor, work).run();
}

}  // namespace inarow::values
