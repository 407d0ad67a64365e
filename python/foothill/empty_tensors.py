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
PIPELINING = "torch.distributed.pipelining"

registrations: list[object] = []  # each ends with its object


def watch_if_checked() -> None:
    library = checker.loaded_library() if checker.is_on() else None
    # With a queue, a block's earlier reads would reach the checker after its new owner.
    if library is None or registrations or os.environ["TASK_QUEUE_ENABLE"].strip() != "0":
        return
    torch: Any = sys.modules["torch"]
    key = torch._C._parse_dispatch_key(KEY)
    for function in (library.foothillMarkUninitialized, library.foothillMarkInitialized):
        function.argtypes = [ctypes.c_void_p, ctypes.c_size_t]

    def mark(tensor: Any, function: Any) -> None:
        # A subclass, such as a fake tensor, may have no memory.
        if type(tensor) in (torch.Tensor, torch.nn.Parameter) and tensor.device.type == "npu":
            storage = tensor.untyped_storage()
            function(storage.data_ptr(), storage.nbytes())

    def factory(operator: Any) -> Any:
        def kernel(keys: Any, *arguments: Any, **options: Any) -> Any:
            tensor = operator.redispatch(keys.remove(key), *arguments, **options)
            # A pipeline finds its shapes by running the model on empty tensors.
            is_stand_in = sys._getframe(1).f_globals.get("__name__", "").startswith(PIPELINING)
            mark(
                tensor,
                library.foothillMarkInitialized
                if is_stand_in
                else library.foothillMarkUninitialized,
            )
            return tensor

        return kernel

    # An operator that falls back to the CPU takes its outputs there too.
    def to_cpu(keys: Any, tensors: list[Any]) -> Any:
        for tensor in tensors:
            mark(tensor, library.foothillMarkInitialized)
        return torch.ops.aten._to_cpu.default.redispatch(keys.remove(key), tensors)

    others, kernels = torch.library.Library("_", "IMPL"), torch.library.Library("aten", "IMPL")
    others.fallback(torch.library.fallthrough_kernel, KEY)
    for operator in (torch.ops.aten.empty.memory_format, torch.ops.aten.empty_strided.default):
        kernels.impl(operator, factory(operator), KEY, with_keyset=True)
    kernels.impl(torch.ops.aten._to_cpu.default, to_cpu, KEY, with_keyset=True)
    registrations.extend((others, kernels))
    torch._C._dispatch_tls_set_dispatch_key_included(key, True)
