#include "catalog.h"

#include <fmt/ranges.h>
#include <foothill/foothill.h>

#include <algorithm>
#include <string_view>

#include "failure.h"

namespace foothill::cli {

Json catalog() {
  const char* text = foothillDescribeOperators();
  if (text == nullptr) throw Failure(recent_message());
  return Json::parse(text);
}

std::string short_list(const Names& chips, const Names& all) {
  const auto series_of = [](const std::string& chip) {
    return chip.substr(0, std::string_view("Ascend310P").size());
  };
  Names items;
  for (const std::string& chip : chips) {
    const auto is_kin = [&](const std::string& other) {
      return series_of(other) == series_of(chip);
    };
    const auto count = std::ranges::count_if(chips, is_kin);
    const bool is_whole = count > 1 && count == std::ranges::count_if(all, is_kin);
    const std::string item = is_whole ? series_of(chip) + '*' : chip;
    if (std::ranges::count(items, item) == 0) items.push_back(item);
  }
  return fmt::format("{}", fmt::join(items, ", "));
}

const char* words_for_grade(const std::string& grade) {
  return grade == "page"       ? "the vendor's page"
         : grade == "reported" ? "reported in part"
                               : "assumed";
}

void print_json(const Json& value) {
  fmt::print("{}\n", value.dump(2, ' ', true, Json::error_handler_t::replace));
}

}  // namespace foothill::cli
