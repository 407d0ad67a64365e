"""The arguments of one call, for Foothill and for its twin."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from bench.family.acl import Operator
from bench.family.twins import Range, twin_of

Shape = tuple[int, ...]
# Makes the nth tensor of a call, with values in a range.
Draw = Callable[[int, Shape, torch.dtype, Range], Tensor]


def is_in_place(op: Operator) -> bool:
    return bool(op["arguments"][0]["role"] == "in place")


def make_inputs(
    op: Operator, settings: Sequence[Any], shape: Shape, dtype: torch.dtype, draw: Draw
) -> list[Any]:
    """What the twin takes."""
    twin, left = twin_of(op["name"]), list(settings)
    inputs: list[Any] = []
    for argument in op["arguments"]:
        if argument["role"] == "output" or argument["use"] in ("unused", "index"):
            continue
        if "aclTensor" not in argument["type"]:
            inputs.append(left.pop(0))
            continue
        own = shape
        if argument["use"] == "one value":
            own = ()
        elif argument["name"] == twin.halved:
            own = (*shape[:-1], 2 * shape[-1])
        elif (op["name"], argument["name"]) == ("aclnnPrelu", "weight"):
            own = (shape[1],)
        index = sum(isinstance(value, Tensor) for value in inputs)
        values = twin.ranges[min(index, len(twin.ranges) - 1)]
        inputs.append(draw(index, own, torch.bool if argument["use"] == "mask" else dtype, values))
    return inputs


def twin_results(op: Operator, inputs: Sequence[Any]) -> tuple[Tensor, ...]:
    results = twin_of(op["name"]).function(*inputs, out=None)
    return results if isinstance(results, tuple) else (results,)


def in_prototype_order(op: Operator, inputs: Sequence[Any], outputs: Sequence[Tensor]) -> list[Any]:
    read, written = iter(inputs), iter(outputs)
    return [
        None
        if a["use"] in ("unused", "index")
        else next(written if a["role"] == "output" else read)
        for a in op["arguments"]
    ]
