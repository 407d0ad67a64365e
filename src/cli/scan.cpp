#include <fmt/ranges.h>

#include <algorithm>

#include "catalog.h"
#include "commands.h"
#include "core/quote.h"
#include "failure.h"
#include "survey.h"

namespace foothill::cli {
namespace {

Json judge(const Survey& survey, const Json& all, const std::string& chip) {
  std::map<std::string, Names> refusers;
  std::map<std::string, Json> grades;  // null for a call that is no operator
  for (const Json& op : all.at("operators")) {
    Names chips = all.at("chips").get<Names>();
    for (const Json& able : op.at("chips")) std::erase(chips, able.get<std::string>());
    refusers[op.at("name")] = chips;
    grades[op.at("name")] = op.at("grades").at(chip);
  }
  Json calls = Json::array();
  Names notes = survey.notes;
  for (const auto& [name, need] : survey.needs()) {
    // Whether such a call works depends on a string, and nearly none does.
    const bool is_legacy = name == "aclopCompileAndExecute" || name == "aclopCompileAndExecuteV2";
    if (is_legacy) {
      notes.push_back(
          name +
          " counts as missing, since it runs only Identity and the few types that PyTorch needs");
    }
    const Place& place = need.place;
    const bool is_refused = std::ranges::count(refusers[name], chip) > 0;
    const char* status = is_refused ? "refused" : "ok";
    calls.push_back({{"name", name},
                     {"status", foothill_has(name) && !is_legacy ? status : "missing"},
                     {"refused_by", refusers[name]},
                     {"file", place.file},
                     {"line", place.line > 0 ? Json(place.line) : Json()},
                     {"kind", need.kind},
                     {"grade", grades[name]}});
  }
  Json skipped = Json::array();
  for (const auto& [language, files] : survey.skipped)
    skipped.push_back({{"language", language}, {"files", files}});
  return {{"chip", chip},
          {"files", survey.files.size()},
          {"calls", calls},
          {"notes", notes},
          {"skipped", skipped}};
}

size_t count_of(const Json& report, const char* status) {
  const Json& calls = report.at("calls");
  return static_cast<size_t>(std::count_if(
      calls.begin(), calls.end(), [&](const Json& call) { return call.at("status") == status; }));
}

void print_report(const Json& report, const Names& chips) {
  for (const Json& call : report.at("calls")) {
    const auto status = call.at("status").get<std::string>();
    const auto refusers = call.at("refused_by").get<Names>();
    std::string details;
    if (status != "ok") {
      // Escaped, so that a file's name cannot act on the terminal.
      details = fmt::format("  {}{}", quote(call.at("file").get<std::string>()),
                            call.at("line").is_null() ? "" : ":" + call.at("line").dump());
    }
    if (!refusers.empty()) details += fmt::format("  (not on {})", short_list(refusers, chips));
    if (const Json& grade = call.at("grade"); !grade.is_null())
      details += fmt::format("  [rules: {}]", words_for_grade(grade));
    fmt::print("{:<8} {}{}\n", status, printable(call.at("name").get<std::string>()), details);
  }
  for (const Json& note : report.at("notes")) fmt::print("Note: {}\n", note.get<std::string>());
  fmt::print("Files: {}. Calls: {} ok, {} missing from Foothill, {} refused by {}.\n",
             report.at("files").get<size_t>(), count_of(report, "ok"), count_of(report, "missing"),
             count_of(report, "refused"), report.at("chip").get<std::string>());
}

}  // namespace

int scan(const SettingFlags& settings, const std::vector<std::string>& paths, bool as_json) {
  const std::string chip = settings.apply();
  const Survey survey(paths);
  if (survey.files.empty()) {
    throw Failure(fmt::format("found no C or C++ source and no ELF file{}{}",
                              survey.notes.empty() ? "" : "; ", fmt::join(survey.notes, "; ")));
  }
  const Json all = catalog();
  const Json report = judge(survey, all, chip);
  if (as_json) {
    print_json(report);
  } else {
    print_report(report, all.at("chips").get<Names>());
  }
  if (count_of(report, "ok") < report.at("calls").size()) return 1;
  if (survey.is_incomplete) throw Failure("the scan is incomplete; see its notes");
  return 0;
}

}  // namespace foothill::cli
