#include "sarif.h"

#include <fmt/format.h>
#include <foothill/foothill.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>

namespace foothill::cli {
namespace {

using nlohmann::json;

std::string uri_of(std::string_view file) {
  const std::string folder = std::filesystem::current_path() / "";
  std::string uri = file.starts_with('/') && !file.starts_with(folder) ? "file://" : "";
  if (file.starts_with(folder)) file.remove_prefix(folder.size());
  for (const unsigned char byte : file) {
    const bool is_plain =
        std::isalnum(byte) != 0 ||
        std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos;
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

// In SARIF's messages, brackets would make links and braces placeholders.
json message_of(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '[' || letter == ']') escaped += '\\';
    if (letter == '{' || letter == '}') escaped += letter;
    escaped += letter;
  }
  return {{"text", escaped}};
}

json rule_of(const json& finding) {
  // What each check finds, and what to do.
  static const std::map<std::string, std::pair<const char*, const char*>> texts = {
      {"out-of-bounds",
       {"A view, copy or fill leaves its allocation.",
        "Check the address, shape, strides, offset and dtype against the size that was "
        "allocated."}},
      {"use-after-free",
       {"Freed memory or a destroyed handle is used.",
        "Free or destroy it once, after its last use."}},
      {"host-access",
       {"Device memory is taken for host memory, or the reverse.",
        "Copy between the two with aclrtMemcpy, with the kind that fits the pointers."}},
      {"uninitialized",
       {"Device bytes are read that nothing wrote.", "Copy data there or call aclrtMemset first."}},
      {"missing-wait",
       {"A copy, a fill or host code touches bytes that a command may still be using.",
        "Synchronise that command's stream first."}},
      {"stream-race",
       {"Two streams touch the same bytes in no order, and one writes them.",
        "Record an event on one stream, and have the other wait for it."}},
      {"executor",
       {"An executor is run twice, run by the wrong operator, or destroyed twice.",
        "Get a new executor for each launch, or make it repeatable before the first."}},
      {"leak", {"Memory or handles are alive at exit.", "Free or destroy them."}},
      {"suspicious",
       {"A call is accepted, but its result on an NPU may be anything.",
        "Keep outputs apart from inputs, and zeros out of integer divisors."}},
      {"nan",
       {"An operator turns finite inputs into NaN or infinity.",
        "Check the inputs against the function's domain, and the result against its dtype."}},
      {"workspace",
       {"A launch lacks the workspace that phase one asked for.",
        "Allocate that much with aclrtMalloc, and pass both the address and the size."}},
      {"early-free",
       {"Memory is freed under work that nothing has waited for.",
        "Synchronise that work's stream first."}},
      {"failed-call",
       {"A call is refused, or fails as it runs.", "Mend the call, and test every status."}},
      {"aliasing",
       {"An operator that is not element-wise writes over its input.",
        "Give the output memory of its own."}},
      {"unrecorded-event",
       {"A wait names an event that has no record.", "Record the event before the wait."}},
      {"unportable",
       {"Foothill accepts a call that the chip is reported to refuse.",
        "Keep to what the chip takes."}}};
  const std::string check = finding.at("check");
  // The program may have loaded a later Foothill, with more checks.
  const auto [fault, cure] = texts.contains(check) ? texts.at(check)
                                                   : std::pair<const char*, const char*>(
                                                         "The checker found a mistake.",
                                                         "Follow the advice in the result.");
  return {{"id", check},
          {"shortDescription", {{"text", fault}}},
          {"fullDescription", {{"text", fmt::format("{} {}", fault, cure)}}},
          {"help", {{"text", cure}}},
          {"defaultConfiguration", {{"level", finding.at("severity")}}}};
}

json location_of(const json& frame, const std::string& program) {
  std::string file = frame.at("file");
  if (file.empty()) file = frame.at("module").get<std::string>();
  json physical = {{"artifactLocation", {{"uri", uri_of(file.empty() ? program : file)}}}};
  if (frame.at("line") > 0) {
    physical["region"] = {{"startLine", frame.at("line")}};
  } else {
    physical["address"] = {{"relativeAddress", frame.at("offset")}};
  }
  return {{"physicalLocation", physical},
          {"logicalLocations", json::array({json{{"name", frame.at("function")}}})}};
}

json result_of(const json& finding, const std::string& program) {
  json result = {{"ruleId", finding.at("check")},
                 {"level", finding.at("severity")},
                 {"message", message_of(fmt::format("{}. What to do: {}.",
                                                    finding.at("message").get<std::string>(),
                                                    finding.at("advice").get<std::string>()))}};
  for (size_t id = 0; const json& party : finding.at("parties")) {
    const json& frames = party.at("frames");
    if (frames.empty()) continue;
    const json deed = message_of(party.at("deed"));
    json location = location_of(frames.front(), program);
    location["id"] = id;
    location["message"] = deed;
    result[id++ == 0 ? "locations" : "relatedLocations"].push_back(location);
    json stack = {{"message", deed}};
    for (const json& frame : frames)
      stack["frames"].push_back({{"location", location_of(frame, program)}});
    // The schema wants no two alike.
    if (std::count(result["stacks"].begin(), result["stacks"].end(), stack) == 0)
      result["stacks"].push_back(stack);
  }
  // GitHub takes no result without one.
  if (!result.contains("locations"))
    result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] = uri_of(program);
  return result;
}

}  // namespace

std::string sarif_of(const std::vector<json>& findings, const std::string& program,
                     bool was_checked) {
  // Not a set of json: in C++20, nlohmann-json 3.10 finds no order among objects.
  std::set<std::string> checks;
  json rules = json::array();
  json results = json::array();
  for (const json& finding : findings) {
    if (checks.insert(finding.at("check").get<std::string>()).second)
      rules.push_back(rule_of(finding));
    results.push_back(result_of(finding, program));
  }
  const json driver = {{"name", "Foothill"}, {"version", foothillGetVersion()}, {"rules", rules}};
  const json run = {{"tool", {{"driver", driver}}},
                    {"invocations", json::array({json{{"executionSuccessful", was_checked}}})},
                    {"results", results}};
  const json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", json::array({run})}};
  return log.dump(2, ' ', true, json::error_handler_t::replace) + '\n';
}

}  // namespace foothill::cli
