// The Python calls that a thread is in, when the program is a Python interpreter.
#pragma once

#include <string>

namespace foothill {

// Equal stacks have the same address, and none is ever freed.
struct PythonFrame {
  std::string file;
  std::string function;
  int line;
  const PythonFrame* caller;
};

// This thread's innermost frame. Null if it runs no Python, or one whose layout is not known.
const PythonFrame* python_stack();

}  // namespace foothill
