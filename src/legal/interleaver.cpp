#include "legal/interleaver.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace inarow::legal {
namespace {

constexpr std::uint8_t past_the_end = 2;
constexpr unsigned column_bits = 10;
constexpr std::uint32_t column_mask = (1U << column_bits) - 1;
constexpr std::uint32_t untried = std::numeric_limits<std::uint32_t>::max();

}  // namespace

bool Interleaver::interleave(std::span<const Column> columns, unsigned first_colour,
                             std::vector<int>& moves) {
  std::size_t stones = 0;
  for (const Column column : columns) stones += column.size();
  const unsigned last_colour = (first_colour + stones + 1) % 2;
  bool backwards = false;
  // The first two tries allow no step back at all, and settle most boards.
  for (std::uint64_t patience = 0;;
       patience = backwards ? 4 * patience + 64 : patience, backwards = !backwards) {
    lay_out(columns, backwards);
    const Verdict verdict = search(backwards ? last_colour : first_colour, stones, patience);
    if (!dead_ends_.empty()) dead_ends_ = support::KeyTable<char>(*work_);
    if (verdict == Verdict::impossible) return false;
    if (verdict == Verdict::found) break;
  }
  if (backwards) std::ranges::reverse(path_);
  for (const std::uint32_t choice : path_)
    moves.push_back(static_cast<int>(column_mask - (choice & column_mask)) + 1);
  return true;
}

// Two equal stones in a row need another column to play between them, so columns with many such pairs
// go first, while the others still have stones to offer.
void Interleaver::lay_out(std::span<const Column> columns, bool backwards) {
  std::size_t places = 0;
  for (const Column column : columns) places += column.size() + 1;
  colours_.resize(places);
  urgency_.resize(places);
  places_.resize(columns.size());
  rests_.clear();
  for (std::uint32_t index = 0, start = 0; index < columns.size(); ++index) {
    const Column column = columns[index];
    places_[index] = start;
    start += static_cast<std::uint32_t>(column.size()) + 1;
    std::uint32_t place = start - 1;
    colours_[place] = past_the_end;
    for (std::uint32_t left = 0, weight = 0; left < column.size(); ++left, --place) {
      const std::uint8_t colour = column[backwards ? left : column.size() - 1 - left];
      weight += colour == colours_[place] ? 4 : 1;
      colours_[place - 1] = colour;
      urgency_[place - 1] = weight << column_bits | (column_mask - index);
    }
  }
}

std::uint32_t Interleaver::best_choice(unsigned colour, std::uint32_t below) const {
  std::uint32_t best = 0;
  for (const std::uint32_t place : places_) {
    const bool allowed = (static_cast<unsigned>(colours_[place] == colour) &
                          static_cast<unsigned>(urgency_[place] < below)) != 0;
    best = std::max(best, urgency_[place] & (0U - static_cast<std::uint32_t>(allowed)));
  }
  return best;
}

Interleaver::Verdict Interleaver::search(unsigned colour, std::size_t stones, std::uint64_t patience) {
  path_.clear();
  for (std::uint32_t below = untried, steps = 1; path_.size() < stones; colour ^= 1U, ++steps) {
    if (steps % 1024 == 0) work_->poll();
    const bool known_dead = below == untried && !dead_ends_.empty() && dead_ends_.find(situation()) != 0;
    if (const std::uint32_t choice = known_dead ? 0 : best_choice(colour, below); choice != 0) {
      ++places_[column_mask - (choice & column_mask)];
      path_.push_back(choice);
      below = untried;
      continue;
    }
    if (path_.empty()) return Verdict::impossible;
    if (patience-- == 0) return Verdict::undecided;
    if (!known_dead) dead_ends_.number(situation());
    below = path_.back();
    path_.pop_back();
    --places_[column_mask - (below & column_mask)];
  }
  return Verdict::found;
}

// What remains to be played, without regard to which column holds what.
const std::string& Interleaver::situation() {
  if (rests_.empty()) {
    rests_.resize(colours_.size());
    std::vector<std::array<std::uint32_t, 2>> longer(1);
    for (std::size_t place = colours_.size(); place-- > 0;) {
      if (colours_[place] == past_the_end) continue;
      std::uint32_t& known = longer[rests_[place + 1]][colours_[place]];
      const bool is_new = known == 0;
      if (is_new) known = static_cast<std::uint32_t>(longer.size());
      rests_[place] = known;
      if (is_new) longer.emplace_back();
    }
  }
  sorted_rests_.clear();
  for (const std::uint32_t place : places_) sorted_rests_.push_back(rests_[place]);
  std::ranges::sort(sorted_rests_);
  situation_.clear();
  for (std::uint32_t rest : sorted_rests_) {
    // Seven bits a byte, with the high bit set on all but the last.
    for (; rest >= 128; rest >>= 7U) situation_.push_back(static_cast<char>(rest | 128U));
    situation_.push_back(static_cast<char>(rest));
  }
  return situation_;
}

}  // namespace inarow::legal
