#include "spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace foothill::cli {
namespace {

// The fewest insertions, deletions and replacements that turn one into the other.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = std::exchange(diagonal, row[i]) + (letter == b[i - 1] ? 0 : 1);
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

// Without a prefix that many names share, and that users leave out.
std::string essence(std::string_view name) {
  std::string text = lower_case(name);
  for (const std::string_view prefix : {"aclnn", "ascend", "--"}) {
    if (text.starts_with(prefix)) text.erase(0, prefix.size());
  }
  return text;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return result;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  constexpr size_t kMostEdits = 2;
  const std::string wanted = essence(typed);
  size_t least = kMostEdits + 1;
  std::string advice;
  for (const std::string& name : names) {
    const std::string candidate = essence(name);
    size_t distance = edit_distance(wanted, candidate);
    if (wanted.size() > 2 && candidate.starts_with(wanted))
      distance = std::min<size_t>(distance, 1);
    if (distance < least && distance < wanted.size()) {
      least = distance;
      advice = "; did you mean " + name + "?";
    }
  }
  return advice;
}

}  // namespace foothill::cli
