#include "contest/process/runner.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <utility>

#include "inarow/errors.hpp"
#include "notation/text.hpp"
#include "support/text/concat.hpp"

namespace inarow::contest {
namespace {

using support::concat;

constexpr int stop_check_ms = 20;

[[noreturn]] void refuse_start(const std::string& name, int error) {
  const std::string message =
      concat("cannot run '", text::printable(name, 200), "': ", std::generic_category().message(error));
  if (error == EAGAIN || error == ENOMEM || error == EMFILE || error == ENFILE) {
    throw LimitError(Limit::memory, message);
  }
  throw InputError(error == ENOEXEC || error == ENOENT ? message + " (a script needs a valid #! line)"
                                                       : message);
}

std::string locate(const std::string& name) {
  if (auto path = find_executable(name)) return *path;
  const std::string shown = text::printable(name, 200);
  std::string cause = "no such program";
  if (access(name.c_str(), F_OK) == 0) {
    cause = find_executable("./" + name) ? concat("it is not on PATH; write ./", shown)
                                         : "it is not executable; a source file goes without the --";
  }
  throw InputError(concat("cannot run '", shown, "': ", cause));
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
  std::vector<std::string> all = settings;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto replaces = [name = text.substr(0, text.find('=') + 1)](const std::string& setting) {
      return setting.starts_with(name);
    };
    if (std::ranges::none_of(settings, replaces)) all.emplace_back(text);
  }
  return all;
}

// The owner's side of one warden.
class Lane {
 public:
  Lane(const Launch& launch, Reply& scratch) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      refuse_start(launch.path, errno);
    }
    warden_ = fork();
    if (warden_ == 0) serve_as_warden(ends[1], launch, scratch);
    const int error = errno;
    close(ends[1]);
    socket_ = ends[0];
    if (warden_ > 0) return;
    close(socket_);
    refuse_start(launch.path, error);
  }

  // Returns only when the warden has ended all that it started.
  ~Lane() {
    shutdown(socket_, SHUT_RDWR);
    close(socket_);
    while (waitpid(warden_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  [[nodiscard]] int socket() const { return socket_; }

  void start(const Job& job) {
    id_ = job.id;
    if (send(socket_, job.input.data(), job.input.size(), MSG_NOSIGNAL) < 0) lost();
  }

  std::size_t finish(Reply& reply) const {
    if (recv(socket_, &reply, sizeof reply, 0) <= 0) lost();
    return id_;
  }

 private:
  [[noreturn]] static void lost() { throw CheckError("the process that watched the program has ended"); }

  pid_t warden_ = -1;
  int socket_ = -1;
  std::size_t id_ = 0;
};

Wording explain_signal(int number) {
  switch (number) {
    case SIGSEGV:
      return {" (SIGSEGV: a bad index or pointer, or a stack overflow)",
              "（SIGSEGV：下标或指针越界，或者栈溢出）"};
    case SIGABRT:
      return {" (SIGABRT: a failed assertion or an uncaught exception)",
              "（SIGABRT：断言失败，或者有未捕获的异常）"};
    case SIGFPE:
      return {" (SIGFPE: a division by zero)", "（SIGFPE：除以零）"};
    case SIGILL:
    case SIGTRAP:
      return {" (an illegal instruction: often a function that ends without returning its value)",
              "（非法指令：常见原因是函数没有返回值就结束了）"};
    default:
      return {};
  }
}

Wording more_than(std::uint64_t bytes, std::string_view english, std::string_view chinese) {
  const std::string size = support::describe_bytes(bytes);
  return {concat("more than ", size, english), concat(chinese, "超过 ", size)};
}

}  // namespace

void run_jobs(const Program& program, unsigned lanes, support::Work& work,
              const std::function<std::optional<Job>()>& next,
              const std::function<void(std::size_t id, const Reply&)>& done) {
  std::vector<std::string> command = program.command;
  std::vector<std::string> settings = environment_with(program.environment);
  const std::string path = locate(command.front());
  const std::vector<char*> arguments = null_terminated(command);
  const std::vector<char*> environment = null_terminated(settings);
  const Launch launch{path.c_str(), arguments.data(), environment.data(), program.limits};
  const auto reply = std::make_unique<Reply>();

  std::vector<std::unique_ptr<Lane>> open;
  std::vector<pollfd> events;
  for (std::optional<Job> job; open.size() < lanes && (job = next());) {
    work.poll();
    open.push_back(std::make_unique<Lane>(launch, *reply));
    open.back()->start(*job);
    events.push_back({open.back()->socket(), POLLIN, 0});
  }
  for (std::size_t busy = open.size(); busy > 0;) {
    work.poll();
    if (poll(events.data(), events.size(), stop_check_ms) <= 0) continue;
    for (std::size_t lane = 0; lane < open.size(); ++lane) {
      if (events[lane].revents == 0) continue;
      const std::size_t id = open[lane]->finish(*reply);
      if (reply->ending == Ending::not_started) refuse_start(command.front(), reply->code);
      done(id, *reply);
      if (const auto job = next()) {
        open[lane]->start(*job);
      } else {
        events[lane].fd = -1;
        --busy;
      }
    }
  }
}

std::unique_ptr<Reply> run_once(const Program& program, const std::string& input, support::Work& work) {
  std::optional<Job> job = Job{0, input};
  auto kept = std::make_unique<Reply>();
  run_jobs(
      program, 1, work, [&] { return std::exchange(job, std::nullopt); },
      [&](std::size_t /*id*/, const Reply& reply) { *kept = reply; });
  return kept;
}

std::string_view output_of(const Reply& reply) {
  return {reply.output.data(), std::min<std::uint64_t>(reply.output_bytes, reply.output.size())};
}

std::string_view error_of(const Reply& reply) {
  return {reply.error.data(), std::min<std::uint64_t>(reply.error_bytes, reply.error.size())};
}

bool ended_well(const Reply& reply) { return reply.ending == Ending::exited && reply.code == 0; }

Wording describe_ending(const Reply& reply, const RunLimits& limits) {
  switch (reply.ending) {
    case Ending::signalled: {
      const Wording cause = explain_signal(reply.code);
      return {concat("signal ", reply.code, cause.english), concat("信号 ", reply.code, cause.chinese)};
    }
    case Ending::time_limit:
      return {concat("more than ", limits.time.count(), " ms"),
              concat("用时超过 ", limits.time.count(), " ms")};
    case Ending::memory_limit:
      return more_than(limits.memory_bytes, " of memory", "内存");
    case Ending::output_limit:
      return reply.output_bytes > max_output_bytes
                 ? more_than(max_output_bytes, " of output", "输出")
                 : more_than(max_error_bytes, " on standard error", "标准错误输出");
    default:
      return ended_well(reply) ? Wording{}
                               : Wording{concat("exit status ", reply.code), concat("退出码 ", reply.code)};
  }
}

std::optional<std::string> find_executable(const std::string& name) {
  const auto runs = [](const std::string& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos) return runs(name) ? std::optional(name) : std::nullopt;
  const char* setting = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): the library never changes it
  const std::string_view folders = setting != nullptr ? setting : "/usr/bin:/bin";
  for (std::size_t begin = 0; begin <= folders.size();) {
    const std::size_t end = std::min(folders.find(':', begin), folders.size());
    std::string path = concat(end == begin ? "." : folders.substr(begin, end - begin), '/', name);
    if (runs(path)) return path;
    begin = end + 1;
  }
  return std::nullopt;
}

}  // namespace inarow::contest
