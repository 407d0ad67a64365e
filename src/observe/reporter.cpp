#include "observe/reporter.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "core/file_identity.h"
#include "core/quote.h"

namespace foothill::observe {
namespace {

constexpr size_t kMostShown = 25;  // of each kind
constexpr size_t kMostFramesShown = 4;

const char* severity_of(Check check) { return is_warning(check) ? "warning" : "error"; }

std::string as_it_is(std::string_view name) { return std::string(name); }

std::string line_of(const nlohmann::json& record) {
  return record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace

Reporter::Reporter(const Settings& settings)
    : checks_(settings.checks), suppressions_(settings.suppressions) {
  if (settings.check_log.empty()) return;
  // That of `foothill run` ends with it, and a server that its script started may live on.
  if (settings.check_log.starts_with("/proc/") && access(settings.check_log.c_str(), W_OK) != 0) {
    print("foothill: this process cannot reach its `foothill run`, so its findings go only here\n");
    return;
  }
  log_.emplace("FOOTHILL_CHECK_LOG", settings.check_log, O_WRONLY | O_APPEND);
  log_->append(line_of({{"process", getpid()}}));
}

void Reporter::report_fatal(const Identity& identity, const Finding& finding) {
  suppressions_.clear();
  ++admit(identity, finding).count;
}

std::string Reporter::lines_of(const Site& site) {
  std::string lines = site.function != nullptr ? site.function : "";
  for (const Frame& frame : source_lines_.frames_of(site))
    lines += '\n' + source_lines_.place_of(frame, as_it_is);
  return lines;
}

Reporter::Entry& Reporter::admit(const Identity& identity, const Finding& finding) {
  const std::string lines = fmt::format("{} {} {} {}", name_of(identity.check), identity.subject,
                                        lines_of(identity.site), lines_of(identity.other));
  if (const auto known = by_lines_.find(lines); known != by_lines_.end()) return *known->second;

  Stacks stacks;
  for (const Party& party : finding.parties) stacks.push_back(source_lines_.frames_of(party.site));
  const bool has_place = !stacks.empty() && !stacks[0].empty();
  Entry& entry = entries_.emplace_back(
      Entry{identity.check,
            has_place ? source_lines_.place_of(stacks[0][0], for_terminal) : identity.site.function,
            suppresses(identity.check, finding, stacks)});
  by_lines_[lines] = &entry;
  if (entry.is_suppressed) return entry;
  const std::string text = text_of(identity.check, finding, stacks);
  if (shown_[index_of(identity.check)]++ < kMostShown) print(text);
  if (log_) log(identity.check, finding, stacks, text);
  return entry;
}

bool Reporter::suppresses(Check check, const Finding& finding, const Stacks& stacks) const {
  std::vector<std::string> names;
  for (const Party& party : finding.parties) {
    // The deed has the whole name of a first phase.
    names.insert(names.end(), {party.site.function, party.deed.substr(0, party.deed.find(' '))});
  }
  for (const std::vector<Frame>& stack : stacks) {
    for (const Frame& frame : stack) {
      names.insert(names.end(), {frame.module, source_lines_.place_of(frame, as_it_is),
                                 fmt::format("{}:{}", frame.file, frame.line)});
    }
  }
  return std::ranges::any_of(suppressions_, [&](const Suppression& suppression) {
    return suppression.checks.has(check) &&
           std::ranges::any_of(names, [&](const auto& name) { return suppression.matches(name); });
  });
}

std::string Reporter::text_of(Check check, const Finding& finding, const Stacks& stacks) {
  std::string text =
      fmt::format("foothill: {}: [{}] {}\n", severity_of(check), name_of(check), finding.message);
  for (size_t i = 0; i < stacks.size(); ++i) {
    text += fmt::format("  {}\n", finding.parties[i].deed);
    for (const Frame& frame :
         std::span(stacks[i]).first(std::min(stacks[i].size(), kMostFramesShown))) {
      // After Python's frames, an offset in one of its libraries says nothing.
      if (frame.file.empty() && stacks[i][0].module.empty()) break;
      text += fmt::format("      {} {}\n", &frame == stacks[i].data() ? "at" : "by",
                          source_lines_.place_of(frame, for_terminal));
    }
    lacked_lines_ = lacked_lines_ || (!stacks[i].empty() && stacks[i][0].file.empty());
  }
  return text + fmt::format("  What to do: {}\n", finding.advice);
}

void Reporter::log(Check check, const Finding& finding, const Stacks& stacks,
                   const std::string& text) {
  auto parties = nlohmann::json::array();
  for (size_t i = 0; i < stacks.size(); ++i) {
    auto frames = nlohmann::json::array();
    for (const Frame& frame : stacks[i]) {
      frames.push_back({{"function", frame.function},
                        {"file", frame.file},
                        {"line", frame.line},
                        {"module", frame.module},
                        {"offset", frame.offset}});
    }
    parties.push_back({{"deed", finding.parties[i].deed}, {"frames", frames}});
  }
  log_->append(line_of({{"process", getpid()},
                        {"check", name_of(check)},
                        {"severity", severity_of(check)},
                        {"message", finding.message},
                        {"parties", parties},
                        {"advice", finding.advice},
                        {"text", text},
                        {"printed_to", identity_of_stderr()}}));
}

void Reporter::test_ended() {
  by_identity_.clear();
  by_lines_.clear();
}

void Reporter::exiting(bool /*is_orderly*/) {
  uint64_t errors = 0;
  uint64_t warnings = 0;
  uint64_t suppressed = 0;
  size_t repeated = 0;
  std::string notes;
  for (const Entry& entry : entries_) {
    ++(entry.is_suppressed ? suppressed : is_warning(entry.check) ? warnings : errors);
    if (entry.count > 1 && !entry.is_suppressed && repeated++ < kMostShown) {
      notes +=
          fmt::format("  [{}] {} times at {}\n", name_of(entry.check), entry.count, entry.place);
    }
  }
  for (size_t i = 0; i < shown_.size(); ++i) {
    if (shown_[i] <= kMostShown) continue;
    notes += fmt::format("  [{}] {} more are not shown; SARIF has them all\n", kCheckNames[i],
                         shown_[i] - kMostShown);
  }
  if (lacked_lines_) {
    notes += FOOTHILL_LIBDW
                 ? "  Compile with -g to see files and lines.\n"
                 : "  To see files and lines, build Foothill with libdw, or use addr2line.\n";
  }
  print(fmt::format("foothill: checked {}: {}, {}{}\n{}", counted(commands_, "command"),
                    counted(errors, "error"), counted(warnings, "warning"),
                    suppressed > 0 ? fmt::format(", {} suppressed", suppressed) : "", notes));
}

}  // namespace foothill::observe
