// The number of orders in which the stones of a board can fall does not depend on where its columns stand.
// So the line-free sequences are the sum, over multisets of columns, of orders times line-free arrangements.
#include <algorithm>
#include <memory>
#include <utility>

#include "games/engines.hpp"
#include "games/multisets/arrangements.hpp"
#include "games/multisets/block.hpp"
#include "games/multisets/profiles.hpp"
#include "inarow/errors.hpp"

namespace inarow::games {
namespace {

constexpr int most_stones = 64;
constexpr std::size_t most_digits = 32;  // 2520^64 has 23.

BigCount number_of(std::span<const Digit> digits) {
  std::vector<std::uint64_t> limbs((digits.size() + 1) / 2);
  for (std::size_t digit = 0; digit < digits.size(); ++digit)
    limbs[digit / 2] |= std::uint64_t{digits[digit]} << (32 * (digit % 2));
  return BigCount::from_limbs(std::move(limbs));
}

// 2^31 / d, rounded up, for each divisor d of width!. It divides a multiple of d below 2^31 exactly.
support::Buffer<std::uint32_t> reciprocals_for(support::Work& work, int width) {
  std::uint32_t permutations = 1;
  for (std::uint32_t factor = 2; factor <= to_size(width); ++factor) permutations *= factor;
  support::Buffer<std::uint32_t> reciprocals(work, permutations + 1);
  for (std::uint32_t small = 1; small * small <= permutations; ++small) {
    for (const std::uint32_t divisor : {small, permutations / small})
      reciprocals[divisor] = ((1U << 31U) - 1) / divisor + 1;
  }
  return reciprocals;
}

// Sums weight times arrangements over the rows that one thread fills.
class alignas(64) RowCounter {
 public:
  RowCounter(support::Work& work, RowFiller row_filler, const Arrangements& arrangements,
             const support::Buffer<std::uint32_t>& reciprocals)
      : filler(std::move(row_filler)),
        work_(&work),
        arrangements_(&arrangements),
        reciprocals_(reciprocals.data()),
        scratch_(work, arrangements.scratch_size()) {}

  void add_row(WeightBlock& block, std::size_t row) {
    const Tuple lower = block.lower->at(row);
    const Column last = lower[block.lower->heights().size() - 1];
    const int blacks = block.taller_blacks(row);
    const std::size_t length = block.row_start(row + 1) - block.row_start(row);
    const std::size_t above = block.taller->count_from(blacks, last + 1);
    const std::uint32_t symmetries = block.lower->symmetries()[row];
    add_range(block, row, 0, above, symmetries);
    // The rest of the row has further copies of the last lower column: first one, then two, and so on.
    const auto copies = static_cast<std::uint32_t>(std::ranges::count(lower, last));
    if (above == length) return;
    const std::span<const Tuples::Holder> holders = block.taller->holders(blacks, last);
    const Tuples::Holder* holder = &*std::ranges::lower_bound(holders, 8 * above);
    std::uint32_t mixes = 1;
    for (std::size_t first = above, more = 1; first < length; ++more) {
      mixes = mixes * static_cast<std::uint32_t>(copies + more) / static_cast<std::uint32_t>(more);
      std::size_t end = first;
      while (end < length && holder[end - above] % 8 == more) ++end;
      add_range(block, row, std::exchange(first, end), end, symmetries * mixes);
    }
  }

  /// Returns the sum, and starts again.
  BigCount finish(WeightBlock& block) {
    BigCount total;
    for (std::size_t digit = block.digits; digit-- > 0;) {
      const __uint128_t sum = std::exchange(sums_[digit], 0);
      total = total * (std::uint64_t{1} << 32U) +
              BigCount::from_limbs({static_cast<std::uint64_t>(sum), static_cast<std::uint64_t>(sum >> 64U)});
      block.bound[digit] |= std::exchange(bound_[digit], 0);
    }
    return total;
  }

