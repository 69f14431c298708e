#include "count/order/board_sets.hpp"

#include <bit>
#include <utility>

namespace inarow::count {

BoardSets::BoardSets(support::Work& work, std::size_t expected_nodes)
    : work_(&work), nodes_(work, expected_nodes), turned_(work, expected_nodes) {
  // The leaves take the first numbers, under keys that no node can have.
  for (Set leaf = black_to_move; leaf <= anything; ++leaf) nodes_.number({~leaf, ~leaf, ~leaf});
  resize_memos(expected_nodes);
}

Set BoardSets::make(const Branches& branches) { return nodes_.number(branches); }

template <Set (BoardSets::*Combine)(Set, Set)>
Set BoardSets::branchwise(Set left, Set right, Operation operation) {
  return remembered(left, right, operation, [&] {
    const Branches ours = branches(left);
    const Branches theirs = branches(right);
    const Branches both{(this->*Combine)(ours[black], theirs[black]),
                        (this->*Combine)(ours[white], theirs[white]),
                        (this->*Combine)(ours[lid], theirs[lid])};
    if (both == ours) return left;
    return both == theirs ? right : make(both);
  });
}

// The stones of a board decide whose turn it is, so two different leaves never meet.
Set BoardSets::unite(Set left, Set right) {
  if (left > right) std::swap(left, right);
  if (left == no_boards || left == right) return right;
  if (is_leaf(left)) throw CheckError("internal error: one board has two turns");
  return branchwise<&BoardSets::unite>(left, right, union_of);
}

Set BoardSets::intersect(Set left, Set right) {
  if (left == anything || left == right) return right;
  if (right == anything) return left;
  if (left > right) std::swap(left, right);
  return is_leaf(left) ? no_boards : branchwise<&BoardSets::intersect>(left, right, intersection);
}

Set BoardSets::subtract(Set left, Set right) {
  if (left == right) return no_boards;
  return is_leaf(left) || is_leaf(right) ? left : branchwise<&BoardSets::subtract>(left, right, difference);
}

Set BoardSets::after_turn(unsigned colour, Set set) {
  if (is_leaf(set)) return set == black_to_move + colour ? white_to_move - colour : no_boards;
  ensure_size(*work_, turned_, std::size_t{set} + 1);
  if (turned_[set][colour] == 0) {
    Branches next = branches(set);
    for (Set& branch : next) branch = after_turn(colour, branch);
    const Set result = make(next);
    turned_[set][colour] = result + 1;
  }
  return turned_[set][colour] - 1;
}

void BoardSets::forget_contexts() {
  if (computed_ == 0) return;
  for (Memo& memo : memos_) {
    if (memo.key[2] >= first_context) memo = {};
  }
}

void BoardSets::shrink_memos() {
  constexpr std::size_t small = std::size_t{1} << 18U;
  computed_ = 0;
  turned_ = {};
  if (memos_.size() <= small) return;
  memos_ = {};
  resize_memos(small);
}

void BoardSets::resize_memos(std::size_t least) {
  const support::Buffer<Memo> old =
      std::exchange(memos_, support::Buffer<Memo>(*work_, std::bit_ceil(least)));
  memo_shift_ = 64 - static_cast<unsigned>(std::countr_zero(memos_.size()));
  for (std::size_t moved = 0; const Memo& memo : old) {
    if (++moved % support::items_between_polls == 0) work_->poll();
    if (memo.key[2] != 0) memos_[hash_of(memo.key) >> memo_shift_] = memo;
  }
}

// A forgotten result is only computed again, so the memo may stay small when memory is short.
void BoardSets::housekeep() {
  work_->poll();
  const bool crowded = computed_ > 3 * memos_.size();
  if (crowded && 8 * memos_.size() * sizeof(Memo) < work_->memory_free()) resize_memos(2 * memos_.size());
}

}  // namespace inarow::count
