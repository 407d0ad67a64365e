"""Foothill's C API through ctypes, on PyTorch tensors that lie in its device memory."""

import ctypes
import json
from collections.abc import Callable, Sequence
from ctypes import byref, c_char_p, c_double, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch

Operator = dict[str, Any]  # as foothillDescribeOperators gives it

CHIP = "Ascend910B3"
FORMAT_ND = 2
# The name in the registry, and the value of aclDataType.
DTYPES = {
    torch.float32: ("FLOAT", 0),
    torch.float16: ("FLOAT16", 1),
    torch.bfloat16: ("BFLOAT16", 27),
    torch.float64: ("DOUBLE", 11),
    torch.int8: ("INT8", 2),
    torch.int16: ("INT16", 6),
    torch.int32: ("INT32", 3),
    torch.int64: ("INT64", 9),
    torch.uint8: ("UINT8", 4),
    torch.bool: ("BOOL", 12),
    torch.complex64: ("COMPLEX64", 16),
    torch.complex128: ("COMPLEX128", 17),
}
NUMBERS = {
    "bool": ctypes.c_bool,
    "double": c_double,
    "float": ctypes.c_float,
    "int": ctypes.c_int,
    "int8_t": ctypes.c_int8,
    "int64_t": c_int64,
}
INT4 = 29


class Int4:
    """A matrix of values from -8 to 7, packed in pairs along its rows or else its columns."""

    def __init__(self, values: torch.Tensor, along_rows: bool) -> None:
        lines = (values if along_rows else values.T).contiguous().view(torch.uint8)
        self.packed = lines[:, 0::2] & 15 | lines[:, 1::2] << 4
        self.shape = values.shape
        self.strides = lines.stride() if along_rows else lines.stride()[::-1]


def takes(op: Operator, dtype: torch.dtype) -> bool:
    operands = (a for a in op["arguments"] if "aclTensor" in a["type"] and a["use"] == "operand")
    return DTYPES[dtype][0] in next(operands)["dtypes"][CHIP]


class Foothill:
    """Descriptors are never destroyed: a run makes only some thousands."""

    def __init__(self, library: Path) -> None:
        self._api = api = ctypes.CDLL(str(library))
        api.aclGetRecentErrMsg.restype = c_char_p
        for name in ("DescribeOperators", "GetBackend", "GetSimdTarget"):
            getattr(api, f"foothill{name}").restype = c_char_p
        for kind in ("Tensor", "TensorList", "Scalar", "IntArray"):
            getattr(api, f"aclCreate{kind}").restype = c_void_p
        self._stream = c_void_p()
        self._check(api.aclInit(None) or api.aclrtSetDevice(0))
        self._check(api.aclrtCreateStream(byref(self._stream)))
        self._operators: list[Operator] = json.loads(api.foothillDescribeOperators())["operators"]
        self.simd: str = api.foothillGetSimdTarget().decode()
        self.backend: str = api.foothillGetBackend().decode()

    def operators(self, family: str) -> list[Operator]:
        return [op for op in self._operators if op["family"] == family]

    def memory(self, size: int, device: str = "cpu") -> torch.Tensor:
        """Bytes of device memory."""
        address = c_void_p()
        self._check(self._api.aclrtMalloc(byref(address), c_size_t(size), 0))
        assert address.value
        if device == "cuda":
            interface = {
                "shape": (size,),
                "typestr": "|u1",
                "data": (address.value, False),
                "version": 2,
            }
            holder = SimpleNamespace(__cuda_array_interface__=interface)
            tensor = torch.as_tensor(holder, device=device)
            assert tensor.data_ptr() == address.value
            return tensor
        return torch.frombuffer(
            (ctypes.c_uint8 * size).from_address(address.value), dtype=torch.uint8
        )

    def bind(self, op: Operator, values: Sequence[Any], waits: bool = True) -> Callable[[], None]:
        """Both phases and the wait, given a value for each of the operator's arguments."""
        first = getattr(self._api, f"{op['name']}GetWorkspaceSize")
        second, wait = getattr(self._api, op["name"]), self._api.aclrtSynchronizeStream
        size, executor, stream = c_uint64(), c_void_p(), self._stream
        types = (argument["type"] for argument in op["arguments"])
        words = [*map(self._word, types, values), byref(size), byref(executor)]

        def call() -> None:
            self._check(first(*words) or second(None, size, executor, stream) or wait(stream))

        def launch() -> None:
            self._check(first(*words) or second(None, size, executor, stream))

        return call if waits else launch

    def _word(self, c_type: str, value: Any) -> Any:
        if value is None:
            return None
        if "aclTensorList" in c_type:
            members = (c_void_p * len(value))(*map(self._tensor, value))
            return c_void_p(self._api.aclCreateTensorList(members, c_uint64(len(value))))
        if "aclTensor" in c_type:
            return self._tensor(value)
        if "aclIntArray" in c_type:
            entries = (c_int64 * len(value))(*value)
            return c_void_p(self._api.aclCreateIntArray(entries, c_uint64(len(value))))
        if "aclScalar" in c_type:
            held = torch.tensor(value, dtype=torch.float64 if isinstance(value, float) else None)
            return c_void_p(
                self._api.aclCreateScalar(c_void_p(held.data_ptr()), DTYPES[held.dtype][1])
            )
        if c_type == "aclDataType":
            return DTYPES[value][1]
        return value.encode() if c_type == "char*" else NUMBERS[c_type](value)

    def _tensor(self, tensor: torch.Tensor | Int4) -> c_void_p:
        if isinstance(tensor, Int4):
            dtype, steps, storage = INT4, tensor.strides, tensor.packed
        else:
            dtype, steps, storage = DTYPES[tensor.dtype][1], tensor.stride(), tensor
        axes, rank = c_int64 * len(steps), c_uint64(len(steps))
        shape, strides, data = axes(*tensor.shape), axes(*steps), c_void_p(storage.data_ptr())
        return c_void_p(
            self._api.aclCreateTensor(
                shape, rank, dtype, strides, c_int64(0), FORMAT_ND, shape, rank, data
            )
        )

    def _check(self, status: int) -> None:
        if status:
            raise RuntimeError(self._api.aclGetRecentErrMsg().decode())
