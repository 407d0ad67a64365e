// From an address in the program to its function, file and line.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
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

class SourceLines {
 public:
  // Innermost first, without those of the C and C++ libraries.
  std::vector<Frame> frames_of(const Site& site);

 private:
  const std::vector<Frame>& frames_at(uintptr_t address);

  std::map<std::string, std::shared_ptr<DebugInfo>> modules_;
  std::map<uintptr_t, std::vector<Frame>> known_;
};

}  // namespace foothill::observe
