"""What a worker needs of a library."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from bench.arena import Arena, Tensors, host_memory
from bench.case import Case
from bench.dtypes import Array

Call = Callable[[], object]


class Batch(NamedTuple):
    """Seconds per call."""

    timed: float
    elapsed: float  # also counts restoring an in-place input


class Library(ABC):
    """Holds one prepared case at a time."""

    def __init__(self, modules: Path) -> None:
        self.modules = modules

    def allocate(self, size: int) -> Array:
        return host_memory(size)

    def may_have(self, case: Case) -> bool:
        """False saves filling the tensors for a case that prepare() would turn down."""
        return True

    def reserve(self, case: Case, arena: Arena) -> None:
        """Touches any memory that the library needs beyond the case's tensors."""
        return

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def prepare(self, case: Case, tensors: Tensors) -> bool:
        """Does all that may be done ahead of the call. False if the library lacks the case."""

    @abstractmethod
    def time(self, calls: int) -> float:
        """Seconds for all the calls."""

    def batch(self, calls: int) -> Batch:
        start = perf_counter()
        seconds = self.time(calls)
        return Batch(seconds / calls, (perf_counter() - start) / calls)

    def warm_up(self, seconds: float) -> Batch:
        """The last of some doubling batches, which take at least this long."""
        deadline, calls = perf_counter() + seconds, 1
        while True:
            batch = self.batch(calls)
            if perf_counter() >= deadline:
                return batch
            calls *= 2


class Interpreted(Library):
    """A library that is called from Python, so that its times include the interpreter's."""

    @abstractmethod
    def bind(self, case: Case, tensors: Tensors) -> Call | None: ...

    def prepare(self, case: Case, tensors: Tensors) -> bool:
        self._call: Call | None = None  # frees the last case's temporaries first
        self._call = self.bind(case, tensors)
        self._restore = (tensors.out, tensors.inputs[0]) if case.in_place else None
        return self._call is not None

    def time(self, calls: int) -> float:
        """Mirrors the loops in native/module.cpp."""
        if self._restore is None:
            return self._time_batch(calls)
        total = 0.0
        for _ in range(calls):
            np.copyto(*self._restore)
            total += self._time_batch(1)
        return total

    def _time_batch(self, calls: int) -> float:
        call, batch = self._call, range(calls)
        assert call
        start = perf_counter()
        for _ in batch:
            call()
        return perf_counter() - start
