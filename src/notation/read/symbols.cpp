#include "notation/read/symbols.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include "notation/read/tokens.hpp"
#include "notation/text.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

constexpr auto known_symbols = std::to_array<Symbol>({
    {".", Kind::empty},
    {"O", Kind::o},
    {"B", Kind::b},
    {"W", Kind::w},
    {"0", Kind::zero},
    {"X", Kind::x},
    {"1", Kind::one},
    {"2", Kind::two},
    {"-1", Kind::minus_one},
    {"", Kind::empty},
    {"_", Kind::empty},
    {"-", Kind::empty},
    {"?", Kind::free},
    {"R", Kind::red},
    {"Y", Kind::yellow},
    {"G", Kind::green},
    {"·", Kind::empty},
    {"黑", Kind::black},
    {"白", Kind::white},
    {"空", Kind::empty},
    {"●", Kind::black_disc},
    {"○", Kind::white_disc},
    {"◯", Kind::white_disc},
    {"⚫", Kind::black_disc},
    {"⚪", Kind::white_disc},
    {"🔴", Kind::red},
    {"🟡", Kind::yellow},
    {"🔵", Kind::blue},
    {"🟢", Kind::green},
    {"❌", Kind::x},
    {"⭕", Kind::o},
    {"⬜", Kind::empty},
    {"⬛", Kind::empty},
    {"red", Kind::red},
    {"yellow", Kind::yellow},
    {"blue", Kind::blue},
    {"green", Kind::green},
    {"black", Kind::black},
    {"white", Kind::white},
    {"empty", Kind::empty},
    {"none", Kind::empty},
    {"null", Kind::empty},
    {"red_circle", Kind::red},
    {"yellow_circle", Kind::yellow},
    {"blue_circle", Kind::blue},
    {"black_circle", Kind::black_disc},
    {"white_circle", Kind::white_disc},
});

// "+1", "-1.", "2.00" and "1.0e+00" lose all but their sign and first digit.
std::string_view whole_part(std::string_view word) {
  const std::size_t sign = word.starts_with('-') || word.starts_with('+') ? 1 : 0;
  if (word.size() <= sign || !is_digit(word[sign])) return word;
  std::string_view fraction = word.substr(sign + 1);
  if (fraction.ends_with("e+00") || fraction.ends_with("E+00")) fraction.remove_suffix(4);
  if (!fraction.empty() &&
      (fraction[0] != '.' || fraction.find_first_not_of('0', 1) != std::string_view::npos))
    return word;
  return word[0] == '-' && word[1] != '0' ? word.substr(0, 2) : word.substr(sign, 1);
}

bool is_among(Kind kind, std::initializer_list<Kind> kinds) {
  return std::ranges::find(kinds, kind) != kinds.end();
}
bool is_blackish(Kind kind) { return is_among(kind, {Kind::b, Kind::black, Kind::black_disc}); }
bool is_whitish(Kind kind) { return is_among(kind, {Kind::w, Kind::white, Kind::white_disc}); }

// The cells of one board, by kind.
class Census {
 public:
  explicit Census(std::span<const Spot> cells) {
    for (const Spot& cell : cells) {
      Entry& entry = entries_.at(static_cast<std::size_t>(cell.symbol->kind));
      if (entry.count++ == 0) entry.first = cell;
    }
  }

  [[nodiscard]] int count(Kind kind) const { return entries_.at(static_cast<std::size_t>(kind)).count; }
  [[nodiscard]] bool has(Kind kind) const { return count(kind) > 0; }
  [[nodiscard]] const Spot& first(Kind kind) const {
    return entries_.at(static_cast<std::size_t>(kind)).first;
  }
  [[nodiscard]] std::vector<Kind> present(std::initializer_list<Kind> kinds) const {
    std::vector<Kind> found(kinds);
    std::erase_if(found, [&](Kind kind) { return !has(kind); });
    return found;
  }

 private:
  struct Entry {
    int count = 0;
    Spot first;
  };
  std::array<Entry, static_cast<std::size_t>(Kind::free) + 1> entries_{};
};

// With nothing else to mark the empty cells, black or white discs do that, unless the board is full.
std::vector<Kind> discs_that_are_stones(const Census& census, const std::vector<Kind>& stones,
                                        bool has_empty) {
  std::vector<Kind> discs = census.present({Kind::black_disc, Kind::white_disc});
  if (has_empty || (stones.empty() && discs.size() == 2)) return discs;
  if (stones.size() != 1) return {};
  std::vector<Kind> rivals = discs;
  std::erase_if(rivals,
                [&](Kind disc) { return std::abs(census.count(disc) - census.count(stones[0])) > 1; });
  return discs.size() == 2 && rivals.empty() ? discs : rivals;
}

