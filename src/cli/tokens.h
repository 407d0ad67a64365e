#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "source_text.h"

namespace foothill::cli {

struct Token {
  [[nodiscard]] bool is_word() const;

  std::string_view text;  // a word, a literal with its quotes, or one other character
  uint32_t line = 0;
  bool starts_line = false;  // not counting lines that a backslash continues
};

using Tokens = std::deque<Token>;

// Of C or C++, without its comments and what `#if 0` leaves out. Whatever may have hidden some
// code, such as a comment that never ends, is added to `doubts`.
Tokens tokens_of(const SourceText& source, std::vector<std::string>& doubts);

}  // namespace foothill::cli
