#include "observe/source_lines.h"

#include <link.h>

#include <cerrno>
#include <utility>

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

}  // namespace

std::vector<Frame> SourceLines::frames_of(const Site& site) {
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
