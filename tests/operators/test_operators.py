"""What every operator must do. A new one needs only its calls, in cases/."""

import math
import random
import re

import pytest
import torch
from harness.registry import calls_of

from bench.family.acl import CHIP, DTYPES, StatusError

NULL_ARGUMENT = 161001
INVALID_ARGUMENT = 161002
GUARD = 64
# Their outputs may have strides of 0.
FILLS = {f"aclnnInplace{it}" for it in ("FillScalar", "FillTensor", "One", "Zero")}
ONLY_CONTIGUOUS = {"aclnnNonzeroV2": "out"}


def all_calls(op):
    calls = [call for dtype in DTYPES for call in calls_of(op, dtype)]
    assert calls, "no case could be compared"
    return calls


def some_calls(op, count):
    calls = all_calls(op)
    return random.Random(op["name"]).sample(calls, min(count, len(calls)))


def junk(size):
    return torch.full((size,), 0xA5, dtype=torch.uint8)


def rearranged(tensor, choose):
    """The same elements, with the axes in any order, with gaps, and between guard bytes."""
    strides, size = [0] * tensor.dim(), choose.choice((1, 1, 2))
    for axis in choose.sample(range(tensor.dim()), tensor.dim()):
        strides[axis] = size
        size = size * max(tensor.shape[axis], 1) + choose.choice((0, 0, 3))
    storage = junk((size + 2 * GUARD) * tensor.itemsize).view(tensor.dtype)
    return storage.as_strided(tensor.shape, strides, GUARD - choose.randrange(3)).copy_(tensor)


def test_values(foothill, op):
    for call in all_calls(op):
        call.check(foothill)


def test_layouts_and_guards(foothill, op):
    choose = random.Random(0)
    for call in some_calls(op, 12):
        for _ in range(2):
            changed = call.mapped(lambda tensor: rearranged(tensor, choose))
            if name := ONLY_CONTIGUOUS.get(op["name"]):
                if not changed.values[name].is_contiguous():
                    assert_refused(foothill, changed, name)
                changed = changed.with_value(name, call.values[name])
            changed.check(foothill)


def test_an_input_under_an_output_is_read_first(foothill, op):
    for call in some_calls(op, 4):
        for written, output in call.tensors("output"):
            for read, source in call.tensors("input"):
                for shift in (0, 16):
                    memory = junk(16 * math.ceil(max(source.nbytes, output.nbytes) / 16) + 16)
                    over = memory[shift:].view(output.dtype)[: output.numel()].view(output.shape)
                    under = memory.view(source.dtype)[: source.numel()].view(source.shape)
                    under.copy_(source)
                    call.with_tensor(read, under).with_tensor(written, over).check(foothill)


def test_unfused_on_a_lazy_stream(foothill, op, restart):
    restart(FOOTHILL_FUSION="off", FOOTHILL_STREAMS="lazy")
    for call in some_calls(op, 12):
        call.check(foothill)


def assert_refused(foothill, call, name, status=INVALID_ARGUMENT):
    before = call.snapshot()
    with pytest.raises(StatusError) as raised:
        foothill.bind(call.op, call.values.values())()
    assert raised.value.status == status
    assert re.match(rf"{call.op['name']}: .*\b{name}\b", str(raised.value))
    assert all(torch.equal(*pair) for pair in before), "a refused call wrote"


def test_refusals(foothill, op):
    for call in some_calls(op, 2):
        tensors = dict(call.tensors())
        for parameter in op["arguments"]:
            name = parameter["name"]
            if "*" in parameter["type"] and not parameter["optional"]:
                assert_refused(foothill, call.with_value(name, None), name, NULL_ARGUMENT)
            if name not in tensors or parameter["use"] == "unused":
                continue
            tensor = tensors[name]
            spoiled = [
                torch.zeros(tensor.shape, dtype=dtype)
                for dtype, (label, _) in DTYPES.items()
                if label not in parameter["dtypes"][CHIP]
            ]
            spoiled.append(tensor[(None,) * (9 - tensor.dim())])
            if parameter["role"] != "input" and tensor.numel() > 1 and op["name"] not in FILLS:
                spoiled.append(tensor.as_strided(tensor.shape, [0] * tensor.dim()))
            if parameter["role"] == "output" and tensor.numel() > 0:
                spoiled.append(torch.stack([tensor, tensor]))
            for other in spoiled:
                assert_refused(foothill, call.with_tensor(name, other), name)
