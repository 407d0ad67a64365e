"""Element-wise operators that are formulas."""

import math
from itertools import product

import torch
from harness.cases import cases, wide


@cases("LessScalar")
def _(draw):
    for shape, other in product(((3, 20), ()), (1, 0.5, -1.5, 1000, -1000, math.inf, math.nan)):
        x = draw(*shape, special=True)
        yield {"self": x, "other": other, "out": torch.bool}, x.double() <= other


@cases("MaskedScale")
def _(draw):
    for shape, dtype in product(((3, 20), (), (0,)), (torch.uint8, torch.bool, torch.float16)):
        x, mask = draw(*shape), torch.randint(3, shape).to(dtype)
        yield {"self": x, "mask": mask, "scale": 1.3}, wide(x) * mask * 1.3


@cases("Quantize")
def _(draw):
    dtypes, kinds = (torch.int8, torch.uint8, torch.int32), (None, torch.int32, torch.bfloat16)
    for dtype, (axis, count), kind in product(dtypes, ((5, 1), (0, 3), (-1, 20)), kinds):
        # Powers of 2 divide exactly, and give ties and values beyond each range.
        x = draw(3, 20) if draw.is_integer else (draw(3, 20) * 16).round() / 2
        scales = 2.0 ** torch.tensor([0, -3, -30, 1]).repeat(5)[:count]
        zeros = torch.randint(-9, 9, (count,)).to(kind) if kind else None
        view = (-1, 1) if axis == 0 else (-1,)
        levels, shift = x.double() / scales.view(view), zeros.view(view) if kind else 0
        levels = (levels + shift).round() if kind == torch.bfloat16 else levels.round() + shift
        given = {"x": x, "scales": scales, "zeroPoints": zeros, "dtype": dtype, "axis": axis}
        yield given | {"out": dtype}, levels.clamp(torch.iinfo(dtype).min, torch.iinfo(dtype).max)
