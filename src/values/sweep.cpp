#include "values/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>

#include "values/block_maker.hpp"
#include "values/fold.hpp"

namespace inarow::values {
namespace {

// A layer is made in so many batches, and after each the blocks that no later one needs are dropped.
constexpr std::size_t batches_in_layer = 32;

// What does not change from layer to layer.
struct Tables {
  Tables(const Task& task, const SweepOptions& options, support::Work& work)
      : layout(task.rules, options.cut),
        order(layout, work),
        sides(layout, work),
        fold(sides, work),
        halves(sides, order, options.wins, work),
        symmetries(task.symmetries(layout)) {}

  Layout layout;
  Order order;
  Sides sides;
  Fold fold;
  Halves halves;
  std::vector<Symmetry> symmetries;
};

struct Worker {
  Worker(const Tables& tables, support::Work& work)
      : packer(work),
        maker(tables.sides, packer, work),
        reflector(tables.fold, packer, work),
        tallier(tables.sides, tables.order, tables.halves, work) {
    for (std::size_t pile = 0; pile < tables.layout.piles; ++pile) rooms.emplace_back(work);
  }

  BlockPacker packer;
  BlockMaker maker;
  Reflector reflector;
  Tallier tallier;
  std::vector<Scratch<Word>> rooms;  // For children that are on disk.
  std::vector<Move> moves;
  std::vector<Block> children;
  Tally tally{};
};

// A profile's share of the progress is the product of this for its two shapes.
std::uint64_t effort(const Shape& shape) { return 4 + static_cast<std::uint64_t>(std::cbrt(static_cast<double>(shape.states))); }

std::uint64_t effort_of_layers(const Sides& sides, std::size_t least, std::size_t end) {
  const auto of_level = [](const Side& side, std::size_t stones) {
    std::uint64_t sum = 0;
    for (const std::size_t shape : side.with_stones(stones)) sum += effort(side[shape]);
    return sum;
  };
  std::uint64_t sum = 0;
  for (std::size_t left = 0; left <= sides.left.most_stones(); ++left) {
    std::uint64_t right = 0;
    for (std::size_t stones = std::max(least, left); stones < end; ++stones) right += of_level(sides.right, stones - left);
    sum += of_level(sides.left, left) * right;
  }
  return sum;
}

class Sweep {
 public:
  Sweep(const Task& task, const SweepOptions& options, support::Work& work)
      : task_(&task), options_(&options), work_(&work), tables_(task, options, work),
        pool_(options.kept_free, options.spill_folder, work) {
    for (unsigned worker = 0; worker < work.threads(); ++worker) workers_.emplace_back(tables_, work);
  }

  Tallies run(Checkpoint& checkpoint) {
    const std::size_t layers = tables_.layout.cells() + 1;
    Tallies tallies(layers);
    std::unique_ptr<Layer> fuller = checkpoint.resume(tables_.sides, tables_.fold, pool_, tallies);
    std::size_t stones = fuller ? fuller->stones() : layers;
    work_->stage(options_->cut == Cut::middle ? support::say("solving_all", "solving every position")
                                              : support::say("solving_again", "solving again by another cut"),
                 effort_of_layers(tables_.sides, task_->least_stones, layers));
    work_->advance(effort_of_layers(tables_.sides, stones, layers));
    while (stones-- > task_->least_stones) {
      auto layer = std::make_unique<Layer>(tables_.sides, stones, pool_, *work_);
      make_layer(*layer, fuller.get());
      fuller = std::move(layer);
      for (Worker& worker : workers_) add_to(tallies[stones], std::exchange(worker.tally, {}));
      if (stones == task_->least_stones) break;
      reflect_layer(*fuller);
      checkpoint.offer(*fuller, tallies);
    }
    return tallies;
  }

 private:
  template <class Visit>
  void for_profiles(const Layer& layer, std::size_t begin, std::size_t end, const Visit& visit) {
    const std::size_t grain = std::clamp<std::size_t>((end - begin) / (16 * workers_.size()), 1, 16);
    work_->parallel_for(end - begin, grain, [&](std::size_t first, std::size_t last, unsigned worker) {
      for (std::size_t index = begin + first; index < begin + last; ++index) visit(workers_[worker], index, layer.profile(index));
    });
  }

  void make_layer(Layer& layer, Layer* fuller) {
    const std::size_t batch = std::max(layer.size() / batches_in_layer, 64 * workers_.size());
    for (std::size_t begin = 0; begin < layer.size(); begin += batch) {
      // No move leads to an earlier left shape.
      if (fuller != nullptr) fuller->drop_before(fuller->first_of_shape(layer.profile(begin).left));
      for_profiles(layer, begin, std::min(begin + batch, layer.size()), [&](Worker& worker, std::size_t index, Profile profile) {
        if (tables_.fold.weight(profile) != 0) layer.put(index, make_block(worker, profile, fuller));
        work_->advance(effort(tables_.sides.left[profile.left]) * effort(tables_.sides.right[profile.right]));
      });
    }
  }

  Block make_block(Worker& worker, Profile profile, const Layer* fuller) {
    tables_.sides.list_moves(profile, worker.moves);
    worker.children.clear();
    for (const Move& move : worker.moves)
      worker.children.push_back(fuller->get(fuller->index(move.after), worker.rooms[worker.children.size()]));
    const Block block = worker.maker.make(profile, worker.moves, worker.children);
    if (options_->watch) options_->watch(tables_.sides, profile, block);
    if (tables_.sides.stones(profile) > task_->most_stones) return block;
    Tally tally = worker.tallier.count(profile, block);
    for (const Symmetry& symmetry : tables_.symmetries) add_to(tally, worker.tallier.count_symmetric(profile, block, symmetry));
    add_to(worker.tally, tally, tables_.fold.weight(profile));
    return block;
  }

  void reflect_layer(Layer& layer) {
    if (!tables_.layout.folds) return;
    const Sides& sides = tables_.sides;
    for_profiles(layer, 0, layer.size(), [&](Worker& worker, std::size_t index, Profile profile) {
      if (!tables_.fold.is_reflected(profile)) return;
      const Block image = layer.get(layer.index(tables_.fold.image(profile)), worker.rooms[0]);
      const Block block = worker.reflector.reflect(profile, sides.left[profile.left], sides.right[profile.right], image);
      if (options_->watch) options_->watch(sides, profile, block);
      layer.put(index, block);
    });
  }

  const Task* task_;
  const SweepOptions* options_;
  support::Work* work_;
  Tables tables_;
  ChunkPool pool_;
  std::deque<Worker> workers_;
};

}  // namespace

Tallies sweep(const Task& task, const SweepOptions& options, Checkpoint& checkpoint, support::Work& work) {
  work.stage(support::say("listing_halves", "listing the halves of the board"));
  return Sweep(task, options, work).run(checkpoint);
}

}  // namespace inarow::values
