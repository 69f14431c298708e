// A program for `check` to judge: contestant connect3|slide4 [SWITCH...]
//
// It solves each problem as a contestant would, on plain arrays, and shares no code with the library or
// its models. Each switch puts in one mistake or one kind of bad behaviour.
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace {

using Grid = std::array<std::array<char, 4>, 4>;

class Switches {
 public:
  Switches(char** begin, char** end) : words_(begin, end) {}

  bool operator()(std::string_view name) const { return value(name) != nullptr; }

  // What follows `name` in the first word that starts with it.
  [[nodiscard]] const char* value(std::string_view name) const {
    for (const std::string_view word : words_) {
      if (word.starts_with(name)) return word.data() + name.size();
    }
    return nullptr;
  }

 private:
  std::vector<std::string_view> words_;
};

bool inside(int row, int column) { return row >= 0 && row < 4 && column >= 0 && column < 4; }

bool run_of(const Grid& grid, char colour, int length, int row, int column, int down, int right) {
  for (int step = 0; step < length; ++step, row += down, column += right) {
    if (!inside(row, column) || grid[row][column] != colour) return false;
  }
  return true;
}

// An endless loop that reaches a limit at once, so that a test need not wait for a clock.
[[noreturn]] void flood() {
  for (;;) std::puts("55555555555555555555555555555555");
}

class Slide4 {
 public:
  explicit Slide4(Switches on) : on_(std::move(on)) {}

  int solve(const Grid& start) {
    if (!on_("start-untested") && (has_line(start, 'B') || has_line(start, 'W'))) return 0;
    std::vector<State> queue{{start, 'B', 0}};
    if (!on_("black-starts")) queue.push_back({start, 'W', 0});
    if (on_("either-first")) queue = {{start, either, 0}};
    for (const State& root : queue) {
      is_new(root);
      if (!moves(root).empty()) continue;
      if (const char* only = on_.value("stuck-only="); only != nullptr && *only != root.turn) continue;
      if (on_("stuck-zero")) return 0;
      if (on_("stuck-crash")) std::abort();
      if (on_("stuck-loop")) flood();
    }
    return search(std::move(queue));
  }

 private:
  struct State {
    Grid grid;
    char turn;
    int moves;
  };

  static constexpr char either = '?';

  static char other(char colour) { return colour == 'B' ? 'W' : 'B'; }

  int search(std::vector<State> queue) {
    for (std::size_t head = 0; head < queue.size(); ++head) {
      State state = queue[head];
      if (on_("depth-limit") && state.moves == 6) break;
      if (on_("pass") && moves(state).empty()) state.turn = other(state.turn);
      for (const State& next : moves(state)) {
        if (has_line(next.grid, other(next.turn))) return next.moves;
        if (!on_("mover-only") && has_line(next.grid, next.turn)) return next.moves;
        if (is_new(next)) queue.push_back(next);
      }
    }
    return -1;
  }

  bool is_new(const State& state) {
    if (on_("seen-by-level") &&
        first_level_.try_emplace(state.grid, state.moves).first->second < state.moves) {
      return false;
    }
    return seen_.insert({state.grid, on_("seen-without-turn") ? ' ' : state.turn}).second;
  }

  [[nodiscard]] bool has_line(const Grid& grid, char colour) const {
    for (int i = 0; i < 4; ++i) {
      if (run_of(grid, colour, 4, i, 0, 0, 1) && (i > 0 || colour == 'B' || !on_("typo"))) return true;
      if (run_of(grid, colour, 4, 0, i, 1, 0) && !on_("no-columns")) return true;
    }
    return run_of(grid, colour, 4, 0, 0, 1, 1) ||
           (run_of(grid, colour, 4, 0, 3, 1, -1) && !on_("no-diagonal"));
  }

  [[nodiscard]] std::vector<State> moves(const State& state) const {
    std::vector<State> all;
    const bool backwards = on_("backwards");
    for (int index = 0; index < 16; ++index) {
      const int cell = backwards ? 15 - index : index;
      if (state.grid[cell / 4][cell % 4] != 'O') continue;
      for (const int step : {-4, 4, -1, 1}) {
        const int from = cell + step;
        if (from < 0 || from > 15 || (std::abs(from % 4 - cell % 4) > 1 && !on_("wrap"))) continue;
        const char stone = state.grid[from / 4][from % 4];
        const char mover = state.turn == either && stone != 'O' ? stone : state.turn;
        if (stone != mover && (stone != 'O' || !on_("empties-swap"))) continue;
        all.push_back({state.grid, other(mover), state.moves + 1});
        std::swap(all.back().grid[cell / 4][cell % 4], all.back().grid[from / 4][from % 4]);
      }
      if (on_("one-empty")) break;
    }
    return all;
  }

  Switches on_;
  std::set<std::pair<Grid, char>> seen_;
  std::map<Grid, int> first_level_;
};

// Row 0 is the bottom.
class Connect3 {
 public:
  Connect3(const Switches& on, int row, int column)
      : row_(on("rows-from-top") ? 3 - row : row),
        column_(column),
        games_(on("games")),
        play_on_(on("play-on")),
        long_only_(on("no-short-diagonals")),
        any_stone_(on("any-stone")),
        any_winner_(on("any-winner")),
        seen_first_(on("seen-first")),
        leftwards_(on("leftwards")) {}

  long solve(int first_column) {
    drop(first_column, 'B');
    return games_ ? wins_ : static_cast<long>(boards_.size());
  }

 private:
  [[nodiscard]] bool completes_line(int row, int column) const {
    for (const auto& [up, right] : {std::pair{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
      if (long_only_ && up * right != 0 && (right == 1 ? row != column : row + column != 3)) continue;
      for (int back = 0; back < 3; ++back) {
        if (run_of(grid_, grid_[row][column], 3, row - back * up, column - back * right, up, right))
          return true;
      }
    }
    return false;
  }

  void drop(int column, char colour) {
    int row = 0;
    while (row < 4 && grid_[row][column] != 0) ++row;
    if (row == 4) return;
    const unsigned digit = 1U << (4 * row + column + (colour == 'B' ? 0 : 16));
    if (seen_first_ && !seen_.insert(board_ + digit).second) return;
    grid_[row][column] = colour;
    board_ += digit;
    const bool line = completes_line(row, column);
    if (line && (colour == 'W' || any_winner_) &&
        (any_stone_ ? grid_[row_][column_] == 'W' : row == row_ && column == column_)) {
      boards_.insert(board_);
      ++wins_;
    }
    if ((!line || play_on_) && (games_ || seen_first_ || seen_.insert(board_).second)) {
      for (int next = 0; next < 4; ++next) drop(leftwards_ ? 3 - next : next, colour == 'B' ? 'W' : 'B');
    }
    grid_[row][column] = 0;
    board_ -= digit;
  }

  int row_;
  int column_;
  bool games_;
  bool play_on_;
  bool long_only_;
  bool any_stone_;
  bool any_winner_;
  bool seen_first_;
  bool leftwards_;
  Grid grid_{};
  unsigned board_ = 0;
  long wins_ = 0;
  std::set<unsigned> seen_;
  std::set<unsigned> boards_;
};

// A program that goes wrong on input that it does not expect does so by flooding, which ends the soonest.
char next_symbol(const Switches& on, std::string_view expected) {
  int symbol = ' ';
  while (symbol == ' ' || symbol == '\n' || (symbol == '\r' && !on("lf-only"))) symbol = std::getchar();
  if (expected.find(static_cast<char>(symbol)) != std::string_view::npos) return static_cast<char>(symbol);
  if (on("garbage-floods")) flood();
  _exit(0);
}

long answer(const Switches& on) {
  if (on("connect3")) {
    const int x = next_symbol(on, "1234") - '1';
    int a = next_symbol(on, "1234") - '1';
    int b = next_symbol(on, "1234") - '1';
    if (on("swapped")) std::swap(a, b);
    return Connect3(on, a, b).solve(x);
  }
  Grid grid{};
  for (auto& row : grid) {
    for (char& cell : row) cell = next_symbol(on, "BWO");
  }
  if (const char* row = on.value("slip="); row != nullptr && std::strncmp(grid[0].data(), row, 4) == 0)
    return 9;
  return Slide4(on).solve(grid);
}

[[noreturn]] void sleep_for_ever() {
  for (;;) pause();
}

// A grandchild in a session of its own, which a kill of the process group misses. It holds a lock
// on the file for as long as it lives.
void leave_daemon(const char* file) {
  std::array<int, 2> ready{};
  if (pipe(ready.data()) != 0) std::abort();
  if (fork() == 0) {
    setsid();
    if (fork() != 0) sleep_for_ever();
    if (flock(open(file, O_RDONLY), LOCK_SH) != 0) std::abort();
    if (write(ready[1], "", 1) == 1) sleep_for_ever();
  }
  char byte = 0;
  if (read(ready[0], &byte, 1) != 1) std::abort();
}

// The write keeps the compiler from leaving the block out.
void use_memory(bool for_ever, std::size_t mebibytes = 48) {
  const std::vector<char> block(mebibytes << 20U, 1);
  if (write(STDERR_FILENO, block.data(), 0) == 0 && for_ever) sleep_for_ever();
}

// As system() does, many times over, while it holds 12 MiB.
void start_commands() {
  const std::vector<char> block(std::size_t{12} << 20U, 1);
  for (int round = 0; round < 200; ++round) {
    pid_t child = 0;
    const std::array<char*, 1> none{};
    if (posix_spawn(&child, "/no such command", nullptr, nullptr, none.data(), none.data()) == 0)
      std::abort();
  }
  if (write(STDERR_FILENO, block.data(), 0) != 0) std::abort();
}

void misbehave(const Switches& on) {
  if (on("commands")) start_commands();
  if (const char* file = on.value("daemon=")) leave_daemon(file);
  if (on("nibble")) use_memory(true, 3);
  if (on("sleep")) sleep_for_ever();
  while (on("spin")) getppid();
  if (on("thread-spin")) {
    std::thread([] {
      for (;;) getppid();
    }).join();
  }
  if (struct stat input{}; on("sized-input") && (fstat(STDIN_FILENO, &input) != 0 || input.st_size < 20)) {
    std::abort();
  }
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
  if (on("online-judge") && std::getenv("ONLINE_JUDGE") == nullptr) std::abort();
  if (const char* file = on.value("input="); file != nullptr && std::freopen(file, "r", stdin) == nullptr)
    _exit(0);
  if (const char* file = on.value("output="); file != nullptr && std::freopen(file, "w", stdout) == nullptr)
    _exit(0);
  if (on("scratch") && open("tmp.txt", O_WRONLY | O_CREAT | O_EXCL, 0600) < 0) std::abort();
  if (on("flood")) flood();
  if (on("hog")) use_memory(false);
  if (on("thread-hog")) {
    std::thread([] {
      usleep(50'000);
      use_memory(true);
    }).detach();
    syscall(SYS_exit, 0);  // as pthread_exit, whose unwinding needs the shared runtime
  }
  if (on("child-hog")) {
    if (fork() != 0) sleep_for_ever();
    setsid();
    use_memory(true);
  }
  if (on("segfault") && std::raise(SIGSEGV) != 0) std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  const Switches on(argv + 1, argv + argc);
  misbehave(on);
  if (const char* text = on.value("say=")) return std::printf("%s", text) < 0 ? 1 : 0;
  const long result = answer(on);
  if (result == 0 && on("stall-on-line")) sleep_for_ever();
  if (result == 7 && on("loop-on-7")) flood();
  std::printf(on("chatty") ? "The answer is %ld.\n" : on("roomy") ? "\n  %ld \r\n\r\n" : "%ld\n", result);
  return on("exit-3") ? 3 : 0;
}
