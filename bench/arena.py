"""A worker's tensors. Every library gets the same alignment and the same huge pages."""

import ctypes
import mmap
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bench.case import Case, View
from bench.data import Data
from bench.dtypes import DTYPES, Array

HUGE_PAGE = 2 << 20
SLOTS = 3  # two inputs and the output
# An ordinary value in every dtype. Untouched memory would all be one cached page of zeros.
FILLER = 0x3C


@dataclass(frozen=True)
class Tensors:
    """An in-place case works on `out`, which is copied from the first input before each call."""

    inputs: tuple[Array, ...]
    storages: tuple[Array, ...]  # the dense matrices that the inputs are views of
    out: Array
    scalar: float


def host_memory(size: int) -> Array:
    region = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
    region.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(region, np.uint8)


def memory_at(address: int, size: int) -> Array:
    return np.ctypeslib.as_array((ctypes.c_uint8 * size).from_address(address))


def slot_bytes(case: Case) -> int:
    return max(case.memcpy_bytes, *(view.storage_bytes for view in (*case.inputs, case.out)))


class Slot:
    """Storage for one operand. It remembers its contents, since most cases can reuse them."""

    def __init__(self, memory: Array) -> None:
        self._memory = memory
        self._touched = 0
        self._pattern = b""
        self._filled = 0

    def touch(self, size: int) -> None:
        """Takes the page faults ahead of the timing."""
        self._memory[self._touched : size] = FILLER
        self._touched = max(self._touched, size)

    def fill(self, pattern: Array, size: int) -> None:
        content = pattern.view(np.uint8)
        if content.tobytes() != self._pattern:
            self._pattern, self._filled = content.tobytes(), 0
        while self._filled < size:
            piece = self._memory[self._filled : self._filled + len(content)]
            piece[:] = content[: len(piece)]
            self._filled += len(piece)
        self._touched = max(self._touched, self._filled)

    def storage(self, view: View) -> Array:
        self.touch(view.storage_bytes)
        flat = self._memory[: view.storage_bytes].view(DTYPES[view.dtype])
        return flat.reshape(view.storage_shape)

    def array(self, view: View) -> Array:
        dtype = DTYPES[view.dtype]
        strides = [stride * dtype.itemsize for stride in view.strides]
        return np.ndarray(view.shape, dtype, self._memory, view.offset * dtype.itemsize, strides)


class Arena:
    """Slots that each start on a huge page."""

    def __init__(self, allocate: Callable[[int], Array], capacity: int) -> None:
        pitch = capacity + -capacity % HUGE_PAGE
        memory = allocate(SLOTS * pitch + HUGE_PAGE)
        start = -memory.ctypes.data % HUGE_PAGE
        slots = [Slot(part) for part in memory[start : start + SLOTS * pitch].reshape(SLOTS, pitch)]
        *self.inputs, self.out = slots

    def fill(self, case: Case, data: Data) -> None:
        for slot, view, pattern in zip(self.inputs, case.inputs, data.patterns, strict=False):
            slot.fill(pattern, view.storage_bytes)

    def tensors(self, case: Case, scalar: float) -> Tensors:
        return Tensors(
            inputs=tuple(map(Slot.array, self.inputs, case.inputs)),
            storages=tuple(map(Slot.storage, self.inputs, case.inputs)),
            out=self.out.storage(case.out),
            scalar=scalar,
        )
