// How the real program ends at a signal.
#include <gtest/gtest.h>

#include <csignal>

#include "harness/harness.hpp"

namespace inarow::platform {
namespace {

using harness::Process;
using harness::program_path;

TEST(Interrupt, EndsTheProgramByTheSignalAfterACleanStop) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Process process(
        {program_path(), "solve", "--board", "9x7", "", "--no-cache", "--memory", "64M", "--progress"});
    process.await_error("[");
    process.signal(signal);
    const harness::Result result = process.wait();
    EXPECT_EQ(result.signal, signal);
    EXPECT_TRUE(result.err.ends_with("inarow: interrupted\n")) << result.err;
  }
}

TEST(Interrupt, EndsAShellsLoop) {
  // A terminal sends Ctrl-C to the shell and to its command: to their process group.
  Process shell({"setsid", "bash", "-c",
                 "echo $$; for b in 1 2; do \"$0\" serve --port 0; echo on; exit; done", program_path()});
  const int group = std::stoi(shell.read_line());
  shell.read_line();
  ASSERT_GT(group, 1);
  ASSERT_EQ(kill(-group, SIGINT), 0);
  const harness::Result result = shell.wait();
  EXPECT_EQ(result.signal, SIGINT);
  EXPECT_EQ(result.out, "");
}

TEST(Interrupt, EndsAWaitForInput) {
  Process process({program_path(), "legal", "--batch"});
  process.write("OOO/OOO/BWO\n");
  process.read_line();
  process.signal(SIGINT);
  EXPECT_EQ(process.wait().signal, SIGINT);
}

TEST(Interrupt, EndsAWaitForAReaderOfBothOutputs) {
  const harness::TemporaryFolder folder;
  // The program has started once its first line is read. `dd` then fills what is left of the pipe.
  const std::string script = R"(mkfifo "$1"; exec 3<>"$1"
      "$0" list --board 4x4 >&3 2>&3 &
      read -r line <&3; dd if=/dev/zero of="$1" bs=1 oflag=nonblock 2>/dev/null
      kill -TERM $!; wait $!)";
  EXPECT_EQ(
      harness::run_command({"timeout", "60", "bash", "-c", script, program_path(), folder / "pipe"}).status,
      128 + SIGTERM);
}

}  // namespace
}  // namespace inarow::platform
