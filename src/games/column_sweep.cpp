// The sum over multisets of columns, for boards with too many permutations to try, or none that matter.
// A sweep from left to right counts the line-free arrangements of all multisets at once.
#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "games/engines.hpp"
#include "games/weight_table.hpp"

namespace inarow::games {
namespace {

/// Stones from the bottom up: 'B', 'W', or '#' for one whose colour no longer matters.
using Stack = std::string;
/// A multiset's key is its stacks in ascending order, each followed by '/'. Empty columns are left out.
using Stacks = std::vector<std::string_view>;
using StackWeights = WeightTable<char>;

constexpr std::uint64_t bytes_per_entry = 32;  // At least.

Stacks unpacked(std::span<const char> key) {
  Stacks stacks;
  stacks.reserve(static_cast<std::size_t>(std::ranges::count(key, '/')));
  for (std::string_view rest(key.data(), key.size()); !rest.empty();
       rest.remove_prefix(stacks.back().size() + 1))
    stacks.emplace_back(rest.substr(0, rest.find('/')));
  return stacks;
}

int top_run(std::string_view stack) {
  return static_cast<int>(stack.size() - (stack.find_last_not_of(stack.back()) + 1));
}

// The key of the multiset with one stack more, and without `removed`, which is one of `stacks`.
std::string key_with(const Stacks& stacks, std::string_view added,
                     const std::string_view* removed = nullptr) {
  std::string key;
  const auto put = [&](std::string_view stack) { key.append(stack).push_back('/'); };
  for (const std::string_view& stack : stacks) {
    if (!added.empty() && added < stack) put(std::exchange(added, {}));
    if (&stack != removed) put(stack);
  }
  if (!added.empty()) put(added);
  return key;
}

bool has_lines_across(const Task& task) {
  return task.rules.connect > 1 && task.rules.connect <= task.rules.size.width &&
         (2 * task.rules.connect) - 1 <= task.moves;
}

// Past any memory, and within 64 bits. The forecasts below stop growing here.
constexpr double hopeless = 1e19;

// The stacks of up to `height` stones without a line, the empty one included.
double stacks_up_to(int height, int connect) {
  // Those that start with Black, by height. Each is a lower one and a top run, which is short of a line.
  std::vector<double> exactly{1};
  double stacks = 1;
  for (int stones = 1; stones <= height && stacks < hopeless; ++stones) {
    exactly.push_back(std::accumulate(exactly.end() - std::min(stones, connect - 1), exactly.end(), 0.0));
    stacks += 2 * exactly.back();
  }
  return stacks;
}

double multisets_among(double kinds, int width) {
  double multisets = 1;
  for (int column = 1; column <= width; ++column)
    multisets = std::min(multisets * (kinds + column - 1) / column, hopeless);
  return multisets;
}

double least_bytes(const Task& task) {
  const int width = task.rules.size.width;
  const int connect = task.rules.connect;
  // Every column can be this high at once.
  const int low = task.moves / width;
  if (connect == 1) return 0;
  // Filling one column after another makes no vertical line, so each multiset of heights is in some layer.
  if (!has_lines_across(task)) return bytes_per_entry * multisets_among(low + 1, width) / (task.moves + 1);
  // With K = 2, few multisets have an arrangement. Otherwise the sweep has many entries for most.
  if (connect == 2) return 0;
  const double alphabet = stacks_up_to(std::min(task.rows(), task.moves / 2), connect);
  return std::max(bytes_per_entry * alphabet, 16 * multisets_among(stacks_up_to(low, connect), width));
}

class ColumnSweep {
 public:
  ColumnSweep(support::Work& work, const Task& task)
      : work_(&work), task_(task), charge_(work), multisets_(work), runs_(work) {
    for (std::size_t index = 0; index < alphabet_.size(); ++index) {
      work.poll();
      if (alphabet_[index].size() == to_size(task.rows())) continue;
      for (const char stone : {'B', 'W'}) {
        Stack taller = alphabet_[index] + stone;
        if (top_run(taller) == task.rules.connect || !is_within_moves({}, taller)) continue;
        charge_.add(2 * (sizeof(Stack) + taller.size()));
        alphabet_.push_back(std::move(taller));
      }
    }
  }

