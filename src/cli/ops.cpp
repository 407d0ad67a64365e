#include <algorithm>
#include <string_view>
#include <utility>

#include "catalog.h"
#include "commands.h"
#include "failure.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

// Users may leave out "aclnn", spell it as its header does, or paste the name of phase one.
Json only_named(const Json& operators, const std::string& typed) {
  constexpr std::string_view kPhaseOne = "getworkspacesize";
  std::string wanted = lower_case(typed);
  std::erase(wanted, '_');
  if (wanted.ends_with(kPhaseOne)) wanted.resize(wanted.size() - kPhaseOne.size());
  Names names;
  for (const Json& op : operators) {
    const std::string name = lower_case(names.emplace_back(op.at("name")));
    if (name == wanted || name == "aclnn" + wanted) return Json::array({op});
  }
  const std::string advice = suggestion(wanted, names);
  throw Failure(fmt::format("Foothill has no operator {:?}{}", typed,
                            advice.empty() ? "; `foothill ops` lists those that it has" : advice),
                1);
}

void keep_chip(const std::string& chip, Json& all) {
  all["chips"] = {chip};
  for (Json& op : all.at("operators")) {
    const bool has_it = std::ranges::count(op.at("chips").get<Names>(), chip) > 0;
    op["chips"] = has_it ? Json::array({chip}) : Json::array();
    for (Json& argument : op.at("arguments")) {
      Json& dtypes = argument.at("dtypes");
      dtypes = has_it ? Json::object({{chip, dtypes.at(chip)}}) : Json::object();
    }
  }
}

std::string dtypes_on(const std::string& chip, const Json& op) {
  std::string lines;
  for (const Json& argument : op.at("arguments")) {
    if (!argument.at("dtypes").contains(chip)) return "    not on this chip\n";
    const auto dtypes = argument.at("dtypes").at(chip).get<Names>();
    if (dtypes.empty()) continue;  // a plain C value
    lines += fmt::format("    {:<8} {}\n", argument.at("name").get<std::string>(),
                         fmt::join(dtypes, " "));
  }
  return lines;
}

void print_operator(const Json& op, const Names& chips) {
  const auto text = [&](const char* key) { return op.at(key).get<std::string>(); };
  fmt::print("{}: {}\n  #include <{}>\n  {}\n", text("name"), text("meaning"), text("header"),
             text("signature"));
  if (!op.at("dtypes_confirmed").get<bool>())
    fmt::print("  These dtypes and chips are unconfirmed.\n");
  std::vector<std::pair<Names, std::string>> groups;  // of neighbouring chips that are alike
  for (const std::string& chip : chips) {
    const std::string dtypes = dtypes_on(chip, op);
    if (groups.empty() || groups.back().second != dtypes) groups.emplace_back(Names(), dtypes);
    groups.back().first.push_back(chip);
  }
  for (const auto& [names, dtypes] : groups) fmt::print("  {}\n{}", fmt::join(names, ", "), dtypes);
}

}  // namespace

int ops(const SettingFlags& settings, const std::string& name, bool as_json) {
  Json all = catalog();
  if (!name.empty()) all["operators"] = only_named(all.at("operators"), name);
  if (settings.soc) keep_chip(settings.apply(), all);
  if (as_json) {
    print_json(all);
    return 0;
  }
  const char* gap = "";
  for (const Json& op : all.at("operators")) {
    fmt::print("{}", std::exchange(gap, "\n"));
    print_operator(op, all.at("chips").get<Names>());
  }
  return 0;
}

}  // namespace foothill::cli
