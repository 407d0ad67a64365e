#include "observe/source_lines.h"

#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <functional>
#include <span>
#include <utility>

#include "core/quote.h"
#include "observe/debug_info.h"

namespace foothill::observe {
namespace {

struct LoadedModule {
  uintptr_t address;  // that it holds
  const char* path = nullptr;
  uintptr_t base = 0;
};

// Not dladdr, which waits for a thread that is loading a library, and that one may wait for us.
LoadedModule module_holding(uintptr_t address) {
  LoadedModule found{address};
  const auto look_in = [](dl_phdr_info* module, size_t /*size*/, void* result) {
    auto& wanted = *static_cast<LoadedModule*>(result);
    for (int i = 0; i < module->dlpi_phnum; ++i) {
      const auto& segment = module->dlpi_phdr[i];
      if (segment.p_type == PT_LOAD &&
          wanted.address - module->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
        wanted.path = module->dlpi_name;
        wanted.base = module->dlpi_addr;
        return 1;
      }
    }
    return 0;
  };
  dl_iterate_phdr(look_in, &found);
  return found;
}

bool is_system_code(const Frame& frame) {
  return frame.file.starts_with("/usr/include/") || frame.file.starts_with("/usr/lib/") ||
         frame.module.find("/libc.so") != std::string::npos ||
         frame.module.find("/libstdc++.so") != std::string::npos || frame.function == "_start";
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](auto part) { return text.find(part) != std::string_view::npos; });
}

bool is_users_python(const Frame& frame) {
  return !contains_any(frame.file, {"/site-packages/", "/dist-packages/", "/lib/python3",
                                    "/lib64/python3", "<frozen ", "/python/foothill/"});
}

// Code that the user has compiled with -g and calls from Python.
bool is_users_extension(const Frame& frame) {
  return !frame.file.empty() && frame.module != program_invocation_name &&
         !contains_any(frame.module, {"/libpython3", "/libffi", "/lib-dynload/", "/torch"});
}

std::vector<Frame> python_frames_of(const Site& site) {
  std::vector<Frame> frames;
  for (const PythonFrame* frame = site.python; frame != nullptr; frame = frame->caller)
    frames.push_back({frame->function, frame->file, frame->line});
  std::stable_partition(frames.begin(), frames.end(), is_users_python);
  return frames;
}

}  // namespace

bool is_from_torch_npu(const Site& site) {
  const char* path = module_holding(site.frames[0]).path;
  return path != nullptr && std::string_view(path).ends_with("/libtorch_npu.so");
}

SourceLines::SourceLines() {
  std::error_code ignored;
  folder_ = std::filesystem::current_path(ignored) / "";
}

std::vector<Frame> SourceLines::frames_of(const Site& site) {
  std::vector<Frame> frames = compiled_frames_of(site);
  const std::vector<Frame> python = python_frames_of(site);
  frames.insert(std::ranges::find_if_not(frames, is_users_extension), python.begin(), python.end());
  return frames;
}

std::string SourceLines::place_of(const Frame& frame, Spelling spelt) const {
  const std::string function = frame.function.empty() ? "" : " in " + spelt(frame.function);
  if (frame.file.empty())
    return fmt::format("{}+{:#x}{}", spelt(frame.module), frame.offset, function);
  const size_t known = frame.file.starts_with(folder_) ? folder_.size() : 0;
  return fmt::format("{}:{}{}", spelt(frame.file.substr(known)), frame.line, function);
}

std::string SourceLines::summary_of(const Site& site) {
  constexpr size_t kMostPlaces = 3;
  // PyTorch's libraries take long to read, and say nothing that Python's lines do not.
  std::vector<Frame> frames = python_frames_of(site);
  if (frames.empty()) {
    frames = compiled_frames_of(site);
    const auto has_no_line = [](const Frame& frame) { return frame.file.empty(); };
    if (!std::ranges::all_of(frames, has_no_line)) std::erase_if(frames, has_no_line);
  } else if (is_users_python(frames[0])) {
    std::erase_if(frames, std::not_fn(is_users_python));
  }
  std::string text;
  for (const Frame& frame : std::span(frames).first(std::min(frames.size(), kMostPlaces)))
    text += (text.empty() ? "" : ", from ") + place_of(frame, for_terminal);
  return text;
}

std::vector<Frame> SourceLines::compiled_frames_of(const Site& site) {
  std::vector<Frame> frames;
  for (const uintptr_t address : site.frames) {
    if (address == 0) break;
    for (const Frame& frame : frames_at(address)) {
      if (!is_system_code(frame)) frames.push_back(frame);
      if (frame.function == "main") return frames;
    }
  }
  return frames;
}

const std::vector<Frame>& SourceLines::frames_at(uintptr_t address) {
  const auto [known, is_new] = known_.try_emplace(address);
  std::vector<Frame>& frames = known->second;
  if (!is_new) return frames;
  const LoadedModule module = module_holding(address);
  if (module.path == nullptr) return frames;
  // The program's own file may have no name left, as after `foothill run sample.cpp`.
  const bool is_program = *module.path == '\0';
  const std::string path = is_program ? "/proc/self/exe" : module.path;
  std::shared_ptr<DebugInfo>& info = modules_[path];
  if (info == nullptr) info = std::make_shared<DebugInfo>(path);
  frames = info->frames_at(address - module.base);
  for (Frame& frame : frames) {
    frame.module = is_program ? program_invocation_name : path;
    frame.offset = address - module.base;
  }
  return frames;
}

}  // namespace foothill::observe
