// Enough of the vendor's npu-smi for the scripts that parse it. ggml's build, for one, takes the
// chip from the third field of line 7.
#include <fmt/ranges.h>
#include <foothill/foothill.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/quote.h"
#include "devices.h"
#include "failure.h"

namespace foothill::cli {
namespace {

constexpr std::string_view kUsage = R"(Shows Foothill's emulated devices.

Usage: npu-smi info                       a table of the devices
       npu-smi info -l                    their number and ids
       npu-smi info -m                    the ids and the chip of each
       npu-smi info -t board -i N         the board of device N
       npu-smi info -t board -i N -c 0    its chip
       npu-smi info -t health -i N        its health
       npu-smi -v                         the version
)";

using Words = std::vector<std::string_view>;
using Flags = std::map<std::string_view, std::string_view>;

std::string short_name(const Devices& devices) {
  return devices.chip.substr(std::string_view("Ascend").size());
}

std::string bus_id(uint32_t id) { return fmt::format("0000:{:02X}:00.0", id); }

template <typename Value>
void print_field(std::string_view name, const Value& value) {
  fmt::print("\t{:<31}: {}\n", name, value);
}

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
  for (uint32_t id = 0; id < devices.count; ++id) {
    print_row(std::to_string(id), short_name(devices), "OK", "0.0", "0", "0 / 0");
    print_row("0", "", bus_id(id), "0", "0 / 0", fmt::format("0 / {}", devices.memory >> 20));
    print_rule('=');
  }
  fmt::print("Emulated by Foothill on the CPU: there is no NPU, and no usage is measured.\n");
}

void print_list(const Devices& devices) {
  print_field("Total Count", devices.count);
  for (uint32_t id = 0; id < devices.count; ++id) {
    fmt::print("\n");
    print_field("NPU ID", id);
    print_field("Chip Count", 1);
  }
}

// Scripts split the headings at runs of blanks, and the rows at every blank.
void print_map(const Devices& devices) {
  static constexpr std::string_view kRow = "\t{:<31}{:<31}{:<31}{}\n";
  fmt::print(kRow, "NPU ID", "Chip ID", "Chip Logic ID", "Chip Name");
  for (uint32_t id = 0; id < devices.count; ++id)
    fmt::print(kRow, id, 0, id, "Ascend " + short_name(devices));
}

// Scripts put the chip's whole name together again: type and name, or name, "_" and NPU name.
void print_chip_name(const Devices& devices) {
  if (const size_t gap = devices.chip.find('_'); gap != std::string::npos) {
    print_field("NPU Name", devices.chip.substr(gap + 1));
    print_field("Chip Name", devices.chip.substr(0, gap));
  } else {
    print_field("Chip Type", "Ascend");
    print_field("Chip Name", short_name(devices));
  }
}

uint32_t chosen_device(const Devices& devices, const Flags& flags) {
  if (!flags.contains("-i")) throw Failure("-t needs -i and a device's id, as in \"-i 0\"");
  if (flags.contains("-c") && flags.at("-c") != "0")
    throw Failure(fmt::format("-c is {}; each device has only chip 0", quote(flags.at("-c"))));
  for (uint32_t id = 0; id < devices.count; ++id) {
    if (flags.at("-i") == std::to_string(id)) return id;
  }
  throw Failure(fmt::format("-i is {}; it takes an id below {}, the number of devices",
                            quote(flags.at("-i")), devices.count));
}

void print_device(const Devices& devices, const Flags& flags) {
  const uint32_t id = chosen_device(devices, flags);
  const bool is_of_chip = flags.contains("-c");
  print_field("NPU ID", id);
  print_field(is_of_chip ? "Chip ID" : "Chip Count", is_of_chip ? 0 : 1);
  if (flags.at("-t") == "health") {
    print_field("Health", "OK");
    return;
  }
  if (is_of_chip) print_chip_name(devices);
  print_field("Matmul Name", "Emulated by Foothill");
  print_field("Software Version", foothillGetVersion());
  print_field("PCIe Bus Info", bus_id(id));
}

// Those of "info -t board" and "info -t health", in any order. Empty for any other arguments.
Flags device_flags(const Words& arguments) {
  if (arguments.size() % 2 == 0 || arguments[0] != "info") return {};
  Flags flags;
  for (size_t i = 1; i < arguments.size(); i += 2) {
    if (arguments[i] != "-t" && arguments[i] != "-i" && arguments[i] != "-c") return {};
    flags[arguments[i]] = arguments[i + 1];
  }
  return flags["-t"] == "board" || flags["-t"] == "health" ? flags : Flags();
}

int npu_smi(const Words& arguments) {
  const Quiet quiet;
  if (arguments == Words{"info"}) {
    print_table(Devices::query());
  } else if (arguments == Words{"info", "-l"}) {
    print_list(Devices::query());
  } else if (arguments == Words{"info", "-m"}) {
    print_map(Devices::query());
  } else if (const Flags flags = device_flags(arguments); !flags.empty()) {
    print_device(Devices::query(), flags);
  } else if (arguments == Words{"-v"}) {
    fmt::print("npu-smi version: {} (emulated by Foothill)\n", foothillGetVersion());
  } else if (arguments.empty() || arguments.back() == "-h" || arguments.back() == "--help") {
    fmt::print("{}", kUsage);
  } else {
    throw Failure(fmt::format("{} is not emulated; `npu-smi --help` lists what is",
                              quote(fmt::format("{}", fmt::join(arguments, " ")))));
  }
  return 0;
}

}  // namespace
}  // namespace foothill::cli

int main(int argc, char** argv) {
  using namespace foothill::cli;
  return guarded("npu-smi", [&] { return npu_smi({argv + 1, argv + argc}); });
}
