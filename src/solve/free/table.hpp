// The proofs that the search has made. An entry holds its whole position, so none is mistaken for another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "solve/free/proof.hpp"
#include "support/numbers/random.hpp"
#include "support/work/buffer.hpp"
#include "support/work/work.hpp"

namespace inarow::solve::free {

class Table {
 public:
  /// It borrows its memory from `ledger`, as do the tables with which it shares a limit.
  explicit Table(support::Work& ledger) : ledger_(ledger) {}

  /// Counts the table against the budget of `work`, or starts a small one if it does not fit. Call it once
  /// for each Work, before the others.
  void enter(support::Work& work);
  /// Doubles the table if it is crowded and `work` has the memory.
  void grow_if_crowded(support::Work& work);

  [[nodiscard]] std::optional<Proof> find(const Attack& attack) const noexcept {
    const Key key = key_of(attack);
    for (const Entry& entry : buckets_[index_of(key, buckets_.size())]) {
      if (entry.key != key || (entry.wins ? entry.stones > attack.stones : entry.stones < attack.stones))
        continue;
      return Proof{.wins = entry.wins, .stones = entry.stones, .cell = entry.cell, .zone = entry.zone};
    }
    return std::nullopt;
  }
  /// `nodes` is what the proof cost. The dearer one stays when there is no room for both.
  void store(const Attack& attack, const Proof& proof, std::uint64_t nodes) noexcept;

 private:
  struct Key {
    Cells for_attacker;
    Cells for_defender;
    std::uint8_t kind;  ///< Never 0, which marks a free entry.

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Entry {
    Key key;
    bool wins;
    std::uint8_t stones;  ///< That a win takes, or that are too few for one.
    std::int16_t cell;
    std::uint8_t cost;
    Zone zone;
  };
  /// The dearer entry is the first.
  using Bucket = std::array<Entry, 2>;

  [[nodiscard]] static Key key_of(const Attack& attack) noexcept {
    return {attack.open | attack.attacker, attack.open | attack.defender,
            static_cast<std::uint8_t>(1 + (attack.attacker_moves ? 1 : 0) + (attack.racing ? 2 : 0))};
  }
  [[nodiscard]] static std::size_t index_of(const Key& key, std::size_t buckets) noexcept {
    const std::uint64_t hash =
        support::mix_bits(support::mix_bits(key.for_attacker + key.kind) ^ key.for_defender);
    return static_cast<std::size_t>(hash) & (buckets - 1);
  }
  static void put(support::Buffer<Bucket>& buckets, const Entry& entry) noexcept;
  [[nodiscard]] std::uint64_t bytes() const noexcept { return buckets_.size() * sizeof(Bucket); }

  support::Work& ledger_;
  support::Buffer<Bucket> buckets_;
  std::uint64_t stored_ = 0;
  bool may_grow_ = true;
};

}  // namespace inarow::solve::free
