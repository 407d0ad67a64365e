#include <algorithm>
#include <cctype>
#include <vector>

#include "calls.h"

namespace foothill::cli {
namespace {

struct Token {
  std::string_view text;  // a word, or one other character
  size_t line;
};

bool is_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

size_t past(std::string_view text, std::string_view ending, size_t from) {
  const size_t found = text.find(ending, from);
  return found == std::string_view::npos ? text.size() : found + ending.size();
}

// The length of the comment or literal that the text starts with, or 0.
size_t length_to_skip(std::string_view text, std::string_view word_before) {
  if (text.starts_with("//")) return past(text, "\n", 0);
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

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  std::string_view word_before;
  for (size_t line = 1; !text.empty();) {
    const size_t skipped = length_to_skip(text, word_before);
    const auto word = static_cast<size_t>(std::ranges::find_if_not(text, is_word) - text.begin());
    const std::string_view piece = text.substr(0, std::max<size_t>({skipped, word, 1}));
    const bool is_blank = std::isspace(static_cast<unsigned char>(text[0])) != 0 || text[0] == '\\';
    if (skipped == 0 && !is_blank) tokens.push_back({piece, line});
    word_before = piece.substr(0, word);
    line += static_cast<size_t>(std::ranges::count(piece, '\n'));
    text.remove_prefix(piece.size());
  }
  return tokens;
}

// The types that may stand before a bracket, in a cast or a function type.
bool is_type(std::string_view name) {
  static const std::set<std::string_view> types = {
      "aclError",    "aclnnStatus", "aclDataType",  "aclFormat",       "aclFloat16",
      "aclrtStream", "aclrtEvent",  "aclrtContext", "aclrtMemcpyKind", "aclrtMemMallocPolicy"};
  return types.contains(name);
}

class Reader {
 public:
  explicit Reader(std::string_view text) : tokens_(tokens_of(text)) {}

  [[nodiscard]] Calls read() const {
    Calls calls;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      const std::string name(at(i));
      if (name.starts_with("aclnn") && at(i + 1) == "#" && at(i + 2) == "#") {
        calls.pastes_names = true;
      } else if (!is_acl_name(name) || is_type(name) || at(i - 1) == "." ||
                 (at(i - 1) == ">" && at(i - 2) == "-")) {
        continue;
      } else if (is_definition(i)) {
        calls.defined.insert(name);
      } else if (is_use(i)) {
        calls.used.try_emplace(name, tokens_[i].line);
      }
    }
    return calls;
  }

 private:
  // Empty on either side of the file.
  [[nodiscard]] std::string_view at(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }

  [[nodiscard]] bool is_definition(size_t index) const {
    constexpr size_t kLongestParameterList = 1000;
    if (at(index - 1) == "define" || (at(index + 1) == "=" && at(index + 2) != "=")) return true;
    if (at(index + 1) != "(") return false;
    int depth = 0;
    for (size_t i = index + 1; i < std::min(tokens_.size(), index + kLongestParameterList); ++i) {
      depth += at(i) == "(" ? 1 : at(i) == ")" ? -1 : 0;
      if (depth == 0) return at(i + 1) == "{";
    }
    return false;
  }

  // A call, or a name passed to a macro or a template.
  [[nodiscard]] bool is_use(size_t index) const {
    if (at(index + 1) == "(" && at(index + 2) != "*") return true;
    const bool is_argument = (at(index - 1) == "(" || at(index - 1) == ",") &&
                             (at(index + 1) == "," || at(index + 1) == ")");
    return (is_argument && at(index).starts_with("aclnn")) || foothill_has(std::string(at(index)));
  }

  std::vector<Token> tokens_;
};

}  // namespace

Calls calls_in_source(std::string_view text) { return Reader(text).read(); }

}  // namespace foothill::cli
