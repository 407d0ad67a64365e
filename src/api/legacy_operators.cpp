// Operators that are named by a string: Identity, with which torch_npu copies when it gives a
// tensor another format, and the types that are names for formulas.
#include <string>
#include <string_view>

#include "acl/acl_op_compiler.h"
#include "api/legacy_arguments.h"
#include "api/legacy_formulas.h"
#include "api/runtime_handles.h"
#include "api/transfers.h"
#include "core/dims.h"
#include "core/quote.h"
#include "runtime/work.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// Whether a copy of the bytes takes the one format to the other.
bool have_one_layout(const LegacyTensor& from, const LegacyTensor& to) {
  const bool moves_channels =
      from.format == Format::kNhwc || from.format == Format::kNdhwc || from.format == Format::kHwcn;
  return moves_channels ? from.format == to.format : from.is_row_major() && to.is_row_major();
}

void run_identity(const LegacyCall& call) {
  call.inputs.check_count("Identity", 1, 1);
  const LegacyOperand input = call.inputs.operand(0);
  call.outputs.check_count("Identity", 1, 1);
  const LegacyOperand output = call.outputs.operand(0);
  if (!have_one_layout(input.tensor, output.tensor)) {
    fail(Status{ACL_ERROR_FORMAT_NOT_MATCH},
         "Identity cannot turn {} into {}: Foothill has no private formats, and reorders no axes "
         "here. In PyTorch, set {}",
         input.description, output.description, kPrivateFormatsOff);
  }
  if (input.tensor.dtype != output.tensor.dtype ||
      count_of(input.tensor.shape) != count_of(output.tensor.shape)) {
    fail(Status{ACL_ERROR_OP_OUTPUT_NOT_MATCH},
         "{} differs from {}; Identity needs the same dtype and number of elements",
         output.description, input.description);
  }
  if (call.attributes != nullptr) {
    for (const auto& [name, attribute] : resolve_legacy(call.attributes, "attr").values) {
      if (is_compiler_hint(name)) continue;
      fail(Status{ACL_ERROR_OP_ATTR_NOT_MATCH}, "attr has {} = {}; Identity has no attributes",
           quote(name), attribute.shown);
    }
  }
  copy_on_stream(call.stream, output.data, input.data, input.tensor.size_in_bytes());
}

void run_legacy(const char* type, int input_count, const aclTensorDesc* const* input_descriptors,
                const aclDataBuffer* const* inputs, int output_count,
                const aclTensorDesc* const* output_descriptors, const aclDataBuffer* const* outputs,
                const aclopAttr* attr, int engine, int compile_flag, aclrtStream stream) {
  require_pointer(Status::kInvalidParam, type, "opType", "an operator's type");
  const ops::LegacyType* formula = find_legacy_formula(type);
  if (formula == nullptr && std::string_view(type) != "Identity") {
    fail(Status{ACL_ERROR_OP_NOT_FOUND},
         "opType is {}, but the only legacy operators that Foothill runs are {} and Identity; call "
         "the aclnn operator instead. In PyTorch, call "
         "torch.npu.set_compile_mode(jit_compile=False) and set {}. If both hold already, Foothill "
         "lacks that aclnn operator: see `foothill ops --list`",
         quote(type), legacy_formula_names(), kPrivateFormatsOff);
  }
  require_enumerator(engine, ACL_ENGINE_VECTOR, "engineType", "aclopEngineType");
  require_enumerator(compile_flag, ACL_COMPILE_UNREGISTERED, "compileFlag", "aclopCompileType");
  const LegacyCall call = {{"input", "numInputs", Status{ACL_ERROR_OP_INPUT_NOT_MATCH}, input_count,
                            input_descriptors, inputs},
                           {"output", "numOutputs", Status{ACL_ERROR_OP_OUTPUT_NOT_MATCH},
                            output_count, output_descriptors, outputs},
                           attr,
                           stream};
  formula != nullptr ? run_legacy_formula(*formula, call) : run_identity(call);
}

}  // namespace

aclError aclopCompileAndExecute(const char* opType, int numInputs,
                                const aclTensorDesc* const inputDesc[],
                                const aclDataBuffer* const inputs[], int numOutputs,
                                const aclTensorDesc* const outputDesc[],
                                aclDataBuffer* const outputs[], const aclopAttr* attr,
                                aclopEngineType engineType, aclopCompileType compileFlag,
                                const char* /*opPath*/, aclrtStream stream) {
  const int engine = load_element<int>(&engineType);
  const int flag = load_element<int>(&compileFlag);
  return guard(__func__, [&] {
    run_legacy(opType, numInputs, inputDesc, inputs, numOutputs, outputDesc, outputs, attr, engine,
               flag, stream);
  });
}

// Callers read the outputs' shapes after this form, and take the work to be done.
aclError aclopCompileAndExecuteV2(const char* opType, int numInputs, aclTensorDesc* inputDesc[],
                                  aclDataBuffer* inputs[], int numOutputs,
                                  aclTensorDesc* outputDesc[], aclDataBuffer* outputs[],
                                  aclopAttr* attr, aclopEngineType engineType,
                                  aclopCompileType compileFlag, const char* /*opPath*/,
                                  aclrtStream stream) {
  const int engine = load_element<int>(&engineType);
  const int flag = load_element<int>(&compileFlag);
  return guard(__func__, [&] {
    run_legacy(opType, numInputs, inputDesc, inputs, numOutputs, outputDesc, outputs, attr, engine,
               flag, stream);
    if (const StreamUse use = stream_for_work(stream); capture_in_progress(use) == nullptr)
      synchronize(use);
  });
}