  /// The number of line-free boards of each multiset that has one.
  StackWeights arrangements() {
    Counts counts(*work_, 2);
    counts.add(std::array{multisets_.number({}), runs_.number(Runs(3 * to_size(task_.rows())))},
               BigCount(1).limbs());
    for (int column = 0; column < task_.rules.size.width; ++column, work_->advance())
      counts = add_column(counts, task_.rules.size.width - column - 1);
    StackWeights boards(*work_);
    for (std::uint32_t entry = 1; entry < counts.keys().size(); ++entry) {
      if (entry % 256 == 0) work_->poll();
      boards.add(multisets_[counts.keys()[entry][0]], counts.limbs(entry));
    }
    return boards;
  }

 private:
  /// For each row and direction, the run that ends in the last column. White's are negative.
  using Runs = std::vector<int>;
  /// By the numbers of a multiset and of its runs.
  using Counts = WeightTable<std::uint32_t>;
  static constexpr std::uint32_t dead = ~std::uint32_t{0};

  [[nodiscard]] bool is_within_moves(std::span<const char> multiset, const Stack& stack) const {
    const auto stones = [&](char colour) {
      return std::ranges::count(multiset, colour) + std::ranges::count(stack, colour);
    };
    return stones('B') <= (task_.moves + 1) / 2 && stones('W') <= task_.moves / 2;
  }

  // Forgets the runs that are too near an edge to become lines.
  std::uint32_t runs_after(std::span<const int> before, const Stack& stack, int columns_left) {
    const int rows = task_.rows();
    Runs after(before.size());
    for (int row = 0; to_size(row) < stack.size(); ++row) {
      const int sign = stack[to_size(row)] == 'B' ? 1 : -1;
      for (int slope = -1; slope <= 1; ++slope) {
        const int from = row - slope;
        const int run =
            1 + (from < 0 || from == rows ? 0 : std::max(0, sign * before[to_size((3 * from) + slope + 1)]));
        if (run == task_.rules.connect) return dead;
        const int rows_left = slope < 0 ? row : rows - 1 - row;
        const int room = slope == 0 ? columns_left : std::min(columns_left, rows_left);
        if (run + room >= task_.rules.connect) after[to_size((3 * row) + slope + 1)] = sign * run;
      }
    }
    return runs_.number(after);
  }

  Counts add_column(const Counts& counts, int columns_left) {
    Counts next(*work_, 2);
    const std::array known{multisets_.size(), runs_.size()};
    for (const Stack& stack : alphabet_) {
      // What the stack makes of each, or 0 until that is needed.
      support::Buffer<std::uint32_t> next_multisets(*work_, known[0]);
      support::Buffer<std::uint32_t> next_runs(*work_, known[1]);
      for (std::uint32_t entry = 1; entry < counts.keys().size(); ++entry) {
        if (entry % 256 == 1) work_->poll();
        const auto key = counts.keys()[entry];
        std::uint32_t& multiset = next_multisets[key[0]];
        std::uint32_t& runs = next_runs[key[1]];
        if (multiset == 0 && !is_within_moves(multisets_[key[0]], stack)) multiset = dead;
        if (multiset == dead) continue;
        if (runs == 0) runs = runs_after(runs_[key[1]], stack, columns_left);
        if (runs == dead) continue;
        if (multiset == 0) multiset = multisets_.number(key_with(unpacked(multisets_[key[0]]), stack));
        next.add(std::array{multiset, runs}, counts.limbs(entry));
      }
    }
    return next;
  }

  support::Work* work_;
  Task task_;
  support::Charge charge_;
  std::vector<Stack> alphabet_{""};
  support::KeyTable<char> multisets_;
  support::KeyTable<int> runs_;
};

// The weight of the sequences without a vertical line, by the multiset that they end on.
class StackLayers {
 public:
  StackLayers(support::Work& work, const Task& task, const StackWeights* arrangements)
      : work_(&work), task_(task), arrangements_(arrangements), move_weights_(task.move_weights()) {}

