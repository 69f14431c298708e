#include "solve/free/table.hpp"

#include <bit>
#include <utility>

#include "inarow/errors.hpp"

namespace inarow::solve::free {
namespace {

constexpr std::size_t first_buckets = 512;
/// From this size the table grows only when the search has overrun it several times.
constexpr std::uint64_t ample_bytes = std::uint64_t{256} << 20U;
constexpr std::size_t buckets_between_polls = 1 << 14;

}  // namespace

void Table::enter(support::Work& work) {
  if (bytes() == 0 || bytes() > work.memory_free()) {
    buckets_ = {};
    work.require(first_buckets * sizeof(Bucket), support::say("placing_table", "the table of proofs"));
    buckets_ = {ledger_, first_buckets};
    stored_ = 0;
  }
  work.charge(bytes());
  may_grow_ = true;
}

void Table::grow_if_crowded(support::Work& work) {
  if (!may_grow_ || stored_ < std::uint64_t{buckets_.size()} * (bytes() < ample_bytes ? 1 : 8)) return;
  may_grow_ = false;  // A smaller table is only slower.
  if (2 * bytes() > work.memory_free() || ledger_.memory_used() + (2 * bytes()) > work.memory_limit()) return;
  support::Buffer<Bucket> larger;
  try {
    larger = {ledger_, 2 * std::uint64_t{buckets_.size()}};
  } catch (const LimitError&) {
    return;
  }
  for (std::size_t i = 0; i < buckets_.size(); ++i) {
    if (i % buckets_between_polls == 0) work.poll();
    for (const Entry& entry : buckets_[i]) {
      if (entry.key.kind != 0) put(larger, entry);
    }
  }
  work.charge(bytes());
  buckets_ = std::move(larger);
  may_grow_ = true;
}

void Table::store(const Attack& attack, const Proof& proof, std::uint64_t nodes) noexcept {
  ++stored_;
  put(buckets_, {.key = key_of(attack),
                 .wins = proof.wins,
                 .stones = static_cast<std::uint8_t>(proof.wins ? proof.stones : attack.stones),
                 .cell = static_cast<std::int16_t>(proof.cell),
                 .cost = static_cast<std::uint8_t>(std::bit_width(nodes)),
                 .zone = proof.zone});
}

void Table::put(support::Buffer<Bucket>& buckets, const Entry& entry) noexcept {
  auto& [dearer, newer] = buckets[index_of(entry.key, buckets.size())];
  if (dearer.key == entry.key && dearer.wins == entry.wins) {
    dearer = entry;
  } else if (entry.cost >= dearer.cost) {
    newer = std::exchange(dearer, entry);
  } else {
    newer = entry;
  }
}

}  // namespace inarow::solve::free
