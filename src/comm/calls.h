// From the arguments of each collective to the parts that a rank sends and receives.
#pragma once

#include <cstdint>
#include <vector>

#include "comm/call.h"

namespace foothill::comm {

// A buffer as the program names it.
struct Argument {
  const char* name;
  const void* address;
};

// Where the parts for the ranks lie in a buffer, in elements. Each has an entry for every rank.
struct Layout {
  // Parts of these counts, end to end.
  static Layout packed(std::vector<uint64_t> counts);

  std::vector<uint64_t> counts;
  std::vector<uint64_t> displacements;
};

// Each function fails if the bytes that it names pass 2^40.
class CallBuilder {
 public:
  CallBuilder(int rank, int size) : rank_(rank), size_(size) {}

  // For the operations that are not ragged, whose signature says all.
  [[nodiscard]] Call uniform(const Signature& signature, Argument input, Argument output) const;
  [[nodiscard]] Call ragged(const Signature& signature, Argument input, const Layout& sent,
                            Argument output, const Layout& received) const;
  // The same count for every rank, from the start of the buffer.
  [[nodiscard]] Layout shared(uint64_t count) const;

 private:
  [[nodiscard]] Layout in_turn(uint64_t count) const;
  [[nodiscard]] Layout only_for(int rank, uint64_t count) const;
  [[nodiscard]] Layout sliced(uint64_t count) const;

  int rank_;
  int size_;
};

// One send or receive, with the other rank as the signature's root.
Call pairwise_call(const Signature& signature, Argument buffer);
// Both are pairwise.
void append_to_batch(Call& batch, const Call& more);
// Fails unless what the rank sends to itself in a batch matches what it receives from itself.
void check_own_pairs(const Call& call, int rank);

}  // namespace foothill::comm
