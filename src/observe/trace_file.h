#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "observe/output_file.h"

namespace foothill::observe {

// A JSON array that is whole at every moment, so that a crash loses only the latest events.
class TraceFile {
 public:
  // "%p" in the file's name stands for the process's id. That id is also appended to the name of a
  // file which another process is writing.
  explicit TraceFile(std::string path);

  void add(std::string_view event);
  void flush();

 private:
  std::unique_ptr<OutputFile> file_;  // null after a failure
  std::string pending_;
  off_t written_ = 1;  // before the closing bracket
  std::chrono::steady_clock::time_point flushed_ = std::chrono::steady_clock::now();
};

}  // namespace foothill::observe
