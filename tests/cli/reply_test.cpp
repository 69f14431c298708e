// A reply as values, and what becomes of one that is cut short.
#include <algorithm>
#include <stop_token>

#include "cli/command.hpp"
#include "request/call.hpp"

namespace inarow::request {
namespace {

using harness::answer_to;
using harness::expect_refusal;
using harness::run_words;

/// Asks for a stop once it has `enough` rows.
struct Values final : FrontEnd, Recipient {
  std::string input;
  std::size_t enough = SIZE_MAX;
  std::stop_source stop;
  Json document;
  std::vector<std::string> notes;

  std::string_view read() override { return std::exchange(is_read, true) ? std::string_view() : input; }
  void write(std::string_view text) override { ADD_FAILURE() << "text was written: " << text; }
  void note(const Message& message) override { notes.push_back(message.text); }
  void begin(Json head, const Columns& /*columns*/) override { document = std::move(head); }
  void row(Json row) override {
    document["rows"].push_back(std::move(row));
    if (document["rows"].size() == enough) stop.request_stop();
  }
  void end(Json members) override { document.update(members); }

  Status take(std::string_view name, const NamedTexts& given) {
    const std::vector<Question> all = questions();
    const Question& question = *std::ranges::find(all, name, &Question::name);
    Session session;
    return ask(question, Arguments(question, given), *this, {.threads = 2, .stop = stop.get_token()}, *this,
               session);
  }

  bool is_read = false;
};

TEST(Reply, AsValuesIsTheDocumentOfTheCommandLine) {
  Values total;
  EXPECT_EQ(total.take("count", {{"board", "4x4"}}), Status::answered);
  EXPECT_EQ(total.document, Json::parse(answer_to("count --board 4x4 --format json")));

  Values batch;
  batch.input = "BWBO/WBWB/BWBW/WBWO\nBW/B\nBBBB/OOOO\n";
  EXPECT_EQ(batch.take("shortest", {{"batch", "true"}}), Status::bad_input);
  EXPECT_EQ(batch.document, Json::parse(run_words("shortest --batch --format json", batch.input).out));
  EXPECT_EQ(batch.document["rows"].size(), 3);
  EXPECT_EQ(batch.notes.size(), 1);
}

TEST(Reply, ALongOneEndsWithinSoManyRowsOfAStop) {
  struct Case {
    std::string name;
    NamedTexts given;
    std::size_t most_rows;
  };
  const std::vector<Case> cases{
      {"count", {{"board", "300x300"}, {"games", "true"}, {"stones", "1"}, {"by", "stones"}}, 4096},
      {"count", {{"board", "100x100"}, {"stones", "0"}, {"by", "stones,outcome"}}, 4096},
      {"count", {{"board", "1-1000x1-1000"}, {"stones", "1"}}, 10},
      {"list", {{"board", "4x4"}, {"stones", "5"}}, 10},
      {"list", {{"board", "3x3"}, {"no-gravity", "true"}}, 10},
      {"sample", {{"board", "44x2"}, {"n", "3000"}}, 10},
      {"sample", {{"board", "100x100"}, {"connect", "90"}, {"no-gravity", "true"}, {"n", "1000000"}}, 256},
  };
  for (const auto& [name, given, most_rows] : cases) {
    Values values;
    values.enough = 10;
    EXPECT_THROW(values.take(name, given), Interrupted) << name << ' ' << given[0].second;
    EXPECT_LE(values.document["rows"].size(), most_rows) << name << ' ' << given[0].second;
    EXPECT_EQ(values.document["partial"], true);
  }
}

TEST(Reply, CutByALimitIsStillADocument) {
  const harness::Result result = run_words("count --games --board 9x1-9 --memory 4M --format json");
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(Json::parse(result.out)["partial"], true);
  EXPECT_FALSE(Json::parse(answer_to("count --board 1-2x1 --format json")).contains("partial"));
}

TEST(DefaultConnect, IsThreeForTicTacToeAndRecorded) {
  const Json count = Json::parse(answer_to("count --no-gravity --board 3x3 --format json"));
  EXPECT_EQ(count["count"], "5478");
  EXPECT_EQ(count["question"]["connect"], 3);
  EXPECT_EQ(answer_to("count --no-gravity --games --board 3x3"), "255168\n");
  EXPECT_EQ(answer_to("count --no-gravity --pattern ?\?\?/?\?\?/?\?\?"), "5478\n");
  EXPECT_EQ(harness::lines_of(answer_to("list --no-gravity --board 3x3 --outcome draw")).size(), 16);
  EXPECT_EQ(Json::parse(answer_to("sample --no-gravity --board 3x3 --format json"))["question"]["connect"],
            3);
}

TEST(DefaultConnect, IsFourOnEveryBoardOfACountWithGravity) {
  EXPECT_EQ(answer_to("count --board 3x3"), "869\n");
  EXPECT_EQ(answer_to("count --board 3-4x3 --format bfile"), "3 869\n4 12031\n");
}

TEST(DefaultConnect, IsNeverAGuess) {
  for (const char* const words :
       {"sample --board 3x3", "list --board 2x3", "count --no-gravity --board 3x2",
        "count --no-gravity --board 15x15 --stones 9", "count --no-gravity --board 3-4x3",
        "count --no-gravity --board 4-9x9 --stones 1", "survey --board 3x3 --black 3 --white 3",
        "puzzles --board 3x3 --black 3 --white 3 --distance 1", "shortest BBO/WWB/OOO"})
    expect_refusal(words, "--connect");
  EXPECT_EQ(run_words("shortest --batch", "BBO/WWB/OOO\nBBBB/OOOO\n").out, "error\n0\n");
  EXPECT_EQ(answer_to("count --no-gravity --board 4-4x1-2 --stones 1 --format csv"),
            "width,height,count\n4,1,4\n4,2,8\n");
}

}  // namespace
}  // namespace inarow::request
