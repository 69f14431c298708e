// The lines that have arrived are cut into tasks. Whoever finishes the earliest open task prints it, and
// any finished ones behind it, so answers come out in order without waiting for the whole run.
#include "request/input/batch.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <new>
#include <span>
#include <stop_token>
#include <string>
#include <utility>

#include "inarow/errors.hpp"
#include "platform/machine.hpp"
#include "request/input/line_reader.hpp"
#include "support/work/work.hpp"

namespace inarow::request {
namespace {

using support::concat;

constexpr std::size_t longest_echo = 100000;

struct BatchTask {
  std::span<const text::Line> lines;  // Those not yet answered.
  Rows output{};
  std::vector<std::string> messages{};
  std::vector<std::pair<std::size_t, Message>> notes{};  // With their lines.
  Status status = Status::answered;
  bool finished = false;
};

Status worse_status(Status left, Status right) {
  if (left == Status::bad_input || right == Status::bad_input) return Status::bad_input;
  return std::max(left, right);
}

// The time limit is each line's own, and so are the tables, so the bar shows the process's memory.
Control for_whole_batch(const Call& call) {
  Control control = call.control;
  control.time_limit = call.front_end.batch_time_limit();
  if (control.on_progress) {
    control.on_progress = [show = control.on_progress](Progress progress) {
      progress.memory_bytes = platform::resident_bytes();
      show(progress);
    };
  }
  return control;
}

class BatchRunner {
 public:
  BatchRunner(Call& call, const Batch& batch)
      : call_(&call), batch_(&batch), format_(call.reply.format()), work_(for_whole_batch(call)) {}

  void run() {
    text::PositionFile* const file = batch_->file;
    LineReader reader(call_->front_end,
                      file != nullptr ? text::Characters::as_written : text::Characters::plain);
    for (bool ended = false; !ended;) {
      std::vector<text::Line> lines = reader.next();
      ended = lines.empty();
      if (file != nullptr) {
        file->take(lines, batch_->keep_blank_lines);
        for (const Message& note : file->take_notes()) call_->note(note);
      } else if (!batch_->keep_blank_lines) {
        std::erase_if(lines, [](const text::Line& line) { return text::trim(line.text).empty(); });
      }
      if (batch_->prepare && !lines.empty()) batch_->prepare(lines);
      if (columns_.empty() && (ended || !lines.empty())) name_columns();
      if (!lines.empty()) answer_run(lines);
    }
  }

 private:
  // Kept columns come first. The position's own is not repeated, and any other gives way to the answer's
  // name.
  void name_columns() {
    const text::Record none;
    const text::Record& kept = batch_->file != nullptr ? batch_->file->kept_names() : none;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (batch_->echo_column && kept[i] == batch_->columns.front() &&
          kept[i] == batch_->file->position_name())
        continue;
      std::string name = kept[i];
      while (std::ranges::count(batch_->columns, name) + std::ranges::count(kept_names_, name) > 0 ||
             name == "error" || name == "unknown") {
        name.insert(0, "input_");
      }
      kept_names_.push_back(std::move(name));
      kept_places_.push_back(i);
    }
    columns_ = after_kept(batch_->columns);
    if (format_ != Format::text) call_->reply.table(columns_);
  }

  [[nodiscard]] Columns after_kept(const Columns& own) const {
    Columns columns(kept_names_.begin(), kept_names_.end());
    columns.insert(columns.end(), own.begin(), own.end());
    return columns;
  }

  void add_row(BatchTask& task, std::size_t line, Cells& cells, const Columns& columns) const {
    if (!kept_places_.empty()) {
      const text::Record& kept = batch_->file->row(line)->kept;
      cells.insert(cells.begin(), kept_places_.size(), Json());
      for (std::size_t i = 0; i < kept_places_.size(); ++i) cells[i] = kept[kept_places_[i]];
    }
    call_->reply.add_row(task.output, cells, columns);
  }

