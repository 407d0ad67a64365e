// What the suite is told about an operator. The rest it reads from foothillDescribeOperators.
#pragma once

#include <aclnn/acl_meta.h>

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "operators/core/harness/dtypes.h"

namespace foothill::test::family {

// One argument of phase one, whatever its C type.
struct Word {
  const void* pointer = nullptr;
  Real number = 0;
};

// The two phases of an operator, called alike whatever its parameters.
class Entry {
 public:
  using PhaseTwo = aclnnStatus (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);

  template <class... Parameters>
  Entry(std::string_view entry_name, aclnnStatus (*first)(Parameters...), PhaseTwo second)
      : name(entry_name),
        phase_two(second),
        first_(reinterpret_cast<void (*)()>(first)),
        call_(call<Parameters...>) {}

  // The words end with workspaceSize and executor.
  aclnnStatus phase_one(std::span<const Word> words) const { return call_(first_, words.data()); }

  std::string_view name;
  PhaseTwo phase_two;

 private:
  template <class T>
  static T as(const Word& word) {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(const_cast<void*>(word.pointer));
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(static_cast<int>(word.number));
    } else {
      return static_cast<T>(word.number);
    }
  }

  template <class... Parameters>
  static aclnnStatus call(void (*first)(), const Word* words) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return reinterpret_cast<aclnnStatus (*)(Parameters...)>(first)(
          as<Parameters>(words[kIndex])...);
    }
    (std::index_sequence_for<Parameters...>());
  }

  void (*first_)();
  aclnnStatus (*call_)(void (*)(), const Word*);
};

// How the dtypes relate, as docs/operators.md has it.
enum class Typing {
  kSame,       // `out` has the input's dtype
  kPromoted,   // the operands' common type; float, if that is a half type
  kNumeric,    // the same, and it must not be BOOL
  kStrict,     // the common type, even a half one, and not BOOL
  kToFloat,    // a floating or complex type, whatever the operands
  kCastBack,   // the same, and an integer output is allowed
  kMagnitude,  // as kPromoted, but real for a complex operand
  kPhase,      // as kToFloat, but real for a complex operand
  kByMode,     // kToFloat for mode 0, else kPromoted
  kToComplex,  // real operands, and a complex result
  kCompared,   // a truth, from operands in the tensors' common type
  kTruths,     // a truth, from operands that are only zero or not
  kTolerance,  // a truth, from operands in a floating type
  kConverted,  // any operand, converted to the output's dtype
};

// One element's operands and the call's settings, in the prototype's order. An operand that is
// split in halves counts as two.
struct Inputs {
  std::array<Value, 10> values;
  aclDataType working;  // the type that they were converted to
};

using Reference = std::function<Value(const Inputs&)>;

// Values for an operator's parameters, in order. A text is 0 for "none" and 1 for "tanh".
using Settings = std::vector<Real>;

struct Row {
  std::vector<Entry> entries;  // an operator, and any in-place form of it
  DtypeSet inputs;             // on Atlas A2
  Typing typing;
  std::vector<Reference> references;  // one for each output, or half of one
  std::vector<Settings> settings = {{}};
  std::vector<std::string_view> halved = {};  // the tensors that are split along `dim`
};

const std::vector<Row>& rows();

}  // namespace foothill::test::family
