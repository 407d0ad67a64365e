// What a dry run has found of one device, and that as text and as JSON.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "observe/output_file.h"
#include "plan/cost.h"

namespace foothill::observe {

struct WorkTally {
  uint64_t calls = 0;
  uint64_t skipped = 0;  // calls of which some part was
  Operations operations;
  double bytes = 0;
};

struct DeviceReport {
  int device = 0;
  std::optional<int64_t> rank;  // of the process in its job
  std::string chip;
  size_t capacity = 0;
  size_t peak = 0;
  std::vector<std::pair<std::string, size_t>> allocators;  // places, and their bytes at the peak
  std::map<std::string, WorkTally> operators;              // and copies
  std::map<std::string, WorkTally> collectives;
  std::vector<std::string> guesses;  // places at which a guess may have decided a size
  std::optional<std::pair<std::string, std::string>>
      refusal;  // the last want of memory, and its place
};

// "1.5 GiB"
std::string size_text(double bytes);

std::string text_of(const std::vector<DeviceReport>& devices, size_t limit);

// The processes of one job share a file, to which each adds its devices as it ends.
class DryRunFile {
 public:
  explicit DryRunFile(const std::string& path);

  void add(const std::vector<DeviceReport>& devices, size_t limit);

 private:
  OutputFile file_;
};

}  // namespace foothill::observe
