// What the suite needs to know about an operator. The rows themselves are in ops/rows.cpp.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "operators/core/harness/dtypes.h"
#include "support/entry_point.h"

namespace foothill::test {

// The dtypes that each product line allows. A line with none lacks the operator.
struct DtypesByLine {
  DtypeSet inference;
  DtypeSet training;
  DtypeSet a2;
};

struct Chip {
  const char* name;
  DtypeSet DtypesByLine::*line;
};

inline constexpr Chip kDefaultChip{"Ascend910B3", &DtypesByLine::a2};
inline constexpr Chip kChips[] = {kDefaultChip,
                                  {"Ascend910A", &DtypesByLine::training},
                                  {"Ascend310P3", &DtypesByLine::inference}};

// The dtypes of one call. An argument that the operator lacks repeats `self`.
struct Signature {
  aclDataType self;
  aclDataType other;
  aclDataType out;

  bool operator==(const Signature&) const = default;
};

struct Typing {
  aclDataType operands;  // The inputs are rounded to this.
  aclDataType result;    // The result is rounded to this, then cast to `out`.
};

// Gives nothing if the dtypes do not go together.
using TypeRule = std::optional<Typing> (*)(const Signature& signature, bool in_place);

struct Operands {
  Value self;
  Value other;
  aclDataType dtype;
};

// By result type. 0 or 0.5 means correctly rounded; complex is relative to the magnitude.
struct MaxUlp {
  double half = 0;
  double real = 0;
  double complex = 0;
};

// What an operator shares with its in-place form.
struct Rules {
  DtypesByLine inputs;
  DtypesByLine out;
  TypeRule typing;
  Value (*reference)(const Operands& operands);
  MaxUlp max_ulp = {};
  bool needs_equal_formats = false;
};

struct Row {
  EntryPoint entry;
  Rules rules;

  std::optional<Typing> typing(const Signature& signature) const;
  bool accepts(const Signature& signature, const Chip& chip) const;

  // Every combination of dtypes for this operator's arguments, accepted or not.
  std::vector<Signature> all_signatures() const;
  std::vector<Signature> accepted_signatures(const Chip& chip = kDefaultChip) const;

  // One signature for each input dtype, with as little conversion as the operator allows.
  std::vector<Signature> plain_signatures() const;

  // The plain signatures, and a few that convert inputs or outputs.
  std::vector<Signature> varied_signatures() const;

  // As in "aclnnCeil(FLOAT) -> FLOAT".
  std::string describe(const Signature& signature) const;
};

const std::vector<Row>& rows();
const Row& row_named(std::string_view name);

void PrintTo(const Row& row, std::ostream* stream);

}  // namespace foothill::test
