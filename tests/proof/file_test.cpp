// Stored proofs keep passing, and damaged ones are refused.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <stop_token>
#include <string>
#include <vector>

#include "harness/errors.hpp"
#include "harness/harness.hpp"
#include "inarow/errors.hpp"
#include "inarow/proof.hpp"
#include "proof/writing.hpp"

namespace inarow {
namespace {

std::string stored_proof(const std::string& name) {
  return harness::read_file(harness::data_path("proofs/" + name + ".v1.proof"));
}

std::string damage_of(const std::string& bytes) {
  return harness::message_of<StorageError>([&] { (void)verify(bytes); });
}

// Any change to the order of the walk, to a rule or to a lemma makes these fail, and needs a new version.
TEST(ProofFile, OfVersionOnePasses) {
  EXPECT_EQ(verify(stored_proof("5x5")).outcome, Outcome::draw);
  EXPECT_EQ(verify(stored_proof("6x4")).outcome, Outcome::white);
  EXPECT_EQ(verify(stored_proof("5x5-no-gravity")).outcome, Outcome::draw);
  // These start after some moves. The first has more than 128 lines.
  EXPECT_EQ(verify(stored_proof("10x8-k3")).outcome, Outcome::black);
  EXPECT_EQ(verify(stored_proof("7x4-k5")).outcome, Outcome::draw);
  EXPECT_EQ(verify(stored_proof("6x5-no-gravity")).outcome, Outcome::black);
}

TEST(LongProofFile, OfConnectFourPasses) { EXPECT_EQ(verify(stored_proof("7x6")).outcome, Outcome::black); }

TEST(ProofFile, IsRefusedWhenCutChangedOrExtended) {
  const std::string whole = stored_proof("6x4");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_EQ(damage_of(whole.substr(0, at)), at < proof::magic.size()
                                                  ? "cannot use the data: it is not a proof"
                                                  : "cannot use the data: it is cut short");
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ (1 << (at % 8)));
    EXPECT_THROW((void)verify(changed), StorageError) << at;
  }
  EXPECT_EQ(damage_of(whole + '\0'), "cannot use the data: it is damaged: it goes on after its end");
  EXPECT_EQ(damage_of("inarow proof\2"), "cannot use the data: it is a proof of another format version");
}

TEST(ProofFile, MustClaimAGameThatGoesOn) {
  const auto refusal = [](const checker::Board& board, const std::vector<int>& moves) {
    const std::string message = damage_of(proof::file_of({board, 0, moves, 1000}, {}));
    return message.substr(message.find(':') + 2);
  };
  for (const checker::Board board :
       {checker::Board{0, 3, 3, true}, {43, 3, 3, true}, {3, 3, 0, true}, {3, 3, 1001, true}})
    EXPECT_EQ(refusal(board, {}), "its rules or its result make no sense");
  for (const std::vector<int>& moves : {std::vector{1}, {0, 0}, {9}, {128}, {255}})
    EXPECT_EQ(refusal({3, 3, 3, true}, moves), "its position has an illegal move");
  EXPECT_EQ(refusal({3, 3, 2, true}, {0, 3, 1}), "its position is a game that is over");
  EXPECT_EQ(refusal({3, 3, 2, false}, {0, 6, 2, 7, 1}), "its position is a game that is over");
  EXPECT_EQ(refusal({2, 1, 2, true}, {0, 1}), "its position is a game that is over");
}

TEST(ProofFile, TakesNoMoreWorkThanItSays) {
  std::istringstream in(stored_proof("6x4"));
  checker::Guide guide;
  checker::Claim claim = checker::read_claim(in, guide);
  EXPECT_EQ(harness::message_of<CheckError>([&] { (void)verify(proof::file_of(claim, {})); }),
            "the data fails as a proof: its moves run out");
  --claim.most_positions;
  EXPECT_EQ(harness::message_of<CheckError>([&] { (void)verify(proof::file_of(claim, guide.words)); }),
            "the data fails as a proof: it takes more positions than it says");
}

TEST(ProofFile, IsReadWithinTheLimits) {
  // No line fits, so only the reading takes time and memory.
  const std::string file = proof::file_of({{3, 3, 4, true}, 2, {}, 0}, std::vector<std::uint64_t>(1U << 14U));
  EXPECT_EQ(verify(file, {.memory_bytes = 1U << 19U}).bytes, file.size());
  EXPECT_EQ(harness::message_of<LimitError>([&] { (void)verify(file, {.memory_bytes = 1U << 16U}); }),
            "the memory limit of 64 KiB was reached");
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW((void)verify(file, {.stop = stop.get_token()}), Interrupted);
}

TEST(ProofFile, OfADrawNeedsMemoryForOneSideAtATime) {
  struct Tally final : checker::Guide {
    void begin(int /*side*/) override { sides.push_back(0); }
    void spend(std::size_t bytes) override { sides.back() += bytes; }
    std::vector<std::uint64_t> sides;
  } guide;
  const std::string file = stored_proof("5x5");
  std::istringstream in(file);
  checker::check(checker::read_claim(in, guide), guide);
  ASSERT_EQ(guide.sides.size(), 2U);
  const std::uint64_t larger = std::max(guide.sides[0], guide.sides[1]);
  EXPECT_EQ(verify(file, {.memory_bytes = larger + (2 * file.size())}).outcome, Outcome::draw);
  EXPECT_THROW((void)verify(file, {.memory_bytes = larger}), LimitError);
}

TEST(ProofFile, ReplacesOnlyAProofAndOnlyWhenDone) {
  const harness::TemporaryFolder folder;
  const std::string file = folder / "kept";
  harness::write_file(file, "my notes");
  EXPECT_THROW(prove_to_file(Game(Rules{{4, 4}}), file), StorageError);
  EXPECT_EQ(harness::read_file(file), "my notes");
  harness::write_file(file, stored_proof("6x4"));
  EXPECT_THROW(prove_to_file(Game(Rules{}), file, {.time_limit = std::chrono::milliseconds(1)}), LimitError);
  EXPECT_EQ(harness::read_file(file), stored_proof("6x4"));
  prove_to_file(Game(Rules{{4, 4}}), file);
  EXPECT_EQ(verify_file(file).outcome, Outcome::draw);
}

TEST(CheckerSource, IsShortAndStandsAlone) {
  const auto lines = harness::lines_of(harness::read_file(harness::source_path("checker/verify.cpp")));
  EXPECT_LE(lines.size(), 500U);
  for (const std::string& line : lines) {
    if (!line.starts_with("#include")) continue;
    EXPECT_EQ(line.find_first_of("\"./"), std::string::npos) << line;
  }
}

}  // namespace
}  // namespace inarow
