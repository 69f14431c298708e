#include "app/cli/console.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "notation/text.hpp"
#include "platform/console/streams.hpp"
#include "support/work/work.hpp"

namespace inarow::cli {
namespace {

using platform::is_terminal;
using platform::Stream;
using platform::write_error;
using support::concat;

constexpr std::size_t bar_width = 20;
constexpr std::size_t longest_message = 2000;
constexpr std::string_view erase_line = "\r\x1b[K";

struct Console {
  std::mutex mutex;
  bool bar_drawn = false;
  std::chrono::steady_clock::time_point next_line;
};

Console& console() {
  static Console state;
  return state;
}

void erase_bar(Console& state) {
  if (std::exchange(state.bar_drawn, false)) write_error(erase_line);
}

std::string clock_time(std::chrono::milliseconds time) {
  const auto seconds = time.count() / 1000;
  if (seconds < 60) return concat(seconds, '.', time.count() / 100 % 10, " s");
  if (seconds < 3600) return concat(seconds / 60, " min ", seconds % 60, " s");
  return concat(seconds / 3600, " h ", seconds / 60 % 60, " min");
}

}  // namespace

std::string progress_line(const Progress& progress) {
  std::string bar(bar_width, '-');
  std::string amount;
  if (progress.total != 0) {
    const __uint128_t done = std::min(progress.done, progress.total);
    const auto percent = static_cast<std::size_t>(done * 100 / progress.total);
    std::fill_n(bar.begin(), percent * bar_width / 100, '#');
    amount = concat(' ', percent, '%');
  } else {
    bar[static_cast<std::size_t>(progress.elapsed.count() / 100) % bar_width] = '#';
    if (progress.done != 0) amount = concat(' ', progress.done);
  }
  return concat('[', bar, ']', amount, "  ", clock_time(progress.elapsed), "  ",
                support::describe_bytes(progress.memory_bytes), "  ", progress.stage.text);
}

void show_progress(const Progress& progress) {
  Console& state = console();
  const std::lock_guard lock(state.mutex);
  if (is_terminal(Stream::error)) {
    write_error(concat(erase_line, progress_line(progress).substr(0, platform::terminal_columns() - 1)));
    state.bar_drawn = true;
  } else if (const auto now = std::chrono::steady_clock::now(); now >= state.next_line) {
    write_error(progress_line(progress) + '\n');
    state.next_line = now + std::chrono::seconds(1);
  }
}

void clear_progress() {
  const std::lock_guard lock(console().mutex);
  erase_bar(console());
}

void print_note(std::string_view message) {
  const std::lock_guard lock(console().mutex);
  erase_bar(console());
  write_error(concat("inarow: ", text::printable(message, longest_message), '\n'));
}

void print(std::string_view text) {
  const std::lock_guard lock(console().mutex);
  if (console().bar_drawn && is_terminal(Stream::output)) erase_bar(console());
  platform::write_output(text);
}

}  // namespace inarow::cli
