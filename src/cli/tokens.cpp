#include "tokens.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

namespace foothill::cli {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

size_t past(std::string_view text, std::string_view ending, size_t from) {
  const size_t found = text.find(ending, from);
  return found == std::string_view::npos ? text.size() : found + ending.size();
}

// The length of the comment or literal that the text starts with, or 0.
size_t length_of_quoted(std::string_view text, std::string_view word_before) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return past(text, "*/", 2);
  if (text[0] == '"' && word_before.ends_with('R')) {
    const std::string_view head = text.substr(1, 17);  // the longest delimiter, and its bracket
    if (const size_t open = head.find('('); open != std::string_view::npos) {
      return past(text, ')' + std::string(head.substr(0, open)) + '"', open + 2);
    }
  }
  const bool separates_digits = !word_before.empty() && std::isdigit(word_before[0]) != 0;
  if (text[0] != '"' && (text[0] != '\'' || separates_digits)) return 0;
  size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

}  // namespace

bool Token::is_word() const { return !text.empty() && is_word_letter(text[0]); }

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  std::string_view word_before;
  bool starts_line = true;
  bool continues_line = false;
  for (size_t line = 1; !text.empty();) {
    const size_t quoted = length_of_quoted(text, word_before);
    const auto word =
        static_cast<size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
    const std::string_view piece = text.substr(0, std::max<size_t>({quoted, word, 1}));
    const bool is_comment = quoted > 0 && text[0] == '/';
    if (piece == "\\") {
      continues_line = true;
    } else if (piece == "\n") {
      starts_line = !std::exchange(continues_line, false) || starts_line;
    } else if (!is_comment && std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      tokens.push_back({piece, line, std::exchange(starts_line, false)});
    }
    word_before = piece.substr(0, word);
    line += static_cast<size_t>(std::ranges::count(piece, '\n'));
    text.remove_prefix(piece.size());
  }
  return tokens;
}

}  // namespace foothill::cli
