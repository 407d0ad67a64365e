#include "observe/dry_run/report.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "observe/signals_deferred.h"

namespace foothill::observe {
namespace {

using ReportJson = nlohmann::ordered_json;
using TallyRow = std::pair<std::string, WorkTally>;

constexpr const char* kNotCounted =
    "The vendor's workspaces and buffers are not counted, and no time is predicted. A client's "
    "cache counts for the lines that made it grow.";

std::string scaled(double number, double unit, std::span<const char* const> names) {
  size_t step = 0;
  for (; number >= unit && step + 1 < names.size(); ++step) number /= unit;
  return fmt::format("{:.{}f}{}", number, step == 0 ? 0 : number < 10 ? 2 : 1, names[step]);
}

std::string count_text(double count) {
  constexpr const char* kNames[] = {"", " k", " M", " G", " T", " P"};
  return scaled(count, 1000, kNames);
}

double total_of(const Operations& operations) { return operations.in_products + operations.others; }

// Those with the most arithmetic come first.
std::vector<TallyRow> ranked(const std::map<std::string, WorkTally>& tallies) {
  std::vector<TallyRow> rows(tallies.begin(), tallies.end());
  std::ranges::stable_sort(rows, std::greater(), [](const TallyRow& row) {
    return std::pair(total_of(row.second.operations), row.second.bytes);
  });
  return rows;
}

std::string table_of(const char* title, const std::map<std::string, WorkTally>& tallies,
                     bool computes) {
  constexpr size_t kMostRows = 10;
  if (tallies.empty()) return "";
  std::vector<TallyRow> rows = ranked(tallies);
  if (rows.size() > kMostRows + 1) {
    TallyRow rest = {fmt::format("{} more", rows.size() - kMostRows), {}};
    for (const auto& [name, tally] : std::span(rows).subspan(kMostRows)) {
      rest.second.calls += tally.calls;
      rest.second.skipped += tally.skipped;
      rest.second.operations += tally.operations;
      rest.second.bytes += tally.bytes;
    }
    rows.resize(kMostRows);
    rows.push_back(rest);
  }
  const auto line = [](const auto&... cells) {
    return fmt::format("  {:<34} {:>8} {:>8} {:>11} {:>11}\n", cells...);
  };
  std::string text = line(title, "calls", "skipped", computes ? "operations" : "", "bytes");
  for (const auto& [name, tally] : rows) {
    text += line(name, tally.calls, tally.skipped,
                 computes ? count_text(total_of(tally.operations)) : "", size_text(tally.bytes));
  }
  return text;
}

std::string device_text(const DeviceReport& report) {
  constexpr size_t kMostPlaces = 5;
  const auto peak = static_cast<double>(report.peak);
  const auto capacity = static_cast<double>(report.capacity);
  std::string text =
      fmt::format("foothill: dry run, {}device {} ({}): peak memory {} of {} ({:.0f}%)\n",
                  report.rank ? fmt::format("rank {}, ", *report.rank) : "", report.device,
                  report.chip, size_text(peak), size_text(capacity), 100 * peak / capacity);
  for (const auto& [place, bytes] :
       std::span(report.allocators).first(std::min(kMostPlaces, report.allocators.size()))) {
    text += fmt::format("  {:>10} at {}\n", size_text(static_cast<double>(bytes)), place);
  }
  if (report.refusal)
    text +=
        fmt::format("  Out of memory at {}: {}\n", report.refusal->second, report.refusal->first);
  text += table_of("operator", report.operators, true) +
          table_of("collective", report.collectives, false);
  if (!report.guesses.empty()) {
    text += fmt::format(
        "  Integers that depend on skipped work are read at {}{}. The sizes after that are a "
        "guess.\n",
        report.guesses[0],
        report.guesses.size() > 1 ? fmt::format(", and at {} more", report.guesses.size() - 1)
                                  : "");
  }
  return text;
}

// A count is a whole number in JSON for as long as it fits one.
ReportJson whole(double count) {
  return count < 0x1p63 ? ReportJson(static_cast<uint64_t>(count)) : ReportJson(count);
}

ReportJson tallies_json(const std::map<std::string, WorkTally>& tallies, bool computes) {
  ReportJson rows = ReportJson::array();
  for (const auto& [name, tally] : ranked(tallies)) {
    rows.push_back({{"name", name},
                    {"calls", tally.calls},
                    {"skipped", tally.skipped},
                    {"bytes", whole(tally.bytes)}});
    if (!computes) continue;
    rows.back()["operations"] = whole(total_of(tally.operations));
    rows.back()["product_operations"] = whole(tally.operations.in_products);
  }
  return rows;
}

ReportJson device_json(const DeviceReport& report) {
  ReportJson allocators = ReportJson::array();
  for (const auto& [place, bytes] : report.allocators)
    allocators.push_back({{"place", place}, {"bytes", bytes}});
  ReportJson refusal;
  if (report.refusal)
    refusal = {{"place", report.refusal->second}, {"message", report.refusal->first}};
  return {{"process", getpid()},
          {"rank", report.rank ? ReportJson(*report.rank) : ReportJson()},
          {"device", report.device},
          {"chip", report.chip},
          {"memory", report.capacity},
          {"peak_memory", report.peak},
          {"allocated_at_peak", allocators},
          {"out_of_memory", refusal},
          {"operators", tallies_json(report.operators, true)},
          {"collectives", tallies_json(report.collectives, false)},
          {"sizes_guessed_after", report.guesses}};
}

}  // namespace

std::string size_text(double bytes) {
  constexpr const char* kNames[] = {" B", " KiB", " MiB", " GiB", " TiB", " PiB"};
  return scaled(bytes, 1024, kNames);
}

std::string text_of(const std::vector<DeviceReport>& devices, size_t limit) {
  std::string text;
  for (const DeviceReport& device : devices) text += device_text(device);
  return text + fmt::format(
                    "foothill: this was a DRY RUN: work on tensors of more than {} was skipped, so "
                    "its results mean nothing. {}\n",
                    size_text(static_cast<double>(limit)), kNotCounted);
}

// Each process holds a shared lock for as long as it lives, so the first of a job finds none.
DryRunFile::DryRunFile(const std::string& path) : file_("FOOTHILL_DRY_RUN_REPORT", path, O_RDWR) {
  if (flock(file_.descriptor(), LOCK_EX | LOCK_NB) == 0 && ftruncate(file_.descriptor(), 0) != 0)
    file_.refuse();
  flock(file_.descriptor(), LOCK_SH);
}

void DryRunFile::add(const std::vector<DeviceReport>& devices, size_t limit) {
  const SignalsDeferred deferred;
  const int file = file_.descriptor();
  // A lock of the other kind, which the shared ones do not hinder.
  if (lseek(file, 0, SEEK_SET) != 0 || lockf(file, F_LOCK, 0) != 0) file_.refuse();
  std::string text(static_cast<size_t>(lseek(file, 0, SEEK_END)), ' ');
  if (pread(file, text.data(), text.size(), 0) < 0) file_.refuse();
  ReportJson report = ReportJson::parse(text, nullptr, false);
  if (!report.contains("devices"))
    report = {{"dry_run", true},
              {"limit", limit},
              {"note", kNotCounted},
              {"devices", ReportJson::array()}};
  for (const DeviceReport& device : devices) report["devices"].push_back(device_json(device));
  std::vector<ReportJson> all = report["devices"];
  std::ranges::stable_sort(
      all, {}, [](const ReportJson& one) { return std::pair(one.at("rank"), one.at("device")); });
  report["devices"] = all;
  // The new text is the longer, so its room is claimed before any of the old is lost.
  const std::string longer =
      report.dump(1, ' ', false, ReportJson::error_handler_t::replace) + '\n';
  file_.append(std::string(longer.size() - std::min(longer.size(), text.size()), ' '));
  lseek(file, 0, SEEK_SET);
  file_.write(longer);
  lseek(file, 0, SEEK_SET);
  if (lockf(file, F_ULOCK, 0) != 0) file_.refuse();
}

}  // namespace foothill::observe