std::vector<Kind> kinds_of_stone(const Census& census, std::optional<Kind> starter, bool b_is_blank) {
  std::vector<Kind> stones =
      census.present({Kind::x, Kind::one, Kind::red, Kind::black, Kind::yellow, Kind::blue, Kind::green,
                      Kind::w, Kind::white, Kind::two, Kind::minus_one});
  if (census.has(Kind::b) && !b_is_blank) stones.push_back(Kind::b);
  const bool o_is_stone = census.has(Kind::x) || starter == Kind::o;
  if (census.has(Kind::o) && o_is_stone) stones.push_back(Kind::o);
  if (census.has(Kind::zero) && census.has(Kind::empty) && stones.size() == 1 && stones[0] <= Kind::one) {
    stones.push_back(Kind::zero);
  }
  const bool has_empty =
      census.has(Kind::empty) || census.has(Kind::zero) || (census.has(Kind::o) && !o_is_stone);
  for (const Kind disc : discs_that_are_stones(census, stones, has_empty)) stones.push_back(disc);
  std::ranges::sort(stones);
  return stones;
}

// Under --empty every other symbol is a stone, and numbers come lowest first.
std::vector<Kind> kinds_beside(const Census& census, std::string_view empty) {
  std::vector<Kind> stones = census.present(
      {Kind::minus_one, Kind::x, Kind::zero, Kind::one, Kind::red, Kind::b, Kind::black, Kind::black_disc,
       Kind::yellow, Kind::blue, Kind::green, Kind::w, Kind::white, Kind::white_disc, Kind::two, Kind::o});
  if (const Symbol* symbol = find_symbol(empty)) std::erase(stones, symbol->kind);
  return stones;
}

// Beside another sign for an empty cell, and with a side unaccounted for, O and 0 may be that side.
void check_circles(std::string_view plain, const Census& census, const std::vector<Kind>& stones) {
  if (!census.has(Kind::empty)) return;
  const bool lone_o = census.has(Kind::o) && stones.size() < 2 && std::ranges::count(stones, Kind::o) == 0;
  const bool lone_zero = stones.empty()
                             ? census.has(Kind::zero)
                             : stones.size() == 2 && stones[1] == Kind::zero && census.count(stones[0]) == 1;
  if (!lone_o && !lone_zero) return;
  const Spot& circle = census.first(lone_o ? Kind::o : Kind::zero);
  throw fault_at(plain, circle.at,
                 say("stone_or_empty", "{} is a stone or an empty cell; give --empty . or --empty {}",
                     circle.symbol->text, circle.symbol->text));
}

void check_two_sides(std::string_view plain, const Census& census, std::vector<Kind> stones) {
  const auto numeric = [&](Kind kind) { return kind != Kind::zero && is_number(census.first(kind).symbol); };
  const bool mixed = stones.size() == 2 && std::ranges::count(stones, Kind::zero) == 0 &&
                     numeric(stones[0]) != numeric(stones[1]);
  if (stones.size() <= 2 && !mixed) return;
  const bool has_b_and_w = census.has(Kind::b) && census.has(Kind::w);
  if (has_b_and_w)
    std::erase_if(stones, [](Kind kind) { return is_among(kind, {Kind::b, Kind::w, Kind::o}); });
  if (stones.empty()) stones.push_back(Kind::o);
  const Spot& rarest =
      census.first(std::ranges::min(stones, {}, [&](Kind kind) { return census.count(kind); }));
  throw fault_at(plain, rarest.at,
                 has_b_and_w ? not_a_cell(rarest.at, census.has(Kind::free))
                             : say("stray_stone", "'{}' does not go with the other stones on the board",
                                   rarest.symbol->text));
}

Start start_of(std::optional<Kind> black, std::optional<Kind> white) {
  if (black.value_or(Kind::b) == Kind::b && white.value_or(Kind::w) == Kind::w) return Start::stated;
  if (!black || black == Kind::x || (black == Kind::one && white != Kind::zero)) return Start::customary;
  return is_blackish(*black) && is_whitish(white.value_or(Kind::w)) ? Start::customary : Start::unknown;
}

// --first-player black or blue also names B, and white names W.
bool names_kind(Kind name, Kind kind) {
  return name == kind || (is_blackish(name) && is_blackish(kind)) || (is_whitish(name) && is_whitish(kind)) ||
         (is_among(name, {Kind::b, Kind::blue}) && is_among(kind, {Kind::b, Kind::blue}));
}

std::optional<Kind> kind_of_starter(std::string_view first_player) {
  if (first_player.empty() || first_player == "any") return std::nullopt;
  std::string storage;
  const Symbol* symbol = find_symbol(decode(first_player, storage));
  if (symbol != nullptr && symbol->kind < Kind::empty) return symbol->kind;
  throw InputError(say("first_player_unknown",
                       "a side is named by its stone's symbol, such as X or R, not '{}'",
                       printable(first_player)));
}

struct Sides {
  std::optional<Kind> black;
  std::optional<Kind> white;
};

