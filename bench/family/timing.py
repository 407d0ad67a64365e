"""Times one operator and its twin, in turns, on the same memory."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from time import perf_counter

import torch
from torch import Tensor

from bench.family.acl import Foothill, Operator
from bench.family.calls import Shape, in_prototype_order, is_in_place, make_inputs, twin_results
from bench.family.twins import Range, twin_of

PERIOD = 1 << 17  # of the values in a tensor: too long for a branch predictor to learn
TINY = (1, 2)
SAMPLE_SECONDS = 0.001
ROUNDS = 5
ROUNDS_IF_LARGE = 3
# Noise could decide a case whose lead is below this, so it gets three times the rounds.
CLOSE = 1.0
# A twin that is this far behind after two slow calls is timed no more.
BEHIND = 2.0


@dataclass(frozen=True)
class Timing:
    """Seconds for a call, net of the same call on two elements: mostly the time in Python."""

    foothill: float
    pytorch: float


@dataclass(frozen=True)
class Contest:
    calls: tuple[Callable[[], object], Callable[[], object]]  # Foothill's, then PyTorch's
    restore: Callable[[], object] | None  # an in-place operand

    def sample(self, side: int, seconds: float) -> float:
        """The median of the calls that fit in that time, or of one call."""
        call, times, end = self.calls[side], [], perf_counter() + seconds
        while True:
            if self.restore:
                self.restore()
            start = perf_counter()
            call()
            times.append(perf_counter() - start)
            if start + times[-1] >= end:
                return median(times)


@lru_cache(maxsize=8)
def _pattern(index: int, dtype: torch.dtype, values: Range) -> Tensor:
    drawn = torch.empty(PERIOD).uniform_(*values, generator=torch.Generator().manual_seed(index))
    return drawn > 0 if dtype == torch.bool else drawn.to(dtype)


class Bench:
    def __init__(self, foothill: Foothill, largest: int) -> None:
        self._foothill = foothill
        # Three inputs and two outputs, with room for halved and complex tensors.
        self._slots = [foothill.memory(8 * largest).zero_() for _ in range(5)]
        self._contents: dict[int, object] = {}

    def time(self, op: Operator, dtype: torch.dtype, log2_size: int) -> Timing | None:
        """None if PyTorch lacks the case."""
        rows = 1 << (log2_size // 2)
        with suppress(NotImplementedError):
            tiny = self._contest(op, dtype, TINY)
            # The first call may load code or fill a table.
            overheads = [
                min(tiny.sample(side, SAMPLE_SECONDS / 3) for _ in range(3)) for side in (0, 1)
            ]
            samples = self._race(
                self._contest(op, dtype, (rows, (1 << log2_size) // rows)), overheads
            )
            return Timing(*map(median, samples))
        return None

    @staticmethod
    def _race(contest: Contest, overheads: list[float]) -> list[list[float]]:
        samples: list[list[float]] = [[], []]
        for index in range(3 * ROUNDS):
            for side in (index % 2, 1 - index % 2):
                samples[side].append(contest.sample(side, SAMPLE_SECONDS) - overheads[side])
            is_large = samples[0][0] > SAMPLE_SECONDS
            if is_large and index >= 1 and min(samples[1]) > BEHIND * max(samples[0]):
                return [samples[0], [min(samples[1])]]
            planned = ROUNDS_IF_LARGE if is_large else ROUNDS
            is_close = median(samples[1]) < CLOSE * median(samples[0])
            if index + 1 >= planned * (3 if is_close else 1):
                break
        return samples

    def _contest(self, op: Operator, dtype: torch.dtype, shape: Shape) -> Contest:
        twin = twin_of(op["name"])
        # A cast to its own dtype would be a copy.
        settings = next(s for s in twin.settings if s != (dtype,))
        models = twin_results(op, make_inputs(op, settings, TINY, dtype, self._few))
        inputs = make_inputs(
            op, settings, shape, dtype, self._filled if shape != TINY else self._few
        )
        restore = None
        if is_in_place(op):
            original, inputs[0] = inputs[0], self._view(3, shape, dtype)
            outputs = [inputs[0]]
            restore = lambda: outputs[0].copy_(original)  # noqa: E731
        else:
            outputs = [
                self._view(3 + k, (shape[0], shape[1] * model.numel() // 2), model.dtype)
                for k, model in enumerate(models)
            ]
        ours = self._foothill.bind(op, in_prototype_order(op, inputs, outputs))
        function, out = twin.function, outputs[0]
        return Contest((ours, lambda: function(*inputs, out=out)), restore)

    def _view(self, slot: int, shape: Shape, dtype: torch.dtype) -> Tensor:
        return self._slots[slot][: math.prod(shape) * dtype.itemsize].view(dtype).view(shape)

    @staticmethod
    def _few(index: int, shape: Shape, dtype: torch.dtype, values: Range) -> Tensor:
        return _pattern(index, dtype, values)[: math.prod(shape)].clone().view(shape)

    def _filled(self, index: int, shape: Shape, dtype: torch.dtype, values: Range) -> Tensor:
        tensor = self._view(index, shape, dtype)
        if self._contents.get(index) != (shape, dtype, values):
            self._contents[index] = (shape, dtype, values)
            period = min(PERIOD, tensor.numel())
            tensor.view(-1, period).copy_(_pattern(index, dtype, values)[:period])
        return tensor
