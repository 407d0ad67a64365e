#include "core/quote.h"

#include <gtest/gtest.h>

#include <vector>

namespace foothill {
namespace {

TEST(Quote, KeepsTextAndEscapesTheRest) {
  EXPECT_EQ(quote(""), R"("")");
  EXPECT_EQ(quote("a é 昇腾 😀"), R"("a é 昇腾 😀")");
  EXPECT_EQ(quote("\"\\\n\r\t\x1b[2J\x7f"), R"("\"\\\n\r\t\x1b[2J\x7f")");
  EXPECT_EQ(quote(std::string_view("\0", 1)), R"("\x00")");
  EXPECT_EQ(quote("\xc2\x9b\xef\xbb\xbf\xe3\x80\x80"), "\"\\x9b\\ufeff\\u3000\"");
}

TEST(Quote, EscapesEachByteThatIsNotUtf8) {
  EXPECT_EQ(quote("\xca\xfd\xbe\xdd"), R"("\xca\xfd\xbe\xdd")");  // GBK
  EXPECT_EQ(quote("\xe6\x1b\x8b"), R"("\xe6\x1b\x8b")");          // interrupted
  EXPECT_EQ(quote("\xc1\x81"), R"("\xc1\x81")");                  // overlong
  EXPECT_EQ(quote("\xed\xa0\x80"), R"("\xed\xa0\x80")");          // a surrogate
  EXPECT_EQ(quote("\xf4\x90\x80\x80"), R"("\xf4\x90\x80\x80")");  // past Unicode
  const std::vector<char> cut_short = {'\xe6', '\x98'};
  EXPECT_EQ(quote({cut_short.data(), cut_short.size()}), R"("\xe6\x98")");
}

}  // namespace
}  // namespace foothill
