"""The libraries. Only a worker imports an adapter, so that no process loads two of them."""

FOOTHILL = "Foothill"
DESCRIPTORS = "Foothill with descriptors"
LIMIT = "limit"
PYTORCH = "PyTorch"
NUMPY = "NumPy"
ONNX_RUNTIME = "ONNX Runtime"
ONEDNN = "oneDNN"

PEERS = (PYTORCH, NUMPY, ONNX_RUNTIME, ONEDNN)
CALLED_FROM_PYTHON = (NUMPY, ONNX_RUNTIME)

# The module in this package, and the class in it.
ADAPTERS = {
    FOOTHILL: ("foothill", "Foothill"),
    DESCRIPTORS: ("foothill", "FoothillWithDescriptors"),
    LIMIT: ("limit", "Limit"),
    PYTORCH: ("native", "PyTorch"),
    NUMPY: ("numpy_ufuncs", "NumPy"),
    ONNX_RUNTIME: ("onnx_runtime", "OnnxRuntime"),
    ONEDNN: ("native", "OneDnn"),
}

# The limit runs in Foothill's process and on its tensors: in a virtual machine, one process's
# memory can be a quarter faster than another's.
HOSTS = {LIMIT: FOOTHILL}


def counts_in_worst_case(peer: str, op: str) -> bool:
    """ONNX Runtime's sigmoid has no relative accuracy, so it counts in the means only."""
    return (peer, op) != (ONNX_RUNTIME, "sigmoid")
