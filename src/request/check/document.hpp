// A report as a list of blocks, which is then set as plain text or as a page.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/contest.hpp"

namespace inarow::request {

enum class BlockKind : std::uint8_t {
  title,
  paragraph,  ///< A line with room above it.
  line,
  code,
  item,
  cure,   ///< Belongs to the item before it.
  input,  ///< Code that a page draws, if it has a frame.
  moves,  ///< A frame for each.
  board,  ///< One frame.
  table   ///< The first row is the header.
};

struct Frame {
  Board board;
  std::string caption{};
  std::vector<Cell> marked{};
  std::optional<Slide> move{};  ///< The one that led here.
};

/// Its text is valid UTF-8 without control characters, but for the line ends in code.
struct Block {
  BlockKind kind = BlockKind::line;
  std::string text{};
  std::vector<Frame> frames{};
  std::vector<std::vector<std::string>> rows{};
};

using Document = std::vector<Block>;

/// One program's part of a page.
struct Section {
  Document account{};
  bool passed = false;
  std::string more_label{};
  Document more{};  ///< Folded away under `more_label`.
};

[[nodiscard]] std::string as_text(const Document& document);
/// It has no script and fetches nothing. The nth row of a table in `overview` links to the nth section.
[[nodiscard]] std::string as_html(const Document& overview, const std::vector<Section>& sections,
                                  Language language);

}  // namespace inarow::request
