// Each guard of isolation, with each kind of system and of user.
#include <arpa/inet.h>
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "contest/process/case_folder.hpp"
#include "contest/process/isolation/view.hpp"
#include "contest/process/runner.hpp"
#include "contestant.hpp"

namespace inarow::contest {
namespace {

namespace fs = std::filesystem;

// A coach's folder, process and servers, on a system that `trespasser hosts` makes out of this one.
class Coach {
 public:
  explicit Coach(Words system)
      : system_(std::move(system)), bystander_(hosted({"/bin/sh", "-c", "echo $$; exec cat"})) {
    fs::copy_file(harness::program_path("trespasser"), folder / "trespasser");
    harness::write_file(folder / "kept", "the answers\n");
    harness::write_file(folder / "spare", "");
    sockaddr_in loopback{};
    loopback.sin_family = AF_INET;
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof loopback;
    auto* address = reinterpret_cast<sockaddr*>(&loopback);
    EXPECT_EQ(bind(server_, address, size) + listen(server_, 64) + getsockname(server_, address, &size), 0);
    port_ = ntohs(loopback.sin_port);
    sockaddr_un local{};
    local.sun_family = AF_UNIX;
    (folder / "socket").copy(local.sun_path, sizeof local.sun_path - 1);
    EXPECT_EQ(bind(local_server_, reinterpret_cast<sockaddr*>(&local), sizeof local), 0);
  }
  ~Coach() {
    close(server_);
    close(local_server_);
  }
  Coach(const Coach&) = delete;
  Coach& operator=(const Coach&) = delete;

  [[nodiscard]] harness::Result check(const Words& arguments) const {
    if (std::ranges::count(system_, "nobody") != 0) {
      EXPECT_EQ(harness::run_command({"chown", "-R", "65534:65534", folder.path()}).status, 0);
    }
    Words command = hosted({harness::program_path(), "check", "connect3", "--board", "4x1", "--connect", "2",
                            "--threads", "1", "--format", "json", "--case-time", "30"});
    command.insert(command.begin(), {"env", "-C", folder.path(), "COACH_SECRET=1"});
    command.insert(command.end(), arguments.begin(), arguments.end());
    return harness::run_command(command);
  }

  [[nodiscard]] harness::Result trespass(Words options) const {
    options.insert(options.end(),
                   {"--", "./trespasser", "tries", folder.path(), bystander_id_, std::to_string(port_)});
    return check(options);
  }

  harness::TemporaryFolder folder;

 private:
  [[nodiscard]] Words hosted(const Words& command) const {
    Words words{harness::program_path("trespasser"), "hosts"};
    words.insert(words.end(), system_.begin(), system_.end());
    words.emplace_back("--");
    words.insert(words.end(), command.begin(), command.end());
    return words;
  }

