// The `foothill` command's flags and help.
#include <foothill/foothill.h>

#include <CLI/CLI.hpp>
#include <array>
#include <string_view>

#include "commands.h"
#include "core/quote.h"
#include "failure.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

// Each subcommand is an application of its own, so that `run` can take all that follows its flags.
class Parser {
 public:
  Parser(const std::string& summary, const std::string& name, Words words)
      : app(summary, name), reversed_(words.rbegin(), words.rend()) {
    app.allow_extras();
    add_setting("--soc", settings.soc, "NAME", "The chip, such as Ascend310P3 or 910B3");
  }

  void add_setting(const char* flag, std::optional<std::string>& value, const char* type,
                   const char* help) {
    app.add_option_function<std::string>(
           flag, [&value](const std::string& text) { value = text; }, help)
        ->type_name(type);
  }

  void add_backend() {
    add_setting("--backend", settings.backend, "NAME", "cpu, or cuda for an NVIDIA GPU");
  }

  void add_switch(const char* flag, std::optional<std::string>& value, const char* help) {
    app.add_flag_callback(
        flag, [&value] { value = "on"; }, help);
  }

  // Returns the words that are not flags, as they were typed: CLI11's own lists would split
  // "[a,b]".
  Words parse(const std::string& operands, const std::string& examples) {
    footer = examples;
    app.get_formatter()->label("OPTIONS", operands.empty() ? "OPTIONS" : "OPTIONS] [" + operands);
    app.parse(reversed_);
    Words rest = app.remaining();
    for (auto word = rest.begin(); word != rest.end(); ++word) {
      if (*word == "--") {
        rest.erase(word);
        break;
      }
      if (word->starts_with('-')) refuse_flag(*word);
      if (app.get_prefix_command()) break;
    }
    return rest;
  }

  [[noreturn]] void refuse(const std::string& problem) const {
    throw Failure(fmt::format("{}; see `{} --help`", problem, app.get_name()));
  }

  CLI::App app;
  SettingFlags settings;
  std::string footer;  // of the help; recent versions of CLI11 would wrap its lines anew

 private:
  [[noreturn]] void refuse_flag(const std::string& flag) const {
    Words names;
    for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
    const std::string problem = fmt::format("there is no flag {}", quote(flag));
    const std::string advice = suggestion(flag.substr(0, flag.find('=')), names);
    if (advice.empty()) refuse(problem);
    throw Failure(problem + advice);
  }

  Words reversed_;
};

int parse_run(Parser& parser) {
  parser.add_backend();
  parser.add_setting("--streams", parser.settings.streams, "POLICY",
                     "eager, or lazy to make a missing wait give stale data");
  parser.add_setting("--devices", parser.settings.devices, "N", "The number of devices, 1 to 16");
  parser.add_setting("--memory", parser.settings.memory, "SIZE",
                     "The memory of each device, such as 32G");
  parser.add_switch("--strict", parser.settings.strict,
                    "Refuse the calls that the chip is reported to refuse");
  parser.add_switch("--dry-run", parser.settings.dry_run,
                    "Skip large work, and report whether the job fits the card");
  parser.add_setting("--report", parser.settings.report, "FILE",
                     "Write a dry run's report as JSON");
  parser.add_switch("--stats", parser.settings.statistics,
                    "Print the launches and time of each operator at exit");
  parser.add_setting("--trace", parser.settings.trace, "FILE",
                     "Write a timeline that Perfetto opens");
  CheckFlags checking;
  parser.app.add_flag("--check", checking.wanted, "Report mistakes that an NPU punishes silently");
  parser.add_setting("--checks", parser.settings.checks, "LIST",
                     "The checks to run: names, all, or changes such as +nan,-leak");
  parser.add_setting("--suppressions", parser.settings.suppressions, "FILE",
                     "Leave out the findings that it names");
  parser.add_setting("--sarif", checking.sarif, "FILE", "Write the findings for CI");
  parser.app.add_flag("--warnings-as-errors", checking.counts_warnings,
                      "Let the checker's warnings fail the run too");
  parser.app.prefix_command();
  const Words command = parser.parse("--] PROGRAM [ARGS...", R"(Examples:
  foothill run sample.cpp
  foothill run --soc 310P3 --streams lazy -- ./my_tests --verbose
  foothill run --check sample.cpp
  foothill run --checks +nan --sarif findings.sarif -- make test
  foothill run --dry-run -- python train.py

A C or C++ source file is compiled first, with $CC and $CFLAGS or $CXX and $CXXFLAGS,
then $LDFLAGS and $LDLIBS. The words after it are its arguments, not more files.

--checks, --suppressions, --sarif and --warnings-as-errors imply --check. If the program
succeeds but the checker finds an error, the exit status is 3. --report implies --dry-run.

--sarif, --report and --trace replace an earlier file of their kind, and no other.)");
  if (command.empty()) parser.refuse("name a program or a source file to run");
  return run(parser.settings, checking, command);
}

