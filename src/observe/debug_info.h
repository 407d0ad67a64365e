// The symbols and DWARF of one ELF file, through libdw.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "observe/source_lines.h"

struct Dwfl;
struct Dwfl_Module;  // NOLINT(readability-identifier-naming)

namespace foothill::observe {

class DebugInfo {
 public:
  explicit DebugInfo(const std::string& path);

  // At least one: the functions that are inlined at the address, and then the one that holds them.
  [[nodiscard]] std::vector<Frame> frames_at(uintptr_t offset) const;

 private:
  std::shared_ptr<Dwfl> session_;
  Dwfl_Module* module_ = nullptr;
};

}  // namespace foothill::observe
