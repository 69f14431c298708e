// The API's answers and refusals, without a socket. parity_test.py compares them with the commands.
#include <gtest/gtest.h>

#include "app/serve/explorer.hpp"
#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow::serve {
namespace {

using harness::holds;
using harness::occurrences;

using Headers = decltype(Request::headers);

Settings modest_settings() { return {.limits = {.threads = 1, .memory_bytes = std::uint64_t{256} << 20U}}; }

Reply ask(const std::string& name, NamedTexts parameters, const Settings& settings = modest_settings()) {
  return Explorer(settings).answer(
      {.path = "/api/v1/" + name, .parameters = std::move(parameters), .headers = {{"host", "localhost"}}});
}

int status_with(Headers headers, const Settings& settings = modest_settings()) {
  return Explorer(settings).answer({.path = "/", .headers = std::move(headers)}).status;
}

TEST(Api, CountsAndNamesTheCommand) {
  const Reply reply = ask("count", {{"last-column", "3"},
                                    {"board", "4×4"},
                                    {"connect", "３"},
                                    {"first-column", "2"},
                                    {"outcome", "white"},
                                    {"last-row", "2"}});
  EXPECT_EQ(reply.status, 200);
  EXPECT_TRUE(holds(reply.body, "\"516\""));
  EXPECT_TRUE(holds(reply.body,
                    "\"inarow count --board 4x4 --connect 3 --first-column 2 --outcome white --last-row 2 "
                    "--last-column 3\""));
}

TEST(Api, ARangeIsABFileAndKeepsItsTermsAtALimit) {
  const Reply bfile = ask("count", {{"board", "4-5x4"}, {"format", "bfile"}});
  EXPECT_EQ(bfile.body, "4 161029\n5 3945711\n");
  EXPECT_EQ(bfile.type, "text/plain; charset=utf-8");
  const Reply stopped = ask("count", {{"board", "9x1-9"}, {"games", "true"}, {"memory", "4M"}});
  EXPECT_EQ(stopped.status, 200);
  EXPECT_TRUE(holds(stopped.body, R"("rows": [{"width": 9, "height": 1,)"));
  EXPECT_TRUE(holds(stopped.body, R"("limit": "memory", "partial": true)"));
  EXPECT_EQ(ask("count", {{"board", "9x8-9"}, {"games", "true"}, {"memory", "4M"}}).status, 422);
}

TEST(Api, ReadsABoardAsPeopleTypeIt) {
  EXPECT_TRUE(holds(ask("board", {{"position", "b w .\r\nＷ,Ｂ,0\r\n"}}).body, "\"BWO/WBO\""));
}

TEST(Api, TheBoardRouteKeepsItsNotesAndFormats) {
  EXPECT_TRUE(holds(ask("board", {{"position", "RY"}}).body, "R was read as Black"));
  EXPECT_EQ(ask("board", {{"position", "RY/.R"}, {"first-player", "Y"}, {"format", "csv"}}).body,
            "position,board\nWB/OW,2x2\n");
}

TEST(Api, ACutReplyIsNeverTakenForAWholeOne) {
  for (const auto& [format, first_term] :
       NamedTexts{{"csv", "width,height,count\n9,1,"}, {"bfile", "1 "}, {"text", "width  height"}}) {
    const Reply reply =
        ask("count", {{"board", "9x1-9"}, {"games", "true"}, {"memory", "4M"}, {"format", format}});
    EXPECT_EQ(reply.status, 422) << format;
    const request::Json body = request::Json::parse(reply.body);
    EXPECT_EQ(body["error"]["code"], "partial");
    EXPECT_TRUE(holds(body["error"]["message"].get<std::string>(), "stopped at 9x"));
    EXPECT_TRUE(body["finished"].get<std::string>().starts_with(first_term)) << reply.body;
  }
}

TEST(Api, ALimitThatEndsASearchKeepsItsBounds) {
  const Reply reply =
      ask("shortest", {{"position", "BBWBBBWWBWBBBBBB/WBOBWWBWWWWBWWBW/WWWWBWWBOWBWBWBW/BBBWBBWWBBBWWWWB"},
                       {"connect", "16"},
                       {"memory", "1M"}});
  EXPECT_EQ(reply.status, 422);
  const request::Json body = request::Json::parse(reply.body);
  EXPECT_EQ(body["finished"]["partial"], true);
  EXPECT_EQ(body["finished"]["lower_bound"], body["error"]["lower_bound"]);
}

TEST(Api, ACountSpillsNoMoreThanItsShare) {
  Settings settings = modest_settings();
  settings.long_jobs = 2;
  settings.limits.spill_bytes = std::uint64_t{512} << 10U;
  EXPECT_TRUE(holds(ask("status", {}, settings).body, R"("job_spill_bytes": 262144)"));
  const Reply reply = ask("count", {{"board", "8x5"}, {"memory", "6M"}}, settings);
  EXPECT_EQ(reply.status, 422);
  EXPECT_TRUE(holds(reply.body, "256 KiB of disk"));
}

TEST(Api, ABlankGameIsTheEmptyArgument) {
  EXPECT_TRUE(holds(ask("referee", {{"position", " \n"}}).body, R"("inarow referee ''")"));
}

TEST(Api, NamesTheParameterAndTheCauseOfBadInput) {
  struct Case {
    std::string name;
    NamedTexts parameters;
    std::string message;
  };
  const std::vector<Case> cases{
      {"count", {{"file", "a.txt"}}, "file: no such parameter"},
      {"solve", {{"book", "a.book"}}, "book: names a file"},
      {"count", {{"connect", "3"}, {"connect", "4"}}, "connect: is given more than once"},
      {"count", {{"first-column", "8"}}, "first-column: must be a whole number from 1 to 7, not '8'"},
      {"count", {{"stones", "99999999999999999999"}}, "stones: must be a whole number"},
      {"count", {{"by", "stones,stones"}}, "by: names stones twice"},
      {"count", {{"by", "stones,"}}, "by: must be outcome, stones, last-cell or value, not ''"},
      {"count", {{"outcome", "\xFF\n"}}, "outcome: must be black, white, draw or ongoing, not '?"},
      {"sample",
       {{"seed", "18446744073709551616"}},
       "seed: must be a whole number from 0 to 18446744073709551615"},
      {"shortest", {}, "position: is required"},
      {"shortest", {{"position", "BW\nBX"}}, "position: line 2, column 2"},
      {"survey", {{"board", "4x4"}, {"black", "7"}}, "white: is required"},
      {"solve", {{"position", "48"}}, "position: line 1, column 2"},
  };
  for (const auto& [name, parameters, message] : cases) {
    const Reply reply = ask(name, parameters);
    EXPECT_EQ(reply.status, 400) << message;
    EXPECT_TRUE(holds(reply.body, message));
  }
}

TEST(Api, RefusesWhatDoesNotFitWithTheCause) {
  Settings hurried = modest_settings();
  hurried.limits.time_limit = std::chrono::milliseconds(20);
  const std::vector<std::pair<Reply, std::string>> cases{
      {ask("count", {{"board", "1000x1000"}}), "size_limit"},
      {ask("sample", {{"n", "20001"}}), "20001 rows"},
      {ask("count", {{"board", "40x4"}, {"by", "stones,last-cell"}}), "25760 rows"},
      {ask("solve", {{"board", "20x20"}}), "size_limit"},
      {ask("survey", {{"board", "6x5"}, {"connect", "5"}, {"black", "14"}, {"white", "14"}}), "memory_limit"},
      {ask("solve", {{"board", "9x7"}}, hurried), "time_limit"},
  };
  for (const auto& [reply, cause] : cases) {
    EXPECT_EQ(reply.status, 422) << cause;
    EXPECT_TRUE(holds(reply.body, cause));
  }
}

TEST(Api, ServesTheEmbeddedPageAndNoFile) {
  Explorer explorer(modest_settings());
  const auto get = [&](const std::string& path) {
    return explorer.answer({.path = path, .headers = {{"host", "localhost"}}});
  };
  EXPECT_EQ(get("/slide").body, harness::read_file(harness::source_path("web/page/index.html")));
  EXPECT_EQ(get("/text/zh.js").body, harness::read_file(harness::source_path("web/page/text/zh.js")));
  const harness::TemporaryFolder folder;
  harness::write_file(folder / "a.js", "private");
  for (const std::string& path :
       std::vector<std::string>{folder / "a.js", "/../package.json", "/api/v1/", "/api/v2/count"}) {
    EXPECT_EQ(get(path).status, 404) << path;
  }
}

TEST(Api, UsesTheBookForItsOwnBoardOnly) {
  const harness::TemporaryFolder folder;
  Settings settings = modest_settings();
  settings.solver = {.size = {4, 4}, .connect = 3, .book = folder / "a.book"};
  EXPECT_THROW(Explorer{settings}, StorageError);
  build_book({.size = {4, 4}, .connect = 3, .depth = 2}, folder / "a.book", settings.limits);

  const NamedTexts covered{{"board", "4x4"}, {"connect", "3"}, {"analyze", "true"}};
  EXPECT_EQ(request::Json::parse(ask("solve", covered, settings).body).at("columns"),
            request::Json::parse(ask("solve", covered).body).at("columns"));
  // Once the book is gone, the questions that fail are those that would have opened it.
  Explorer explorer(settings);
  std::filesystem::remove(folder / "a.book");
  Request request{
      .path = "/api/v1/solve", .parameters = {{"board", "4x4"}}, .headers = {{"host", "localhost"}}};
  EXPECT_EQ(explorer.answer(request).status, 200);
  request.parameters = covered;
  EXPECT_EQ(explorer.answer(request).status, 500);
}

TEST(Gate, AdmitsOnlyTheNamesOfThisMachine) {
  for (const char* host : {"localhost", "LOCALHOST:1", "127.0.0.1:8044", "[::1]", "[::1]:8044"}) {
    EXPECT_EQ(status_with({{"host", host}}), 200) << host;
  }
  for (const char* host : {"other.example", "127.0.0.1.other.example", "localhost.other.example:80",
                           "192.0.2.1", "localhost:80@other.example", "localhost, other.example", "[", ":"}) {
    EXPECT_EQ(status_with({{"host", host}}), 403) << host;
  }
  EXPECT_EQ(status_with({}), 400);
}

TEST(Gate, AdmitsAddressesAndGivenNamesOnAnOpenServer) {
  Settings settings = modest_settings();
  settings.host = "0.0.0.0";
  settings.allowed_hosts = {"Coach.example"};
  for (const char* host : {"192.0.2.1:8044", "[2001:db8::1]:8044", "coach.example:8044"}) {
    EXPECT_EQ(status_with({{"host", host}}, settings), 200) << host;
  }
  EXPECT_EQ(status_with({{"host", "other.example"}}, settings), 403);
}

TEST(Gate, RefusesAnotherSitesPageButNotItsLinks) {
  const auto status = [](Headers headers) {
    headers.emplace("host", "localhost:8044");
    return status_with(std::move(headers));
  };
  EXPECT_EQ(status({{"origin", "http://localhost:8044"}}), 200);
  for (const char* origin : {"http://other.example", "http://localhost:8045", "null", ""}) {
    EXPECT_EQ(status({{"origin", origin}}), 403) << origin;
  }
  EXPECT_EQ(status({{"sec-fetch-site", "cross-site"}, {"sec-fetch-dest", "image"}}), 403);
  EXPECT_EQ(status({{"sec-fetch-site", "same-site"}, {"sec-fetch-dest", "iframe"}}), 403);
  EXPECT_EQ(status({{"sec-fetch-site", "cross-site"}, {"sec-fetch-dest", "document"}}), 200);
}

}  // namespace
}  // namespace inarow::serve
