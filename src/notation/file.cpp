#include "notation/file.hpp"

#include <algorithm>
#include <utility>

#include "notation/forms/forms.hpp"
#include "notation/read/other_boards.hpp"
#include "notation/read/transcript.hpp"
#include "support/text/message.hpp"

namespace inarow::text {
namespace {

using support::say;

constexpr std::size_t sample_rows = 200;

bool is_blank_line(const Line& line) { return trim(line.text).empty(); }

bool is_ascii(std::string_view line) {
  return std::ranges::all_of(line, [](char c) { return static_cast<signed char>(c) >= 0; });
}

// The flag to give if `shown` overturns how lines with the signs `before` were answered.
std::string_view overturning_flag(Signs shown, Signs before) {
  const auto is_new = [&](Sign sign) { return shown.has(sign) && !before.has(sign); };
  if (is_new(Sign::other_started) && before.has(Sign::customary_start)) return "--first-player";
  const bool differs = (is_new(Sign::scores) && before.has(Sign::no_scores)) ||
                       (is_new(Sign::no_scores) && before.has(Sign::scores));
  return differs && before.has(Sign::maybe_scores) ? "--scores" : "";
}

Message several_rows() { return say("several_rows", "the table has several rows; --batch reads them all"); }

}  // namespace

PositionFile::PositionFile(ReadOptions options, FileOptions file_options)
    : options_(std::move(options)), file_options_(std::move(file_options)) {
  check_options(options_);
}

void PositionFile::take(std::vector<Line>& lines, bool keep_blank_lines) {
  rows_.clear();
  plains_.clear();
  const bool at_end = lines.empty();
  std::erase_if(lines, [](const Line& line) { return is_fence(line.text); });
  if (!begun_ && !std::ranges::all_of(lines, is_blank_line)) begin(lines);
  if (header_ && (at_end || !lines.empty())) take_rows(lines);
  if (at_end && header_ && !columns_ && !names_positions(header_->names) && options_.column.empty())
    throw InputError(say("only_header", "the input is no position, and as a table it has no row"));
  if (!header_) {
    for (Line& line : lines) {
      std::string storage;
      if (!is_ascii(line.text) && line.text.size() <= max_line_bytes &&
          decode_part(line.text, storage).data() != line.text.data())
        line.text = plains_.emplace_back(std::move(storage));
      if (is_document_ && line.text.ends_with(',')) line.text.remove_suffix(1);
    }
    if (is_document_) std::erase_if(lines, [](const Line& line) { return line.text.starts_with(']'); });
    if (!keep_blank_lines || is_document_) std::erase_if(lines, is_blank_line);
  }
  if (!file_options_.any_stones) survey(lines);
}

const FileRow* PositionFile::row(std::size_t line) const {
  if (rows_.empty()) return nullptr;
  const auto found = std::ranges::lower_bound(rows_, line, {}, &FileRow::line);
  return found != rows_.end() && found->line == line ? &*found : nullptr;
}

ReadOptions PositionFile::options_of(const FileRow& row) const {
  ReadOptions options = options_;
  if (row.size) options.size = row.size;
  if (row.connect) options.connect = row.connect;
  return options;
}

const ReadOptions& PositionFile::options_for(std::string_view line) const {
  return is_document_ && line.find("\"connect\": ") != std::string_view::npos ? row_options_ : options_;
}

std::string_view PositionFile::position_name() const {
  return columns_ && columns_->cells.size() == 1 ? std::string_view(header_->names[columns_->cells[0]]) : "";
}

void PositionFile::begin(std::vector<Line>& lines) {
  begun_ = true;
  const auto first = std::ranges::find_if_not(lines, is_blank_line);
  if (std::optional<ReadOptions> stated = read_document_head(first->text, options_)) {
    if (stated->gravity != options_.gravity && !file_options_.any_stones)
      throw InputError(say("needs_no_gravity", "this game has no gravity, so a batch needs --no-gravity"));
    row_options_ = *stated;
    row_options_.connect = options_.connect;
    options_ = std::move(*stated);
    is_document_ = true;
    lines.erase(lines.begin(), first + 1);
  } else {
    header_ = find_header(lines, options_);
  }
  if (!header_) {
    if (!file_options_.cells.empty())
      throw InputError(
          say("needs_table", "expected a table with the column '{}'", file_options_.cells.front()));
    if (options_.column.empty() && file_options_.keep.empty()) return;
    throw InputError(say("no_header", "--column and --keep need a table, and the input has no such header"));
  }
  if (!options_.scores) options_.scores = false;  // They have a column of their own.
  const auto rows = lines.begin() + static_cast<std::ptrdiff_t>(header_->rows_from);
  if (rows - first > 1)
    notes_.push_back(say("title_skipped", "the table starts at line {}", rows[-1].number));
  lines.erase(lines.begin(), rows);
  const Record& names = header_->names;
  for (const std::string& name : file_options_.cells) other_columns_.push_back(find_column(names, name));
  Record kept;
  if (file_options_.keep == "all") {
    for (std::size_t column = 0; column < names.size(); ++column) kept_columns_.push_back(column);
  } else if (!file_options_.keep.empty() && read_record(file_options_.keep, ',', kept) == Quoting::closed) {
    for (const std::string& name : kept) kept_columns_.push_back(find_column(names, trim(name)));
  }
  for (const std::size_t column : kept_columns_) kept_names_.push_back(names[column]);
}

void PositionFile::take_rows(std::vector<Line>& lines) {
  Record record;
  for (const Line& line : lines) {
    const bool goes_on = open_line_ != 0;
    if (goes_on) support::append(open_row_, '\n', line.text);
    const std::string_view text = goes_on ? open_row_ : line.text;
    const bool too_long = text.size() > max_line_bytes;
    if (goes_on && !too_long && line.text.find('"') == std::string_view::npos) continue;
    const Quoting quoting = too_long ? Quoting::broken : read_record(text, header_->divider, record);
    const std::size_t start = goes_on ? open_line_ : line.number;
    open_line_ = quoting == Quoting::open ? start : 0;
    if (quoting == Quoting::open && !goes_on) open_row_ = line.text;
    if (quoting == Quoting::closed) add_row(start, record, std::nullopt);
    if (quoting == Quoting::broken) {
      add_row(
          start, record,
          too_long ? Message{.text = line_too_long()} : say("after_quote", "text follows a closing quote"));
    }
  }
  if (lines.empty() && open_line_ != 0)
    add_row(std::exchange(open_line_, 0), record,
            say("open_quote", "a quote is never closed, so no later row was read"));
  if (!columns_ && !rows_.empty()) choose();
  lines.clear();
  for (const FileRow& row : rows_) lines.push_back({row.text, row.line});
}

void PositionFile::add_row(std::size_t line, Record& record, std::optional<Message> fault) {
  const Record& names = header_->names;
  const auto is_blank = [](std::string_view cell) { return trim(cell).empty(); };
  const bool is_first = std::exchange(under_header_, false);
  const Likelihood rule = is_first && header_->divider == '|'
                              ? Likelihood::yes
                              : is_rule(record, names.size(), options_.size.value_or(Size{}), is_first);
  if (fault) {
    record.clear();
  } else if (rule != Likelihood::no) {
    if (rule == Likelihood::yes) return;
    fault = say("rule_or_board", "the dashes are a rule or an empty board; remove a rule, or write . for -");
    record.clear();
  } else if (std::ranges::all_of(record, is_blank) || std::ranges::equal(record, names, {}, trim)) {
    return;  // Files that were joined repeat their header.
  } else if (record.size() > names.size() &&
             !std::ranges::all_of(std::span(record).subspan(names.size()), is_blank)) {
    fault =
        say("long_table_row", "the row has {} cells, more than the header's {}", record.size(), names.size());
    record.clear();
  }
  FileRow row{.line = line, .fault = std::move(fault)};
  if (columns_) return fill(std::move(row), record);
  rows_.push_back(std::move(row));
  sample_.push_back(record);
  if (sample_.size() == sample_rows) choose();
}

void PositionFile::choose() {
  const Record& names = header_->names;
  columns_ = choose_columns(names, without_totals(sample_), options_, file_options_.wanted);
  if (options_.column.empty()) {
    const auto [first, last] = std::ranges::minmax(columns_->cells);
    notes_.push_back(
        first == last ? say("column_taken", "the positions are in the column '{}'", printable(names[first]))
                      : say("columns_taken", "the cells are in the columns '{}' to '{}'",
                            printable(names[first]), printable(names[last])));
  }
  std::deque<FileRow> waiting = std::exchange(rows_, {});
  for (std::size_t i = 0; i < sample_.size(); ++i) fill(std::move(waiting[i]), sample_[i]);
  sample_.clear();
}

// A short row may have been cut off within its position, or have lost a cell before it.
void PositionFile::check_row(const Record& record, Likelihood total) const {
  if (second_header_ != 0)
    throw InputError(
        say("second_table", "another table starts at line {}; give one at a time", second_header_));
  if (total == Likelihood::maybe)
    throw InputError(
        say("maybe_total", "the row may be a total, and no position; remove it, or name it anew"));
  std::size_t named = header_->names.size();
  while (named > 0 && header_->names[named - 1].empty()) --named;
  if (record.size() < named)
    throw InputError(
        say("short_table_row", "the row has only {} of the header's {} cells", record.size(), named));
}

// Adds it to `rows_`, unless it is a total.
void PositionFile::fill(FileRow bare, const Record& record) {
  const Likelihood total = bare.fault ? Likelihood::no : totals_.is_total(record, columns_->cells);
  if (total == Likelihood::yes)
    return notes_.push_back(say("total_skipped", "line {} is a total, and was passed over", bare.line));
  FileRow& row = rows_.emplace_back(std::move(bare));
  const auto cell = [&](std::size_t column) {
    return column < record.size() ? record[column] : std::string();
  };
  for (const std::size_t column : kept_columns_) row.kept.push_back(cell(column));
  for (const std::size_t column : other_columns_) row.cells.push_back(cell(column));
  if (row.fault) return;
  const auto has_digit = [](const std::string& text) { return std::ranges::any_of(text, is_digit); };
  if (second_header_ == 0 && names_positions(record) && std::ranges::none_of(record, has_digit))
    second_header_ = row.line;
  try {
    check_row(record, total);
    row.text = columns_->text_of(record);
    if (!columns_->size && columns_->fields.empty()) return;
    ReadOptions stated = options_;
    row.fields = columns_->state_rules(header_->names, record, stated);
    row.size = stated.size;
    row.connect = stated.connect;
  } catch (const InputError& error) {
    row.fault = error.cause();
  }
}

void PositionFile::survey(const std::vector<Line>& lines) {
  const Signs before = signs_;
  bool said = false;
  for (const Line& line : lines) {
    const Signs shown = signs_of(line.text);
    signs_.add(shown);
    const std::string_view flag = said ? "" : overturning_flag(shown, before);
    if (flag.empty()) continue;
    said = true;
    auto row = std::ranges::lower_bound(rows_, line.number, {}, &FileRow::line);
    if (!header_) row = rows_.insert(row, {.line = line.number});
    row->fault = say("layout_changed",
                     "this line has another layout, so the lines before it are in doubt; give {}", flag);
  }
}

Signs PositionFile::signs_of(std::string_view plain) const {
  Signs signs;
  const std::string_view line = trim(plain);
  const auto digits = static_cast<std::size_t>(std::ranges::find_if_not(line, is_digit) - line.begin());
  const Size size = options_.size.value_or(Size{});
  const bool may_be_flat = std::cmp_equal(digits, size.cells()) || (digits <= 2 && plain.starts_with(' '));
  // The usual lines show nothing new, and are not read twice.
  if (line.empty() || line.size() > max_line_bytes) return signs;
  if (digits == line.size() && !may_be_flat) {
    signs.add(Sign::no_scores);
    return signs;
  }
  const bool is_scored = digits > 2 && !may_be_flat && line[digits] == ' ' && signs_.has(Sign::scores);
  const bool is_tidy = line.substr(0, line.find(' ')).find_first_not_of("BWO/") == std::string_view::npos;
  const bool is_plain_list = signs_.has(Sign::no_scores) &&
                             line.find_first_not_of("3456789,12") == std::string_view::npos &&
                             line.find_first_of("3456789") != std::string_view::npos;
  if (is_scored || is_tidy || is_plain_list ||
      (file_options_.judging && std::ranges::none_of(line, is_digit)))
    return signs;
  try {
    const std::optional<Statement> statement = read_form(plain, options_);
    const ReadOptions& options = statement ? statement->options : options_;
    Transcript transcript = statement ? transcribe(*statement, &signs) : transcribe(plain, options, &signs);
    Grid* grid = std::get_if<Grid>(&transcript.content);
    if (grid != nullptr && !file_options_.judging) return signs_of_board(std::move(*grid), options);
    if (options.scores && !transcript.signs.has(Sign::from_zero) && !transcript.signs.has(Sign::from_one))
      return signs;
    return transcript.signs;
  } catch (const InputError&) {
    return signs;  // Reading the line reports it.
  }
}

std::optional<OnlyRow> read_only_row(std::string_view bytes, const ReadOptions& options) {
  constexpr std::size_t ample_lines = 2000;  // A cell may hold a drawing.
  if (options.column.empty() && bytes.find('\n') == std::string_view::npos &&
      bytes.find('\r') == std::string_view::npos)
    return std::nullopt;
  std::string storage;
  const std::string_view written = decode(bytes, storage, Characters::as_written);
  std::size_t end = 0;
  for (std::size_t line = 0; line < ample_lines && end < written.size(); ++line)
    end = std::min(written.find('\n', end), written.size() - 1) + 1;
  std::vector<Line> lines = split_lines(written.substr(0, end));
  const bool is_form = read_review(written, options) || trim(written).starts_with("Piskvorky ");
  if (options.column.empty() && (is_form || !find_header(lines, options))) return std::nullopt;
  PositionFile file(options, {.wanted = Wanted::moves});
  file.take(lines, false);
  if (lines.empty()) throw InputError(say("no_rows", "the table has no whole row"));
  if (lines.size() > 1) throw InputError(lines[1].number, 1, several_rows());
  if (!trim(written.substr(end)).empty()) throw InputError(several_rows());
  const FileRow* row = file.row(lines[0].number);
  if (row == nullptr) return std::nullopt;
  if (row->fault) throw InputError(row->line, 1, *row->fault);
  OnlyRow only{row->text, file.options_of(*row), file.take_notes(), row->fields};
  lines.clear();
  file.take(lines, false);
  if (!lines.empty()) throw InputError(lines[0].number, 1, several_rows());
  return only;
}

}  // namespace inarow::text
