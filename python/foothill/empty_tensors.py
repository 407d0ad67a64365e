"""Tells the checker of each empty tensor, whose block torch_npu may have used before.

It watches through a dispatch key of its own, and so replaces none of PyTorch's kernels.
"""

from __future__ import annotations

import ctypes
import os
import sys
from typing import Any

from foothill import checker

# PyTorch keeps this key for modes that are defined outside it. It is on for one thread at a time.
KEY = "TESTING_ONLY_GenericMode"

registrations: list[object] = []  # each ends with its object


def watch_if_checked() -> None:
    library = checker.loaded_library() if checker.is_on() else None
    # With a queue, a block's earlier reads would reach the checker after its new owner.
    if library is None or registrations or os.environ["TASK_QUEUE_ENABLE"].strip() != "0":
        return
    torch: Any = sys.modules["torch"]
    key = torch._C._parse_dispatch_key(KEY)
    mark = library.foothillMarkUninitialized
    mark.argtypes = [ctypes.c_void_p, ctypes.c_size_t]

    def kernel_for(operator: Any) -> Any:
        def kernel(keys: Any, *arguments: Any, **options: Any) -> Any:
            tensor = operator.redispatch(keys.remove(key), *arguments, **options)
            # A subclass, such as a fake tensor, may have no memory.
            if type(tensor) is torch.Tensor and tensor.device.type == "npu":
                mark(tensor.data_ptr(), tensor.untyped_storage().nbytes())
            return tensor

        return kernel

    others, factories = torch.library.Library("_", "IMPL"), torch.library.Library("aten", "IMPL")
    others.fallback(torch.library.fallthrough_kernel, KEY)
    for operator in (torch.ops.aten.empty.memory_format, torch.ops.aten.empty_strided.default):
        factories.impl(operator, kernel_for(operator), KEY, with_keyset=True)
    registrations.extend((others, factories))
    torch._C._dispatch_tls_set_dispatch_key_included(key, True)
