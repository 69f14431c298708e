// Boost.Spirit runs the RFC's grammar. Boost's headers are at hand in every build, Emscripten's too, where
// libcsv is not, and Boost.Tokenizer drops a doubled quote.
#include "notation/table/csv.hpp"

#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/nonterminal.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>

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

}  // namespace

Quoting read_record(std::string_view row, char divider, Record& cells) {
  if (parse_record(row, divider, cells)) return Quoting::closed;
  return parse_record(std::string(row) + '"', divider, cells) ? Quoting::open : Quoting::broken;
}

}  // namespace inarow::text