int parse_ops(Parser& parser) {
  CLI::Option* json = parser.app.add_flag("--json")->description("Print JSON");
  const CLI::Option* list =
      parser.app.add_flag("-l,--list")
          ->description("One line for each operator that has NAME in its name")
          ->excludes(json);
  const Words names = parser.parse("NAME", R"(Examples:
  foothill ops --list
  foothill ops --list norm
  foothill ops sigmoid --soc 310P3
  foothill ops --json | jq -r '.operators[].name')");
  if (names.size() > 1)
    parser.refuse(fmt::format("it takes one name at most, and got {}", names.size()));
  const std::string name = names.empty() ? "" : names[0];
  return list->count() > 0 ? list_ops(parser.settings, name)
                           : ops(parser.settings, name, json->count() > 0);
}

int parse_scan(Parser& parser) {
  const CLI::Option* json = parser.app.add_flag("--json")->description("Print JSON");
  const Words paths = parser.parse("--] PATH [PATH...", R"(Examples:
  foothill scan build/my_program
  foothill scan src include --soc 310P3

The exit status is 1 if Foothill lacks a call, a header or a library, or the chip
refuses a call, and 2 if C, C++ or a binary could not be read. Other languages,
such as Python and Rust, get a note and leave the status alone.)");
  if (paths.empty()) parser.refuse("name a binary, a source file or a folder to scan");
  return scan(parser.settings, paths, json->count() > 0);
}

int parse_info(Parser& parser) {
  parser.add_backend();
  const Words extra =
      parser.parse("", "Examples:\n  foothill info\n  FOOTHILL_DEVICES=4 foothill info");
  if (!extra.empty())
    parser.refuse(fmt::format("it takes no operand, and got {}", quote(extra[0])));
  return info(parser.settings);
}

struct Subcommand {
  const char* name;
  const char* summary;
  int (*parse)(Parser&);
};

constexpr std::array<Subcommand, 4> kSubcommands = {{
    {"run", "Run a program, or compile and run a source file, against Foothill", parse_run},
    {"ops", "List the operators, with their signatures and dtypes on each chip", parse_ops},
    {"scan", "List the ACL calls in binaries or sources, and those that would fail", parse_scan},
    {"info", "Show the version, chip, devices and SIMD target, and run a self-test", parse_info},
}};

void print_help() {
  fmt::print(
      "Foothill runs AscendCL programs without an NPU.\nUsage: foothill COMMAND "
      "[OPTIONS]\n\nCommands:\n");
  for (const Subcommand& command : kSubcommands)
    fmt::print("  {:<6}{}\n", command.name, command.summary);
  fmt::print(R"(
Examples:
  foothill run sample.cpp
  foothill run --soc 310P3 -- ./my_program
  foothill ops --list
  foothill ops sigmoid
  foothill scan src

`foothill COMMAND --help` tells more, and `foothill --version` the version.
)");
}

int dispatch(Words words) {
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  const std::string first = words.empty() ? "--help" : lower_case(words[0]);
  if (first == "--help" || first == "-h" || first == "help") {
    print_help();
    return words.empty() ? kBadUsage : 0;
  }
  if (first == "--version") {
    fmt::print("foothill {}\n", foothillGetVersion());
    return 0;
  }
  Words names = {"--help", "--version"};
  for (const Subcommand& command : kSubcommands) {
    if (names.emplace_back(command.name) != first) continue;
    Parser parser(command.summary, "foothill " + first, {words.begin() + 1, words.end()});
    try {
      return command.parse(parser);
    } catch (const CLI::CallForHelp&) {
      fmt::print("{}{}\n", parser.app.help(), parser.footer);
      return 0;
    } catch (const CLI::ParseError& error) {
      parser.refuse(printable(error.what()));
    }
  }
  const std::string advice = suggestion(first, names);
  throw Failure(fmt::format("there is no command {}{}", quote(words[0]),
                            advice.empty() ? "; it takes run, ops, scan or info" : advice));
}

}  // namespace
}  // namespace foothill::cli

int main(int argc, char** argv) {
  using namespace foothill::cli;
  return guarded("foothill", [&] { return dispatch({argv + 1, argv + argc}); });
}
