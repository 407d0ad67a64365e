// At `exit`, LLVM's OpenMP tears its threads down, while other threads and later destructors may
// still compute. This fence closes before that: it waits for the teams that are working, and admits
// no more.
#pragma once

namespace foothill::cpu {

// Held around each team of LLVM's OpenMP.
class ExitFence {
 public:
  ExitFence();
  ExitFence(const ExitFence&) = delete;
  ExitFence& operator=(const ExitFence&) = delete;
  ~ExitFence();

  // Ask it while holding one.
  static bool is_open();

  // Has `exit` close the fence before it destroys any object that exists by now.
  static void arm();
};

}  // namespace foothill::cpu
