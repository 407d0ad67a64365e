// Clients call operators through macros such as CALL(Add, ...), and wrap those in others.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foothill::cli {

struct Place {
  std::string_view file;
  size_t line = 0;  // 0 in a binary
};

using Places = std::map<std::string, Place>;  // each name's first

// What the macros of a project do with their arguments. A macro's name is kept only once.
class Macros {
 public:
  using Parameter = std::pair<size_t, size_t>;          // a macro's id, and a position
  using Affixes = std::pair<std::string, std::string>;  // pasted before and after an argument

  size_t id_of(std::string_view macro);

  // The macro makes an operator's name of that parameter.
  void add_paste(Parameter parameter, const Affixes& affixes, Place place);
  // The macro makes an operator's name in a way that cannot be followed.
  void add_riddle(size_t macro, Place place) { riddles_.try_emplace(macro, place); }
  void add_argument(Parameter parameter, std::string_view word, Place place);
  // The definition of another macro passes its own parameter there.
  void add_wrapper(Parameter parameter, Parameter outer, Place place);

  // Adds the operators that are called to `used`, and returns notes on what was not followed.
  std::vector<std::string> follow(Places& used) const;

 private:
  struct Uses {
    Places words;
    std::map<Parameter, Place> wrappers;
  };

  std::map<std::string, size_t, std::less<>> ids_;
  std::vector<std::string_view> names_;  // by id
  std::map<Affixes, std::map<Parameter, Place>> pastes_;
  std::map<size_t, Place> riddles_;
  std::map<Parameter, Uses> uses_;
};

}  // namespace foothill::cli
