#include "solve/free/search.hpp"

#include <algorithm>
#include <bit>
#include <exception>

#include "solve/free/blocking.hpp"
#include "support/work/cpu.hpp"

namespace inarow::solve::free {
namespace {

constexpr std::uint64_t nodes_between_polls = 512;
/// Lines that weigh more have hardly ever a pairing.
constexpr std::uint64_t heaviest_to_pair = 2 * Survey::filled;
/// A fork is tried first, and then the move that wins if the defender only blocks. No weight comes near them.
constexpr std::uint32_t fork_merit = 1U << 30U;
constexpr std::uint32_t hint_merit = 1U << 29U;

class GaveUp : public std::exception {};

Proof held(Cells zone) {
  Proof proof;
  proof.zone.add(zone);
  return proof;
}

/// The mover's proof, from the one that follows its move.
Proof by_playing(const Attack& attack, int cell, Proof next) {
  next.zone.add(only(cell));
  next.cell = cell;
  if (attack.attacker_moves) ++next.stones;
  return next;
}

/// The cells with which a side makes two threats at once.
Cells forks_of(const Lines& lines) {
  Cells once = 0;
  Cells twice = 0;
  for (const Line& line : lines.all()) {
    const Cells gaps = std::popcount(line.gaps) == 2 ? line.gaps : 0;
    twice |= once & gaps;
    once |= gaps;
  }
  return twice;
}

/// A threat whose answer is of no other use to the defender. With stones to spare, an attacker that need not
/// fear the defender's lines loses nothing by making it at once.
std::optional<Line> find_free_threat(const Lines& lines) {
  const Cells lone = lines.lone_gaps();
  for (const Line& line : lines.all()) {
    if (std::popcount(line.gaps) == 2 && (line.gaps & lone) != 0) return Line{line.gaps & ~lone, line.gaps};
  }
  return std::nullopt;
}

}  // namespace

/// The moves of a position, and the proof that they all fail, as far as it has come.
struct Search::Moves {
  Cells unrefuted = 0;
  Cells worth_trying = 0;
  ByCell<std::uint32_t> merit;
  ByCell<std::uint8_t> better;  ///< For each move that is not worth trying, one that is and does as well.
  Proof failure;

  [[nodiscard]] int next() const {
    int best = no_cell;
    for (const int cell : SetBits(unrefuted & worth_trying)) {
      if (best == no_cell || merit[cell] > merit[best]) best = cell;
    }
    return best;
  }

