// A launch, copy, fill or collective as observers see it. One is made only while the run is
// observed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "plan/backend.h"
#include "plan/region.h"
#include "runtime/site.h"

namespace foothill {

// A tensor argument as the program described it, or one end of a copy, which is bytes.
struct MemoryUse {
  static MemoryUse of(const Slot& slot, const Tensor* tensor);

  [[nodiscard]] bool is_used() const { return slot.end > 0; }
  // Whether its elements follow one another, in the order of its axes.
  [[nodiscard]] bool is_dense() const;

  Slot slot;
  DType dtype = DType::kUndefined;  // for bytes
  InlineVector<int64_t, kMaxOperatorRank> shape = {};
  InlineVector<int64_t, kMaxOperatorRank> strides = {};  // in elements
  const std::byte* address = nullptr;
  Location location = {Location::Kind::kHost};
};

// Bytes of device or pinned memory.
struct Touch {
  size_t use;
  Region region;
  bool writes;
  bool is_exact;  // see Footprint, for this and the next
  bool may_be_ignored = false;
};

struct Workspace {
  const void* address = nullptr;
  uint64_t size = 0;
  uint64_t asked = 0;  // by phase one
};

struct Description {
  // Whether the program named the host as a copy's destination, and as its source.
  struct Direction {
    bool to_host;
    bool from_host;
  };

  // Binds uses[index] to an address.
  void place(size_t index, const Backend& backend, const void* address);

  Site site = Site::here();
  bool is_launch = false;
  bool is_collective = false;
  bool is_skipped = false;           // of a collective, in a dry run
  std::vector<MemoryUse> uses = {};  // by slot
  std::vector<Touch> touches = {};   // in the order in which they happen
  Workspace workspace = {};
  std::optional<Direction> direction = std::nullopt;
};

using SharedDescription = std::shared_ptr<const Description>;

SharedDescription describe_launch(const Backend& backend, const Plan& plan, Addresses addresses,
                                  std::vector<MemoryUse> uses, Workspace workspace);

}  // namespace foothill
