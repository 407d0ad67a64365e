#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <system_error>

#include "calls.h"
#include "catalog.h"
#include "commands.h"
#include "failure.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxSourceSize = 64 << 20;

struct Place {
  std::string file;
  size_t line;  // 0 in a binary
};

bool is_source(const fs::path& path) {
  static const std::set<std::string> extensions = {".c",   ".cc",  ".cpp", ".cxx", ".c++",
                                                   ".cu",  ".h",   ".hh",  ".hpp", ".hxx",
                                                   ".cuh", ".inc", ".inl", ".ipp"};
  return extensions.contains(lower_case(path.extension().string()));
}

class Survey {
 public:
  void add(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_directory(status)) return add_folder(path);
    if (!fs::is_regular_file(status)) {
      throw Failure(fmt::format("cannot scan {:?}: {}", path.string(),
                                error ? error.message() : "it is neither a file nor a folder"));
    }
    try {
      add_file(path, true);
    } catch (const Failure& failure) {
      throw Failure(fmt::format("cannot scan {:?}: {}", path.string(), failure.what()));
    }
  }

  // Each operator counts once, under the name of its second phase.
  [[nodiscard]] std::map<std::string, Place> calls() const {
    std::map<std::string, Place> calls;
    for (const auto& [name, place] : used_) {
      if (defined_.contains(name) && !foothill_has(name)) continue;
      const size_t suffix = name.ends_with(kPhaseOneSuffix) ? kPhaseOneSuffix.size() : 0;
      calls.insert_or_assign(name.substr(0, name.size() - suffix), place);
    }
    return calls;
  }

  size_t files = 0;
  Names notes;

 private:
  // In the order of names, so that a report is the same on every machine.
  void add_folder(const fs::path& top) {
    for (std::vector<fs::path> pending = {top}; !pending.empty();) {
      const fs::path path = std::move(pending.back());
      pending.pop_back();
      try {
        if (fs::is_regular_file(path)) add_file(path, false);
        // Links to folders may form a loop, and hidden folders are tools' own.
        const bool is_skipped = fs::is_symlink(path) || path.filename().string().starts_with('.');
        if (!fs::is_directory(path) || (is_skipped && path != top)) continue;
        const std::set<fs::path> entries(fs::directory_iterator(path), {});
        pending.insert(pending.end(), entries.rbegin(), entries.rend());
      } catch (const fs::filesystem_error& error) {
        notes.push_back(fmt::format("{:?} was skipped: {}", path.string(), error.code().message()));
      } catch (const Failure& failure) {
        notes.push_back(fmt::format("{:?} was skipped: {}", path.string(), failure.what()));
      }
    }
  }

  void add_file(const fs::path& path, bool was_named) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Failure(std::generic_category().message(errno));
    std::string text(8, '\0');
    text.resize(static_cast<size_t>(file.read(text.data(), std::ssize(text)).gcount()));
    if (text.starts_with("\177ELF") || text == "!<arch>\n")
      return merge(path, calls_in_binary(path));
    if (!was_named && !is_source(path)) return;
    if (fs::file_size(path) > kMaxSourceSize)
      throw Failure("a source file may have 64 MiB at most");
    text.append(std::istreambuf_iterator<char>(file), {});
    if (text.find('\0') != std::string::npos) {
      throw Failure("it is neither an ELF file nor plain text; if it is UTF-16, save it as UTF-8");
    }
    merge(path, calls_in_source(text));
  }

  void merge(const fs::path& path, Calls calls) {
    ++files;
    for (const auto& [name, line] : calls.used) used_.try_emplace(name, Place{path, line});
    defined_.merge(calls.defined);
    if (calls.pastes_names) {
      notes.push_back(
          fmt::format("{:?} builds operators' names in a macro; scan the built program to see them",
                      path.string()));
    }
  }

  std::map<std::string, Place> used_;
  std::set<std::string> defined_;
};

Json judge(const Survey& survey, const std::string& chip) {
  const Json all = catalog();
  std::map<std::string, Names> refusers;
  for (const Json& op : all.at("operators")) {
    Names chips = all.at("chips").get<Names>();
    for (const Json& able : op.at("chips")) std::erase(chips, able.get<std::string>());
    refusers[op.at("name")] = chips;
  }
  Json calls = Json::array();
  for (const auto& [name, place] : survey.calls()) {
    const bool is_refused = std::ranges::count(refusers[name], chip) > 0;
    const char* status = is_refused ? "refused" : "ok";
    calls.push_back({{"name", name},
                     {"status", foothill_has(name) ? status : "missing"},
                     {"refused_by", refusers[name]},
                     {"file", place.file},
                     {"line", place.line > 0 ? Json(place.line) : Json()}});
  }
  return {{"chip", chip}, {"files", survey.files}, {"calls", calls}, {"notes", survey.notes}};
}

size_t count_of(const Json& report, const char* status) {
  const Json& calls = report.at("calls");
  return static_cast<size_t>(std::count_if(
      calls.begin(), calls.end(), [&](const Json& call) { return call.at("status") == status; }));
}

void print_report(const Json& report) {
  for (const Json& call : report.at("calls")) {
    const auto status = call.at("status").get<std::string>();
    const auto refusers = call.at("refused_by").get<Names>();
    std::string details;
    if (status != "ok") {
      // Escaped, so that a file's name cannot act on the terminal.
      details = fmt::format("  {:?}{}", call.at("file").get<std::string>(),
                            call.at("line").is_null() ? "" : ":" + call.at("line").dump());
    }
    if (!refusers.empty()) details += fmt::format("  (not on {})", fmt::join(refusers, ", "));
    fmt::print("{:<8} {}{}\n", status, call.at("name").get<std::string>(), details);
  }
  for (const Json& note : report.at("notes")) fmt::print("Note: {}\n", note.get<std::string>());
  fmt::print("Files: {}. Calls: {} ok, {} missing from Foothill, {} refused by {}.\n",
             report.at("files").get<size_t>(), count_of(report, "ok"), count_of(report, "missing"),
             count_of(report, "refused"), report.at("chip").get<std::string>());
}

}  // namespace

int scan(const SettingFlags& settings, const std::vector<std::string>& paths, bool as_json) {
  const std::string chip = settings.apply();
  Survey survey;
  for (const std::string& path : paths) survey.add(path);
  if (survey.files == 0) {
    throw Failure(fmt::format("found no C or C++ source and no ELF file{}{}",
                              survey.notes.empty() ? "" : "; ", fmt::join(survey.notes, "; ")));
  }
  const Json report = judge(survey, chip);
  if (as_json) {
    print_json(report);
  } else {
    print_report(report);
  }
  return count_of(report, "ok") == report.at("calls").size() ? 0 : 1;
}

}  // namespace foothill::cli
