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
    "uint64_t": c_uint64,
}
ARRAYS: dict[str, Any] = {"Int": c_int64, "Bool": ctypes.c_bool, "Float": ctypes.c_float}
INT4 = 29


class StatusError(RuntimeError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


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
        for kind in (
            "Tensor",
            "TensorList",
            "Scalar",
            "ScalarList",
            *(f"{it}Array" for it in ARRAYS),
        ):
            getattr(api, f"aclCreate{kind}").restype = c_void_p
        self._stream = c_void_p()
        self._start()
        self._operators: list[Operator] = json.loads(api.foothillDescribeOperators())["operators"]
        self.simd: str = api.foothillGetSimdTarget().decode()
        self.backend: str = api.foothillGetBackend().decode()

    def _start(self) -> None:
        self._check(self._api.aclInit(None) or self._api.aclrtSetDevice(0))
        self._check(self._api.aclrtCreateStream(byref(self._stream)))

    def restart(self) -> None:
        """With the settings that the environment now has."""
        if self._stream:  # there is none after a start that was refused
            self._check(self._api.aclrtDestroyStream(self._stream) or self._api.aclFinalize())
            self._stream.value = None
        self._start()

    def operators(self, family: str | None = None) -> list[Operator]:
        return [op for op in self._operators if family in (None, op["family"])]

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
        return self.bind_words(op, self.words(op, values), waits)

    def words(self, op: Operator, values: Sequence[Any]) -> list[Any]:
        """The values as the C function takes them."""
        return list(map(self._word, (argument["type"] for argument in op["arguments"]), values))

    def shape_of(self, descriptor: c_void_p) -> list[int]:
        extents, rank = ctypes.POINTER(c_int64)(), c_uint64()
        self._check(self._api.aclGetViewShape(descriptor, byref(extents), byref(rank)))
        return [extents[axis] for axis in range(rank.value)]

    def bind_words(self, op: Operator, given: list[Any], waits: bool = True) -> Callable[[], None]:
        first = getattr(self._api, f"{op['name']}GetWorkspaceSize")
        second, wait = getattr(self._api, op["name"]), self._api.aclrtSynchronizeStream
        size, executor, stream = c_uint64(), c_void_p(), self._stream
        words = [*given, byref(size), byref(executor)]

        def call() -> None:
            self._check(first(*words) or second(None, size, executor, stream) or wait(stream))

        def launch() -> None:
            self._check(first(*words) or second(None, size, executor, stream))

        return call if waits else launch

    def _word(self, c_type: str, value: Any) -> Any:
        if value is None:
            return None
        for kind in ("Tensor", "Scalar"):
            if f"acl{kind}List" in c_type:
                members = (c_void_p * len(value))(*(self._word(f"acl{kind}", it) for it in value))
                create = getattr(self._api, f"aclCreate{kind}List")
                return c_void_p(create(members, c_uint64(len(value))))
        if "aclTensor" in c_type:
            return self._tensor(value)
        for kind, entry in ARRAYS.items():
            if f"acl{kind}Array" in c_type:
                create = getattr(self._api, f"aclCreate{kind}Array")
                return c_void_p(create((entry * len(value))(*value), c_uint64(len(value))))
        if "aclScalar" in c_type:
            held = torch.tensor(value, dtype=torch.float64 if isinstance(value, float) else None)
            return c_void_p(
                self._api.aclCreateScalar(c_void_p(held.data_ptr()), DTYPES[held.dtype][1])
            )
        if c_type == "aclDataType":
            return DTYPES[value][1]
        return value.encode() if "char*" in c_type else NUMBERS[c_type](value)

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
            raise StatusError(status, self._api.aclGetRecentErrMsg().decode())
