// Makes a profile's block from the blocks that its moves lead to.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "values/block_packer.hpp"
#include "values/sides.hpp"

namespace inarow::values {

/// For one thread.
class BlockMaker {
 public:
  BlockMaker(const Sides& sides, BlockPacker& packer, support::Work& work);

  /// `children` go with `moves`, which are all those of the profile. Valid until the packer is used again.
  Block make(Profile profile, std::span<const Move> moves, std::span<const Block> children);

 private:
  /// Where a move's row number lies in a key.
  struct Field {
    std::size_t word;
    unsigned shift;
    Word mask;

    [[nodiscard]] Id of(const Word* key) const noexcept { return static_cast<Id>((key[word] >> shift) & mask); }
  };

  /// The states of one side, sorted into classes that must have equal values. A class's key is the
  /// crossing lines that one move may finish, and the row that each move leads to.
  /// Class 0 is of the states that win at once, whatever is on the other side.
  struct Classes {
    explicit Classes(support::Work& work) : keys(work), of_state(work) {}

    RowSet keys;
    Scratch<Id> of_state;
    std::vector<Field> fields;
  };

  struct Turn {
    std::size_t mover;
    Lines finishing;  ///< The crossing lines that lack one stone, in a cell that can be played.
    std::span<const Move> moves;
    std::span<const Block> children;
  };

  void classify(const Turn& turn, bool is_left, const Shape& shape, const Shape& other, Classes& classes);
  void turn_children(const Turn& turn);
  void merge_moves(const Turn& turn);

  const Sides* sides_;
  BlockPacker* packer_;
  support::Work* work_;
  Classes left_;
  Classes right_;
  Scratch<Id> open_states_;
  Scratch<Word> keys_;
  Scratch<Id> picks_;
  std::vector<Scratch<Word>> turned_;  ///< For each move: by the child's left row, then by right class.
  Scratch<Word> finished_;             ///< For each crossing line, the right classes that have it ready.
  Scratch<Word> row_;
  Scratch<Id> left_row_of_class_;
};

}  // namespace inarow::values
