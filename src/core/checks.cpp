#include "core/checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <system_error>
#include <utility>

#include "core/error.h"
#include "core/quote.h"
#include "core/text.h"

namespace foothill {
namespace {

constexpr uintmax_t kMaxSuppressionsSize = 1 << 20;

CheckSet all_checks() { return {CheckSet().bits.set()}; }

CheckSet usual_checks() {
  return {all_checks().bits.reset(index_of(Check::kNan)).reset(index_of(Check::kWorkspace))};
}

std::optional<CheckSet> checks_named(std::string_view typed) {
  std::string name = lower_case(typed);
  std::ranges::replace(name, '_', '-');
  if (name == "all" || name == "*") return all_checks();
  const auto* found = std::ranges::find(kCheckNames, name);
  if (found == kCheckNames.end()) return std::nullopt;
  return CheckSet{CheckSet().bits.set(static_cast<size_t>(found - kCheckNames.begin()))};
}

std::string check_names() { return fmt::format("{}", fmt::join(kCheckNames, ", ")); }

std::ifstream open_suppressions(const std::string& path) {
  std::error_code error;
  // Only a regular file has a size. A pipe would not do, since each process reads it again.
  const uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file;
  if (!error) file.open(path);
  if (!error && !file) error.assign(errno, std::generic_category());
  if (error) {
    fail(Status::kInvalidFile,
         "FOOTHILL_SUPPRESSIONS is {}, which cannot be read: {}; it must name a regular file",
         quote(path), error.message());
  }
  if (size > kMaxSuppressionsSize) {
    fail(Status::kInvalidFileSize, "FOOTHILL_SUPPRESSIONS is {}, of {} bytes; the limit is 1 MiB",
         quote(path), size);
  }
  return file;
}

}  // namespace

CheckSet CheckSet::parse(std::string_view value) {
  const std::string wanted = lower_case(value);
  CheckSet set;
  bool is_first = true;
  for (std::string_view word : split(wanted, ", \t")) {
    const bool removes = word.starts_with('-');
    const bool is_change = removes || word.starts_with('+');
    if (std::exchange(is_first, false)) {
      if (word == wanted && (word == "off" || word == "0" || word == "false" || word == "no"))
        break;
      const bool is_on = word == "on" || word == "1" || word == "true" || word == "yes";
      if (is_on || is_change) set = usual_checks();
      if (is_on) continue;
    }
    word.remove_prefix(is_change ? 1 : 0);
    const std::optional<CheckSet> named = checks_named(word);
    if (!named) {
      fail(Status::kInvalidParam,
           "FOOTHILL_CHECK is {}, and {} is no check; it takes on, off, all, a list of checks, "
           "or changes such as +nan,-leak. The checks are {}",
           quote(value), quote(word), check_names());
    }
    set.bits = removes ? set.bits & ~named->bits : set.bits | named->bits;
  }
  return set;
}

std::vector<Suppression> Suppression::read(const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::vector<Suppression> suppressions;
  if (path.empty()) return suppressions;
  std::ostringstream text;
  text << open_suppressions(path).rdbuf();
  std::string contents = text.str();
  if (contents.find('\n') == std::string::npos) std::ranges::replace(contents, '\r', '\n');
  std::istringstream file(contents);
  std::string whole_line;
  for (int number = 1; std::getline(file, whole_line); ++number) {
    if (whole_line.find('\0') != std::string::npos) {
      fail(Status::kParseFile,
           "FOOTHILL_SUPPRESSIONS is {}, which has zero bytes, as UTF-16 does; save it as UTF-8",
           quote(path));
    }
    if (whole_line.starts_with(kByteOrderMark)) whole_line.erase(0, kByteOrderMark.size());
    const std::string_view line =
        trimmed(std::string_view(whole_line).substr(0, whole_line.find('#')));
    if (line.empty()) continue;
    const size_t colon = std::min(line.find(':'), line.size());
    const std::optional<CheckSet> checks = checks_named(trimmed(line.substr(0, colon)));
    if (!checks || colon + 1 >= line.size()) {
      fail(Status::kParseFile,
           "FOOTHILL_SUPPRESSIONS is {}, whose line {} is {}; a line is CHECK:PATTERN, where "
           "CHECK is * or one of {}",
           quote(path), number, quote(line), check_names());
    }
    const std::string pattern = lower_case(line.substr(colon + 1));
    const std::vector<std::string_view> pieces = split(pattern, "*");
    suppressions.push_back({*checks, {pieces.begin(), pieces.end()}});
  }
  return suppressions;
}

bool Suppression::matches(std::string_view text) const {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const std::string lower = lower_case(text);
  size_t from = 0;
  for (const std::string& piece : pieces) {
    size_t at = lower.find(piece, from);
    // "main.cpp:4" does not name line 41.
    while (at != std::string::npos && &piece == &pieces.back() && is_digit(piece.back()) &&
           is_digit(lower[at + piece.size()])) {
      at = lower.find(piece, at + 1);
    }
    if (at == std::string::npos) return false;
    from = at + piece.size();
  }
  return true;
}

}  // namespace foothill