  void answer_run(std::span<const text::Line> lines) {
    work_.stage(support::say("batch_lines", "lines {} to {}", lines.front().number, lines.back().number),
                lines.size());
    tasks_.clear();
    printed_ = 0;
    const std::size_t step = std::max<std::size_t>(batch_->lines_per_task, 1);
    for (std::size_t begin = 0; begin < lines.size(); begin += step) {
      tasks_.push_back({lines.subspan(begin, std::min(step, lines.size() - begin))});
    }
    Control alone = call_->control;
    if (lines.size() > 1) alone.on_progress = [this](const Progress&) { during_long_line(); };
    while (printed_ < tasks_.size()) {
      const std::size_t end = can_go_side_by_side() ? answer_side_by_side() : printed_ + 1;
      while (printed_ < end) {
        work_.poll();
        answer_task(tasks_[printed_], 0, alone, false);
      }
    }
    call_->reply.flush();
  }

  [[nodiscard]] bool can_go_side_by_side() const {
    if ((batch_->shares_table || batch_->file != nullptr) && format_ == Format::json &&
        !call_->reply.has_rows())
      return false;
    return batch_->parallel && tasks_.size() - printed_ > 1 && work_.threads() > 1;
  }

  void during_long_line() {
    work_.poll();
    const std::lock_guard lock(print_mutex_);
    call_->reply.flush();
  }

  // Returns the end of the tasks that it has begun. Some of those may be unfinished.
  std::size_t answer_side_by_side() {
    const unsigned threads = work_.threads();
    std::stop_source recall;
    const std::stop_callback pass_on(call_->control.stop, [&] { recall.request_stop(); });
    Control share = call_->control;
    share.threads = 1;
    share.on_progress = [this](const Progress&) { during_long_line(); };
    if (!batch_->shares_table) {
      share.memory_bytes = std::max<std::uint64_t>(1, work_.memory_limit() / threads);
    } else if (!share.time_limit) {  // Which would start afresh.
      share.stop = recall.get_token();
    }
    std::atomic<std::size_t> next = printed_;
    std::atomic<bool> halted = false;
    std::atomic<unsigned> idle = 0;
    work_.parallel_for(threads, 1, [&](std::size_t /*begin*/, std::size_t /*end*/, unsigned worker) {
      for (std::size_t index = 0; !halted && (index = next++) < tasks_.size();) {
        work_.poll();
        if (!answer_unless_stopped(tasks_[index], worker, share)) halted = true;
      }
      if (2 * ++idle >= threads) recall.request_stop();
    });
    return std::min(next.load(), tasks_.size());
  }

  // False if the task is to go on alone, and soon. After Ctrl-C that ends at once.
  bool answer_unless_stopped(BatchTask& task, unsigned worker, const Control& share) {
    try {
      answer_task(task, worker, share, true);
      return true;
    } catch (const AnswerAlone&) {
      return false;
    } catch (const Interrupted&) {
      if (!share.stop.stop_requested()) throw;
      return false;
    }
  }

  // Leaves the task unfinished at a line that needs more than its share of memory.
  void answer_task(BatchTask& task, unsigned worker, const Control& control, bool shared) {
    Cells cells;
    const std::size_t count = task.lines.size();
    for (; !task.lines.empty(); task.lines = task.lines.subspan(1)) {
      const text::Line& line = task.lines.front();
      if (control.stop.stop_requested()) throw Interrupted();
      try {
        if (line.text.size() > text::max_line_bytes)
          text::fail_at(line.text, text::max_line_bytes, text::line_too_long());
        cells.clear();
        text::Line echo = line;
        std::vector<Message> notes;
        LineFacts facts;
        batch_->answer({line.text, worker, control, line.number, echo.text, notes, shared, facts}, cells);
        if (format_ == Format::text) {
          write_words(task, text::trim(echo.text), facts.packed, cells);
        } else {
          write_row(task, echo, facts.rules, cells);
        }
        for (Message& note : notes) task.notes.emplace_back(line.number, std::move(note));
      } catch (const InputError& error) {
        const std::string column = error.column() == 0 ? "" : concat(", column ", error.column());
        write_failure(task, line, Status::bad_input, column, error.cause().text);
      } catch (const LimitError& error) {
        if (shared && error.limit() == Limit::memory) return;
        write_failure(task, line, Status::limit, "", error.what());
      } catch (const std::bad_alloc&) {
        if (shared) return;
        write_failure(task, line, Status::limit, "", "the system refused more memory");
      }
    }
    work_.advance(count);
    print_finished(task);
  }

