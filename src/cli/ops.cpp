#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "catalog.h"
#include "commands.h"
#include "core/quote.h"
#include "failure.h"
#include "pytorch_names.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

// Users may spell a name as its header does, or paste the name of phase one.
std::string plain_name(const std::string& typed) {
  constexpr std::string_view kPhaseOne = "getworkspacesize";
  std::string name = lower_case(typed);
  std::erase(name, '_');
  if (name.ends_with(kPhaseOne)) name.resize(name.size() - kPhaseOne.size());
  return name;
}

bool serves(const Json& op, const std::string& typed) {
  return std::ranges::any_of(op.at("pytorch").get<Names>(), [&](const std::string& name) {
    return is_same_pytorch_name(name, typed);
  });
}

Json catalog_with_pytorch_names() {
  Json all = catalog();
  for (Json& op : all.at("operators"))
    op["pytorch"] = pytorch_names_of(op.at("name").get<std::string>());
  return all;
}

// An operator's own name comes first. One of PyTorch's may give several.
Json only_named(const Json& operators, const std::string& typed) {
  const std::string wanted = plain_name(typed);
  Names names;
  for (const Json& op : operators) {
    const std::string name = lower_case(names.emplace_back(op.at("name")));
    if (name == wanted || name == "aclnn" + wanted || name == "acl" + wanted)
      return Json::array({op});
  }
  Json serving = Json::array();
  for (const Json& op : operators) {
    if (serves(op, typed)) serving.push_back(op);
  }
  if (!serving.empty()) return serving;
  const std::string advice = suggestion(wanted, names);
  throw Failure(
      fmt::format("Foothill has no operator {}{}", quote(typed),
                  advice.empty() ? "; `foothill ops --list` shows those that it has" : advice),
      1);
}

void keep_chip(const std::string& chip, Json& all) {
  all["chips"] = {chip};
  for (Json& op : all.at("operators")) {
    const bool has_it = std::ranges::count(op.at("chips").get<Names>(), chip) > 0;
    op["chips"] = has_it ? Json::array({chip}) : Json::array();
    op["grades"] = Json::object({{chip, op.at("grades").at(chip)}});
    Json facts = Json::array();
    for (Json fact : op.at("facts")) {
      if (std::ranges::count(fact.at("chips").get<Names>(), chip) == 0) continue;
      fact["chips"] = {chip};
      facts.push_back(fact);
    }
    op["facts"] = facts;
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

std::string evidence_on(const std::string& chip, const Json& op) {
  std::string lines = fmt::format("    Evidence: {}\n", words_for_grade(op.at("grades").at(chip)));
  for (const Json& fact : op.at("facts")) {
    if (std::ranges::count(fact.at("chips").get<Names>(), chip) == 0) continue;
    lines += fmt::format("      On the chip, {} ({})\n", fact.at("statement").get<std::string>(),
                         fact.at("source").get<std::string>());
  }
  return lines;
}

void print_operator(const Json& op, const Names& chips) {
  const auto text = [&](const char* key) { return op.at(key).get<std::string>(); };
  fmt::print("{}: {}\n  #include <{}>\n  {}\n", text("name"), text("meaning"), text("header"),
             text("signature"));
  if (const auto served = op.at("pytorch").get<Names>(); !served.empty())
    fmt::print("  In PyTorch: {}\n", fmt::join(served, ", "));
  if (!op.at("dtypes_confirmed").get<bool>())
    fmt::print("  These dtypes and chips are unconfirmed.\n");
  std::vector<std::pair<Names, std::string>> groups;  // of chips that are alike
  for (const std::string& chip : chips) {
    const std::string dtypes = dtypes_on(chip, op) + evidence_on(chip, op);
    auto group = std::ranges::find(groups, dtypes, &std::pair<Names, std::string>::second);
    if (group == groups.end()) group = groups.emplace(group, Names(), dtypes);
    group->first.push_back(chip);
  }
  for (const auto& [names, dtypes] : groups)
    fmt::print("  {}\n{}", short_list(names, chips), dtypes);
}

}  // namespace

int ops(const SettingFlags& settings, const std::string& name, bool as_json) {
  Json all = catalog_with_pytorch_names();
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

int list_ops(const SettingFlags& settings, const std::string& part) {
  Json all = catalog();
  if (settings.soc) keep_chip(settings.apply(), all);
  std::map<std::string, std::string> meanings;
  size_t width = 0;
  for (const Json& op : all.at("operators")) {
    const std::string name = op.at("name");
    if (op.at("chips").empty() || lower_case(name).find(plain_name(part)) == std::string::npos)
      continue;
    meanings[name] = op.at("meaning").get<std::string>();
    width = std::max(width, name.size());
  }
  if (meanings.empty()) {
    throw Failure(fmt::format("no operator{} has {} in its name",
                              settings.soc ? " of that chip" : "", quote(part)),
                  1);
  }
  for (const auto& [name, meaning] : meanings) fmt::print("{:<{}}  {}\n", name, width, meaning);
  return 0;
}

}  // namespace foothill::cli
