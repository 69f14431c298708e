#include "games/multisets/profiles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace inarow::games {
namespace {

// Newton's identity: k times the multisets of k columns is the sum, over j, of those of k - j columns,
// each with j copies of one more. The result is by black stones.
std::vector<double> multisets_of(const std::vector<Column>& columns, std::size_t copies) {
  const std::size_t height = to_size(height_of(columns.front()));
  std::vector<double> single(height + 1);
  for (const Column column : columns) ++single[to_size(blacks_of(column))];
  std::vector<std::vector<double>> ways{{1}};
  for (std::size_t k = 1; k <= copies; ++k) {
    std::vector<double> sum((k * height) + 1);
    for (std::size_t j = 1; j <= k; ++j) {
      for (std::size_t rest = 0; rest < ways[k - j].size(); ++rest) {
        for (std::size_t blacks = 0; blacks <= height; ++blacks)
          sum[rest + (j * blacks)] += ways[k - j][rest] * single[blacks] / static_cast<double>(k);
      }
    }
    ways.push_back(std::move(sum));
  }
  return ways.back();
}

double balanced_multisets(const Alphabet& alphabet, const Heights& heights) {
  std::vector<double> ways{1};
  for (auto first = heights.begin(); first != heights.end();) {
    const auto end = std::upper_bound(first, heights.end(), *first);
    const std::vector<double> group =
        multisets_of(alphabet[to_size(*first)], static_cast<std::size_t>(end - first));
    std::vector<double> product(ways.size() + group.size() - 1);
    for (std::size_t left = 0; left < ways.size(); ++left) {
      for (std::size_t right = 0; right < group.size(); ++right)
        product[left + right] += ways[left] * group[right];
    }
    ways = std::move(product);
    first = end;
  }
  return ways[ways.size() / 2];
}

double roughly(const BigCount& number) {
  double value = 0;
  for (std::size_t limb = number.limbs().size(); limb-- > 0;)
    value = std::ldexp(value, 64) + static_cast<double>(number.limbs()[limb]);
  return value;
}

constexpr double beyond_any_memory = 1e19;

}  // namespace

Profiles::Profiles(support::Work& work, const Task& task, const Alphabet& alphabet)
    : task_(task), alphabet_(&alphabet) {
  find_scales();
  layers_.push_back({{.heights = Heights(to_size(task.rules.size.width)), .multisets = 1}});
  std::vector<double> sequences{1};
  const auto is_huge = [](const Profile& profile) { return profile.multisets > beyond_any_memory; };
  for (int stones = 1; stones <= task.moves && std::ranges::none_of(layers_.back(), is_huge); ++stones) {
    work.poll();
    add_layer();
    forecast_layer(sequences);
  }
}

std::uint64_t Profiles::peak_bytes(int more_bits, std::size_t digit_limit) const {
  const auto bytes_of = [&](const Profile& profile) {
    const double digits = std::ceil((profile.mean_bits + more_bits) / 32);
    return profile.multisets * 4 * std::clamp(digits, 1.0, static_cast<double>(digit_limit));
  };
  double held = 0;
  double peak = 0;
  for (std::size_t stones = 0; stones < layers_.size(); ++stones) {
    for (const Profile& profile : layers_[stones]) {
      held += bytes_of(profile);
      peak = std::max(peak, held);
      for (const Profile::Parent& parent : profile.parents)
        held -= parent.is_last_use ? bytes_of(layers_[stones - 1][parent.index]) : 0;
    }
  }
  return static_cast<std::uint64_t>(std::min(peak, beyond_any_memory));
}

void Profiles::find_scales() {
  const Size size = task_.rules.size;
  scales_.assign(to_size(task_.moves) + 1, std::vector<BigCount>(to_size(size.width) + 1, 1));
  if (!task_.by_chance) return;
  for (int stones = 0; stones <= task_.moves; ++stones) {
    for (int full = 0; full <= size.width; ++full) {
      BigCount& multiple = scales_[to_size(stones)][to_size(full)];
      if (stones < full * size.height || stones > size.cells() - (size.width - full)) multiple = 0;
      if (stones == 0 || multiple == 0) continue;
      for (int before = std::max(full - 1, 0); before <= full; ++before) {
        const BigCount needed = scale(stones - 1, before) * to_size(size.width - before);
        if (needed != 0) multiple *= needed / common_divisor(multiple, needed);
      }
    }
  }
}

BigCount Profiles::largest_scale() const {
  BigCount largest;
  for (const std::vector<BigCount>& by_full : scales_)
    largest = std::max(largest, *std::ranges::max_element(by_full));
  return largest;
}

BigCount Profiles::multiplier(int stones, int full, bool fills_column) const {
  if (!task_.by_chance) return 1;
  const int before = fills_column ? full - 1 : full;
  return scale(stones, full) / (scale(stones - 1, before) * to_size(task_.rules.size.width - before));
}

void Profiles::add_layer() {
  const std::vector<Profile>& before = layers_.back();
  std::map<Heights, std::vector<Profile::Parent>> children;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const Heights& heights = before[index].heights;
    for (std::size_t place = 0; place < heights.size(); ++place) {
      const int height = heights[place] + 1;
      if (height > task_.rows() || (place + 1 < heights.size() && heights[place + 1] < height)) continue;
      Heights taller = heights;
      taller[place] = height;
      const auto copies = static_cast<int>(std::ranges::count(taller, height));
      children[taller].push_back({.height = height, .index = index, .copies = copies});
    }
  }
  std::vector<Profile> profiles;
  profiles.reserve(children.size());
  for (auto& [heights, parents] : children) {
    const auto full = static_cast<int>(std::ranges::count(heights, task_.rules.size.height));
    profiles.push_back({.heights = heights, .full = full, .parents = std::move(parents)});
  }
  std::vector<bool> is_used(before.size());
  for (std::size_t index = profiles.size(); index-- > 0;) {
    for (Profile::Parent& parent : profiles[index].parents) {
      parent.is_last_use = !is_used[parent.index];
      is_used[parent.index] = true;
    }
  }
  layers_.push_back(std::move(profiles));
}

// `sequences` has the weight of all sequences that end on a profile. They spread over its colourings.
void Profiles::forecast_layer(std::vector<double>& sequences) {
  const int stones = static_cast<int>(layers_.size()) - 1;
  double colourings = 1;
  for (int white = 1; white <= stones / 2; ++white) colourings = colourings * (stones - white + 1) / white;
  const std::vector<double> before = std::exchange(sequences, {});
  for (Profile& profile : layers_.back()) {
    double& sum = sequences.emplace_back();
    for (const Profile::Parent& parent : profile.parents) {
      const bool fills = parent.height == task_.rules.size.height;
      sum += before[parent.index] * parent.copies * roughly(multiplier(stones, profile.full, fills));
    }
    profile.multisets = balanced_multisets(*alphabet_, profile.heights);
    profile.mean_bits = std::log2(sum / colourings);
  }
}

}  // namespace inarow::games
