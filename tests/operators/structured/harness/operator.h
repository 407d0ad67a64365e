// What the suite is told about each operator, joined with what the library says about it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "operators/elementwise/harness/row.h"

namespace foothill::test::structured {

using family::Entry;
using family::Word;

inline constexpr DtypeSet kUpToFloat{ACL_FLOAT16, ACL_BF16, ACL_FLOAT};
inline constexpr DtypeSet kIndices{ACL_INT32, ACL_INT64};
inline constexpr DtypeSet kInexact = kFloating | kComplex;
inline constexpr DtypeSet kReals = kFloating | kIntegers | kBool;
inline constexpr DtypeSet kOrdinary = kReals | kComplex;

class Case;

// How the dtypes of one call relate, as docs/structured-operators.md has it.
enum class Mixing {
  kSame,      // every ordinary tensor has one dtype
  kAny,       // any mix, computed in float unless one is wider
  kInDouble,  // any mix, computed in double
};

struct Row {
  Entry entry;
  // Draws the arguments of a call, and says what it must give.
  void (*draw)(Case&);
  DtypeSet dtypes;
  Mixing mixing = Mixing::kSame;
  int large_cases = 2;
  DtypeSet outputs = dtypes;
};

#define STRUCTURED(name) Entry("aclnn" #name, aclnn##name##GetWorkspaceSize, aclnn##name)

std::vector<Row> attention_rows();
std::vector<Row> indexing_rows();
std::vector<Row> norm_rows();
std::vector<Row> product_rows();
std::vector<Row> reduction_rows();
std::vector<Row> shape_rows();
std::vector<Row> window_rows();

struct Parameter {
  bool is_list() const { return type.find("aclTensorList") != std::string::npos; }
  bool is_tensor_or_list() const { return type.find("aclTensor") != std::string::npos; }
  bool is_array() const { return type.find("aclIntArray") != std::string::npos; }
  bool is_scalar() const { return type.find("aclScalar") != std::string::npos; }

  std::string name;
  std::string type;
  bool reads;
  bool writes;
};

struct Operator {
  std::string_view name() const { return row.entry.name; }
  size_t index_of(std::string_view parameter) const;

  Row row;
  std::vector<Parameter> parameters;
};

// The name has no prefix.
const Operator& operator_named(std::string_view name);
std::vector<const Operator*> all_operators();

}  // namespace foothill::test::structured
