"""The process that holds one library and runs what the driver asks of it."""

import ctypes
import importlib
import re
import signal
import sys
from collections.abc import Sequence
from multiprocessing.connection import Connection
from pathlib import Path

from bench.arena import FILLER, Arena
from bench.case import Case
from bench.data import Data
from bench.dtypes import Array
from bench.libraries import ADAPTERS
from bench.libraries.base import Batch, Library
from bench.libraries.native import Native
from bench.suite import LARGE

PR_SET_PDEATHSIG = 1
# A longer call washes out whatever the previous library left in the caches and predictors.
NO_WARM_UP_SECONDS = 0.01
WARM_UP_SECONDS = 0.001
# The last-level cache takes several passes to give up the previous library's data.
WARM_UP_CALLS = 6


class Worker:
    """Each public method is a request."""

    def __init__(self, library: Library, arena: Arena) -> None:
        self._library = library
        self._arena = arena
        self._last = Batch(0, 0)
        self._needs_passes = False

    def version(self) -> str:
        return self._library.version()

    def start(self, case: Case, data: Data, positions: Array) -> tuple[float, Array] | None:
        """Runs a case once. Gives the seconds and some outputs, or None if the library lacks it."""
        if not self._library.may_have(case):
            return None
        self._needs_passes = case.log2_size == min(LARGE)
        self._arena.fill(case, data)
        self._library.reserve(case, self._arena)
        tensors = self._arena.tensors(case, data.scalar)
        if not self._library.prepare(case, tensors):
            return None
        out = tensors.out.reshape(-1)
        out.view("u1").reshape(case.size, -1)[positions] = FILLER  # no stale right answers
        self._last = self._library.batch(1)
        return self._last.timed, out[positions]

    def sample(self, seconds: float) -> float:
        """Seconds per call, over about this long."""
        if self._last.elapsed < NO_WARM_UP_SECONDS:
            if self._needs_passes:
                self._library.time(WARM_UP_CALLS)
            self._last = self._library.warm_up(WARM_UP_SECONDS)
        self._last = self._library.batch(max(1, round(seconds / self._last.elapsed)))
        return self._last.timed

    def allocations(self, calls: int) -> int:
        assert isinstance(self._library, Native)
        return self._library.count_allocations(calls)

    def extra_memory(self, cases: Sequence[Case]) -> int:
        """The peak of resident bytes beyond the tensors and code. Ask it of a new worker."""
        prepared = [(case, self._arena.tensors(case, 0.0)) for case in cases]
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
        before = _status_bytes("VmHWM") - _status_bytes("RssFile")
        for case, tensors in prepared:
            self._library.prepare(case, tensors)
            self._library.time(1)
        return max(0, _status_bytes("VmHWM") - _status_bytes("RssFile") - before)


def _load(name: str, modules: Path) -> Library:
    module, adapter = ADAPTERS[name]
    library: Library = getattr(importlib.import_module(f"bench.libraries.{module}"), adapter)(
        modules
    )
    return library


def _status_bytes(field: str) -> int:
    match = re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert match
    return int(match[1]) * 1024


def main() -> None:
    # A stopped worker would never notice that the driver has gone.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    with Connection(int(sys.argv[1])) as connection:
        name, modules, capacity = connection.recv()
        host = _load(name, modules)
        arena = Arena(host.allocate, capacity)
        workers = {name: Worker(host, arena)}
        while True:
            name, method, arguments = connection.recv()
            if name not in workers:
                workers[name] = Worker(_load(name, modules), arena)
            connection.send(getattr(workers[name], method)(*arguments))


if __name__ == "__main__":
    main()
