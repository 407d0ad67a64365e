"""A process that runs cases on one device, as its parent asks.

Each device has its own, since OpenMP's threads wait differently once a process has a second team.
"""

import gc
import importlib
import os
import re
import subprocess
import sys
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

DTYPES = {"f32": "float32", "bf16": "bfloat16", "f16": "float16"}
COMPARED_ELEMENTS = 4096


class Worker:
    """The parent's end."""

    def __init__(self, device: str, environment: dict[str, str]) -> None:
        self._pipe, theirs = Pipe()
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, device, str(theirs.fileno())],
            env=environment | {"TORCH_DEVICE_BACKEND_AUTOLOAD": str(int(device == "npu"))},
            pass_fds=[theirs.fileno()],
        )
        theirs.close()

    def ask(self, method: str, *arguments: object) -> Any:
        self._pipe.send((method, arguments))
        try:
            return self._pipe.recv()
        except EOFError:
            sys.exit("bench: a worker failed")

    def close(self) -> None:
        self._pipe.close()
        self._process.wait()


class Runner:
    """The worker's end."""

    def __init__(self, device: str) -> None:
        self._torch: Any = importlib.import_module("torch")
        self._device = device
        self._call: Callable[[], object] = list

    @staticmethod
    def _part(part: str) -> Any:
        return importlib.import_module(f"bench.pytorch.{part}")

    def versions(self) -> str:
        capability = self._torch.backends.cpu.get_cpu_capability()
        return f"PyTorch {self._torch.__version__} ({capability})"

    def names(self, part: str) -> list[str]:
        return list(self._part(part).names())

    def prepare(self, part: str, name: str, dtype: str) -> list[list[float]]:
        """Gives a sample of each result of a first call."""
        self._call = list
        gc.collect()
        self._torch.manual_seed(0)
        kind = getattr(self._torch, DTYPES[dtype])
        self._call, results = self._part(part).prepare(name, kind, self._device)
        flat = [x.detach().cpu().flatten() for x in results]
        return [x[:: len(x) // COMPARED_ELEMENTS | 1].double().tolist() for x in flat]

    def sample(self, seconds: float) -> float:
        """The median of the calls that fit in that time, or of one call."""
        # With Foothill's default settings, a call on npu returns when its work is done.
        times: list[float] = []
        end = perf_counter() + seconds
        while not times or perf_counter() < end:
            start = perf_counter()
            self._call()
            times.append(perf_counter() - start)
        return median(times)

    @staticmethod
    def peak_bytes() -> int:
        """The most that the whole process has had in memory."""
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def serve(device: str, pipe: Connection) -> None:
    runner = Runner(device)
    while True:
        try:
            method, arguments = pipe.recv()
        except EOFError:
            os._exit(0)  # freeing the models would take seconds
        pipe.send(getattr(runner, method)(*arguments))


if __name__ == "__main__":
    serve(sys.argv[1], Connection(int(sys.argv[2])))
