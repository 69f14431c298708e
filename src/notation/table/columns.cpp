#include "notation/table/columns.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "notation/read/symbols.hpp"
#include "notation/read/transcript.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

// Without the apostrophe that keeps a spreadsheet from running it.
std::string cell_text(const Record& row, std::size_t column) {
  std::string storage;
  std::string_view cell = column < row.size() ? decode_part(row[column], storage) : "";
  if (cell.starts_with('\'') && cell.find_first_of("=+-@", 1) == 1) cell.remove_prefix(1);
  // pandas writes a column of whole numbers this way once it has a gap. Past 15 digits, some may be lost.
  constexpr std::size_t exact_digits = 15;
  if (cell.ends_with(".0") && cell.size() - 2 <= exact_digits && integer_of(cell.substr(0, cell.size() - 2)))
    cell.remove_suffix(2);
  return std::string(cell.find('\n') == std::string_view::npos ? trim(cell) : cell);
}

std::optional<Size> size_in_cell(const std::string& cell) {
  if (const std::optional<Grid> grid = read_tidy_grid(cell, {})) return grid->size;
  return size_spelled(cell);
}

// The columns that our own answers put beside a position.
bool is_answer_column(std::string_view name) {
  return name.starts_with("score") ||
         is_one_of(name, {"stones", "to_move", "outcome", "outcomes", "moves_to_end", "best_columns", "line",
                          "column", "proven", "legal", "reason", "reasons", "explanation", "deciding_move",
                          "instead", "verdicts", "distance", "solutions", "answer"});
}

// Their numbers are games only by chance. The last word counts: "match_id", "White Elo", "gameId".
bool names_numbers(std::string_view name) {
  name.remove_prefix(name.find_last_of("_ -.") + 1);
  return name.ends_with("Id") || name.ends_with("ID") || name.ends_with("Elo") ||
         is_one_of(name, {"id", "no", "number", "index", "winner", "result", "elo", "rating", "year", "seed",
                          "time", "nodes", "count"});
}

constexpr std::size_t moves_by_chance = 2;  // Small numbers are games too.

// What a cell would be as a position, with no search.
struct Content {
  bool reads = false;
  bool fits = false;  // From 1, or from 0.
  bool is_moves = false;
  std::size_t stones = 0;
  std::optional<Board> board{};
};

Content content_of_moves(MoveList list, const ReadOptions& options) {
  const Size size = options.size.value_or(Size{});
  constexpr std::size_t most_played = 2000;  // No limit can stop this, so it must be short.
  Content content{.reads = true, .fits = list.fits(size), .is_moves = true, .stones = list.moves.size()};
  if (Game game({size, max_side, options.gravity});
      content.fits && content.stones <= most_played && !play_moves(list, game))
    content.board = game.board();
  if (!content.fits && list.zero() != nullptr) {
    for (Move& move : list.moves) ++move.column;
    content.fits = list.fits(size);
  }
  return content;
}

Content content_of(const std::string& cell, const ReadOptions& options) {
  // Dates and times are digits too.
  if (cell.size() > 2 && is_digit(cell[0]) && cell.find_first_of(":-") < cell.find(' ')) return {};
  try {
    const std::optional<Statement> statement = read_form(cell, options);
    const ReadOptions& stated = statement ? statement->options : options;
    const Signs file;
    Transcript transcript = statement ? transcribe(*statement, &file) : transcribe(cell, options, &file);
    if (auto* list = std::get_if<MoveList>(&transcript.content))
      return content_of_moves(std::move(*list), stated);
    const Grid* grid = std::get_if<Grid>(&transcript.content);
    if (grid == nullptr || grid->doubt) return {};
    const Board board = to_board(*grid);
    return {true, true, false,
            static_cast<std::size_t>(board.stones(Colour::black) + board.stones(Colour::white)), board};
  } catch (const InputError&) {
    return {};
  }
}

