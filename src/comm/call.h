// One rank's part in a collective, or a batch of sends and receives.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/dtype.h"

namespace foothill::comm {

enum class Operation : uint8_t {
  kAllReduce,
  kReduce,
  kReduceScatter,
  kReduceScatterV,
  kBroadcast,
  kScatter,
  kAllGather,
  kAllGatherV,
  kBarrier,
  kAllToAll,
  kAllToAllV,
  kAllToAllVC,
  kSend,
  kReceive,
  kBatch,  // of several sends and receives
};

constexpr bool is_pairwise(Operation operation) { return operation >= Operation::kSend; }
constexpr bool reduces(Operation operation) { return operation <= Operation::kReduceScatterV; }
// Whether its counts differ from rank to rank.
constexpr bool is_ragged(Operation operation) {
  return operation == Operation::kReduceScatterV || operation == Operation::kAllGatherV ||
         operation == Operation::kAllToAllV || operation == Operation::kAllToAllVC;
}

// The values of HcclReduceOp.
enum class Reduction : uint8_t { kSum, kProduct, kMaximum, kMinimum };

struct DataType {
  const char* name = nullptr;
  size_t size = 0;
  DType reduced_as = DType::kUndefined;  // if a chip can
};

// By the value of HcclDataType. One value has no type.
inline constexpr std::array<DataType, 17> kDataTypes = {{
    {"INT8", 1, DType::kInt8},
    {"INT16", 2, DType::kInt16},
    {"INT32", 4, DType::kInt32},
    {"FP16", 2, DType::kFloat16},
    {"FP32", 4, DType::kFloat},
    {"INT64", 8, DType::kInt64},
    {"UINT64", 8},
    {"UINT8", 1},
    {"UINT16", 2},
    {"UINT32", 4},
    {"FP64", 8},
    {"BFP16", 2, DType::kBFloat16},
    {"INT128", 16},
    {},
    {"HIF8", 1},
    {"FP8E4M3", 1},
    {"FP8E5M2", 1},
}};

// What the ranks must agree on. A member that the operation lacks has its default.
struct Signature {
  uint64_t count = 0;
  int32_t root = -1;
  Operation operation;
  uint8_t type = 0;
  Reduction reduction = Reduction::kSum;
  uint8_t padding = 0;
};

// "HcclAllReduce(count 4, FP32, SUM)"
std::string to_string(const Signature& signature);

// An argument, from its address to the end of its last part.
struct Buffer {
  const char* name;
  std::byte* address;
  size_t size = 0;
  bool is_written = false;
  bool is_under_output = false;  // so it is copied before anything is written
};

// The elements that go to one rank, or come from it.
struct Part {
  [[nodiscard]] size_t size() const { return count * kDataTypes[type].size; }
  [[nodiscard]] size_t moved() const { return is_skipped ? 0 : size(); }

  int peer;
  size_t buffer;
  size_t offset;  // in bytes
  uint64_t count;
  uint8_t type;
  bool is_skipped = false;  // in a dry run
};

struct Call {
  // The signature of a send or a receive, whose root is the other rank.
  static Signature signature_of(const Part& part, Operation operation) {
    return {part.count, part.peer, operation, part.type};
  }

  // What it writes. No part is there twice.
  [[nodiscard]] std::span<const Part> outputs() const {
    if (!slices.empty()) return slices;
    return std::span(receives).first(reduces(signature.operation) ? 1 : receives.size());
  }

  // For messages. That of a batch has its first few items.
  [[nodiscard]] std::string text() const;

  Signature signature;
  std::vector<Buffer> buffers = {};
  // In a collective there is one of each for every rank, this one too, and it may be empty. A
  // reduction combines what it receives, so all those parts are the same bytes.
  std::vector<Part> sends = {};
  std::vector<Part> receives = {};
  // An all-reduce that is done in slices then hands them round: where each rank's lies.
  std::vector<Part> slices = {};
  const std::string* place = nullptr;  // in the program; it is never freed
};

}  // namespace foothill::comm
