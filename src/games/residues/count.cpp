// The second route. It sums over multisets of columns too, but shares no table or logic with the first.
//
// A multiset is a pair of sides: the columns that Black began, and those that White began. The pairs of two
// classes of sides make a sheet. A weight stands for all arrangements of a multiset together, divided by half
// the number of permutations, modulo a prime. So equal columns need no correction.
#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "games/engines.hpp"
#include "games/residues/permutations.hpp"
#include "games/residues/sides.hpp"

namespace inarow::games {
namespace {

// For a number below 2^116.
std::uint64_t residue_of(__uint128_t number) {
  constexpr std::uint64_t power = std::uint64_t{1} << 56U;
  const auto low = static_cast<std::uint64_t>(number) % power;
  return (low + (static_cast<std::uint64_t>(number >> 56U) * (power - check_prime))) % check_prime;
}

using SheetKey = std::array<SideClass, 2>;  // Black's side, then White's.

// The side with more columns has the rows. The other has so few members that they are listed.
struct Sheet {
  std::uint64_t start = 0;
  std::array<std::uint64_t, 2> strides{};
};

std::size_t row_side(const SheetKey& key) { return key[1].columns > key[0].columns ? 1 : 0; }

struct SheetLayer {
  std::map<SheetKey, Sheet> sheets;
  support::Buffer<std::uint64_t> weights;  ///< Each times the weight of the next move.
};

struct SideStones {
  std::array<std::uint64_t, 2> bits{};  ///< The side's own, and the others.
  std::size_t full = 0;
};

struct SideList {
  struct Link {
    std::uint32_t to;
    std::uint32_t from;
    std::uint32_t copies;
  };
  std::vector<SideStones> members;
  /// By whether the stone that is taken is the side's own, then by whether its column is left empty.
  std::array<std::array<std::vector<Link>, 2>, 2> links;
};

// All that the rows of a sheet need.
struct SheetJob {
  SheetKey key;
  Sheet sheet;
  const SideList* list;
  /// By side, then by whether the column is left empty.
  std::array<std::array<Sheet, 2>, 2> sources;
};

struct alignas(64) ResidueWorker {
  support::Buffer<WidePlane> scratch;
  support::Buffer<std::uint64_t> row;
  std::size_t size = 0;
  std::array<BatchWords, 2> stones{};
  BatchWords weights{};
  std::array<std::uint8_t, batch_size> open{};
  std::array<std::uint64_t, most_side_columns + 1> sums{};  ///< By open columns.
};

class ResidueCount {
 public:
  ResidueCount(support::Work& work, const Task& task)
      : work_(&work),
        task_(task),
        charge_(work),
        sides_(work, task),
        permutations_(work, task),
        workers_(work.threads()) {
    for (const BigCount& weight : task.move_weights()) move_weights_.push_back(*weight.to_uint64());
  }

  Tally run(const Message& stage, Checkpoint& checkpoint) {
    std::vector<std::uint64_t> before{0};
    for (int stones = 0; stones <= task_.moves; ++stones) {
      std::map<SheetKey, Sheet> sheets;
      before.push_back(before.back() + lay_out(stones, sheets));
    }
    work_->stage(stage, before.back());
    checkpoint.resume([&](support::StoredFile& file) {
      line_free_ = read_numbers(file, 1, to_size(task_.moves) + 1);
      extensions_ = read_numbers(file, line_free_.size() + 1, line_free_.size() + 1);
      layer_.weights = {*work_, lay_out(static_cast<int>(line_free_.size()) - 1, layer_.sheets)};
      read_polling(*work_, file, layer_.weights.span());
    });
    work_->advance(before[line_free_.size()]);
    while (line_free_.size() <= to_size(task_.moves)) {
      fill_layer(static_cast<int>(line_free_.size()));
      add_sums();
      checkpoint.offer(layer_.weights.size() * sizeof(std::uint64_t), [&](support::StoredFileWriter& file) {
        write_numbers(file, line_free_);
        write_numbers(file, extensions_);
        write_polling(*work_, file, std::as_const(layer_).weights.span());
      });
    }
    Tally tally{.line_free = line_free_, .won = {}};
    for (std::size_t moves = 0; moves < line_free_.size(); ++moves)
      tally.won.push_back((extensions_[moves] + check_prime - line_free_[moves] % check_prime) % check_prime);
    return tally;
  }

 private:
  [[nodiscard]] int width() const { return task_.rules.size.width; }