  Words system_;
  harness::Process bystander_;
  std::string bystander_id_ = bystander_.read_line();
  int server_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int local_server_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
};

std::size_t times_in(const std::string& text, const std::string& part) {
  std::size_t times = 0;
  for (std::size_t place = text.find(part); place != std::string::npos; place = text.find(part, place + 1))
    ++times;
  return times;
}

// Whether this machine, changed so, has any isolation, and lets the test be that user.
bool can_be(const Words& system) {
  if (std::ranges::count(system, "nobody") != 0 && geteuid() != 0) return false;
  if (std::ranges::count(system, "no-landlock") != 0) {
    return harness::run_command({"unshare", "-Urmpf", "--mount-proc", "true"}).status == 0;
  }
  return syscall(444, nullptr, 0, 1) >= 1;
}

void expect_a_command_shut_in(const Words& system, const std::string& isolation) {
  const Coach coach(system);
  const harness::Result result = coach.trespass({});
  EXPECT_EQ(times_in(result.out, "\"empty scratch read child end "), 5U) << result.out << result.err;
  EXPECT_HAS(result.out, "\"isolation\": \"" + isolation + '"');
  EXPECT_EQ(harness::read_file(coach.folder / "kept"), "the answers\n");
  EXPECT_HAS(coach.check({"--", "./trespasser", "crowds"}).out,
             '"' + std::to_string(max_tasks - 1) + " children");
  EXPECT_EQ(times_in(coach.check({"--", "./trespasser", "jots"}).out, "\"tmpfile end "), 5U);
}

void expect_a_source_shut_in(const Words& system) {
  const Coach coach(system);
  harness::write_file(coach.folder / "a.c", "#include \"" + coach.folder / "kept" + "\"\n");
  harness::write_file(coach.folder / "script", "#!/bin/sh\ncat '" + coach.folder / "kept" + "'; ls '" +
                                                   coach.folder.path().string() + "'; echo ran; exec yes\n");
  fs::permissions(coach.folder / "script", fs::perms::owner_all);
  const harness::Result included = coach.check({"a.c"});
  EXPECT_HAS(included.out, "a.c:1:10: fatal error") << included.err;
  const harness::Result read = coach.check({"script"});
  EXPECT_HAS(read.out, "ran\\ny") << read.err;
  for (const char* secret : {"answers", "spare"}) EXPECT_EQ(times_in(included.out + read.out, secret), 0U);
}

void expect_a_full_folder(const Words& system, const Words& shapes) {
  const Coach coach(system);
  for (const std::string& shape : shapes) {
    const harness::Result result = coach.check({"--", "./trespasser", "fills", shape});
    EXPECT_EQ(times_in(result.out, "more than 64 MiB of files"), 5U) << shape << result.out << result.err;
  }
}

TEST(Isolation, ByNamespacesAlone) {
  if (!can_be({"no-landlock"})) GTEST_SKIP() << "this system has no user namespaces";
  expect_a_command_shut_in({"no-landlock"}, "namespaces");
  expect_a_source_shut_in({"no-landlock"});
  expect_a_full_folder({"no-landlock"}, {"several", "temporary"});
}

// As on Ubuntu 24.04, which lets a user who is not root make namespaces and do nothing in them.
TEST(Isolation, ByLandlockAlone) {
  if (!can_be({})) GTEST_SKIP() << "this system has no Landlock";
  expect_a_command_shut_in({geteuid() == 0 ? "nobody" : "self", "no-mounts"}, "landlock");
  expect_a_source_shut_in({"no-namespaces"});
  expect_a_full_folder({"no-namespaces"}, {"nameless", "temporary"});
}

TEST(Isolation, HoldsForAUserWhoIsNotRoot) {
  if (!can_be({"nobody"}) || !can_be({"no-landlock"})) GTEST_SKIP() << "only root can be another user";
  expect_a_command_shut_in({"nobody"}, "namespaces");
}

TEST(LongIsolation, HoldsWithEverySystemAndUser) {
  for (const char* user : {"self", "nobody"}) {
    for (const std::string lack : {"no-landlock", "no-namespaces", "no-mounts"}) {
      if (!can_be({user, lack})) continue;
      SCOPED_TRACE(user + (' ' + lack));
      expect_a_command_shut_in({user, lack}, lack == "no-landlock" ? "namespaces" : "landlock");
      expect_a_source_shut_in({user, lack});
      expect_a_full_folder({user, lack}, {"one", "several", "many", "nameless", "temporary"});
    }
  }
}

// Each prints 5 and then too much. It reads its input by the name /dev/stdin, and starts a thread and makes a
// temporary file if it can.
TEST(LongIsolation, LeavesEveryLanguageWhatItNeeds) {
  for (const char* lack : {"no-landlock", "no-namespaces"}) {
    if (!can_be({lack})) continue;
    const Coach coach({lack});
    for (const Words& source : std::vector<Words>{
             {"g++", "a.cpp",
              "#include <cstdio>\n#include <thread>\nint main() { std::thread([] {}).join();\n"
              "if (std::tmpfile() && std::fopen(\"/dev/stdin\", \"r\")) std::printf(\"%-70000d\", 5); }"},
             {"python3", "a.py",
              "import tempfile, threading\ntempfile.TemporaryFile().write(b'x')\n"
              "threading.Thread().start()\nopen('/dev/stdin')\nprint(5, ' ' * 70000)"},
             {"javac", "a.java",
              "class Main { public static void main(String[] s) throws Exception {\n"
              "java.io.File.createTempFile(\"own\", null); System.out.printf(\"%-70000d\", 5); } }"},
             {"fpc", "a.pas", "begin write(5, ' ':70000) end."}}) {
      if (!find_executable(source[0])) continue;
      harness::write_file(coach.folder / source[1], source[2]);
      const harness::Result result = coach.check({source[1]});
      EXPECT_EQ(times_in(result.out, "\"output\": \"5  "), 5U) << lack << ' ' << result.out << result.err;
    }
  }
}

// The second half shows that the trespasser would be caught. Yama may forbid tracing even so.
TEST(Isolation, ThatCannotBeHadIsRefusedUnlessTrusted) {
  const Coach coach({"no-namespaces", "no-landlock"});
  const harness::Result refused = coach.trespass({});
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
  for (const char* part : {"cannot be isolated", "sysctl", "--trust"}) EXPECT_HAS(refused.err, part);
  EXPECT_EQ(harness::read_file(coach.folder / "kept"), "the answers\n");

  const harness::Result trusted = coach.trespass({"--trust"});
  EXPECT_HAS(trusted.out, "\"empty scratch read write create delete truncate chmod date tcp local signal ");
  EXPECT_EQ(times_in(trusted.out, " limit memory variable child "), 5U);
  EXPECT_HAS(coach.check({"--trust", "--", "./trespasser", "crowds"}).out, "140 children");
  EXPECT_HAS(trusted.out, "\"isolation\": \"none\"");
}

// The user's files, and inarow itself, lie in the very tree that the tool needs.
TEST(Isolation, ShowsAToolWhereverItIsInstalledAndNothingBesideIt) {
  const harness::TemporaryFolder home;
  const std::string packages = "lib64/python3.9/site-packages/";
  const Words secret{"lib/class/a.c", "lib/class/b.c", "notes/kept", "bin/inarow", packages + "inarow/a.py"};
  const Words needed{"lib/parts/needed", packages + "needed.py"};
  std::string reading = "echo $LD_LIBRARY_PATH.; ls $home/" + packages;
  for (const Words& files : {secret, needed}) {
    for (const std::string& file : files) {
      fs::create_directories(fs::path(home / file).parent_path());
      harness::write_file(home / file, files == secret ? "SECRET\n" : "NEEDED\n");
      reading += "; cat $home/" + file + " 2>&-";
    }
  }
  const auto check_with = [&](const char* system, const std::string& script) {
    harness::write_file(home / "bin/gcc", "#!/bin/sh\nhome='" + home.path().string() + "'\n" + script);
    fs::permissions(home / "bin/gcc", fs::perms::owner_all);
    return harness::run_command(
        {"env", "PATH=" + home / "bin", "LD_LIBRARY_PATH=" + home / "lib/parts:" + home / "notes",
         harness::program_path("trespasser"), "hosts", system, "--", harness::program_path(), "check",
         "slide4", home / "lib/class/a.c", "--sample", "0"});
  };
  for (const char* system : {"no-landlock", "no-namespaces"}) {
    if (!can_be({system})) continue;
    const harness::Result result =
        check_with(system, "[ $1 = --version ] && exit\n" + reading + "; exit 1\n");
    EXPECT_EQ(times_in(result.err, "NEEDED"), needed.size()) << system << result.err;
    EXPECT_EQ(times_in(result.err, "SECRET"), 0U) << system << result.err;
    for (const char* part : {"lib/parts.", "needed.py"}) EXPECT_HAS(result.err, part);
  }
  const harness::Result shim = check_with("self", "cat $home/notes/kept\n");
  EXPECT_EQ(shim.status, 2);
  EXPECT_HAS(shim.err, "does not work without your other files");
}

TEST(Isolation, LeavesTheUsersPlacesOutOfTheSystemsFiles) {
  for (const char* place :
       {"/tmp/a", "/opt/a", "/home/a", "/srv/a", "/usr/src/a", "/usr/local/a", "/etc/shadow"}) {
    for (const fs::path& shown : system_paths()) EXPECT_FALSE(is_within(place, shown)) << shown;
  }
}

TEST(CaseFolder, IsEmptiedAtAnyDepthWithoutFollowingLinks) {
  const harness::TemporaryFolder folder;
  fs::create_directories(folder / "case");
  harness::write_file(folder / "kept", "mine");
  fs::create_directory_symlink(folder.path(), folder / "case/link");
  const int top = open((folder / "case").c_str(), O_RDONLY);
  EXPECT_FALSE(holds_more_than(top, least_entry_bytes));
  EXPECT_TRUE(holds_more_than(top, least_entry_bytes - 1));
  const std::string name(200, 'x');  // the whole path is too long to name
  int here = dup(top);
  for (int depth = 0; depth < 30; ++depth) {
    ASSERT_EQ(mkdirat(here, name.c_str(), 0700), 0);
    close(std::exchange(here, openat(here, name.c_str(), O_RDONLY)));
  }
  close(here);
  EXPECT_TRUE(holds_more_than(top, 1000 * least_entry_bytes));
  EXPECT_TRUE(empty_folder(top));
  close(top);
  EXPECT_TRUE(fs::is_empty(folder / "case"));
  EXPECT_EQ(harness::read_file(folder / "kept"), "mine");
}

}  // namespace
}  // namespace inarow::contest
