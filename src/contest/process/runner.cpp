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

#include "contest/files.hpp"
#include "contest/process/isolation/call_filter.hpp"
#include "contest/process/scratch.hpp"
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

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Those of a setting such as PATH, where an empty name stands for the current folder.
Paths folders_in(std::string_view list) {
  Paths folders;
  for (std::size_t begin = 0; begin <= list.size();) {
    const std::size_t end = std::min(list.find(':', begin), list.size());
    folders.emplace_back(end == begin ? "." : list.substr(begin, end - begin));
    begin = end + 1;
  }
  return folders;
}

// What a compiler in /opt builds may not start without that compiler's libraries.
std::string visible_libraries(const Program& program) {
  const char* setting = std::getenv("LD_LIBRARY_PATH");  // NOLINT(concurrency-mt-unsafe): as for PATH
  std::string list;
  for (const std::filesystem::path& folder : setting != nullptr ? folders_in(setting) : Paths()) {
    std::error_code missing;
    const std::filesystem::path real = std::filesystem::canonical(folder, missing);
    const auto shows_it = [&](const std::filesystem::path& shown) { return is_within(real, shown); };
    if (std::ranges::any_of(program.readable, shows_it))
      support::append(list, list.empty() ? "" : ":", real.string());
  }
  return list;
}

std::vector<std::string> environment_of(const Program& program, const std::string& folder) {
  std::vector<std::string> all = program.environment;
  all.push_back("TMPDIR=" + folder);
  if (program.isolation != Isolation::none) {
    all.insert(all.end(), {"HOME=" + folder, "LANG=C.UTF-8"});
    if (const std::string list = visible_libraries(program); !list.empty())
      all.push_back("LD_LIBRARY_PATH=" + list);
    return all;
  }
  const std::vector<std::string> settings = all;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto replaces = [name = text.substr(0, text.find('=') + 1)](const std::string& setting) {
      return setting.starts_with(name);
    };
    if (std::ranges::none_of(settings, replaces)) all.emplace_back(text);
  }
  return all;
}

Enclosure enclosure_of(const Program& program, const std::filesystem::path& scratch) {
  const bool lasting = !program.workshop.empty();
  const Paths covered = copies_of_inarow(program.readable);
  const Paths uncovered =
      program.isolation == Isolation::landlock ? without(program.readable, covered) : program.readable;
  Enclosure enclosure{.isolation = program.isolation,
                      .readable = {program.readable.begin(), program.readable.end()},
                      .covered = {covered.begin(), covered.end()},
                      .uncovered = {uncovered.begin(), uncovered.end()},
                      .folder = lasting ? program.workshop : scratch / "case",
                      .lasting = lasting,
                      .folder_bytes = program.limits.folder_bytes,
                      .stage = scratch / "root",
                      .filter = forbidden_calls(program.isolation),
                      .referred = referred_calls(program.isolation)};
  make_folders(enclosure.folder);
  make_folders(enclosure.stage);
  return enclosure;
}

// The owner's side of one warden.
class Lane {
 public:
  Lane(const Program& program, const std::string& path, Reply& scratch) {
    const Enclosure enclosure = enclosure_of(program, folder_.path());
    std::vector<std::string> command = program.command;
    std::vector<std::string> settings = environment_of(program, enclosure.folder);
    const std::vector<char*> arguments = null_terminated(command);
    const std::vector<char*> environment = null_terminated(settings);
    const std::string input_file = program.files + ".in";
    const std::string output_file = program.files + ".out";
    Launch launch{path.c_str(), arguments.data(), environment.data(), program.limits, &enclosure};
    if (!program.files.empty()) {
      launch.input_file = input_file.c_str();
      launch.output_file = output_file.c_str();
    }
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

  ScratchFolder folder_;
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

std::string refused_step(const Reply& reply) {
  return concat(error_of(reply), ": ", std::generic_category().message(reply.code));
}

// Goes through every step of a run but the last: there is no program to start. Returns what was refused.
std::string obstacle_to(Isolation isolation) {
  const auto reply = std::make_unique<Reply>();
  Lane lane({.command = {""}, .isolation = isolation, .readable = {"/"}}, "", *reply);
  lane.start({0, "\n"});
  lane.finish(*reply);
  return reply->ending == Ending::not_isolated ? refused_step(*reply) : "";
}

}  // namespace

Isolation choose_isolation(support::Work& work) {
  work.poll();
  const std::string namespaces = obstacle_to(Isolation::namespaces);
  if (namespaces.empty()) return Isolation::namespaces;
  const std::string landlock = obstacle_to(Isolation::landlock);
  if (landlock.empty()) return Isolation::landlock;
  throw InputError(
      concat("programs cannot be isolated here, by user namespaces (", namespaces, ") or by Landlock (",
             landlock, "); use Linux 5.14 or later and allow either ",
             "(sysctl user.max_user_namespaces=10000 kernel.apparmor_restrict_unprivileged_userns=0, ",
             "or landlock in the boot option lsm=), or add --trust to run them with your own rights"));
}

void run_jobs(const Program& program, unsigned lanes, support::Work& work,
              const std::function<std::optional<Job>()>& next,
              const std::function<void(std::size_t id, const Reply&)>& done) {
  const std::string path = locate(program.command.front());
  const auto reply = std::make_unique<Reply>();

  std::vector<std::unique_ptr<Lane>> open;
  std::vector<pollfd> events;
  for (std::optional<Job> job; open.size() < lanes && (job = next());) {
    work.poll();
    open.push_back(std::make_unique<Lane>(program, path, *reply));
    open.back()->start(*job);
    events.push_back({open.back()->socket(), POLLIN, 0});
  }
  for (std::size_t busy = open.size(); busy > 0;) {
    work.poll();
    if (poll(events.data(), events.size(), stop_check_ms) <= 0) continue;
    for (std::size_t lane = 0; lane < open.size(); ++lane) {
      if (events[lane].revents == 0) continue;
      const std::size_t id = open[lane]->finish(*reply);
      if (reply->ending == Ending::not_started) refuse_start(program.command.front(), reply->code);
      if (reply->ending == Ending::not_isolated) {
        throw InputError(concat("the program could not be isolated (", refused_step(*reply),
                                "); --trust runs it with your own rights"));
      }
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
    case Ending::folder_limit:
      return more_than(limits.folder_bytes, " of files", "写入的文件");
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
  std::error_code no_folder;
  const auto absolute = [&](const std::string& path) {
    return std::filesystem::absolute(path, no_folder).string();
  };
  if (name.find('/') != std::string::npos) return runs(name) ? std::optional(absolute(name)) : std::nullopt;
  for (const std::filesystem::path& folder : folders_in(search_path())) {
    if (runs(folder / name)) return absolute(folder / name);
  }
  return std::nullopt;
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

std::string search_path() {
  const char* setting = std::getenv("PATH");  // NOLINT(concurrency-mt-unsafe): the library never changes it
  return setting != nullptr ? setting : "/usr/bin:/bin";
}

}  // namespace inarow::contest