  /// A move outside the core of the zone fails too, since it would even if it came on top of `cell`.
  void refute(int cell, const Zone& zone) {
    unrefuted &= ~only(cell);
    failure.zone.add((unrefuted & ~zone.core()) != 0 ? zone.tightened() : zone);
    unrefuted &= zone.core();
  }
};

void Search::enter(support::Work& work) {
  work_ = &work;
  table_.enter(work);
}

std::optional<Proof> Search::prove(const Attack& attack, std::uint64_t stop_at) {
  stop_at_ = stop_at;
  check_in_at_ = std::min(check_in_at_, stop_at);
  try {
    return visit(attack);
  } catch (const GaveUp&) {
    return std::nullopt;
  }
}

[[gnu::noinline]] void Search::check_in() {
  if (nodes_ >= stop_at_) throw GaveUp();
  work_->poll();
  table_.grow_if_crowded(*work_);
  check_in_at_ = std::min(stop_at_, nodes_ + nodes_between_polls);
}

[[gnu::noinline]] Proof Search::visit(const Attack& attack) {
  if (nodes_ >= check_in_at_) check_in();
  ++nodes_;
  return support::with_best_instructions([&] { return examine(attack); });
}

/// Takes from the position all that cannot matter, so that many positions become one, and proves that one.
INAROW_FLATTENED Proof Search::examine(Attack attack) {
  // What a proof for each side has to add to its zone, for the lines that it never sees.
  Zone if_held = attacking_.collect(grid_, attack.attacker, attack.open, attack.stones);
  if (attacking_.empty()) return {.zone = if_held};
  Zone if_won;
  defending_.clear();
  if (attack.racing)
    if_won = defending_.collect(grid_, attack.defender, attack.open, attack.defender_stones());
  attack.racing = !defending_.empty();
  const auto completed = [&](Proof proof) {
    proof.zone.add(proof.wins ? if_won : if_held);
    return proof;
  };

  const Lines& own = attack.attacker_moves ? attacking_ : defending_;
  const Lines& other = attack.attacker_moves ? defending_ : attacking_;
  if (own.threats() != 0) {
    return completed(by_playing(attack, first_of(own.threats()),
                                {.wins = attack.attacker_moves, .zone = other.unfilled()}));
  }
  if (other.threats() != 0) return completed(answer_threats(attack, own, other.threats()));

  if (attack.racing) {
    survey_.clear();
    survey_.add(attacking_);
    survey_.add(defending_);
  } else {
    if_held.add(drop_paired_lines());
    if (attacking_.empty()) return {.zone = if_held};
  }
  const Line attacked = attacking_.joined();
  const Line defended = defending_.joined();
  attack.open = attacked.gaps | defended.gaps;
  attack.attacker &= attacked.cells;
  attack.defender &= defended.cells;
  if (const auto known = table_.find(attack)) return completed(*known);
  if (const auto blockade = find_blockade(attack)) return completed(held(*blockade));

  const std::uint64_t before = nodes_;
  const Proof proof = completed(try_moves(attack));
  Proof stored = proof;
  stored.zone = proof.zone.mapped([&](Cells cells) { return cells & attack.open; });
  table_.store(attack, stored, nodes_ - before);
  return proof;
}

/// The mover cannot fill a line at once, and the other side can.
INAROW_FLATTENED Proof Search::answer_threats(const Attack& attack, const Lines& own, Cells threats) {
  const Cells others = without_first(threats);
  Proof failure{.wins = !attack.attacker_moves, .stones = 1, .zone = own.unfilled().tightened()};
  failure.zone.add(threats ^ without_first(others));
  if (others != 0) return failure;
  const int block = first_of(threats);
  const Proof next = visit(attack.after(block));
  if (next.wins == attack.attacker_moves) return by_playing(attack, block, next);
  failure.stones = next.stones;
  failure.zone.add(next.zone);
  return failure;
}

/// Pairs the attacker's twin cells, which stops all the lines through them and costs the defender nothing.
/// Returns those cells, and surveys the lines that are left.
INAROW_FLATTENED Cells Search::drop_paired_lines() {
  Cells paired = 0;
  while (true) {
    paired |= drop_freely_paired(attacking_);
    survey_.clear();
    survey_.add(attacking_);
    const Cells twins = survey_.find_twins(attacking_.joined().gaps);
    if (twins == 0) return paired;
    paired |= twins;
    attacking_.drop_if([&](const Line& line) { return (line.gaps & twins) != 0; });
  }
}

/// The cells with which the defender stops every line, if that is plain to see.
INAROW_FLATTENED std::optional<Cells> Search::find_blockade(const Attack& attack) const {
  if (attack.racing) return std::nullopt;
  if (survey_.total_weight() < heaviest_to_pair) {
    if (const auto paired = find_pairing(attacking_)) return paired;
  }
  // Erdős and Selfridge: a defender that always takes the heaviest cell never lets the total weight rise.
  std::uint64_t gain = 0;
  for (const int cell : SetBits(attack.attacker_moves ? attack.open : 0))
    gain = std::max(gain, survey_.weight(cell));
  if (survey_.total_weight() + gain < Survey::filled) return attack.open;
  return std::nullopt;
}

INAROW_FLATTENED Search::Moves Search::list_moves(const Attack& attack) const {
  Moves moves;
  moves.failure.wins = !attack.attacker_moves;
  moves.unrefuted = attack.open;
  moves.worth_trying = survey_.undominated(attack.open);
  for (const int cell : SetBits(attack.open & ~moves.worth_trying)) {
    moves.better[cell] = static_cast<std::uint8_t>(first_of(survey_.betters(cell) & moves.worth_trying));
  }
  if (attack.racing || attack.attacker_moves) {
    const Cells forks = forks_of(attack.attacker_moves ? attacking_ : defending_);
    for (const int cell : SetBits(moves.worth_trying)) {
      moves.merit[cell] =
          static_cast<std::uint32_t>(survey_.weight(cell) >> 20U) + (has(forks, cell) ? fork_merit : 0);
    }
  } else {
    moves.merit = blocking_merits(attacking_);
  }
  if (!attack.racing && attack.attacker_moves && attack.stones == unlimited) {
    if (const auto threat = find_free_threat(attacking_)) {
      moves.unrefuted = moves.worth_trying = threat->cells;
      moves.failure.zone.add(threat->gaps);
    }
  }
  return moves;
}

INAROW_FLATTENED Proof Search::try_moves(const Attack& attack) {
  Moves moves = list_moves(attack);
  if (attack.racing) {
    Attack blocking = attack;
    blocking.racing = false;
    const Proof proof = visit(blocking);
    if (!proof.wins) return proof;
    if (proof.cell != no_cell) moves.merit[proof.cell] += hint_merit;
  }
  for (int cell = moves.next(); cell != no_cell; cell = moves.next()) {
    const Proof next = visit(attack.after(cell));
    if (next.wins == attack.attacker_moves) return by_playing(attack, cell, next);
    moves.failure.stones = std::max(moves.failure.stones, next.stones);
    moves.refute(cell, next.zone);
    for (const Symmetry& symmetry : grid_.symmetries()) {
      const int image = symmetry.image[cell];
      if (has(moves.unrefuted, image) && symmetry.keeps(attack.attacker) && symmetry.keeps(attack.defender) &&
          symmetry.keeps(attack.open)) {
        moves.refute(image, next.zone.mapped(symmetry));
      }
    }
  }
  // A move stays the worse one only while the better one is open.
  for (const int cell : SetBits(moves.unrefuted)) moves.failure.zone.add(only(moves.better[cell]));
  return moves.failure;
}

}  // namespace inarow::solve::free
