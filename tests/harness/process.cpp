#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "harness/harness.hpp"

namespace inarow::harness {
namespace {

void close_stream(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

void collect(int& descriptor, std::string& text) {
  std::array<char, 16384> piece{};
  const ssize_t got = read(descriptor, piece.data(), piece.size());
  if (got > 0) text.append(piece.data(), static_cast<std::size_t>(got));
  if (got == 0) close_stream(descriptor);
}

// Wine passes on the low byte of STATUS_CONTROL_C_EXIT. See tests/release/wine_suites.py.
bool is_control_c_of_windows(int status) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test sets a variable while it runs a program
  return status == 0x3A && std::getenv("INAROW_TESTS_UNDER_WINE") != nullptr;
}

}  // namespace

Process::Process(const std::vector<std::string>& command) {
  (void)std::signal(SIGPIPE, SIG_IGN);
  std::array<std::array<int, 2>, 3> pipes{};
  for (auto& ends : pipes) {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  }
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipes[0][0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[1][1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipes[2][1], STDERR_FILENO);
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t every_signal{};
  sigfillset(&every_signal);
  posix_spawnattr_setsigdefault(&attributes, &every_signal);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> words = command;
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const int error = posix_spawnp(&id_, words.at(0).c_str(), &actions, &attributes, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  for (const int theirs : {pipes[0][0], pipes[1][1], pipes[2][1]}) close(theirs);
  if (error != 0) {
    for (const int ours : {pipes[0][1], pipes[1][0], pipes[2][0]}) close(ours);
    throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
  }
  in_ = pipes[0][1];
  out_ = pipes[1][0];
  err_ = pipes[2][0];
  fcntl(in_, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  for (int* const stream : {&in_, &out_, &err_}) close_stream(*stream);
  if (id_ < 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::pump(std::string_view& input) {
  std::array<pollfd, 3> streams{
      {{input.empty() ? -1 : in_, POLLOUT, 0}, {out_, POLLIN, 0}, {err_, POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), -1) < 0) return;
  if (streams[0].revents != 0) {
    const ssize_t written = ::write(in_, input.data(), input.size());
    if (written > 0) input.remove_prefix(static_cast<std::size_t>(written));
    if (written < 0 && errno == EPIPE) close_stream(in_);
  }
  if (streams[1].revents != 0) collect(out_, result_.out);
  if (streams[2].revents != 0) collect(err_, result_.err);
}

void Process::write(std::string_view input) {
  while (!input.empty() && in_ >= 0) pump(input);
}

std::string Process::read_line() {
  for (std::string_view none; result_.out.find('\n') == std::string::npos; pump(none)) {
    if (out_ < 0) throw std::runtime_error("the output ended before a line did: " + result_.err);
  }
  std::string line = result_.out.substr(0, result_.out.find('\n'));
  result_.out.erase(0, line.size() + 1);
  return line;
}

void Process::await_error(std::string_view text) {
  for (std::string_view none; result_.err.find(text) == std::string::npos; pump(none)) {
    if (err_ < 0) throw std::runtime_error("standard error ended without that text: " + result_.err);
  }
}

void Process::signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

Result Process::wait() {
  for (std::string_view none; out_ >= 0 || err_ >= 0;) pump(none);
  if (id_ < 0) return result_;
  int status = 0;
  waitpid(std::exchange(id_, -1), &status, 0);
  result_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result_.status = result_.signal == 0 ? WEXITSTATUS(status) : -result_.signal;
  if (is_control_c_of_windows(result_.status)) result_.signal = SIGINT;
  if (result_.signal == SIGINT) result_.status = 128 + SIGINT;
  return result_;
}

Result Process::finish() {
  close_stream(in_);
  return wait();
}

Result run_command(const std::vector<std::string>& command, std::string_view input) {
  Process process(command);
  process.write(input);
  return process.finish();
}

Result run_inarow(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), program_path());
  return run_command(arguments, input);
}

std::vector<std::string> with_fault(const std::string& fault, std::vector<std::string> command) {
  command.insert(command.begin(), {"env", "LD_PRELOAD=" + program_path("libfaulty_system.so"), fault});
  return command;
}

}  // namespace inarow::harness
