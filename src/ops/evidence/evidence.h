// What is known of the real chips' rules, beyond the vendor's pages. An operator's contract says
// what Foothill accepts, which may be more.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/chip.h"
#include "core/error.h"
#include "ops/argument.h"

namespace foothill::ops {

// A set of product lines.
enum Lines : uint8_t {
  kOnInference = 1 << static_cast<int>(ProductLine::kInference),
  kOnTraining = 1 << static_cast<int>(ProductLine::kTraining),
  kOnA2 = 1 << static_cast<int>(ProductLine::kA2),
};

struct Call {
  // The first of that name. It must exist.
  [[nodiscard]] const Argument& operator[](std::string_view name) const;

  const Chip& chip;
  std::span<const Argument> arguments;
};

// One thing that a public source says of one operator.
struct Fact {
  enum class Kind : uint8_t {
    kOnly,     // the argument may have these dtypes, and no other
    kNever,    // it may not have these
    kAtLeast,  // it may have these, and perhaps more
    kLimit,    // a rule that is not about dtypes
  };

  [[nodiscard]] bool holds_on(const Chip& chip) const {
    return (lines >> static_cast<int>(chip.line) & 1) != 0;
  }
  // "self takes only FLOAT, INT64"
  [[nodiscard]] std::string statement() const;

  const char* op;
  const char* argument;
  int lines;
  Kind kind;
  const char* text;  // the names of the dtypes, or the rule
  const char* source;
  // Of a limit.
  bool (*is_broken_by)(const Call&) = nullptr;
  Status status = Status::kInvalidArgument;
};

std::span<const Fact> limits();
std::span<const Fact* const> facts_about(const Operator& op);

// "page", "reported" or "assumed": the best evidence for the operator's rules on that chip.
const char* grade_of(const Operator& op, const Chip& chip);

// For a call that the contract has admitted.
std::optional<Objection> objection_to(const Operator& op, const Call& call);

}  // namespace foothill::ops
