#include <gtest/gtest.h>

#include "app/cli/console.hpp"
#include "request/question/quantity.hpp"
#include "request/reply/json.hpp"

namespace inarow::request {
namespace {

using namespace std::chrono_literals;

TEST(Quantities, SizesArePowersOf1024) {
  EXPECT_EQ(parse_bytes("100"), 100U);
  EXPECT_EQ(parse_bytes("512m"), 512U << 20U);
  EXPECT_EQ(parse_bytes("4GB"), std::uint64_t{4} << 30U);
  EXPECT_EQ(parse_bytes("1.5 GiB"), 3U << 29U);
  for (const char* bad : {"", "G", "0", "0.0M", "-1G", "1e9", "1,5G", "1.2.3", "4GG", "17179869184G"}) {
    EXPECT_FALSE(parse_bytes(bad)) << bad;
  }
}

TEST(Quantities, TimesAreSecondsUnlessTheySayOtherwise) {
  EXPECT_TRUE(parse_duration("2") == 2s && parse_duration(".5") == 500ms && parse_duration("0.0001") == 1ms);
  EXPECT_TRUE(parse_duration("20ms") == 20ms && parse_duration("1.5m") == 90s && parse_duration("2h") == 2h);
  for (const char* bad : {"", ".", "0", "-1", "nan", "inf", "1x", "99999999999999999"}) {
    EXPECT_FALSE(parse_duration(bad)) << bad;
  }
}

TEST(Quantities, WholeNumbersNeverWrap) {
  EXPECT_EQ(parse_unsigned("18446744073709551615"), ~std::uint64_t{0});
  for (const char* bad : {"18446744073709551616", "-1", "+1", "1.0", ""})
    EXPECT_FALSE(parse_unsigned(bad)) << bad;
}

TEST(Json, EscapesAnyBytes) {
  EXPECT_EQ(one_line("a\"\\\n\t\x01黑\xFF"), R"("a\"\\\n\t\u0001黑�")");
  EXPECT_EQ(one_line({Json::object(), BigCount(5), 5, nullptr}), R"([{}, "5", 5, null])");
}

TEST(Csv, KeepsAFormulaAsText) {
  for (const std::string formula : {"=1+1", "+A1", "-1+A1", "@SUM(A1)"})
    EXPECT_EQ(csv_field(formula), "'" + formula);
  EXPECT_EQ(csv_field(-2), "-2");
  EXPECT_EQ(csv_field("-1000 2"), "-1000 2");
}

TEST(ProgressBar, ShowsTheStageTimeAndMemory) {
  EXPECT_EQ(cli::progress_line({{"merging"}, 1, 2, 3U << 20U, 1250ms}),
            "[##########----------] 50%  1.2 s  3 MiB  merging");
  EXPECT_EQ(cli::progress_line({{"searching"}, 77, 0, 0, 62100ms}),
            "[-#------------------] 77  1 min 2 s  0 bytes  searching");
}

}  // namespace
}  // namespace inarow::request
