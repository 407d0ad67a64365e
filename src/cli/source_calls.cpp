#include <algorithm>
#include <cctype>
#include <optional>
#include <utility>

#include "calls.h"
#include "tokens.h"
#include "vendor_files.h"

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

bool starts_with_capital(std::string_view word) {
  return !word.empty() && std::isupper(static_cast<unsigned char>(word[0])) != 0;
}

// As CALL and DEFINE_Unary do.
bool looks_like_macro(std::string_view name) {
  return std::ranges::none_of(name.substr(0, 2),
                              [](unsigned char letter) { return std::islower(letter) != 0; });
}

class Reader {
 public:
  Reader(const SourceText& source, std::string_view file, Macros& macros)
      : tokens_(tokens_of(source, calls_.doubts)), file_(file), macros_(macros) {
    pair_brackets();
  }

  Calls read() && {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].starts_line) start_line(i);
      if (at(i).starts_with("aclnn") && is_pasted(i)) {
        read_paste(i);
      } else if (at(i).starts_with('"')) {
        const std::string_view text = at(i).substr(1, at(i).size() - 2);
        if (is_phase_one(text)) use(text, i);
      } else if (!tokens_[i].is_word()) {
        continue;
      } else if (is_acl_name(at(i))) {
        read_name(i);
      } else if (at(i + 1) == "(" && at(i - 1) != "define" &&
                 (looks_like_macro(at(i)) || own_macros_.contains(at(i)))) {
        read_macro_use(i);
      }
    }
    return std::move(calls_);
  }

 private:
  // Empty on either side of the file.
  [[nodiscard]] std::string_view at(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
  }

  [[nodiscard]] Place place_of(size_t index) const { return {file_, tokens_[index].line}; }

  void use(std::string_view name, size_t index) {
    calls_.used.try_emplace(std::string(name), tokens_[index].line);
  }

  void pair_brackets() {
    ends_.resize(tokens_.size());
    std::vector<uint32_t> open;
    for (uint32_t i = 0; i < tokens_.size(); ++i) {
      ends_[i] = i + 1;
      if (at(i) == "(") open.push_back(i);
      if (at(i) != ")" || open.empty()) continue;
      ends_[open.back()] = i + 1;
      open.pop_back();
    }
  }

  // The items in brackets that are one word each, with their positions.
  [[nodiscard]] std::vector<std::pair<size_t, std::string_view>> words_in(size_t open) const {
    std::vector<std::pair<size_t, std::string_view>> words;
    for (size_t position = 0, start = open + 1, i = start; i < ends_[open]; i = ends_[i]) {
      if (at(i) != "," && at(i) != ")") continue;
      if (i == start + 1 && tokens_[start].is_word()) words.emplace_back(position, at(start));
      ++position;
      start = i + 1;
    }
    return words;
  }

  void start_line(size_t index) {
    macro_.reset();
    parameters_.clear();
    if (at(index) != "#") return;
    if (at(index + 1) == "define") {
      const size_t macro = macros_.id_of(at(index + 2));
      macro_ = macro;
      if (at(index + 3) != "(") return;
      own_macros_.insert(at(index + 2));
      for (const auto& [position, word] : words_in(index + 3))
        parameters_.try_emplace(word, macro, position);
    } else if (at(index + 1) == "include") {
      std::string path;
      for (size_t i = index + 2; i < tokens_.size() && !tokens_[i].starts_line; ++i) path += at(i);
      if (path.size() <= 2 || (path[0] != '"' && path[0] != '<')) return;
      path = path.substr(1, path.find_first_of("\">", 1) - 1);
      if (is_vendor_header(path)) calls_.headers.try_emplace(path, tokens_[index].line);
    }
  }

  // Whether ## follows.
  [[nodiscard]] bool is_pasted(size_t index) const {
    return at(index + 1) == "#" && at(index + 2) == "#";
  }

  // Such as aclnn##name##GetWorkspaceSize.
  void read_paste(size_t first) {
    if (!macro_ || at(first - 1) == "#") return;
    Macros::Affixes affixes = {std::string(at(first)), ""};
    std::vector<Macros::Parameter> pasted;
    for (size_t i = first; is_pasted(i); i += 3) {
      const std::string_view word = at(i + 3);
      if (const auto parameter = parameters_.find(word); parameter != parameters_.end()) {
        pasted.push_back(parameter->second);
      } else if (word != kPhaseOneSuffix) {
        (pasted.empty() ? affixes.first : affixes.second) += word;
      }
    }
    if (pasted.size() == 1) {
      macros_.add_paste(pasted[0], affixes, place_of(first));
    } else if (!pasted.empty() || at(first) == "aclnn") {
      macros_.add_riddle(*macro_, place_of(first));
    }
  }

  void read_macro_use(size_t index) {
    const size_t macro = macros_.id_of(at(index));
    for (const auto& [position, word] : words_in(index + 1)) {
      if (const auto outer = parameters_.find(word); outer != parameters_.end()) {
        macros_.add_wrapper({macro, position}, outer->second, place_of(index));
      } else if (starts_with_capital(word)) {
        macros_.add_argument({macro, position}, word, place_of(index));
      }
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
    const bool is_defined = has_brackets ? at(ends_[index + 1]) == "{"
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

  Calls calls_;
  Tokens tokens_;
  std::vector<uint32_t> ends_;  // past each token, or past the bracket that closes it
  std::string_view file_;
  Macros& macros_;
  Spellings own_macros_;
  std::optional<size_t> macro_;                               // the one being defined
  std::map<std::string_view, Macros::Parameter> parameters_;  // of that macro
};

}  // namespace

Calls calls_in_source(const SourceText& source, std::string_view file, Macros& macros) {
  return Reader(source, file, macros).read();
}

}  // namespace foothill::cli