// One column of the sample.
struct Candidate {
  std::size_t column = 0;
  std::vector<Content> cells{};
  bool reads = false;  // Half its cells do, or more.
  bool fits = false;
  bool is_moves = false;
  std::size_t longest = 0;
  std::vector<int> numbers{};  // Empty unless every filled cell is one.

  // By steps of one, or of none, as where a game has a row a move.
  [[nodiscard]] bool counts_up() const {
    const auto jumps = [](int number, int next) { return next != number && next != number + 1; };
    return !numbers.empty() && numbers.front() != numbers.back() &&
           std::ranges::adjacent_find(numbers, jumps) == numbers.end();
  }
  [[nodiscard]] bool numbers_the_rows() const { return counts_up() && numbers.front() <= 1; }

  // Whether the rows that both have filled hold the same stones.
  [[nodiscard]] bool agrees_with(const Candidate& other) const {
    return std::ranges::equal(cells, other.cells, [](const Content& ours, const Content& theirs) {
      return !ours.reads || !theirs.reads || (ours.stones == theirs.stones && ours.board == theirs.board);
    });
  }
};

// `options` has those of each row.
Candidate weigh_column(std::size_t column, std::span<const Record> sample,
                       std::span<const ReadOptions> options) {
  Candidate candidate{.column = column};
  std::ptrdiff_t filled = 0;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const std::string cell = cell_text(sample[row], column);
    const Content& content =
        candidate.cells.emplace_back(cell.empty() ? Content{} : content_of(cell, options[row]));
    if (!cell.empty()) ++filled;
    if (content.fits) candidate.longest = std::max(candidate.longest, content.stones);
    // With a leading zero it is a flat board, and so with many digits.
    constexpr std::size_t most_digits = 8;
    if (const std::optional<int> number = integer_of(cell);
        number && cell.size() <= most_digits && (cell.size() == 1 || cell[0] != '0'))
      candidate.numbers.push_back(*number);
  }
  if (std::ssize(candidate.numbers) != filled) candidate.numbers.clear();
  candidate.reads = 2 * std::ranges::count_if(candidate.cells, &Content::reads) >= filled;
  candidate.fits = filled > 0 && 2 * std::ranges::count_if(candidate.cells, &Content::fits) >= filled;
  candidate.is_moves = std::ranges::any_of(candidate.cells, &Content::is_moves);
  return candidate;
}

// Whether it may as well hold the lengths of the games, or their numbers.
bool may_be_counts(const Candidate& candidate, std::string_view name, Size size) {
  if (candidate.numbers.empty()) return false;
  return std::ranges::max(candidate.numbers) <= size.cells() || candidate.numbers_the_rows() ||
         (candidate.counts_up() && is_one_of(name, {"game"}));
}

std::vector<Candidate> weigh_columns(const Record& names, std::span<const Record> sample,
                                     const PositionColumns& columns, const ReadOptions& given) {
  std::vector<ReadOptions> options(sample.size(), given);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    try {
      columns.state_rules(names, sample[row], options[row]);
    } catch (const InputError&) {
      continue;  // Reading the row reports it.
    }
  }
  std::vector<Candidate> candidates;
  candidates.reserve(names.size());
  for (std::size_t column = 0; column < names.size(); ++column)
    candidates.push_back(weigh_column(column, sample, options));
  return candidates;
}

// As in the UCI set: a1 is the bottom left.
PositionColumns named_cells(const Record& names) {
  std::map<Cell, std::size_t> places;
  Size size{0, 0};
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string& name = names[column];
    const int row = name.size() > 1 && is_letter(name[0]) ? integer_of(name.substr(1)).value_or(0) : 0;
    if (row < 1 || row > max_side) continue;
    const int letter = to_lower(name[0]) - 'a' + 1;
    places[{-row, letter}] = column;
    size = {std::max(size.width, letter), std::max(size.height, row)};
  }
  if (size.width < 2 || size.height < 2 || std::cmp_not_equal(places.size(), size.cells())) return {};
  PositionColumns columns{.row_length = static_cast<std::size_t>(size.width)};
  for (const auto& [cell, column] : places) columns.cells.push_back(column);
  return columns;
}

