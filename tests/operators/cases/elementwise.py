"""The calls of the element-wise operators, from their twins in bench/family/twins.py.

PyTorch gives the result's dtype, and its values from inputs widened to double.
"""

import math

import torch
from harness.call import Call

from bench.family.acl import takes
from bench.family.calls import in_prototype_order, is_in_place, make_inputs, twin_results
from bench.family.twins import twin_of

SHAPE = (3, 5, 26)
# Where piecewise functions change, and what their scalars are.
CORNERS = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, -1.5, 2.0, 2.5, 3.0, -3.0]
NOT_FINITE = [math.nan, math.inf, -math.inf]

# Where Foothill departs from PyTorch, docs/operators.md says so too.
# Dtypes that PyTorch has and Foothill refuses:
INTEGERS = (torch.int8, torch.int16, torch.int32, torch.int64, torch.uint8)
COMPLEX = (torch.complex64, torch.complex128)
REFUSED = {
    # as the vendor's pages do
    "Ceil": INTEGERS,
    "FmodTensor": (torch.int16,),
    "IsNegInf": (torch.float64,),
    # for want of COMPLEX32, or of a complex kernel
    **dict.fromkeys(("Complex", "Polar"), (torch.float16,)),
    **dict.fromkeys(("LogAddExp", "Silu", "SiluBackward", "SwiGlu"), COMPLEX),
    # PyTorch has no such operator, and the formula that stands for it takes anything
    **dict.fromkeys(
        ("ClippedSwiglu", "FastGelu", "FastGeluBackward"), (*INTEGERS, *COMPLEX, torch.bool)
    ),
}
# At an infinity these give the limit, where PyTorch has NaN. Its cast to an integer is undefined.
FINITE_ONLY = ("Cast", "DivMod", "DivMods", "FloorDivide", "FloorDivides", "Hardswish")
# The angle of -0 is π, as atan2 has it. PyTorch 2.14 gives 0.
UNSIGNED_ZERO = ("AngleV2",)
# PyTorch's 1/6 is a float, even among doubles.
FLOAT_PRECISION = ("HardsigmoidBackward",)


def short_name(op):
    return op["name"].removeprefix("aclnn").removeprefix("Inplace")


def drawing(op, dtype):
    name = short_name(op)
    # A composed function gives its limit at an infinity, where PyTorch often has NaN.
    is_finite = op["accuracy"] == "near" or name in FINITE_ONLY or not dtype.is_floating_point

    def draw(index, shape, own, values):
        generator = torch.Generator().manual_seed(index)
        parts = torch.empty(2, math.prod(shape), dtype=torch.float64)
        parts.uniform_(*values, generator=generator)
        special = [corner for corner in CORNERS if values[0] <= corner <= values[1]]
        special = [abs(it) if it == 0 and name in UNSIGNED_ZERO else it for it in special]
        special = torch.tensor(special + ([] if is_finite else NOT_FINITE), dtype=torch.float64)
        if shape:
            picks = torch.randint(len(special), (len(parts[0]) // 2,), generator=generator)
            parts[0, : len(picks)] = special[picks]
        if own == torch.bool:
            return (parts[0] > (0 if values[0] <= 0 else values[0] - 1)).view(shape)
        if own.is_complex:
            return torch.complex(*parts).to(own).view(shape)
        return (parts[0] if own.is_floating_point else parts[0].long()).to(own).view(shape)

    return draw


def widened(value):
    if not isinstance(value, torch.Tensor) or not (value.is_floating_point() or value.is_complex()):
        return value
    return value.to(torch.complex128 if value.is_complex() else torch.float64)


def assert_close(got, wanted):
    wanted = wanted.to(got.dtype)
    epsilon = torch.finfo(got.dtype).eps if got.is_floating_point() or got.is_complex() else 0
    relative, absolute = (epsilon, epsilon / 64) if got.dtype.itemsize == 2 else (64 * epsilon,) * 2
    torch.testing.assert_close(got, wanted, rtol=relative, atol=absolute, equal_nan=True)


def call_of(op, settings, dtype):
    """None if the two cannot be compared."""
    inputs = make_inputs(op, settings, SHAPE, dtype, drawing(op, dtype))
    try:
        models = twin_results(op, inputs)
    except (RuntimeError, TypeError):
        return None
    name = short_name(op)
    if not takes(op, dtype):
        assert dtype in REFUSED.get(name, ()), "PyTorch takes this dtype"
        return None
    if is_in_place(op) and not torch.can_cast(models[0].dtype, dtype):
        return None
    wanted = twin_results(op, list(map(widened, inputs)))
    outputs = [torch.ones_like(model) for model in models]
    if is_in_place(op):
        inputs[0] = outputs[0] = inputs[0].clone()
    names = [argument["name"] for argument in op["arguments"]]
    values = dict(zip(names, in_prototype_order(op, inputs, outputs), strict=True))
    written = [name for name in names if any(values[name] is output for output in outputs)]

    def compare(got, result):
        assert_close(got.float() if name in FLOAT_PRECISION and got.itemsize == 8 else got, result)

    return Call(op, values, dict(zip(written, wanted, strict=True)), compare)


def calls_of(op, dtype):
    calls = (call_of(op, settings, dtype) for settings in twin_of(op["name"]).settings)
    return [call for call in calls if call is not None]