  Tally run() {
    Tally tally;
    BigCount before = 1;
    StackWeights layer(*work_);
    StackWeights next(*work_);
    next.add({}, before.limbs());
    for (int stones = 0; stones <= task_.moves; ++stones, work_->advance()) {
      std::swap(layer, next);
      next.clear();
      BigCount line_free;
      BigCount extensions;
      for (std::uint32_t entry = 1; entry < layer.keys().size(); ++entry) {
        const Stacks stacks = unpacked(layer.keys()[entry]);
        const BigCount weight = layer.weight(entry);
        const BigCount share = line_free_share(layer.keys()[entry], stacks, weight);
        const std::size_t open = open_columns(stacks);
        line_free += share;
        extensions += share * move_weights_[open] * open;
        if (stones < task_.moves)
          drop_stone(stacks, weight * move_weights_[open], stones % 2 == 0 ? 'B' : 'W', next);
      }
      tally.add(std::exchange(before, extensions), line_free);
    }
    return tally;
  }

 private:
  [[nodiscard]] bool is_full(std::string_view stack) const {
    return stack.size() == to_size(task_.rules.size.height);
  }
  [[nodiscard]] std::size_t width() const { return to_size(task_.rules.size.width); }
  [[nodiscard]] std::size_t open_columns(const Stacks& stacks) const {
    std::size_t open = width();
    for (const std::string_view stack : stacks) open -= is_full(stack) ? 1U : 0U;
    return open;
  }

  // Every arrangement of a multiset has the same part of its weight.
  [[nodiscard]] BigCount line_free_share(std::span<const char> key, const Stacks& stacks,
                                         const BigCount& weight) const {
    work_->poll();
    if (arrangements_ == nullptr) return weight;
    BigCount all = 1;
    for (std::size_t index = 0, run = 0; index < stacks.size(); ++index) {
      run = index > 0 && stacks[index] == stacks[index - 1] ? run + 1 : 1;
      all = all * (width() - index) / run;
    }
    return weight / all * arrangements_->weight(arrangements_->keys().find(key));
  }

  // Without lines across, only the top run matters, and only if there is room to complete it.
  void forget_colours(Stack& stack) const {
    const int run = top_run(stack);
    const bool matters = run + task_.rows() - static_cast<int>(stack.size()) >= task_.rules.connect;
    std::fill(stack.begin(), stack.end() - (matters ? run : 0), '#');
  }

  void drop_stone(const Stacks& stacks, const BigCount& weight, char stone, StackWeights& next) const {
    const auto drop_on = [&](const std::string_view* below, std::size_t copies) {
      const std::string_view stack = below != nullptr ? *below : "";
      Stack taller = Stack(stack) + stone;
      if (copies == 0 || is_full(stack) || top_run(taller) == task_.rules.connect) return;
      if (arrangements_ == nullptr) forget_colours(taller);
      const std::string after = key_with(stacks, taller, below);
      if (arrangements_ != nullptr && arrangements_->keys().find(after) == 0) return;
      next.add(after, copies == 1 ? weight.limbs() : (weight * copies).limbs());
    };
    drop_on(nullptr, width() - stacks.size());
    for (auto first = stacks.begin(); first != stacks.end();) {
      const auto end = std::upper_bound(first, stacks.end(), *first);
      drop_on(&*first, static_cast<std::size_t>(end - first));
      first = end;
    }
  }

  support::Work* work_;
  Task task_;
  const StackWeights* arrangements_;  ///< None if every arrangement is free of lines.
  std::vector<BigCount> move_weights_;
};

}  // namespace

Tally tally_by_column_sweep(support::Work& work, const Task& task, const Message& stage) {
  work.require(static_cast<std::uint64_t>(std::min(least_bytes(task), hopeless)),
               support::say("this_count", "this count"));
  if (!has_lines_across(task)) {
    work.stage(stage, to_size(task.moves + 1));
    return StackLayers(work, task, nullptr).run();
  }
  work.stage(stage, to_size(task.rules.size.width + task.moves + 1));
  ColumnSweep sweep(work, task);
  const StackWeights arrangements = sweep.arrangements();
  return StackLayers(work, task, &arrangements).run();
}

}  // namespace inarow::games
