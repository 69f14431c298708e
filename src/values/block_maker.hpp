// Makes a profile's block from the blocks that its moves lead to.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "values/layer.hpp"

namespace inarow::values {

/// A move, by the block that it leads to.
struct Move {
  Block block{};
  bool is_flipped = false;  ///< Whether that is the block of the image, with the sides changed over.
  /// For the left and the right side, the state after the move by the state before. Null if that is the same.
  std::array<const Id*, 2> next{};
};

/// For one thread.
class BlockMaker {
 public:
  BlockMaker(const Layout& layout, Scale scale, support::Work& work);

  /// `moves` are all but one that makes a line within the spine.
  Block make(const Sides& sides, Profile profile, std::span<const Move> moves, Layer& layer);

 private:
  /// Where a move's row number lies in a key.
  struct Field {
    std::size_t word;
    unsigned shift;
    Word mask;

    [[nodiscard]] Id of(const Word* key) const noexcept {
      return static_cast<Id>((key[word] >> shift) & mask);
    }
  };

  /// The states of one side, sorted into classes that must have equal values. A class's key is the
  /// crossing lines that one move may finish, and the row that each move leads to.
  /// Class 0 is of the states that win at once, whatever is on the other side.
  struct Classes {
    explicit Classes(support::Work& work) : keys(work), of_state(work), rows(work), row_of_class(work) {}

    RowSet keys;
    Scratch<Id> of_state;
    std::vector<Field> fields;
    RowSet rows;  ///< Of values, each once.
    Scratch<Id> row_of_class;
  };

  struct Turn {
    std::size_t stones;
    std::size_t planes;
    Lines finishing;  ///< The crossing lines that lack one stone, in a cell that can be played.
    std::span<const Move> moves;
  };

  void classify(const Turn& turn, std::size_t side, const Shape& shape, const Shape& other, Classes& classes);
  /// `sure` are the finishing lines with no stone on the other side.
  void classify_batch(const Turn& turn, std::size_t side, const Shape& shape, std::size_t first, Lines sure,
                      Classes& classes);
  void prepare_moves(const Turn& turn);
  /// A strip is the right classes that fit one vector, from `first`.
  void find_wins_at_once(const Turn& turn, std::size_t first, std::size_t count);
  template <std::size_t Planes>
  void merge_strip(const Turn& turn, Word* to, std::size_t stride);
  void drop_copies(const Turn& turn, const Word* values, std::size_t stride);

  const Layout* layout_;
  Scale scale_;
  support::Work* work_;
  Classes left_;
  Classes right_;
  Scratch<Word> keys_;
  RowSet line_sets_;     ///< The sets of finishing lines that the left classes have.
  Scratch<Id> sources_;  ///< For each left class, the number of that set and the row of each move.
  std::vector<Rows> children_;
  std::vector<Scratch<Word>> unflipped_;
  std::vector<Scratch<Word>> turned_;  ///< For each move, a strip of each left row of its block.
  Scratch<Word> wins_at_once_;         ///< A strip for each set of lines.
  Scratch<Word> values_;               ///< By left class, then by strip, then by plane.
};

}  // namespace inarow::values
