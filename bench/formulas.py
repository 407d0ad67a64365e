"""Times fused formulas beside PyTorch's CPU kernels, in turns and on the same memory.

`make bench-formulas` runs it; the argument is the path of libfoothill.so.
"""

import math
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import torch
from torch import Tensor

from bench.family.acl import Foothill
from bench.family.timing import Contest

ROUNDS = 15
SAMPLE_SECONDS = 0.02
aten: Any = torch.ops.aten

New = Callable[..., Tensor]
# The operator, its arguments, its outputs, and the call that gives those in PyTorch.
Trial = tuple[str, list[Any], list[Tensor], Callable[[], Any]]


def layer_norm_backward(new: New, shape: tuple[int, ...]) -> Trial:
    inner, mask = shape[-1:], [True] * 3
    dy, x, weight, bias = new(*shape), new(*shape), new(*inner), new(*inner)
    _, mean, rstd = torch.native_layer_norm(x, inner, weight, bias, 1e-5)
    inputs = [dy, x, inner, mean, rstd, weight, bias, mask]
    outputs = [new(*shape), new(*inner), new(*inner)]
    twin = partial(aten.native_layer_norm_backward, *inputs)
    return "LayerNormBackward", inputs + outputs, outputs, twin


def prelu_backward(new: New, shape: tuple[int, ...]) -> Trial:
    dy, x, weight = new(*shape), new(*shape), new(1, shape[1], 1, 1)
    outputs = [new(*shape), new(*weight.shape)]

    def twin() -> tuple[Tensor, Tensor]:
        dx, terms = aten._prelu_kernel_backward(dy, x, weight)
        return dx, terms.sum_to_size(weight.shape)

    return "PreluBackward", [dy, x, weight, *outputs], outputs, twin


def adamw(new: New, shape: tuple[int, ...]) -> Trial:
    ours, gradient = [new(*shape).abs_() for _ in range(3)], new(*shape)
    theirs = [new(*shape).copy_(it) for it in ours]
    numbers = {"lr": 1e-4, "beta1": 0.9, "beta2": 0.999, "weight_decay": 0.01, "eps": 1e-8}
    settings = numbers | {"amsgrad": False, "maximize": False}
    lists: Any = [theirs[0]], [gradient], [theirs[1]], [theirs[2]], [], [torch.tensor(10.0)]

    def twin() -> list[Tensor]:
        torch._fused_adamw_(*lists, **settings)
        return theirs

    return (
        "ApplyAdamWV2",
        [*ours, None, gradient, torch.tensor(9.0), *settings.values()],
        ours,
        twin,
    )


TRIALS = (
    (layer_norm_backward, (4096, 1024)),
    (layer_norm_backward, (1024, 4096)),
    (prelu_backward, (16, 64, 64, 64)),
    (adamw, (2048, 2048)),
)


def race(foothill: Foothill, trial: Trial) -> Iterator[float]:
    """Seconds for a call: Foothill's, then PyTorch's."""
    name, arguments, outputs, twin = trial
    op = next(op for op in foothill.operators() if op["name"] == f"aclnn{name}")
    ours = foothill.bind(op, arguments)
    ours()
    for got, wanted in zip(outputs, twin(), strict=True):
        torch.testing.assert_close(got, wanted, rtol=1e-4, atol=1e-3)
    contest = Contest((ours, twin), None)
    rounds = [[contest.sample(side, SAMPLE_SECONDS) for side in (0, 1)] for _ in range(ROUNDS)]
    return map(median, zip(*rounds, strict=True))


def main() -> None:
    foothill = Foothill(Path(sys.argv[1]))

    def new(*shape: int) -> Tensor:
        return foothill.memory(4 * math.prod(shape)).view(torch.float32).view(shape).normal_()

    print(f"Float, against PyTorch {torch.__version__}, on {foothill.simd}; milliseconds.\n")
    print("| Operator | Shape | Threads | Foothill | PyTorch | Lead |\n|---|---|---|---|---|---|")
    for threads in sorted({1, torch.get_num_threads()}):
        os.environ["FOOTHILL_THREADS"] = str(threads)
        torch.set_num_threads(threads)
        foothill.restart()
        for make, shape in TRIALS:
            trial = make(new, shape)
            ours, theirs = race(foothill, trial)
            times = f"{1e3 * ours:.2f} | {1e3 * theirs:.2f} | {theirs / ours:.2f}×"
            print(f"| {trial[0]} | {list(shape)} | {threads} | {times} |")


if __name__ == "__main__":
    main()
