#include "notation/text.hpp"

#include <gtest/gtest.h>

#include "harness/errors.hpp"
#include "inarow/errors.hpp"
#include "support/numbers/random.hpp"

namespace inarow::text {
namespace {

std::string as_utf16(std::u16string_view units, bool little) {
  std::string bytes;
  for (const char16_t unit : units) {
    bytes += {static_cast<char>(little ? unit : unit >> 8U), static_cast<char>(little ? unit >> 8U : unit)};
  }
  return bytes;
}

std::string decoded_in_pieces(std::string_view bytes, std::size_t piece) {
  Decoder decoder;
  std::string plain;
  for (std::size_t i = 0; i < bytes.size(); i += piece) decoder.feed(bytes.substr(i, piece), plain);
  decoder.finish(plain);
  return plain;
}

TEST(Decoder, EveryEncodingGivesTheSameTextHoweverItIsCut) {
  const std::u16string wide = u"1Ｂ　２，\r\n黑😀\r。\n";
  const std::string narrow = "1Ｂ　２，\r\n黑😀\r。\n";
  for (const std::string& bytes :
       {narrow, "\uFEFF" + narrow, as_utf16(u"\uFEFF" + wide, true), as_utf16(u"\uFEFF" + wide, false)}) {
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
      ASSERT_EQ(decoded_in_pieces(bytes, piece), "1B 2,\n黑😀\n.\n") << piece;
    }
  }
}

TEST(Decoder, KeepsATraceOfWhatIsNoCharacter) {
  EXPECT_EQ(decoded_in_pieces("B\xC0\xAF\xE9\n\xEF\xBC", 1), "B\xC0\xAF\xE9\n\xEF\xBC");
  EXPECT_EQ(decoded_in_pieces(as_utf16(u"\uFEFFB\xD800W", true) + "B", 1), "B\uFFFDW\uFFFD");
}

TEST(Decoder, ArbitraryBytesDecodeAlikeWholeAndInPieces) {
  constexpr std::string_view alphabet("B\r\n\0\xEF\xBB\xBF\xBC\xA2\xFF\xFE\xD8\xDC\xF0\x9F", 15);
  support::Random random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string bytes(1 + random.below(12), 'B');
    for (char& c : bytes) c = alphabet[random.below(alphabet.size())];
    if (bytes.front() == '\n') continue;  // Alone, it settles the encoding early.
    std::string storage;
    ASSERT_EQ(decoded_in_pieces(bytes, 1), decode(bytes, storage));
  }
}

TEST(Text, RefusesPastItsLimits) {
  std::string storage;
  std::string bytes(max_line_bytes, ' ');
  EXPECT_EQ(decode(bytes, storage).size(), max_line_bytes);
  const auto refusal = [&] { return harness::message_of<InputError>([&] { (void)decode(bytes, storage); }); };
  bytes += ' ';
  EXPECT_EQ(refusal(), "line 1, column 4194305: a line may have at most 4 MiB");
  bytes.resize(max_text_bytes + 1, ' ');
  for (std::size_t i = 1; i <= 4; ++i) bytes[(i * max_line_bytes) - 1] = '\n';
  EXPECT_EQ(refusal(), "line 5, column 1: the input may have at most 16 MiB");
}

TEST(Text, SplitsAndNumbersLines) {
  const std::vector<Line> lines = split_lines("a\n\nb", 7);
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[1].text, "");
  EXPECT_EQ(lines[2].text, "b");
  EXPECT_EQ(lines[2].number, 9U);
  EXPECT_EQ(split_lines("a\n").size(), 1U);
}

TEST(Text, ColumnsCountCharacters) {
  EXPECT_EQ(harness::message_of<InputError>([] { fail_at("a\n黑白x", 8, "here"); }),
            "line 2, column 3: here");
}

TEST(Text, AnyBytesBecomeOnePrintableLine) {
  EXPECT_EQ(printable("a\n\x1b[0m\xFF黑"), "a??[0m?黑");
  EXPECT_EQ(printable("黑白黑", 2), "黑白...");
}

}  // namespace
}  // namespace inarow::text
