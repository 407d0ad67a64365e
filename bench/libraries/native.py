"""Libraries that are timed in C++, by the modules built from bench/native."""

import ctypes
from ctypes import c_bool, c_char_p, c_double, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any

from bench.arena import Tensors
from bench.case import Case, View
from bench.dtypes import Array
from bench.libraries.base import Library


class Operand(ctypes.Structure):
    """Mirrors native/module.h."""

    _fields_ = (
        ("data", c_void_p),
        ("dtype", c_char_p),
        ("element_size", c_int64),
        ("shape", c_int64 * 2),
        ("strides", c_int64 * 2),
    )


class Problem(ctypes.Structure):
    """Mirrors native/module.h."""

    _fields_ = (
        ("op", c_char_p),
        ("self", Operand),
        ("other", Operand),
        ("out", Operand),
        ("scalar", c_double),
        ("in_place", c_bool),
        ("variant", c_int32),
    )


def _operand(view: View, array: Array) -> Operand:
    return Operand(array.ctypes.data, view.dtype.encode(), array.itemsize, view.shape, view.strides)


class Native(Library):
    module: str
    variant = 0

    def __init__(self, modules: Path) -> None:
        super().__init__(modules)
        self._module = ctypes.CDLL(str(modules / f"libbench_{self.module}.so"))
        self._module.bench_error.restype = c_char_p

    def invoke(self, name: str, result_type: Any, *arguments: object) -> Any:
        function = getattr(self._module, f"bench_{name}")
        function.restype = result_type
        result = function(*arguments)
        if error := self._module.bench_error():
            raise RuntimeError(error.decode())
        return result

    def version(self) -> str:
        return str(self.invoke("version", c_char_p).decode())

    def prepare(self, case: Case, tensors: Tensors) -> bool:
        first, second, *_ = *map(_operand, case.inputs, tensors.inputs), Operand()
        out = _operand(case.out, tensors.out)
        problem = Problem(
            case.op.encode(), first, second, out, tensors.scalar, case.in_place, self.variant
        )
        return bool(self.invoke("prepare", c_bool, ctypes.byref(problem)))

    def time(self, calls: int) -> float:
        return float(self.invoke("time", c_double, c_int64(calls)))

    def count_allocations(self, calls: int) -> int:
        count = int(self.invoke("count_allocations", c_int64, c_int64(calls)))
        if count < 0:
            raise RuntimeError("the allocation counter is not preloaded")
        return count


class PyTorch(Native):
    module = "pytorch"


class OneDnn(Native):
    module = "onednn"

    def may_have(self, case: Case) -> bool:
        return case.op not in ("ceil", "fmod") and case.dtypes[0] not in ("f64", "i64")