  // Returns the number of multisets.
  std::uint64_t lay_out(int stones, std::map<SheetKey, Sheet>& sheets) const {
    work_->poll();
    std::uint64_t size = 0;
    const auto add_sheets = [&](SideClass black) {
      const int rest = stones - black.stones;
      for (SideClass white{0, rest, (stones / 2) - (black.stones - black.own)};
           black.columns + white.columns <= width(); ++white.columns) {
        const SheetKey key{black, white};
        const std::uint64_t count = sides_.count(black) * sides_.count(white);
        if (count == 0) continue;
        Sheet& sheet = sheets[key] = {size, {1, 1}};
        sheet.strides[row_side(key)] = sides_.count(key[1 - row_side(key)]);
        size += count;
      }
    };
    for (SideClass black; black.columns <= width(); ++black.columns) {
      for (black.stones = 0; black.stones <= std::min(stones, black.columns * task_.rows()); ++black.stones) {
        for (black.own = 0; black.own <= black.stones; ++black.own) add_sheets(black);
      }
    }
    return size;
  }

  [[nodiscard]] SideStones stones_of_side(const Sides::Side& side, int columns) const {
    SideStones all;
    for (std::size_t place = 0; place < to_size(columns); ++place) {
      const Sides::Pile& pile = sides_.pile(side[place]);
      for (const std::size_t colour : {0U, 1U})
        all.bits[colour] = (all.bits[colour] << to_size(task_.rows())) | pile.stones[colour];
      all.full += pile.height == task_.rules.size.height ? 1U : 0U;
    }
    return all;
  }

  const SideList& list_of(SideClass kind) {
    const auto [place, is_new] = lists_.try_emplace(kind);
    SideList& list = place->second;
    if (!is_new) return list;
    charge_.add(2 * sides_.count(kind) *
                (sizeof(SideStones) + (to_size(kind.columns) * sizeof(SideList::Link))));
    sides_.visit(kind, 0, sides_.count(kind), [&](const Sides::Side& side) {
      const auto to = static_cast<std::uint32_t>(list.members.size());
      if (to % 4096 == 0) work_->poll();
      list.members.push_back(stones_of_side(side, kind.columns));
      for (const bool takes_own : {false, true}) {
        std::array<SideStep, most_side_columns> steps;
        for (const SideStep step :
             std::span(steps).first(sides_.steps(side, kind.columns, takes_own, steps.data()))) {
          list.links[takes_own ? 1 : 0][step.copies == 0 ? 1 : 0].push_back(
              {to, static_cast<std::uint32_t>(step.rank), step.copies});
        }
      }
    });
    return list;
  }

  SheetJob job_for(const SheetKey& key, const Sheet& sheet, const SheetLayer& before, std::size_t mover) {
    SheetJob job{key, sheet, &list_of(key[1 - row_side(key)]), {}};
    for (const std::size_t side : {0U, 1U}) {
      for (const int emptied : {0, 1}) {
        SheetKey source = key;
        source[side] = {key[side].columns - emptied, key[side].stones - 1,
                        key[side].own - (side == mover ? 1 : 0)};
        if (const auto found = before.sheets.find(source); found != before.sheets.end())
          job.sources[side][to_size(emptied)] = found->second;
      }
    }
    return job;
  }

  void fill_layer(int stones) {
    const SheetLayer before = std::exchange(layer_, {});
    layer_.weights = {*work_, lay_out(stones, layer_.sheets)};
    const std::size_t mover = stones % 2 == 1 ? 0 : 1;
    std::vector<SheetJob> jobs;
    jobs.reserve(layer_.sheets.size());
    for (const auto& [key, sheet] : layer_.sheets) jobs.push_back(job_for(key, sheet, before, mover));
    std::ranges::sort(jobs, {}, [](const SheetJob& job) { return job.sheet.start; });

    // A piece of the table takes the rows that start in it.
    const std::size_t grain = width() <= 8 ? 16384 : batch_size;
    work_->parallel_for(
        layer_.weights.size(), grain, [&](std::size_t first, std::size_t end, unsigned number) {
          std::unique_ptr<ResidueWorker>& worker = workers_[number];
          if (!worker)
            (worker = std::make_unique<ResidueWorker>())->scratch = {*work_, permutations_.windows()};
          auto job =
              std::ranges::upper_bound(jobs, first, {}, [](const SheetJob& one) { return one.sheet.start; });
          for (--job; job != jobs.end() && job->sheet.start < end; ++job) {
            const SideClass kind = job->key[row_side(job->key)];
            const std::size_t length = job->list->members.size();
            if (worker->row.size() < length) worker->row = {*work_, 2 * length};
            const auto rows_before = [&](std::uint64_t place) {
              return std::min(sides_.count(kind),
                              (place - std::min(place, job->sheet.start) + length - 1) / length);
            };
            std::uint64_t rank = rows_before(first);
            sides_.visit(kind, rank, rows_before(end), [&](const Sides::Side& side) {
              gather_row(*job, side, rank, mover, before.weights.data(), worker->row.data());
              if (stones == 0) worker->row[0] = first_weight();
              store_row(*job, side, rank++, *worker);
            });
          }
          work_->advance(end - first);
        });
  }

  // 2 / width!
  [[nodiscard]] std::uint64_t first_weight() const {
    std::uint64_t weight = 1;
    for (std::uint64_t divisor = 3; divisor <= to_size(width()); weight /= divisor++) {
      while (weight % divisor != 0) weight += check_prime;
    }
    return weight;
  }

