// What may stand in a cell, and which of the symbols on one board are stones of which side.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "inarow/errors.hpp"
#include "notation/grid.hpp"

namespace inarow::text {

/// Symbols of one kind mean the same. Of two kinds of stone, the earlier is Black unless something says
/// otherwise.
enum class Kind : std::uint8_t {
  x,
  one,
  red,
  b,  // black, blue or blank
  black,
  black_disc,  // a stone, or a hole among coloured discs
  yellow,
  blue,
  green,
  w,
  white,
  white_disc,
  two,
  minus_one,
  o,     // a stone beside an X
  zero,  // rarely a stone
  empty,
  free,
};

struct Symbol {
  std::string_view text;
  Kind kind;
};

/// A cell of the text.
struct Spot {
  const Symbol* symbol = nullptr;
  std::string_view at{};
};

/// The symbol that all of `word` spells: a character, a name such as "red", a number such as "-1.0", or
/// nothing at all for a blank. Null if there is none.
[[nodiscard]] const Symbol* find_symbol(std::string_view word);
/// Whether it is one symbol, or a run of them.
[[nodiscard]] bool spells_cells(std::string_view word);
[[nodiscard]] bool is_number(const Symbol* symbol);
/// Whether `name` stands for the stones that are written as `symbol`, as "red" does for R.
[[nodiscard]] bool names_stone(std::string_view name, std::string_view symbol);
/// Whether some cell among these words is surely empty.
[[nodiscard]] bool shows_empty_cell(std::span<const std::string_view> words, char apart_from = '\0');
[[nodiscard]] Message not_a_cell(std::string_view at, bool allow_free);

struct Colouring {
  Grid grid;  ///< Without its size.
  bool b_is_blank = false;
};

/// `classified` says that a data set's label followed the cells. Throws InputError for a third kind of stone,
/// and for a symbol that may be a stone or an empty cell.
[[nodiscard]] Colouring colour_cells(std::string_view plain, std::span<const Spot> cells,
                                     const GridRules& rules, bool classified = false);

}  // namespace inarow::text
