#include "notation/table/other_rows.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "notation/read/tokens.hpp"
#include "notation/text.hpp"

namespace inarow::text {
namespace {

constexpr std::uint64_t largest_exact_sum = 999'999'999'999'999;

bool is_filled(std::string_view cell) { return !trim(cell).empty(); }

// The first filled cell, as Excel, Sheets and Calc word it.
bool is_labelled_total(const Record& row) {
  const auto first = std::ranges::find_if(row, is_filled);
  if (first == row.end()) return false;
  std::string_view label = trim(*first);
  if (is_digit(label.back())) return false;
  while (label.starts_with('*')) label.remove_prefix(1);
  if (label.ends_with("：")) label.remove_suffix(std::string_view("：").size());
  label = label.substr(0, label.find_last_not_of("*: ") + 1);
  return is_one_of(label.substr(label.rfind(' ') + 1),
                   {"total", "totals", "subtotal", "合计", "总计", "小计", "汇总"}) ||
         is_one_of(label, {"sum", "count", "total result", "总和", "计数"});
}

std::optional<std::uint64_t> summand_of(std::string_view cell) {
  if (cell.ends_with(".0")) cell.remove_suffix(2);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  if (error != std::errc{} || end != cell.data() + cell.size() || number > largest_exact_sum)
    return std::nullopt;
  return number;
}

}  // namespace

bool is_markdown_rule(std::string_view line) {
  return line.find_first_not_of("-|+: \t") == std::string_view::npos &&
         line.find('-') != std::string_view::npos && line.find_first_of("|+") != std::string_view::npos;
}

Likelihood is_rule(const Record& row, std::size_t columns, Size size, bool under_header) {
  const auto is_dashes = [](std::string_view cell) {
    return cell.find_first_not_of("-=+|: \t") == std::string_view::npos &&
           cell.find_first_of("-=") != cell.find_last_of("-=");
  };
  if (!std::ranges::all_of(row, is_dashes) || (columns == 1 && !under_header)) return Likelihood::no;
  const auto may_be_board = [&](std::string_view cell) {
    return std::ranges::count(cell, '-') == size.cells() || cell.find('|') != std::string_view::npos;
  };
  return row.size() == columns && std::ranges::any_of(row, may_be_board) ? Likelihood::maybe
                                                                         : Likelihood::yes;
}

std::vector<Record> without_totals(std::span<const Record> sample) {
  // AutoSum writes no label.
  const auto starts_filled = [](const Record& row) { return !row.empty() && is_filled(row.front()); };
  if (sample.size() > 2 && starts_filled(sample[sample.size() - 2]) && !starts_filled(sample.back()))
    sample = sample.first(sample.size() - 1);
  std::vector<Record> rows;
  std::ranges::remove_copy_if(sample, std::back_inserter(rows), is_labelled_total);
  if (rows.empty()) rows.assign(sample.begin(), sample.end());
  return rows;
}

Likelihood Totals::is_total(const Record& row, std::span<const std::size_t> columns) {
  const std::string_view cell = columns.front() < row.size() ? trim(row[columns.front()]) : "";
  const std::optional<std::uint64_t> number = columns.size() == 1 ? summand_of(cell) : std::nullopt;
  const bool is_sum = number && number == sum_;
  if (is_labelled_total(row)) {
    const bool is_label =
        std::ranges::find_if(row, is_filled) - row.begin() == static_cast<std::ptrdiff_t>(columns.front());
    if (cell.empty() || is_label || (is_sum && rows_ > 0)) return Likelihood::yes;
    if (columns.size() > 1 || std::ranges::all_of(cell, is_digit) || number) return Likelihood::maybe;
  }
  const std::ptrdiff_t filled = std::ranges::count_if(row, is_filled);
  if (is_sum && rows_ > 1 && filled < last_filled_) return Likelihood::maybe;
  last_filled_ = filled;
  ++rows_;
  if (sum_ && number) *sum_ += *number;
  if (sum_ > largest_exact_sum) sum_.reset();
  return Likelihood::no;
}

}  // namespace inarow::text
