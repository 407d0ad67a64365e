#include "observe/debug_info.h"

#if FOOTHILL_LIBDW

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

#include <cstdlib>
#include <filesystem>

namespace foothill::observe {
namespace {

// libdw's standard search would also ask debuginfod servers.
const Dwfl_Callbacks kLocalFilesOnly = {dwfl_build_id_find_elf, dwfl_build_id_find_debuginfo,
                                        dwfl_offline_section_address, nullptr};

std::string text_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  const char* text = dwarf_formstring(dwarf_attr_integrate(&entry, name, &attribute));
  return text != nullptr ? text : "";
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

// Appends the functions that hold the address, outermost first. Unlike dwarf_getscopes, it looks
// into scopes that do not hold it themselves, which is where lambdas and namespaces put theirs.
bool find_functions(Dwarf_Die parent, Dwarf_Addr address,  // NOLINT(misc-no-recursion)
                    std::vector<Dwarf_Die>& functions) {
  Dwarf_Die entry;
  for (int end = dwarf_child(&parent, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    const int tag = dwarf_tag(&entry);
    const bool holds = (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
                       dwarf_haspc(&entry, address) == 1;
    if (holds) functions.push_back(entry);
    if (find_functions(entry, address, functions) || holds) return true;
  }
  return false;
}

std::vector<Frame> frames_in(Dwarf_Die& unit, Dwarf_Addr address) {
  const std::filesystem::path folder = text_of(unit, DW_AT_comp_dir);
  const auto absolute = [&](const char* file) {
    return file != nullptr ? (folder / file).lexically_normal().string() : "";
  };
  Dwarf_Line* line = dwarf_getsrc_die(&unit, address);
  Frame frame = {"", absolute(dwarf_linesrc(line, nullptr, nullptr))};
  dwarf_lineno(line, &frame.line);

  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&unit, &files, nullptr);
  std::vector<Dwarf_Die> functions;
  find_functions(unit, address, functions);
  if (functions.empty()) return {frame};
  std::vector<Frame> frames;
  for (; !functions.empty(); functions.pop_back()) {
    Dwarf_Die& function = functions.back();
    frame.function = text_of(function, DW_AT_name);
    // A template's arguments would fill the line.
    if (!frame.function.starts_with("operator"))
      frame.function = frame.function.substr(0, frame.function.find('<'));
    frames.push_back(frame);
    frame.file =
        absolute(dwarf_filesrc(files, number_of(function, DW_AT_call_file), nullptr, nullptr));
    frame.line = static_cast<int>(number_of(function, DW_AT_call_line));
  }
  return frames;
}

// Without its parameters.
std::string function_name(const char* symbol) {
  if (symbol == nullptr) return "";
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      std::string_view(symbol).starts_with("_Z")
          ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr)
          : nullptr,
      std::free);
  std::string name = demangled != nullptr ? demangled.get() : symbol;
  constexpr std::string_view kAnonymous = "(anonymous namespace)::";
  if (const size_t at = name.find(kAnonymous); at != std::string::npos)
    name.erase(at, kAnonymous.size());
  return name.substr(0, name.find('('));
}

}  // namespace

DebugInfo::DebugInfo(const std::string& path) : session_(dwfl_begin(&kLocalFilesOnly), dwfl_end) {
  if (session_ == nullptr) throw std::bad_alloc();
  module_ = dwfl_report_elf(session_.get(), path.c_str(), path.c_str(), -1, 0, true);
  dwfl_report_end(session_.get(), nullptr, nullptr);
}

std::vector<Frame> DebugInfo::frames_at(uintptr_t offset) const {
  std::vector<Frame> frames(1);
  if (module_ == nullptr) return frames;
  // Clang writes no index of the units' addresses, so each is asked.
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(module_, unit, &bias)) != nullptr;) {
    if (dwarf_haspc(unit, offset - bias) != 1) continue;
    frames = frames_in(*unit, offset - bias);
    break;
  }
  if (frames.back().function.empty()) {
    frames.back().function = function_name(dwfl_module_addrname(module_, offset));
  }
  return frames;
}

}  // namespace foothill::observe

#else

namespace foothill::observe {

DebugInfo::DebugInfo(const std::string& /*path*/) {}

std::vector<Frame> DebugInfo::frames_at(uintptr_t /*offset*/) const { return {Frame()}; }

}  // namespace foothill::observe

#endif
