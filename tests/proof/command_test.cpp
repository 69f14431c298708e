// prove, verify and the checker that stands alone, as a user runs them.
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"
#include "proof/writing.hpp"

namespace inarow {
namespace {

/// Both checkers must end alike.
harness::Result run_checkers(const std::string& file) {
  harness::Result result = harness::run_inarow({"verify", file});
  const harness::Result alone = harness::run_command({harness::program_path("verify"), file});
  EXPECT_EQ(alone.status, result.status);
  EXPECT_EQ(alone.out, result.out);
  EXPECT_EQ(harness::lines_of(alone.err).size(), result.status == 0 ? 0U : 1U);
  return result;
}

TEST(ProofCommands, StateWhatWasProved) {
  const harness::TemporaryFolder folder;
  const auto expect = [&](std::vector<std::string> words, const std::string& statement) {
    words.insert(words.begin(), {"prove", "--out", folder / "proof"});
    EXPECT_EQ(harness::run_inarow(words).out, statement);
    const harness::Result checked = run_checkers(folder / "proof");
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(checked.out, statement);
  };
  expect({"--board", "4x3", "--connect", "3", "21"},
         "black wins\nRules: 4x3, 3 in a row, with gravity\nPosition: OOOO/OOOO/WBOO, Black to move\n");
  expect({"--board", "5x2", "--connect", "3", "OOOOO/BOWOB"},
         "white wins\nRules: 5x2, 3 in a row, with gravity\nPosition: OOOOO/BOWOB, White to move\n");
  expect({"--board", "4x4", ""},
         "draw\nRules: 4x4, 4 in a row, with gravity\nPosition: OOOO/OOOO/OOOO/OOOO, Black to move\n");
  expect({"--board", "3x3", "--no-gravity", "a1,b2,a2,a3,b1"},
         "white wins\nRules: 3x3, 3 in a row, without gravity\nPosition: WOO/BWO/BBO, White to move\n");
  EXPECT_TRUE(harness::holds(harness::run_inarow({"verify", folder / "proof", "--format", "csv"}).out,
                             "outcome,board,connect,gravity,position,to_move,bytes,positions\n"
                             "white,3x3,3,false,WOO/BWO/BBO,white,45,0\n"));
}

TEST(ProofCommands, TellAFalseProofFromAFileThatIsNone) {
  const harness::TemporaryFolder folder;
  const std::string file = folder / "proof";
  EXPECT_EQ(run_checkers(file).status, 2);
  EXPECT_EQ(run_checkers(folder.path().string()).status, 2);
  for (const char* text : {"", "black wins\n", "inarow proof"}) {
    harness::write_file(file, text);
    EXPECT_EQ(run_checkers(file).status, 2);
  }
  const std::vector<std::uint64_t> words(10);
  harness::write_file(file,
                      proof::file_of(proof::claim_of(Game(Rules{{3, 3}, 3, false}), Outcome::black), words));
  const harness::Result result = run_checkers(file);
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.out, "");
}

TEST(ProofCommands, RefuseHugeFilesInLittleMemory) {
  if (harness::sanitized) harness::skip_test("a sanitizer needs more address space");
  const harness::TemporaryFolder folder;
  const std::string file = folder / "proof";
  const std::string whole = proof::file_of(proof::claim_of(Game(Rules{}), Outcome::black), {});
  const std::string head = whole.substr(0, whole.size() - 12);
  const auto expect = [&](const std::string& start, std::uintmax_t size, const std::string& cause) {
    harness::write_file(file, start);
    std::filesystem::resize_file(file, size);
    for (std::vector<std::string> command :
         {std::vector{harness::program_path("verify"), file}, {harness::program_path(), "verify", file}}) {
      command.insert(command.begin(), {"sh", "-c", R"(ulimit -v 60000; exec "$@")", "sh"});
      const harness::Result result = harness::run_command(command);
      EXPECT_EQ(result.status, 2);
      EXPECT_TRUE(harness::holds(result.err, cause));
    }
  };
  const std::uintmax_t huge = 1U << 28U;
  expect("", huge, "it is not a proof");
  expect(whole, huge, "it goes on after its end");
  expect(head + "\xff\xff\xff\xff", huge, "it is longer than any proof");
  expect(head + std::string("\0\x80\0\0", 4), 1000, "it is cut short");
}

}  // namespace
}  // namespace inarow
