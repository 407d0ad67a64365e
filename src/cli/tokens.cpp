#include "tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace foothill::cli {
namespace {

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// A token, a comment or a blank.
struct Piece {
  size_t size;
  bool is_closed = true;
};

Piece piece_up_to(std::string_view ending, std::string_view text, size_t from) {
  const size_t found = text.find(ending, from);
  if (found == std::string_view::npos) return {text.size(), false};
  return {found + ending.size()};
}

Piece first_literal(std::string_view text, std::string_view before) {
  if (text[0] == '"' &&
      (before == "R" || before == "LR" || before == "uR" || before == "UR" || before == "u8R")) {
    const std::string_view head = text.substr(1, 17);  // the longest delimiter, and its bracket
    if (const size_t open = head.find('('); open != std::string_view::npos)
      return piece_up_to(fmt::format("){}\"", head.substr(0, open)), text, open + 2);
  }
  size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n')
    end += text[end] == '\\' ? 2 : 1;
  if (end < text.size() && text[end] == text[0]) return {end + 1};
  return {std::min(end, text.size()), false};
}

Piece first_piece(std::string_view text, std::string_view before) {
  size_t end = 1;
  if (is_word_letter(text[0])) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    while (end < text.size() && (is_word_letter(text[end]) || (is_number && text[end] == '\'')))
      ++end;
  } else if (text.starts_with("//")) {
    while (end < text.size() && (text[end] != '\n' || text[end - 1] == '\\')) ++end;
  } else if (text.starts_with("/*")) {
    return piece_up_to("*/", text, 2);
  } else if (text[0] == '"' || text[0] == '\'') {
    return first_literal(text, before);
  }
  return {end};
}

// Follows #if and its kin, as far as their conditions are constants.
class Conditionals {
 public:
  // Takes the tokens of a line that starts with "#".
  void follow(const Tokens::const_iterator& begin, const Tokens::const_iterator& end) {
    if (end - begin < 2) return;
    const std::string_view directive = begin[1].text;
    if (directive.starts_with("if")) open_.push_back({begin->line, !is_compiled()});
    if (open_.empty()) return;
    Group& group = open_.back();
    if (directive == "endif") {
      open_.pop_back();
    } else if (directive.starts_with("if") || directive.starts_with("el")) {
      const bool has_condition = directive == "if" || directive == "elif";
      std::string condition;
      for (auto token = begin + 2; has_condition && token != end; ++token) condition += token->text;
      group.is_left_out = group.is_settled || is_false(condition);
      group.is_settled = group.is_settled || is_true(condition);
    }
  }

  [[nodiscard]] bool is_compiled() const { return open_.empty() || !open_.back().is_left_out; }
  [[nodiscard]] uint32_t innermost_line() const { return open_.back().line; }

 private:
  struct Group {
    uint32_t line;
    bool is_settled;  // no further branch of it can be taken
    bool is_left_out = false;
  };

  static bool is_true(std::string_view condition) {
    return condition == "1" || condition == "(1)" || condition == "true";
  }

  static bool is_false(std::string_view condition) {
    return condition == "0" || condition == "(0)" || condition == "false" ||
           (condition.starts_with("0&&") && condition.find_first_of("|?") == std::string::npos);
  }

  std::vector<Group> open_;
};

class Lexer {
 public:
  Lexer(const SourceText& source, std::vector<std::string>& doubts)
      : source_(source), doubts_(doubts) {}

  Tokens read() && {
    std::string_view piece;
    for (std::string_view text = source_.text; !text.empty(); text.remove_prefix(piece.size())) {
      const Piece next = first_piece(text, piece);
      piece = text.substr(0, next.size);
      if (!next.is_closed) doubt(piece);
      add(piece);
      line_ += static_cast<uint32_t>(std::ranges::count(piece, '\n'));
    }
    end_line();
    if (!conditionals_.is_compiled())
      doubts_.push_back(fmt::format("line {} has no #endif", conditionals_.innermost_line()));
    return std::move(tokens_);
  }

 private:
  void add(std::string_view piece) {
    if (piece == "\\") {
      continues_line_ = true;
    } else if (piece == "\n") {
      if (!std::exchange(continues_line_, false)) end_line();
    } else if (!piece.starts_with("//") && !piece.starts_with("/*") &&
               std::isspace(static_cast<unsigned char>(piece[0])) == 0) {
      tokens_.push_back({piece, line_, tokens_.size() == line_start_});
      continues_line_ = false;
    }
  }

  void end_line() {
    if (tokens_.size() > line_start_ && tokens_[line_start_].text == "#")
      conditionals_.follow(tokens_.begin() + static_cast<ptrdiff_t>(line_start_), tokens_.end());
    if (!conditionals_.is_compiled()) tokens_.resize(line_start_);
    line_start_ = tokens_.size();
  }

  // A quote that is left open on its line is usual in #error, and hides nothing of the next line.
  void doubt(std::string_view unclosed) {
    if (!doubts_.empty()) return;
    const bool is_raw = !tokens_.empty() && tokens_.back().text.ends_with('R');
    if (unclosed.starts_with("/*") || (unclosed[0] == '"' && is_raw)) {
      doubts_.push_back(fmt::format("the {} that starts on line {} never ends",
                                    unclosed[0] == '"' ? "string" : "comment", line_));
    } else if (source_.hides_backslash && conditionals_.is_compiled()) {
      doubts_.push_back(
          fmt::format("read as GBK, line {} leaves a quote open; save the file as UTF-8", line_));
    }
  }

  const SourceText& source_;
  std::vector<std::string>& doubts_;
  Tokens tokens_;
  Conditionals conditionals_;
  size_t line_start_ = 0;  // among the tokens
  uint32_t line_ = 1;
  bool continues_line_ = false;
};

}  // namespace

bool Token::is_word() const { return !text.empty() && is_word_letter(text[0]); }

Tokens tokens_of(const SourceText& source, std::vector<std::string>& doubts) {
  return Lexer(source, doubts).read();
}

}  // namespace foothill::cli
