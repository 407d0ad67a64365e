#include "sarif.h"

#include <foothill/foothill.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>

#include "failure.h"
#include "process.h"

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

json location_of(const json& frame) {
  const std::string file = frame.at("file");
  json physical = {
      {"artifactLocation",
       {{"uri", uri_of(file.empty() ? frame.at("module").get<std::string>() : file)}}}};
  if (frame.at("line") > 0) {
    physical["region"] = {{"startLine", frame.at("line")}};
  } else {
    physical["address"] = {{"relativeAddress", frame.at("offset")}};
  }
  return {{"physicalLocation", physical},
          {"logicalLocations", json::array({json{{"name", frame.at("function")}}})}};
}

json result_of(const json& finding) {
  json result = {{"ruleId", finding.at("check")},
                 {"level", finding.at("severity")},
                 {"message", message_of(fmt::format("{}. What to do: {}.",
                                                    finding.at("message").get<std::string>(),
                                                    finding.at("advice").get<std::string>()))}};
  for (size_t id = 0; const json& party : finding.at("parties")) {
    const json& frames = party.at("frames");
    if (frames.empty()) continue;
    const json deed = message_of(party.at("deed"));
    json location = location_of(frames.front());
    location["id"] = id;
    location["message"] = deed;
    result[id++ == 0 ? "locations" : "relatedLocations"].push_back(location);
    json stack = {{"message", deed}};
    for (const json& frame : frames) stack["frames"].push_back({{"location", location_of(frame)}});
    // The schema wants no two alike.
    if (std::count(result["stacks"].begin(), result["stacks"].end(), stack) == 0)
      result["stacks"].push_back(stack);
  }
  return result;
}

}  // namespace

void write_sarif(const std::string& path, const std::vector<json>& findings) {
  std::set<json> rules;
  json results = json::array();
  for (const json& finding : findings) {
    rules.insert(json{{"id", finding.at("check")},
                      {"defaultConfiguration", {{"level", finding.at("severity")}}}});
    results.push_back(result_of(finding));
  }
  const json driver = {{"name", "Foothill"}, {"version", foothillGetVersion()}, {"rules", rules}};
  const json log = {
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::array({json{{"tool", {{"driver", driver}}}, {"results", results}}})}};
  std::ofstream file(path);
  file << log.dump(2) << '\n';
  file.close();
  if (!file)
    throw Failure(fmt::format("--sarif is {:?}, which cannot be written: {}", path, reason(errno)));
}

}  // namespace foothill::cli
