// Boost.Spirit runs the RFC's grammar. Boost's headers are at hand in every build, Emscripten's too, where
// libcsv is not, and Boost.Tokenizer drops a doubled quote.
#include "notation/table/csv.hpp"

#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/nonterminal.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>

#include "notation/text.hpp"

namespace inarow::text {
namespace {

namespace x3 = boost::spirit::x3;

bool parse_record(std::string_view row, char divider, Record& cells) {
  const auto spaces = *x3::lit(' ');
  const auto quoted = spaces >> '"' >> *(~x3::char_('"') | ('"' >> x3::char_('"'))) >> '"' >> spaces;
  const auto bare = !(spaces >> '"') >> *~x3::char_(divider);
  const auto cell = x3::rule<struct CellTag, std::string>{} = quoted | bare;
  cells.clear();
  const char* next = row.data();
  const char* const end = next + row.size();
  return x3::parse(next, end, cell % x3::lit(divider), cells) && next == end;
}

// The outer bars are optional, and backquotes only mark code.
void split_markdown(std::string_view row, Record& cells) {
  row = trim(row);
  if (row.starts_with('|')) row.remove_prefix(1);
  if (row.ends_with('|') && !row.ends_with("\\|")) row.remove_suffix(1);
  const auto cell = x3::rule<struct MarkdownTag, std::string>{} =
      *((x3::lit('\\') >> x3::char_('|')) | ~x3::char_('|'));
  cells.clear();
  const char* next = row.data();
  x3::parse(next, next + row.size(), cell % x3::lit('|'), cells);
  for (std::string& each : cells) {
    const std::string_view text = trim(each);
    const bool is_code = text.size() > 1 && text.starts_with('`') && text.ends_with('`');
    each = std::string(is_code ? text.substr(1, text.size() - 2) : text);
  }
}

}  // namespace

Quoting read_record(std::string_view row, char divider, Record& cells) {
  if (divider == '|') {
    split_markdown(row, cells);
    return Quoting::closed;
  }
  if (parse_record(row, divider, cells)) return Quoting::closed;
  return parse_record(std::string(row) + '"', divider, cells) ? Quoting::open : Quoting::broken;
}

}  // namespace inarow::text
