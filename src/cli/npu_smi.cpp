// Enough of the vendor's npu-smi for the scripts that parse it. ggml's build, for one, takes the
// chip from the third field of line 7.
#include <foothill/foothill.h>

#include <string_view>
#include <vector>

#include "devices.h"
#include "failure.h"

namespace foothill::cli {
namespace {

constexpr std::string_view kUsage = R"(Shows Foothill's emulated devices.

Usage: npu-smi info      a table of the devices
       npu-smi info -l   their number and ids
       npu-smi -v        the version
)";

void print_row(std::string_view id, std::string_view name, std::string_view health,
               std::string_view first, std::string_view second, std::string_view third) {
  fmt::print("| {:<6}{:<14} | {:<13} | {:<12}{:<18}{:<22}|\n", id, name, health, first, second,
             third);
}

void print_rule(char stroke) {
  fmt::print("+{}+{}+{}+\n", std::string(22, stroke), std::string(15, stroke),
             std::string(53, stroke));
}

void print_table(const Devices& devices) {
  const char* version = foothillGetVersion();
  fmt::print("+{:-<92}+\n", "");
  fmt::print("| {:<91}|\n", fmt::format("npu-smi {0:<14} Version: {0}", version));
  print_rule('-');
  print_row("NPU", "Name", "Health", "Power(W)", "Temp(C)", "Hugepages-Usage(page)");
  print_row("Chip", "", "Bus-Id", "AICore(%)", "Memory-Usage(MB)", "HBM-Usage(MB)");
  print_rule('=');
  const std::string name = devices.chip.substr(std::string_view("Ascend").size());
  for (uint32_t id = 0; id < devices.count; ++id) {
    print_row(std::to_string(id), name, "OK", "0.0", "0", "0 / 0");
    print_row("0", "", fmt::format("0000:{:02X}:00.0", id), "0", "0 / 0",
              fmt::format("0 / {}", devices.memory >> 20));
    print_rule('=');
  }
  fmt::print("Emulated by Foothill on the CPU: there is no NPU, and no usage is measured.\n");
}

void print_list(const Devices& devices) {
  fmt::print("\t{:<31}: {}\n", "Total Count", devices.count);
  for (uint32_t id = 0; id < devices.count; ++id) {
    fmt::print("\n\t{:<31}: {}\n\t{:<31}: 1\n", "NPU ID", id, "Chip Count");
  }
}

int npu_smi(const std::vector<std::string_view>& arguments) {
  using Words = std::vector<std::string_view>;
  const Quiet quiet;
  if (arguments == Words{"info"}) {
    print_table(Devices::query());
  } else if (arguments == Words{"info", "-l"}) {
    print_list(Devices::query());
  } else if (arguments == Words{"-v"}) {
    fmt::print("npu-smi version: {} (emulated by Foothill)\n", foothillGetVersion());
  } else if (arguments.empty() || arguments.back() == "-h" || arguments.back() == "--help") {
    fmt::print("{}", kUsage);
  } else {
    throw Failure(fmt::format(R"({:?} is not emulated; it takes "info", "info -l" or "-v")",
                              fmt::format("{}", fmt::join(arguments, " "))));
  }
  return 0;
}

}  // namespace
}  // namespace foothill::cli

int main(int argc, char** argv) {
  using namespace foothill::cli;
  return guarded("npu-smi", [&] { return npu_smi({argv + 1, argv + argc}); });
}
