#include "pytorch_names.h"

#include <algorithm>
#include <utility>

#include "spelling.h"

namespace foothill::cli {
namespace {

std::string bare_pytorch_name(std::string_view typed) {
  std::string name = lower_case(typed.substr(0, typed.find(" (")));
  for (const std::string_view prefix : {"torch.", "torch_npu.", "ops.", "aten.", "aten::", "npu.",
                                        "npu::", "nn.", "functional.", "f.", "tensor."}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  std::ranges::replace(name, '.', '_');
  return name;
}

}  // namespace

std::vector<std::string> pytorch_names_of(std::string_view aclnn_name) {
  static constexpr std::pair<const char*, const char*> kPairs[] = {
#include "pytorch_names.inc"
  };
  std::vector<std::string> names;
  for (const auto& [aclnn, pytorch] : kPairs) {
    if (aclnn == aclnn_name) names.emplace_back(pytorch);
  }
  return names;
}

bool is_same_pytorch_name(std::string_view a, std::string_view b) {
  return bare_pytorch_name(a) == bare_pytorch_name(b);
}

}  // namespace foothill::cli