  // The copies of all steps add up to at most 100, so no sum passes 2^63.
  void gather_row(const SheetJob& job, const Sides::Side& side, std::uint64_t rank, std::size_t mover,
                  const std::uint64_t* before, std::uint64_t* row) const {
    const std::size_t major = row_side(job.key);
    const std::size_t minor = 1 - major;
    const std::size_t length = job.list->members.size();
    const std::uint64_t empties = to_size(width() - job.key[0].columns - job.key[1].columns + 1);
    std::fill_n(row, length, 0);
    std::array<SideStep, most_side_columns> steps;
    const std::size_t count = sides_.steps(side, job.key[major].columns, major == mover, steps.data());
    for (const SideStep step : std::span(steps).first(count)) {
      const Sheet source = job.sources[major][step.copies == 0 ? 1 : 0];
      const std::uint64_t* from = before + source.start + (step.rank * source.strides[major]);
      const std::uint64_t copies = step.copies == 0 ? empties : step.copies;
      for (std::size_t index = 0; index < length; ++index)
        row[index] += copies * from[index * source.strides[minor]];
    }
    for (const std::size_t emptied : {0U, 1U}) {
      const Sheet source = job.sources[minor][emptied];
      const std::uint64_t start = source.start + (rank * source.strides[major]);
      for (const SideList::Link link : job.list->links[minor == mover ? 1 : 0][emptied])
        row[link.to] +=
            (emptied == 1 ? empties : link.copies) * before[start + (link.from * source.strides[minor])];
    }
  }

  void store_row(const SheetJob& job, const Sides::Side& side, std::uint64_t rank, ResidueWorker& worker) {
    const std::size_t major = row_side(job.key);
    SideStones fixed = stones_of_side(side, job.key[major].columns);
    for (std::uint64_t& bits : fixed.bits) bits <<= to_size(job.key[1 - major].columns * task_.rows());
    std::uint64_t* stored = layer_.weights.data() + job.sheet.start + (rank * job.list->members.size());
    const std::uint64_t* sum = worker.row.data();
    const std::size_t not_full = to_size(width()) - fixed.full;
    std::size_t size = worker.size;
    for (const SideStones& member : job.list->members) {
      const std::uint64_t weight = *sum++ % check_prime;
      const std::size_t open = not_full - member.full;
      *stored++ = task_.by_chance ? residue_of(__uint128_t{weight} * move_weights_[open]) : weight;
      // Which colour is which does not matter to a line.
      worker.stones[0][size] = fixed.bits[0] | member.bits[1];
      worker.stones[1][size] = fixed.bits[1] | member.bits[0];
      worker.weights[size] = weight;
      worker.open[size] = static_cast<std::uint8_t>(open);
      size += weight != 0 ? 1U : 0U;
      if (size == batch_size) count_batch(worker, std::exchange(size, 0));
    }
    worker.size = size;
  }

  void count_batch(ResidueWorker& worker, std::size_t size) const {
    work_->poll();
    BatchWords counts;
    permutations_.count(worker.stones[0], worker.stones[1], worker.scratch.data(), counts);
    std::array<__uint128_t, most_side_columns + 1> sums{};
    for (std::size_t index = 0; index < size; ++index)
      sums[worker.open[index]] += __uint128_t{worker.weights[index]} * counts[index];
    for (std::size_t open = 0; open < sums.size(); ++open)
      worker.sums[open] = residue_of(sums[open] + worker.sums[open]);
  }

  void add_sums() {
    __uint128_t line_free = 0;
    __uint128_t extensions = 0;
    for (const std::unique_ptr<ResidueWorker>& worker : workers_) {
      if (!worker) continue;
      if (worker->size != 0) count_batch(*worker, std::exchange(worker->size, 0));
      for (std::size_t open = 0; open < move_weights_.size(); ++open) {
        const __uint128_t sum = std::exchange(worker->sums[open], 0);
        line_free += sum;
        extensions += sum * open * move_weights_[open];
      }
    }
    line_free_.emplace_back(residue_of(line_free));
    extensions_.emplace_back(residue_of(extensions));
  }

  support::Work* work_;
  Task task_;
  support::Charge charge_;
  Sides sides_;
  Permutations permutations_;
  std::vector<std::uint64_t> move_weights_;
  std::map<SideClass, SideList> lists_;
  std::vector<std::unique_ptr<ResidueWorker>> workers_;
  SheetLayer layer_;
  std::vector<BigCount> line_free_;      ///< By moves.
  std::vector<BigCount> extensions_{1};  ///< The same, but a line may come with the last move.
};

}  // namespace

bool suits_residues(const Task& task) {
  return suits_multisets(task) && task.rules.size.width * task.rows() <= 64;
}

Tally tally_residues(support::Work& work, const Task& task, const Message& stage, Checkpoint& checkpoint) {
  return ResidueCount(work, task).run(stage, checkpoint);
}

}  // namespace inarow::games