// A flat board with a column a cell: pos_01 to pos_42 in any order, or else the one run of stones that fills
// the board.
PositionColumns flat_cells(const Record& names, std::span<const Record> sample, Size size) {
  const auto cells = static_cast<std::size_t>(size.cells());
  if (cells == 1) return {};
  const auto holds_stones = [&](std::size_t column) {
    const auto is_stone = [&](const Record& row) {
      const std::string cell = cell_text(row, column);
      return !cell.empty() && find_symbol(cell) != nullptr;
    };
    return 2 * std::ranges::count_if(sample, is_stone) > std::ssize(sample);
  };
  std::map<std::string, std::map<int, std::size_t>> stems;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::size_t end = names[column].find_last_not_of("0123456789") + 1;
    if (const auto number = integer_of(names[column].substr(end)))
      stems[names[column].substr(0, end)][*number] = column;
  }
  PositionColumns columns;
  for (const auto& [stem, numbered] : stems) {
    // With a cell missing, a neighbouring column must not stand in for it.
    if (2 * numbered.size() <= cells) continue;
    std::vector<std::size_t> found;
    for (const auto& [number, column] : numbered) found.push_back(column);
    if (2 * std::ranges::count_if(found, holds_stones) <= std::ssize(found)) continue;
    if (found.size() != cells || !columns.cells.empty()) return {};
    columns.cells = std::move(found);
  }
  for (std::size_t start = 0; columns.cells.empty() && start < names.size(); ++start) {
    for (; start < names.size() && holds_stones(start); ++start) columns.cells.push_back(start);
    if (columns.cells.size() != cells) columns.cells.clear();
  }
  return columns;
}

InputError either_column(const Record& names, const Candidate& one, const Candidate& other) {
  const auto [first, second] = std::minmax(one.column, other.column);
  return InputError(say("either_column",
                        "the positions may be in the column '{}' or '{}'; say which with --column",
                        printable(names[first]), printable(names[second])));
}

// A header is weak evidence, since `moves` may be a length and `game` a number. So the columns that it names
// must agree, and no other may hold longer games.
const Candidate& choose_named(const Record& names, std::vector<const Candidate*> named,
                              const std::vector<const Candidate*>& others, Wanted wanted) {
  if (std::ranges::any_of(named, &Candidate::reads))
    std::erase_if(named, [](const Candidate* each) { return !each->reads; });
  const auto suits = [&](const Candidate* each) {
    return each->is_moves == (wanted == Wanted::moves) && each->fits;
  };
  // The moves of a row that has none, as where `legal` said no, are in the other column.
  const auto complete = [](const Candidate* each) {
    return std::ranges::count_if(each->cells, &Content::reads);
  };
  const Candidate& chosen = *std::ranges::max(named, {}, [&](const Candidate* each) {
    return std::pair(wanted == Wanted::moves ? 0 : complete(each), suits(each));
  });
  for (const Candidate* other : named) {
    if (!chosen.agrees_with(*other)) throw either_column(names, chosen, *other);
  }
  const bool may_be_ids = !chosen.numbers.empty() && is_one_of(names[chosen.column], {"game", "position"});
  for (const Candidate* other : others) {
    if (other->longest > (may_be_ids ? std::min(chosen.longest, moves_by_chance) : chosen.longest))
      throw either_column(names, chosen, *other);
  }
  return chosen;
}