  // The question has the rules of the first row, which is answered alone. A row with another K says so.
  void write_row(BatchTask& task, const text::Line& line, std::optional<Rules> rules, Cells& cells) {
    if (batch_->echo_column) cells.insert(cells.begin(), text::trim(line.text));
    if (format_ == Format::json && rules && !call_->reply.has_rows()) {
      call_->reply.question()["board"] = rules->size;
      call_->reply.question()["connect"] = stated_connect_ = rules->connect;
    }
    if (format_ != Format::json || !rules || rules->connect == stated_connect_ ||
        std::ranges::count(batch_->columns, "connect") > 0)
      return add_row(task, line.number, cells, columns_);
    Columns columns = after_kept({batch_->columns.begin(), batch_->columns.begin() + std::ssize(cells)});
    columns.emplace_back("connect");
    cells.emplace_back(rules->connect);
    add_row(task, line.number, cells, columns);
  }

  void write_words(BatchTask& task, std::string_view echo, std::string_view packed,
                   const Cells& cells) const {
    bool first = !batch_->echo_line;
    if (batch_->echo_line) {
      const bool passes_for_moves =
          !packed.empty() && !cells.empty() && !plain(cells.front()).starts_with('-');
      task.output.text += passes_for_moves ? packed : echo;
    }
    for (const Json& cell : cells) {
      const std::string written = cell.is_string() ? std::string() : plain(cell);
      const std::string& word = cell.is_string() ? cell.get_ref<const std::string&>() : written;
      if (word.empty()) continue;
      if (!std::exchange(first, false)) task.output.text += ' ';
      task.output.text += word;
    }
    task.output.text += '\n';
  }

  void write_failure(BatchTask& task, const text::Line& line, Status status, std::string_view column,
                     std::string_view cause) const {
    const std::string_view word = status == Status::limit ? "unknown" : "error";
    task.status = worse_status(task.status, status);
    task.messages.push_back(concat("line ", line.number, column, ": ", cause));
    const std::string echo = text::printable(text::trim(line.text), longest_echo);
    if (format_ == Format::text) {
      support::append(task.output.text, word, '\n');
    } else if (format_ == Format::csv) {
      Cells cells = batch_->echo_column ? Cells{echo, word} : Cells(1, word);
      add_row(task, line.number, cells, columns_);
    } else {
      Cells cells{echo, task.messages.back()};
      add_row(task, line.number, cells,
              after_kept({batch_->echo_column ? batch_->columns.front() : "position", word}));
    }
  }

  void print_finished(BatchTask& latest) {
    const std::lock_guard lock(print_mutex_);
    latest.finished = true;
    for (; printed_ < tasks_.size() && tasks_[printed_].finished; ++printed_) {
      BatchTask task = std::move(tasks_[printed_]);
      if (!task.messages.empty() || !task.notes.empty()) call_->reply.flush();
      for (const std::string& message : task.messages) call_->note({message});
      for (const auto& [number, note] : task.notes) show_note(number, note);
      call_->reply.write_rows(std::move(task.output));
      call_->status = worse_status(call_->status, task.status);
    }
    // A write for each quick line would cost more than its answer.
    if (const auto now = work_.elapsed(); now != std::exchange(last_print_, now)) call_->reply.flush();
  }

  void show_note(std::size_t line, const Message& note) {
    int& shown = notes_shown_[note.code];
    if (shown == batch_->most_notes) return;
    const bool last = ++shown == batch_->most_notes;
    call_->note(last ? support::say("last_line_note", "line {}: {} (not said again)", line, note)
                     : support::say("line_note", "line {}: {}", line, note));
  }

  Call* call_;
  const Batch* batch_;
  Format format_;
  support::Work work_;
  std::vector<std::string> kept_names_;
  std::vector<std::size_t> kept_places_;
  Columns columns_;  // Those, and the batch's own.
  int stated_connect_ = call_->reply.question().value("connect", 0);
  std::vector<BatchTask> tasks_;
  std::map<std::string_view, int> notes_shown_;
  std::mutex print_mutex_;
  std::size_t printed_ = 0;
  std::chrono::milliseconds last_print_{-1};
};

}  // namespace

unsigned batch_workers(const Call& call) { return support::Work(call.control).threads(); }

void run_batch(Call& call, const Batch& batch) { BatchRunner(call, batch).run(); }

}  // namespace inarow::request