Sides sides_of(const std::vector<Kind>& stones, std::optional<Kind> starter, std::string_view first_player) {
  if (stones.empty()) return {};
  if (stones.size() == 1) {
    const bool starts = starter ? names_kind(*starter, stones[0]) : stones[0] < Kind::w;
    return starts ? Sides{stones[0], std::nullopt} : Sides{std::nullopt, stones[0]};
  }
  if (starter == stones[1]) return {stones[1], stones[0]};
  if (!starter || names_kind(*starter, stones[0])) return {stones[0], stones[1]};
  if (names_kind(*starter, stones[1])) return {stones[1], stones[0]};
  throw InputError(say("first_player_absent", "a side is said to be {}, but the board has no such stone",
                       printable(first_player)));
}

}  // namespace

const Symbol* find_symbol(std::string_view word) {
  static constexpr auto by_byte = [] {
    std::array<const Symbol*, 256> table{};
    for (const Symbol& symbol : known_symbols) {
      if (symbol.text.size() != 1) continue;
      for (const char c : {symbol.text[0], to_lower(symbol.text[0])})
        table[static_cast<unsigned char>(c)] = &symbol;
    }
    return table;
  }();
  if (word.size() == 1) return by_byte[static_cast<unsigned char>(word[0])];
  const std::size_t first = first_character(word).bytes;
  word = first > 0 && first_glyph(word) == word ? word.substr(0, first) : whole_part(word);
  for (const Symbol& symbol : known_symbols) {
    if (symbol.text.size() == word.size() && equal_in_any_case(symbol.text, word)) return &symbol;
  }
  return nullptr;
}

bool spells_cells(std::string_view word) {
  if (find_symbol(word) != nullptr) return true;
  for (; !word.empty(); word.remove_prefix(first_glyph(word).size())) {
    if (find_symbol(first_glyph(word)) == nullptr) return false;
  }
  return true;
}

bool is_number(const Symbol* symbol) {
  return symbol != nullptr && is_among(symbol->kind, {Kind::zero, Kind::one, Kind::two, Kind::minus_one});
}

bool names_stone(std::string_view name, std::string_view symbol) {
  const Symbol* named = find_symbol(name);
  const Symbol* stone = find_symbol(symbol);
  return named != nullptr && stone != nullptr && names_kind(named->kind, stone->kind);
}

bool shows_empty_cell(std::span<const std::string_view> words, char apart_from) {
  bool has_o = false;
  bool has_x = false;
  for (std::string_view word : words) {
    const bool whole = find_symbol(word) != nullptr;
    while (!word.empty()) {
      const std::string_view cell = whole ? word : first_glyph(word);
      word.remove_prefix(cell.size());
      const Symbol* symbol = find_symbol(cell);
      if (symbol == nullptr || cell[0] == apart_from) continue;
      if (symbol->kind == Kind::empty || symbol->kind == Kind::zero) return true;
      has_o = has_o || symbol->kind == Kind::o;
      has_x = has_x || symbol->kind == Kind::x;
    }
  }
  return has_o && !has_x;
}

Message not_a_cell(std::string_view at, bool allow_free) {
  return allow_free ? say("not_a_pattern_cell", "{} is not a cell; write B, W, O or ?", name_character(at))
                    : say("not_a_cell", "{} is not a cell; write B, W or O", name_character(at));
}

Colouring colour_cells(std::string_view plain, std::span<const Spot> cells, const GridRules& rules,
                       bool classified) {
  const Census census(cells);
  const std::string_view named = rules.to_move.empty() ? rules.first_player : rules.to_move;
  std::optional<Kind> starter = kind_of_starter(named);
  const bool b_is_blank = census.has(Kind::b) && (classified || census.has(Kind::x)) &&
                          census.present({Kind::w, Kind::empty, Kind::zero}).empty();
  const std::vector<Kind> stones =
      rules.empty.empty() ? kinds_of_stone(census, starter, b_is_blank) : kinds_beside(census, rules.empty);
  check_two_sides(plain, census, stones);
  if (rules.empty.empty()) check_circles(plain, census, stones);
  const auto is_numeric = [&](Kind kind) { return is_number(census.first(kind).symbol); };
  if (!rules.empty.empty() && named.empty() && !stones.empty() && std::ranges::all_of(stones, is_numeric))
    starter = stones.front();
  const Sides sides = sides_of(stones, starter, named);
  const auto name = [&](std::optional<Kind> kind) { return kind ? census.first(*kind).symbol->text : ""; };
  Grid grid{.start = starter ? Start::stated : start_of(sides.black, sides.white),
            .black_name = name(sides.black),
            .white_name = name(sides.white)};
  for (const Spot& cell : cells) {
    const Kind kind = cell.symbol->kind;
    const char vacant = kind == Kind::free ? '?' : 'O';
    const char other = kind == sides.white ? 'W' : vacant;
    grid.symbols += kind == sides.black ? 'B' : other;
  }
  if (named == "any") grid.start = Start::unknown;
  if (!rules.to_move.empty() && grid.lead() != 0)
    grid.swap_colours();  // With equal numbers the mover started.
  return {std::move(grid), b_is_blank};
}

}  // namespace inarow::text
