"""Checks every element-wise operator against PyTorch, so that a misread meaning cannot hide in both
a kernel and its reference. `make test-oracle` runs it; the argument is the path of libfoothill.so.

PyTorch gives the result's dtype, and its values from inputs widened to double.
"""

import math
import sys
import warnings
from pathlib import Path

import torch

from bench.family.acl import DTYPES, Foothill, takes
from bench.family.calls import in_prototype_order, is_in_place, make_inputs, twin_results
from bench.family.twins import twin_of

SHAPE = (3, 5, 26)
# Where piecewise functions change, and what their scalars are.
CORNERS = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, -1.5, 2.0, 2.5, 3.0, -3.0]
NOT_FINITE = [math.nan, math.inf, -math.inf]

# Where Foothill departs from PyTorch, docs/operators.md says so too.
# Dtypes that PyTorch has and Foothill refuses:
WHOLE = (torch.int8, torch.int16, torch.int32, torch.int64, torch.uint8)
COMPLEX = (torch.complex64, torch.complex128)
REFUSED = {
    # as the vendor's pages do
    "Ceil": WHOLE,
    "FmodTensor": (torch.int16,),
    "IsNegInf": (torch.float64,),
    # for want of COMPLEX32, or of a complex kernel
    **dict.fromkeys(("Complex", "Polar"), (torch.float16,)),
    **dict.fromkeys(("LogAddExp", "Silu", "SiluBackward", "SwiGlu"), COMPLEX),
    # PyTorch has no such operator, and the formula that stands for it takes anything
    **dict.fromkeys(
        ("ClippedSwiglu", "FastGelu", "FastGeluBackward"), (*WHOLE, *COMPLEX, torch.bool)
    ),
}
# At an infinity these give the limit, where PyTorch has NaN. Its cast to an integer is undefined.
FINITE_ONLY = ("Cast", "DivMod", "DivMods", "FloorDivide", "FloorDivides", "Hardswish")
# PyTorch drops a scalar's fraction if the result is an integer.
FRACTION_REFUSED = ("Addcmul", "Hardtanh", "Threshold", "ThresholdBackward")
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


def check(foothill, op, settings, dtype):
    """Whether the case could be compared."""
    inputs = make_inputs(op, settings, SHAPE, dtype, drawing(op, dtype))
    try:
        models = twin_results(op, inputs)
    except (RuntimeError, TypeError):
        return False
    name = short_name(op)
    if name in FRACTION_REFUSED and dtype in WHOLE and any(value % 1 for value in settings):
        return False
    if not takes(op, dtype):
        assert dtype in REFUSED.get(name, ()), "PyTorch takes this dtype"
        return False
    if is_in_place(op) and not torch.can_cast(models[0].dtype, dtype):
        return False
    wanted = twin_results(op, list(map(widened, inputs)))
    outputs = [torch.ones_like(model) for model in models]
    if is_in_place(op):
        inputs[0] = outputs[0] = inputs[0].clone()
    foothill.bind(op, in_prototype_order(op, inputs, outputs))()
    for got, result in zip(outputs, wanted, strict=True):
        assert_close(got.float() if name in FLOAT_PRECISION and got.itemsize == 8 else got, result)
    return True


def main():
    warnings.simplefilter("ignore")
    foothill = Foothill(Path(sys.argv[1]))
    operators = foothill.operators("elementwise")
    failures, compared = [], 0
    for op in operators:
        before = compared
        for settings in twin_of(op["name"]).settings:
            for dtype in DTYPES:
                try:
                    compared += check(foothill, op, settings, dtype)
                except (AssertionError, RuntimeError) as error:
                    failures.append(
                        f"{op['name']} {dtype} {settings}: {' '.join(str(error).split())}"
                    )
        if compared == before:
            failures.append(f"{op['name']}: no case could be compared")
    print(*failures, sep="\n")
    print(
        f"{len(operators)} operators against PyTorch {torch.__version__}: "
        f"{compared} cases agree, {len(failures)} fail"
    )
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
