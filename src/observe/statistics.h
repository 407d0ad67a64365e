#pragma once

#include <cstdint>
#include <unordered_map>

#include "runtime/observer.h"

namespace foothill::observe {

// The count and time of each operator, copy and fill, printed at exit.
class Statistics final : public Observer {
 public:
  void ran(const Run& run, Clock::time_point start, Clock::time_point end) override;
  void exiting(bool is_orderly) override;

 private:
  struct Tally {
    int64_t launches = 0;
    std::chrono::duration<double, std::milli> time = {};
  };

  std::unordered_map<const char*, Tally> tallies_;
};

}  // namespace foothill::observe
