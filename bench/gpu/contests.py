"""The cases: every operator on dense tensors, and the core five in other layouts too."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median
from time import perf_counter

import torch
from torch import Tensor

from bench.family.acl import Foothill, Operator, takes
from bench.family.calls import Shape, in_prototype_order, is_in_place, make_inputs, twin_results
from bench.family.twins import Range, twin_of

CORE = ("Sigmoid", "Ceil", "FmodTensor", "EqScalar", "IsNegInf")
FLOATS = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}
# "launch" has 8 elements, so its time is that of the call, made from Python on both sides.
CORE_LAYOUTS = ("dense", "transposed", "strided", "broadcast", "launch")
TINY = (2, 4)
ROUNDS = 5

Call = Callable[[], object]


@dataclass(frozen=True)
class Result:
    name: str
    layout: str
    seconds: float
    lead: float  # over PyTorch
    share_of_copy: float

    def line(self) -> str:
        return (
            f"{self.name:<44} {self.seconds * 1e6:9.1f} us  {self.lead:5.2f}x PyTorch"
            f"  {self.share_of_copy:4.0%} of a copy's bandwidth"
        )


class Contests:
    def __init__(self, foothill: Foothill, device: str, log2_size: int) -> None:
        self._foothill, self._device = foothill, device
        self._large = (1 << (log2_size // 2), 1 << (log2_size - log2_size // 2))
        # Three inputs and two outputs, with room for halved, strided and complex tensors.
        self._slots = [foothill.memory(8 << log2_size, device) for _ in range(5)]
        self._layout = "dense"
        source, target = self._slots[0][: 4 << log2_size], self._slots[3][: 4 << log2_size]
        (seconds,) = self._race([lambda: target.copy_(source)], 10)
        self._copy_bandwidth = 2 * source.numel() / seconds

    def run(self, wanted: re.Pattern[str]) -> Iterator[Result]:
        for op in self._foothill.operators("elementwise"):
            short = op["name"].removeprefix("aclnn")
            dtypes = FLOATS if takes(op, torch.float32) else {"i32": torch.int32}
            for label, dtype in dtypes.items():
                for layout in CORE_LAYOUTS if short in CORE else ("dense",):
                    name = f"{short}/{label}/{layout}"
                    # An in-place form has its sibling's kernel.
                    if not is_in_place(op) and takes(op, dtype) and wanted.search(name):
                        try:
                            yield self._time(name, op, dtype, layout)
                        except RuntimeError as error:
                            if "not implemented for" not in str(error):
                                raise
                            print(f"{name:<44} skipped, since PyTorch lacks it")

    def _time(self, name: str, op: Operator, dtype: torch.dtype, layout: str) -> Result:
        twin = twin_of(op["name"])
        settings = next(s for s in twin.settings if s != (dtype,))  # that cast would be a copy
        self._layout = "dense"
        models = twin_results(op, make_inputs(op, settings, TINY, dtype, self._draw))
        self._layout = layout
        rows, columns = TINY if layout == "launch" else self._large
        inputs = make_inputs(op, settings, (rows, columns), dtype, self._draw)
        outputs = [
            self._view(3 + k, (rows, columns * model.numel() // math.prod(TINY)), model.dtype)
            for k, model in enumerate(models)
        ]
        ours = self._foothill.bind(op, in_prototype_order(op, inputs, outputs), waits=False)
        function, out = twin.function, outputs[0]
        calls = [ours, lambda: function(*inputs, out=out)]
        seconds, theirs = self._race(calls, 2000 if layout == "launch" else 5)
        moved = sum(t.numel() * t.element_size() for t in inputs + outputs if isinstance(t, Tensor))
        share = moved / seconds / self._copy_bandwidth
        return Result(name, layout, seconds, theirs / seconds, share)

    def _race(self, calls: list[Call], repeats: int) -> list[float]:
        """Each call's time, when many are made before one wait. The first round warms up."""
        samples: list[list[float]] = [[] for _ in calls]
        for _ in range(1 + ROUNDS):
            for call, times in zip(calls, samples, strict=True):
                self._wait()
                start = perf_counter()
                for _ in range(repeats):
                    call()
                self._wait()
                times.append((perf_counter() - start) / repeats)
        return [median(times[1:]) for times in samples]

    def _wait(self) -> None:
        if self._device == "cuda":
            torch.cuda.synchronize()  # the whole GPU, and so Foothill's stream too

    def _view(self, slot: int, shape: Shape, dtype: torch.dtype) -> Tensor:
        return self._slots[slot][: math.prod(shape) * dtype.itemsize].view(dtype).view(shape)

    def _draw(self, index: int, shape: Shape, dtype: torch.dtype, values: Range) -> Tensor:
        stored = shape
        if self._layout == "transposed":
            stored = shape[::-1]
        elif self._layout == "strided":
            stored = (shape[0], 2 * shape[1])
        elif self._layout == "broadcast":
            stored = (1, shape[1])
        drawn = torch.empty(stored, device=self._device).uniform_(*values)
        tensor = self._view(index, stored, dtype).copy_(drawn > 0 if dtype == torch.bool else drawn)
        if self._layout == "transposed":
            return tensor.T
        return tensor[:, ::2] if self._layout == "strided" else tensor.expand(shape)