// `columns` has all but its cells.
void choose_cells(const Record& names, std::span<const Record> sample, const ReadOptions& options,
                  Wanted wanted, PositionColumns& columns) {
  const Size size = options.size.value_or(Size{});
  const std::vector<Candidate> candidates = weigh_columns(names, sample, columns, options);
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  const bool line_is_ours = has("best_columns") || has("reasons");
  std::vector<const Candidate*> named;
  std::vector<const Candidate*> others;
  for (const Candidate& candidate : candidates) {
    const std::string& name = names[candidate.column];
    const bool is_aside = (is_answer_column(name) && (name != "line" || line_is_ours)) ||
                          names_numbers(name) || candidate.numbers_the_rows();
    if (names_positions({name})) {
      named.push_back(&candidate);
    } else if (candidate.fits && !is_aside) {
      others.push_back(&candidate);
    }
  }
  const bool is_trusted = columns.is_ours || names.size() == 1 || has("answer");
  const auto is_doubted = [&](const Candidate* each) {
    return !is_trusted && may_be_counts(*each, names[each->column], size);
  };
  if (std::ranges::all_of(named, is_doubted)) {
    PositionColumns board = named_cells(names);
    if (board.cells.empty()) board = flat_cells(names, sample, size);
    columns.cells = std::move(board.cells);
    columns.row_length = board.row_length;
    if (!columns.cells.empty()) return;
  }
  if (!named.empty()) {
    const Candidate& chosen = choose_named(names, named, others, wanted);
    if (is_doubted(&chosen)) {
      throw InputError(say("column_counts",
                           "the column '{}' may hold counts, and no games; name the positions with --column",
                           printable(names[chosen.column])));
    }
    columns.cells = {chosen.column};
    return;
  }
  if (others.size() > 1) throw either_column(names, *others[0], *others[1]);
  if (others.empty() || others[0]->counts_up() ||
      (others[0]->is_moves && others[0]->longest <= moves_by_chance))
    throw InputError(
        say("no_positions", "no column of the table is seen to hold positions; name one with --column"));
  columns.cells = {others[0]->column};
}

}  // namespace

std::string PositionColumns::text_of(const Record& row) const {
  if (const std::size_t last = std::ranges::max(cells); last >= row.size())
    throw InputError(
        say("no_field", "this row has no field {}, where the header puts the position", last + 1));
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string cell = cell_text(row, cells[i]);
    if (cell.empty() && !is_ours)
      throw InputError(say("empty_cell", "cell {} of this row is empty", cells[i] + 1));
    // It would part the board anew, and a spreadsheet's "(1)" is -1.
    if (const std::size_t mark = cell.find_first_of("([,;/|"); cells.size() > 1 && mark != std::string::npos)
      throw InputError(not_a_cell(std::string_view(cell).substr(mark), false));
    if (i > 0) text += row_length != 0 && i % row_length == 0 ? '/' : ',';
    text += cell;
  }
  return text;
}

Fields PositionColumns::state_rules(const Record& names, const Record& row, ReadOptions& options) const {
  if (const std::optional<Size> stated = size ? size_in_cell(cell_text(row, *size)) : std::nullopt) {
    check_size(*stated, options.size);
    options.size = stated;
  }
  Fields found;
  for (const std::size_t column : fields) found.push_back({names[column], cell_text(row, column)});
  state_fields(found, options);
  return found;
}

PositionColumns choose_columns(const Record& names, std::span<const Record> sample,
                               const ReadOptions& options, Wanted wanted) {
  PositionColumns columns;
  const auto is_known = [](const std::string& name) {
    return names_positions({name}) || is_answer_column(name);
  };
  columns.is_ours = names.size() > 1 && is_one_of(names[0], {"moves", "board"}) && names[1] != "outcome" &&
                    std::ranges::all_of(names, is_known);
  for (std::size_t column = 0; column < names.size(); ++column) {
    const auto has_size = [&](const Record& row) { return size_in_cell(cell_text(row, column)).has_value(); };
    if (is_one_of(names[column], {"board", "position"}) && std::ranges::any_of(sample, has_size))
      columns.size = column;
    if (is_field(names[column])) columns.fields.push_back(column);
  }
  if (options.column.empty()) {
    choose_cells(names, sample, options, wanted, columns);
  } else {
    columns.cells = {find_column(names, options.column)};
  }
  for (const std::size_t column : columns.cells) std::erase(columns.fields, column);
  return columns;
}

}  // namespace inarow::text
