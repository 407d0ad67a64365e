// From an address in the program to its function, file and line.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/site.h"

namespace foothill::observe {

struct Frame {
  std::string function;  // empty if unknown
  std::string file;      // absolute; empty without debug information
  int line = 0;
  std::string module = {};
  uintptr_t offset = 0;  // in the module, as addr2line takes it
};

class DebugInfo;

// Whether the call came straight from torch_npu.
bool is_from_torch_npu(const Site& site);

// How the names in a place are written.
using Spelling = std::string (*)(std::string_view name);

class SourceLines {
 public:
  SourceLines();

  // Innermost first, without those of the C and C++ libraries. Under Python, the user's own come
  // first, then those of installed packages, and then the compiled code's.
  std::vector<Frame> frames_of(const Site& site);

  // "main.cpp:12 in step", from the folder in which the program started.
  [[nodiscard]] std::string place_of(const Frame& frame, Spelling spelt) const;
  // The first few places on one line, fit for a terminal.
  std::string summary_of(const Site& site);

 private:
  std::vector<Frame> compiled_frames_of(const Site& site);
  const std::vector<Frame>& frames_at(uintptr_t address);

  std::string folder_;  // with a slash
  std::map<std::string, std::shared_ptr<DebugInfo>> modules_;
  std::map<uintptr_t, std::vector<Frame>> known_;
};

}  // namespace foothill::observe
