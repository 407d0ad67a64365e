#pragma once

#include <string_view>
#include <vector>

namespace foothill::cli {

struct Token {
  [[nodiscard]] bool is_word() const;

  std::string_view text;  // a word, a literal with its quotes, or one other character
  size_t line = 0;
  bool starts_line = false;  // not counting lines that a backslash continues
};

// Of C or C++, without its comments.
std::vector<Token> tokens_of(std::string_view text);

}  // namespace foothill::cli