  /// Rows must follow one another until this is called.
  void flush(WeightBlock& block) {
    work_->poll();
    const std::size_t size = std::exchange(size_, 0);
    const auto digits_at = [&](std::size_t digit) {
      return block.weights.data() + (digit * block.size()) + start_;
    };
    bool is_reached = false;
    for (std::size_t digit = 0; digit < block.digits && !is_reached; ++digit)
      is_reached =
          std::any_of(digits_at(digit), digits_at(digit) + size, [](Digit bits) { return bits != 0; });
    if (!is_reached) return;
    arrangements_->count(words_, scratch_.data());
    support::with_best_instructions([&] {
      std::array<std::uint32_t, batch_size> boards;
      for (std::size_t index = 0; index < size; ++index)
        boards[index] = static_cast<std::uint32_t>((words_[index] * reciprocals_[symmetries_[index]]) >> 31U);
      for (std::size_t digit = 0; digit < block.digits; ++digit) {
        Digit* digits = digits_at(digit);
        std::uint64_t sum = 0;  // 512 times 10! times a digit is below 2^63.
        Digit bits = 0;
        for (std::size_t index = 0; index < size; ++index) {
          sum += std::uint64_t{boards[index]} * digits[index];
          // If every arrangement has a line, so has every one with more stones.
          digits[index] &= boards[index] == 0 ? 0 : ~Digit{0};
          bits |= digits[index];
        }
        sums_[digit] += sum;
        bound_[digit] |= bits;
      }
    });
  }

  RowFiller filler;

 private:
  void add_range(WeightBlock& block, std::size_t row, std::size_t first, std::size_t end,
                 std::uint32_t symmetries) {
    const std::size_t offset = block.taller->start(block.taller_blacks(row));
    const std::uint64_t lower_word = block.lower->words()[row];
    const std::size_t shift = to_size(block.lower->stones());
    while (first < end) {
      if (size_ == 0) start_ = block.row_start(row) + first;
      const std::size_t count = std::min(end - first, batch_size - size_);
      const std::uint64_t* taller_words = block.taller->words() + offset + first;
      const std::uint8_t* taller_symmetries = block.taller->symmetries() + offset + first;
      support::with_best_instructions([=, words = &words_[size_], both = &symmetries_[size_]] {
        for (std::size_t index = 0; index < count; ++index)
          words[index] = (taller_words[index] << shift) | lower_word;
        for (std::size_t index = 0; index < count; ++index)
          both[index] = symmetries * taller_symmetries[index];
      });
      first += count;
      size_ += count;
      if (size_ == batch_size) flush(block);
    }
  }

  support::Work* work_;
  const Arrangements* arrangements_;
  const std::uint32_t* reciprocals_;
  support::Buffer<WidePlane> scratch_;
  std::size_t start_ = 0;  ///< Of the batch, in the block.
  std::size_t size_ = 0;
  BatchWords words_{};

  std::array<std::uint32_t, batch_size> symmetries_{};
  std::array<__uint128_t, most_digits> sums_{};
  std::array<Digit, most_digits> bound_{};
};

class MultisetCount {
 public:
  MultisetCount(support::Work& work, const Task& task)
      : work_(&work),
        task_(task),
        store_(work, task),
        profiles_(work, task, store_.alphabet()),
        arrangements_(work, task.rules.size.width, task.rules.connect, task.rows()),
        reciprocals_(reciprocals_for(work, task.rules.size.width)),
        counters_(work.threads()) {}

  Tally run(const Message& stage, Checkpoint& checkpoint, std::size_t passes) {
    // Two passes are not worth their time unless one would come close to the limit.
    const bool is_tight = profiles_.peak_bytes(12, most_digits) > work_->memory_free() / 16 * 15;
    passes_ = passes != 0 ? passes : (task_.by_chance && is_tight ? 2 : 1);
    checkpoint.resume([&](support::StoredFile& file) { read(file); });
    if (sums_.empty())
      work_->require(profiles_.peak_bytes(0, pass_digits()), support::say("this_count", "this count"));
    work_->stage(stage, multisets_before(passes_ * lengths()));
    work_->advance(multisets_before(steps()));
    while (steps() < passes_ * lengths()) {
      add_layer();
      std::uint64_t bytes = 0;
      for (const WeightBlock& block : layer_) bytes += block.weights.size() * sizeof(Digit);
      checkpoint.offer(bytes, [&](support::StoredFileWriter& file) { write(file); });
    }
    return tally();
  }

