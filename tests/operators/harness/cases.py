"""What the files in cases/ are written with.

A function there yields pairs: the arguments by name, and what PyTorch gives on the inputs widened,
in the order of the outputs. An argument that is not named is null or 0. An output that is named has
that dtype, or is that tensor; the others have the dtype under test, or are null if their result is.
"""

import math

import numpy as np
import torch

CASES = {}
FLAGS = (False, True)


def cases(*names):
    """With several names, the function gets the name too."""

    def register(function):
        for name in names:
            CASES[name] = function if len(names) == 1 else lambda d, n=name: function(d, n)
        return function

    return register


class Draw:
    def __init__(self, dtype):
        self.dtype = dtype
        self.is_integer = not (dtype.is_floating_point or dtype.is_complex)
        torch.manual_seed(0)

    def __call__(self, *shape, special=False):
        if self.is_integer:
            return torch.randint(-3, 4, shape).to(self.dtype)
        values = torch.randn(shape, dtype=torch.cdouble if self.dtype.is_complex else torch.double)
        for value in (math.nan, math.inf, -math.inf, 1.0) if special else ():
            values[torch.rand(shape) < 0.06] = value
        return values.to(self.dtype)


def wide(x):
    if x is None:
        return None
    return x.to(torch.cdouble if x.is_complex() else torch.double if x.is_floating_point() else int)


def packed_bits(kept):
    """A dropout mask: a bit for each element, lowest first, padded to a multiple of 128."""
    bits = np.pad(kept.flatten().numpy(), (0, -kept.numel() % 128))
    return torch.from_numpy(np.packbits(bits, bitorder="little"))


def gradients(function, slopes, *inputs):
    """Those of the function at the inputs widened, from PyTorch's autograd."""
    leaves = [wide(it).clone().requires_grad_() for it in inputs]
    return torch.autograd.grad(function(*leaves), leaves, wide(slopes))


def of_self(name, function, names, settings, first="self", shape=(2, 4, 5)):
    """The cases of an operator whose arguments are PyTorch's, in the order of `names`."""

    @cases(name)
    def _(draw):
        for values in settings:
            x = draw(*shape, special=True)
            yield {first: x} | dict(zip(names.split(), values, strict=True)), function(x, *values)
