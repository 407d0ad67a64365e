#include "vendor_files.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <utility>

#include "environment.h"

namespace foothill::cli {
namespace {

// How their paths begin. Under a folder with a common name, such as runtime/, only the vendor's
// own files are listed.
constexpr auto kVendorHeaders = std::to_array<std::string_view>(
    {// AscendCL and its operators
     "acl/", "aclnn/", "aclnnop/", "aclnn_", "opdev/",
     // Collectives, and the kernels for transformers
     "hccl/", "hccl.h", "hccl_types.h", "atb/", "asdops/", "mki/",
     // The graph engine
     "ge/", "exe_graph/", "graph/ascend_string.h", "graph/ge_", "graph/operator_factory.h",
     "graph/operator_reg.h", "graph/graph.h", "graph/operator.h", "graph/tensor.h", "graph/types.h",
     "register/op_", "register/register.h", "register/tilingdata_base.h", "parser/caffe_parser.h",
     "parser/onnx_parser.h", "parser/tensorflow_parser.h",
     // The runtime beneath AscendCL, the driver and the tools
     "runtime/rt.h", "runtime/rt_", "runtime/rts/", "runtime/base.h", "runtime/config.h",
     "runtime/context.h", "runtime/dev.h", "runtime/event.h", "runtime/kernel.h", "runtime/mem.h",
     "runtime/stream.h", "experiment/runtime/", "experiment/msprof/", "driver/ascend_hal",
     "ascend_hal", "dcmi_interface_api.h", "dsmi_common_interface.h", "toolchain/prof_",
     "toolchain/slog.h", "mstx/",
     // Ascend C
     "kernel_operator.h", "kernel_operator_", "kernel_tiling/", "aclrtlaunch_", "lib/matmul_intf.h",
     "simt_api/", "tiling/tiling_api.h", "tiling/platform/", "platform/platform_ascendc.h",
     "platform/platform_infos_def.h", "tikicpulib.h"});

constexpr auto kVendorLibraries = std::to_array<std::string_view>({"libacl_",
                                                                   "libaclnn_",
                                                                   "libascendcl",
                                                                   "libascendalog",
                                                                   "libascendc_runtime",
                                                                   "libascend_dump",
                                                                   "libascend_hal",
                                                                   "libascend_protobuf",
                                                                   "libasdops",
                                                                   "libasdsip",
                                                                   "libatb.",
                                                                   "libatb_",
                                                                   "libdcmi.",
                                                                   "libdrvdsmi",
                                                                   "libexe_graph",
                                                                   "libfmk_",
                                                                   "libge_",
                                                                   "libgert.",
                                                                   "libhccl",
                                                                   "libhcomm.",
                                                                   "libhi_mpi",
                                                                   "liblcal.",
                                                                   "libmki.",
                                                                   "libms_tools_ext",
                                                                   "libmsprof",
                                                                   "libnnopbase",
                                                                   "libopapi",
                                                                   "libopp_registry",
                                                                   "libprofapi",
                                                                   "libtiling_api"});

constexpr auto kCommonlyNamedLibraries = std::to_array<std::string_view>(
    {"liberror_manager.so", "libgraph.so", "libgraph_base.so", "libmmpa.so", "libplatform.so",
     "libregister.so", "libruntime.so", "libslog.so"});

// How symbols begin. Those of C++ are in the namespace ge.
constexpr auto kVendorSymbols = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"rt", "libruntime.so"},
    {"rts", "libruntime.so"},
    {"drv", "libascend_hal.so"},
    {"hal", "libascend_hal.so"},
    {"dcmi_", "libdcmi.so"},
    {"Msprof", "libprofapi.so"},
    {"_ZN2ge", "libgraph.so"},
    {"_ZNK2ge", "libgraph.so"},
});

}  // namespace

bool is_vendor_header(std::string_view path) {
  return path != "acl/libacl.h" &&  // that of access control lists
         std::ranges::any_of(kVendorHeaders, [&](auto start) { return path.starts_with(start); });
}

bool is_vendor_library(std::string_view name) {
  return has_common_name(name) ||
         std::ranges::any_of(kVendorLibraries, [&](auto start) { return name.starts_with(start); });
}

bool has_common_name(std::string_view library) {
  return std::ranges::count(kCommonlyNamedLibraries, library) > 0;
}

std::string_view vendor_library_of(std::string_view symbol) {
  for (const auto& [start, library] : kVendorSymbols) {
    if (!symbol.starts_with(start) || symbol == start) continue;
    if (start.ends_with('_') || std::islower(static_cast<unsigned char>(symbol[start.size()])) == 0)
      return library;
  }
  return {};
}

bool foothill_has_header(const std::string& path) {
  static const std::filesystem::path include = prefix() / "include";
  // Builds put these folders on the include path too.
  return std::ranges::any_of(std::array{".", "aclnn", "aclnnop", "hccl"}, [&](const char* folder) {
    std::error_code ignored;
    return exists(include / folder / path, ignored);
  });
}

bool foothill_has_library(const std::string& name) {
  std::error_code ignored;
  return exists(prefix() / "lib64" / name, ignored);
}

}  // namespace foothill::cli