 private:
  [[nodiscard]] std::size_t lengths() const { return to_size(task_.moves) + 1; }
  [[nodiscard]] std::size_t sums_per_step() const { return to_size(task_.rules.size.width) + 1; }
  // The layers that are done, in all passes.
  [[nodiscard]] std::size_t steps() const { return sums_.size() / sums_per_step(); }
  [[nodiscard]] int stones_at(std::size_t step) const { return static_cast<int>(step % lengths()); }

  // With two passes, the first works modulo B = 2^(32 * digits) and the second modulo B - 1.
  // A sum is a chance times its scale, and every scale is below B * (B - 1).
  [[nodiscard]] std::size_t pass_digits() const {
    if (passes_ == 1) return most_digits;
    return (profiles_.largest_scale() * 2).limbs().size();
  }

  [[nodiscard]] BigCount whole_sum(std::size_t index) const {
    if (passes_ == 1) return sums_[index];
    std::vector<Digit> power(pass_digits());
    power.push_back(1);
    const BigCount base = number_of(power);
    const BigCount low = sums_[index] % base;
    const BigCount other = base - 1;
    return low + base * ((sums_[index + (sums_.size() / 2)] + other - low) % other);
  }

  [[nodiscard]] Tally tally() const {
    const std::vector<BigCount> move_weights = task_.move_weights();
    Tally tally;
    BigCount scale = 1;
    BigCount before = 1;
    for (int stones = 0; stones <= task_.moves; ++stones, scale *= move_weights[1]) {
      BigCount line_free;
      BigCount extensions;
      for (int full = 0; full <= task_.rules.size.width; ++full) {
        BigCount sum = whole_sum((to_size(stones) * sums_per_step()) + to_size(full));
        if (sum != 0) sum = sum * scale / profiles_.scale(stones, full);
        const std::size_t open = to_size(task_.rules.size.width - full);
        line_free += sum;
        extensions += sum * move_weights[open] * open;
      }
      if (line_free > before) throw CheckError("internal error: more sequences go on than there are");
      tally.add(std::exchange(before, extensions), line_free);
    }
    return tally;
  }

  [[nodiscard]] std::uint64_t multisets_before(std::size_t end) const {
    double sum = 0;
    for (std::size_t step = 0; step < end; ++step) {
      for (const Profile& profile : profiles_.layer(stones_at(step))) sum += profile.multisets;
    }
    return static_cast<std::uint64_t>(sum);
  }

  void add_layer() {
    const int stones = stones_at(steps());
    std::vector<WeightBlock> before = std::exchange(layer_, {});
    std::vector<BigCount> by_full(sums_per_step());
    for (const Profile& profile : profiles_.layer(stones)) {
      work_->poll();
      by_full[to_size(profile.full)] += add_block(stones, profile, before);
      for (const Profile::Parent& parent : profile.parents) {
        if (parent.is_last_use) before[parent.index] = {};
      }
    }
    sums_.insert(sums_.end(), by_full.begin(), by_full.end());
  }

  // Returns the weight of the block's line-free sequences.
  BigCount add_block(int stones, const Profile& profile, const std::vector<WeightBlock>& before) {
    std::vector<ParentGroup> groups;
    BigCount bound = stones == 0 ? 1 : 0;
    BigCount sum_bound;
    for (const Profile::Parent& parent : profile.parents) {
      const BigCount most = number_of(before[parent.index].bound) * to_size(parent.copies);
      const BigCount multiplier =
          profiles_.multiplier(stones, profile.full, parent.height == task_.rules.size.height);
      if (most == 0) continue;
      if (groups.empty() || groups.back().multiplier != digits_of(multiplier)) {
        groups.push_back({.multiplier = digits_of(multiplier)});
        sum_bound = 0;
      }
      groups.back().by_height[to_size(parent.height)] = &before[parent.index];
      groups.back().sum_digits = digits_of(sum_bound += most).size();
      bound += most * multiplier;
    }
    WeightBlock& block = layer_.emplace_back(*work_, store_, profile.heights,
                                             std::min(digits_of(bound).size(), pass_digits()));
    block.wraps = steps() >= lengths();
    if (stones == 0) block.weights[0] = 1;
    if (block.weights.size() != 0) return count_block(block, profile.heights, groups);
    work_->advance(block.size());
    return 0;
  }

