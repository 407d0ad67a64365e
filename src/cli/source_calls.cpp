#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "calls.h"
#include "environment.h"
#include "tokens.h"

namespace foothill::cli {
namespace {

using Spellings = std::set<std::string_view>;

// The types that may stand before a bracket, in a cast or a function type.
bool is_type(std::string_view name) {
  static const Spellings types = {
      "aclError",     "aclnnStatus",  "aclDataType",     "aclFormat",           "aclFloat16",
      "aclTensor",    "aclScalar",    "aclrtStream",     "aclrtEvent",          "aclrtContext",
      "aclrtRunMode", "aclrtMemAttr", "aclrtMemcpyKind", "aclrtMemMallocPolicy"};
  return types.contains(name);
}

bool is_macro_name(std::string_view name) {
  return std::ranges::none_of(name, [](unsigned char letter) { return std::islower(letter) != 0; });
}

bool is_missing_header(std::string_view path) {
  static const Spellings folders = {"acl/", "aclnn/", "aclnnop/", "hccl/"};
  std::error_code error;
  return path == "kernel_operator.h" || (folders.contains(path.substr(0, path.find('/') + 1)) &&
                                         !exists(prefix() / "include" / path, error));
}

class Reader {
 public:
  explicit Reader(std::string_view text) : tokens_(tokens_of(text)) {}

  Calls read() && {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].starts_line) start_line(i);
      if (at(i) == "aclnn" && at(i + 1) == "#" && at(i + 2) == "#") {
        calls_.pastes.insert({macro_.name, macro_.index_of(at(i + 3))});
      } else if (at(i).starts_with('"')) {
        const std::string_view text = at(i).substr(1, at(i).size() - 2);
        if (is_phase_one(text)) use(text, i);
      } else if (is_acl_name(at(i))) {
        read_name(i);
      } else if (tokens_[i].is_word() && at(i + 1) == "(" && is_macro_name(at(i)) &&
                 at(i - 1) != "define") {
        calls_.macro_uses.push_back(
            {std::string(at(i)), bracketed(i + 1).items, macro_, tokens_[i].line});
      }
    }
    return std::move(calls_);
  }

 private:
  struct List {
    std::vector<std::string> items;  // each one word, or else empty
    size_t end;                      // past the closing bracket
  };

  // Empty on either side of the file.
  [[nodiscard]] std::string_view at(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }

  void use(std::string_view name, size_t index) {
    calls_.used.try_emplace(std::string(name), tokens_[index].line);
  }

  [[nodiscard]] List bracketed(size_t open) const {
    constexpr size_t kMostTokens = 1000;
    List list = {{}, open + 1};
    size_t start = open + 1;
    for (int depth = 1; depth > 0 && list.end < std::min(tokens_.size(), open + kMostTokens);
         ++list.end) {
      const std::string_view token = at(list.end);
      depth += static_cast<int>(token == "(") - static_cast<int>(token == ")");
      if (depth > 1 || (depth == 1 && token != ",")) continue;
      list.items.emplace_back(list.end == start + 1 && tokens_[start].is_word() ? at(start) : "");
      start = list.end + 1;
    }
    return list;
  }

  void start_line(size_t index) {
    macro_ = {};
    if (at(index) != "#") return;
    if (at(index + 1) == "define" && at(index + 3) == "(") {
      macro_ = {std::string(at(index + 2)), bracketed(index + 3).items};
    } else if (at(index + 1) == "include") {
      std::string path;
      for (size_t i = index + 2; i < tokens_.size() && !tokens_[i].starts_line; ++i) path += at(i);
      if (path.size() > 2) path = path.substr(1, path.size() - 2);
      if (is_missing_header(path)) use(path, index);
    }
  }

  [[nodiscard]] bool follows_a_type(size_t index) const {
    static const Spellings keywords = {"return", "else", "do", "case", "throw", "co_return"};
    if (index == 0 || tokens_[index].starts_line || at(index - 2) == "define") return false;
    return at(index - 1) == ">" ||
           (tokens_[index - 1].is_word() && !keywords.contains(at(index - 1)));
  }

  void read_name(size_t index) {
    const std::string name(at(index));
    const std::string_view before = at(index - 1);
    const std::string_view after = at(index + 1);
    if (is_type(name) || before == "." || (before == ">" && at(index - 2) == "-")) return;

    const bool has_brackets = after == "(";
    const bool is_defined = has_brackets ? at(bracketed(index + 1).end) == "{"
                                         : follows_a_type(index) && after != "*" && after != "&";
    if (is_defined || before == "define" || (after == "=" && at(index + 2) != "=")) {
      calls_.defined.insert(name);
      return;
    }
    const bool types_a_pointer =
        at(index + 2) == "*" && at(index + 4) == ")" && at(index + 5) == "(";
    const bool is_called = has_brackets && !follows_a_type(index) && !types_a_pointer;
    const bool is_passed = (before == "(" || before == ",") && (after == "," || after == ")");
    if (is_called || (is_passed && name.starts_with("aclnn")) || is_phase_one(name) ||
        foothill_has(name)) {
      use(name, index);
    }
  }

  std::vector<Token> tokens_;
  Macro macro_;  // the one being defined
  Calls calls_;
};

}  // namespace

Calls calls_in_source(std::string_view text) {
  const auto has = [&](const char* part) { return text.find(part) != std::string_view::npos; };
  return has("acl") || has("Acl") || has("ACL") || has("Hccl") || has("kernel_operator")
             ? Reader(text).read()
             : Calls();
}

}  // namespace foothill::cli
