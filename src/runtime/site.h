// Where in the program a call came from.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "runtime/python_stack.h"

namespace foothill {

struct Site {
  // Of the entry point that this thread is in.
  static Site here();
  // Of the instruction that raised the signal which this thread is handling.
  static Site of_fault();

  static inline constinit thread_local const char* current_function = nullptr;

  auto operator<=>(const Site&) const = default;  // NOLINT(modernize-use-nullptr)

  const char* function = nullptr;
  // An address inside each calling instruction, innermost first; then zeros.
  std::array<uintptr_t, 6> frames = {};
  const PythonFrame* python = nullptr;
};

}  // namespace foothill