  BigCount count_block(WeightBlock& block, const Heights& heights, std::span<const ParentGroup> groups) {
    std::vector<int> first_bits(heights.size());
    int bit = 0;
    const std::size_t lower = block.lower->heights().size();
    for (std::size_t step = 1; step <= heights.size(); ++step) {
      const std::size_t place = step <= lower ? lower - step : heights.size() + lower - step;
      first_bits[place] = std::exchange(bit, bit + heights[place]);
    }
    arrangements_.prepare(heights, first_bits);

    const std::size_t sum_digits = task_.by_chance ? digits_of(profiles_.largest_scale()).size() + 1 : 0;
    const std::size_t rows = block.lower->size();
    const std::size_t pieces = 1 + (block.size() / (heights.size() <= 8 ? 16384 : 4096));
    const std::size_t grain = (rows + pieces - 1) / pieces;
    work_->parallel_for(rows, grain, [&](std::size_t first, std::size_t end, unsigned worker) {
      std::unique_ptr<RowCounter>& counter = counters_[worker];
      if (!counter)
        counter = std::make_unique<RowCounter>(*work_, RowFiller(*work_, store_.alphabet(), sum_digits),
                                               arrangements_, reciprocals_);
      for (std::size_t row = first; row < end; ++row) {
        if (block.row_start(row) == block.row_start(row + 1)) continue;
        counter->filler.fill(block, row, groups);
        counter->add_row(block, row);
      }
      counter->flush(block);
      work_->advance(block.row_start(end) - block.row_start(first));
    });
    BigCount sum;
    for (const std::unique_ptr<RowCounter>& counter : counters_) {
      if (counter) sum += counter->finish(block);
    }
    return sum;
  }

  void write(support::StoredFileWriter& file) const {
    file.write(std::uint64_t{passes_});
    write_numbers(file, sums_);
    for (const WeightBlock& block : layer_) {
      file.write(std::uint64_t{block.digits});
      file.write_array(std::span(block.bound));
      write_polling(*work_, file, block.weights.span());
    }
  }

  void read(support::StoredFile& file) {
    passes_ = file.read<std::uint64_t>() == 2 ? 2 : 1;
    sums_ = read_numbers(file, sums_per_step(), passes_ * lengths() * sums_per_step());
    if (sums_.size() % sums_per_step() != 0 || profiles_.layers() != lengths())
      file.refuse("its totals are damaged");
    for (const Profile& profile : profiles_.layer(stones_at(steps() - 1))) {
      const auto digits = file.read<std::uint64_t>();
      if (digits >= most_digits) file.refuse("its table is damaged");
      WeightBlock& block =
          layer_.emplace_back(*work_, store_, profile.heights, static_cast<std::size_t>(digits));
      file.read_into(std::span(block.bound));
      read_polling(*work_, file, block.weights.span());
    }
  }

  support::Work* work_;
  Task task_;
  TupleStore store_;
  Profiles profiles_;
  Arrangements arrangements_;
  support::Buffer<std::uint32_t> reciprocals_;
  std::vector<std::unique_ptr<RowCounter>> counters_;  ///< By worker.
  std::vector<WeightBlock> layer_;
  std::size_t passes_ = 1;
  std::vector<BigCount> sums_;  ///< Of the line-free sequences: by pass, by stones, and by full columns.
};

}  // namespace

bool suits_multisets(const Task& task) {
  const int width = task.rules.size.width;
  const int connect = task.rules.connect;
  return task.rules.gravity && connect >= 3 && connect <= width && width <= most_columns &&
         task.rows() <= most_rows && task.moves >= (2 * connect) - 1 && task.moves <= most_stones &&
         Arrangements::has_few_windows(width, connect);
}

Tally tally_by_multisets(support::Work& work, const Task& task, const Message& stage, Checkpoint& checkpoint,
                         std::size_t passes) {
  return MultisetCount(work, task).run(stage, checkpoint, passes);
}

}  // namespace inarow::games
