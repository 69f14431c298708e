// Tables, and the files in tests/data/notations/tools, each of which is written in another tool's form.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/matchers.hpp"

namespace inarow {
namespace {

using harness::holds;
using harness::run_inarow;

harness::Result run_on(const std::string& name, std::vector<std::string> words) {
  if (words[0] == "solve" || words[0] == "review") words.emplace_back("--no-cache");
  return run_inarow(words, harness::read_file(harness::data_path("notations/tools/" + name)));
}

std::string games_in(const std::string& table, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"legal", "--batch"});
  const harness::Result result = run_inarow(flags, table);
  return result.out.empty() ? result.err : result.out;
}

TEST(OtherTools, TheOneColumnOfPositionsIsTakenAndNamed) {
  for (const char* name : {"punctuated_header.csv", "chinese_header.csv", "quoted_cells.csv"}) {
    const harness::Result result = run_on(name, {"solve", "--batch"});
    EXPECT_EQ(result.out, "4453 -2\n4455 18\n") << name;
    EXPECT_TRUE(holds(result.err, name[0] == 'c' ? "the column '棋谱'" : "the column 'moves'"));
  }
}

TEST(OtherTools, TwoColumnsThatMayBeMeantNeedTheFlag) {
  for (const char* name : {"match_log.csv", "two_positions.csv"}) {
    const harness::Result refused = run_on(name, {"solve", "--batch"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_TRUE(holds(refused.err, "--column"));
    EXPECT_EQ(run_on(name, {"solve", "--batch", "--column", "2"}).out, "4453 -2\n4455 18\n");
  }
}

TEST(OtherTools, ABadRowIsAnError) {
  EXPECT_EQ(run_on("blank_rows.csv", {"solve", "--batch"}).out, "4453 -2\nerror\n4455 18\n");
  EXPECT_TRUE(holds(run_on("long_row.csv", {"solve", "--batch"}).err, "more than the header's 2"));
  EXPECT_EQ(games_in("id,moves\n\"a\"b,44\nc,45\n\"d,46\ne,47\n"), "error\nyes 45\nerror\n");
}

TEST(OtherTools, BoardsAndGames) {
  EXPECT_TRUE(run_on("bottom_first.json", {"solve", "--batch"}).out.ends_with("} -2\n"));
  EXPECT_TRUE(holds(run_on("minus_one_empty.txt",
                           {"solve", "--no-gravity", "--board", "3x3", "--empty", "-1", "--format", "csv"})
                        .out,
                    "BBO/WWO/BWO,black,black,2,"));
  EXPECT_TRUE(run_on("blanks_in_quotes.txt", {"referee", "--no-gravity"}).out.starts_with("ongoing 6\n"));
  EXPECT_TRUE(run_on("pairs.txt", {"referee", "--no-gravity"}).out.starts_with("black 5\n"));
  EXPECT_EQ(run_on("pairs.txt", {"legal", "--no-gravity", "--board", "3x3"}).out, "yes a3,b2,b3,c1,c3\n");
  EXPECT_TRUE(holds(run_on("numbered_cells.txt", {"legal", "--no-gravity", "--format", "csv"}).out,
                    "BOO/BWO/OWO,yes"));
  EXPECT_EQ(run_on("cell_columns.csv", {"referee", "--batch", "--first-player", "any"}).out,
            "black 7\nwhite 8\n");
  EXPECT_TRUE(holds(run_on("episode.json", {"review", "--format", "json"}).out, R"("moves": "4455667")"));
}

TEST(Tables, KeptColumnsComeFirst) {
  EXPECT_EQ(run_on("quoted_cells.csv", {"solve", "--batch", "--keep", "all", "--format", "csv"}).out,
            "note,moves,score\n\"a \"\"long\"\" game,\nover two lines\",4453,-2\nshort,4455,18\n");
  const std::string table = "\"i\"\"d\",outcome,moves\n甲，乙,=1+1,44\nb,x,4x\n";
  EXPECT_EQ(
      run_inarow({"referee", "--batch", "--keep", "1,outcome", "--format", "csv"}, table).out,
      "\"i\"\"d\",input_outcome,outcome,stones,to_move,note\n甲，乙,'=1+1,ongoing,2,black,\nb,x,error,,,\n");
  EXPECT_TRUE(holds(run_inarow({"referee", "--batch", "--keep", "1", "--format", "json"}, table).out,
                    R"({"i\"d": "b", "position": "4x", "error")"));
  EXPECT_TRUE(holds(games_in(table, {"--keep", "id", "--format", "csv"}), "no column 'id'"));
  EXPECT_TRUE(holds(games_in(table, {"--keep", "all"}), "--format"));
}

TEST(Tables, AsSpreadsheetsSaveThem) {
  for (const char* table :
       {"id;Moves\r\n1;4453\r\n", "id\tmoves\n1\t4453\n", "Games of March\n\nid,moves\n1,4453\n",
        "sep=;\nid;moves\n1;4453\n", "moves\n4,4,5,3\n", "```csv\nid,moves\n1,4453.0\n```\n",
        "date,log\n2024-01-02,4453\n"}) {
    EXPECT_EQ(games_in(table), "yes 4453\n") << table;
  }
  EXPECT_EQ(games_in("a,4453\nb,44\n", {"--column", "2"}), "yes 4453\nyes 44\n");
  EXPECT_EQ(games_in("id,board\na,'-----/--X--\n"), "yes 3\n");
  EXPECT_EQ(games_in("board,moves\n9x7,99\n"), "yes 99\n");
  EXPECT_EQ(games_in("a1,a2,b1,b2,c1,c2,d1,d2,class\nx,o,b,b,b,b,x,b,win\n"), "yes 114\n");
}

TEST(Tables, NumbersAreNotTakenForGames) {
  EXPECT_TRUE(holds(games_in("player,points\nann,3\nbob,12\n"), "--column"));
  EXPECT_TRUE(holds(games_in("moves,log\n4,\"[3, 3, 0, 2]\"\n"), "--column"));
  EXPECT_EQ(games_in("id,moves\na,\"4,453\"\n"), "error\n");
  EXPECT_EQ(games_in("oops\n4453\n"), "error\nyes 4453\n");
}

std::string causes_in(const std::string& table, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"legal", "--batch"});
  return run_inarow(flags, table).err;
}

TEST(Tables, AShortRowIsAnError) {
  const std::string table = "id,moves,connect\na,4453,4\nb,44\n45,4\n";
  EXPECT_EQ(games_in(table), "yes 4453\nerror\nerror\n");
  EXPECT_TRUE(holds(causes_in(table), "line 3: the row has only 2 of the header's 3 cells"));
  EXPECT_EQ(games_in("id,moves,note,\na,4453,\n"), "yes 4453\n");
}

TEST(Tables, ATotalIsNoGame) {
  const std::string table = "id,moves,n\na,1121,4\nb,4453,4\n";
  for (const char* total :
       {"Total,5574,8\n", "Grand Total:,,8\n", "合计：,5574.0,8\n", ",Sum,8\n", "Total\n"}) {
    EXPECT_EQ(games_in(table + total), "yes 1121\nyes 4453\n") << total;
    EXPECT_TRUE(holds(causes_in(table + total), "line 4 is a total")) << total;
  }
  for (const char* total : {",5574,8\n", "Count,2,2\n", "Total,12,8\n"}) {
    EXPECT_EQ(games_in(table + total), "yes 1121\nyes 4453\nerror\n") << total;
    EXPECT_TRUE(holds(causes_in(table + total), "line 4: the row may be a total")) << total;
  }
  EXPECT_EQ(games_in(table + "c,5574,4\n"), "yes 1121\nyes 4453\nyes 5574\n");
  EXPECT_EQ(games_in("name,board\nSum,OOOO/OBOO\n"), "yes 2\n");
  for (const std::string label : {"Total", ""})
    EXPECT_TRUE(holds(games_in("name,moves\nann,21\nbob,34\n" + label + ",55\n"), "may hold counts"));
}

TEST(Tables, ARuleIsNoBoard) {
  for (const char* table :
       {"id,moves\n--,-----\na,4453\n", "moves\n-----\n4453\n", "id,moves\n========\na,4453\n--------\n",
        "| id | moves |\n|---|---|\n| a \\| b | `4453` |\n| **Total** | 4453 |\n",
        "id | moves\n:-|-:\na | 4453\n", "Games\n\n| who | log |\n| --- | --- |\n| \"a | 4,4,5,3 |\n",
        "|moves|\n|-|\n|4453|\n"}) {
    EXPECT_EQ(games_in(table), "yes 4453\n") << table;
    EXPECT_EQ(run_inarow({"legal"}, table).out, "yes 4453\n") << table;
  }
  EXPECT_EQ(games_in("| a | b |\n|--|--|\n| 44 | 45 |\n", {"--column", "2"}), "yes 45\n");
  const std::vector<std::string> small{"--board", "3x3", "--no-gravity"};
  EXPECT_EQ(games_in("board\n---------\nx--------\n---------\n", small), "error\nyes a3\nyes\n");
  EXPECT_TRUE(holds(causes_in("id,board\n--,---------\na,x--------\n", small), "a rule or an empty board"));
  EXPECT_EQ(games_in("board,winner\n---------,-\n", small), "yes\n");
}

TEST(Tables, OneRowIsAPosition) {
  EXPECT_EQ(run_inarow({"legal"}, "id,moves\na,4453\n").out, "yes 4453\n");
  EXPECT_TRUE(holds(run_inarow({"legal"}, "id,moves\na,4453\nb,44\n").err, "--batch"));
}

TEST(Tables, APipeIsAnsweredARowAtATime) {
  harness::Process legal({harness::program_path(), "legal", "--batch"});
  legal.write("id,moves\na,4453\n");
  EXPECT_EQ(legal.read_line(), "yes 4453");
  legal.write("\"b\n");
  legal.write("c\",44\n");
  EXPECT_EQ(legal.read_line(), "yes 44");
  EXPECT_EQ(legal.finish().status, 0);
}

}  // namespace
}  // namespace inarow
