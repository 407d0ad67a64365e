"""Runs one sample on both devices, and says how the NPU's results differ."""

import contextlib
import math
from functools import partial

import torch
from comparison import TanhGelu
from torch.utils._pytree import keystr, tree_leaves_with_path

# An element may be off by this share of its own size plus a typical element's, or at least of 1.
TOLERANCES = {torch.float16: 2**-8, torch.bfloat16: 2**-5}
TOLERANCE_OF_FLOAT = 1e-4
SKIPPED = "the CPU refuses it"


def moved(device, widens, value):
    if not torch.is_tensor(value):
        return value
    dtype = torch.double if widens and value.is_floating_point() else value.dtype
    return value.detach().to(device, dtype, copy=True).requires_grad_(value.requires_grad)


def results(sample, device, widens=False):
    torch.manual_seed(0)
    with TanhGelu() if device == "cpu" else contextlib.nullcontext():
        tree = sample.run(device, partial(moved, device, widens))
    return {
        keystr(path): it.detach().cpu().to_dense() if torch.is_tensor(it) else it
        for path, it in tree_leaves_with_path(tree)
    }


def form_of(value):
    return f"{value.dtype} {list(value.shape)}" if torch.is_tensor(value) else type(value).__name__


def difference(actual, expected, dtype):
    if not torch.is_tensor(actual):
        if not isinstance(actual, int | float | complex):
            return None if actual == expected else f"{actual} for {expected}"
        actual, expected = torch.tensor(actual), torch.tensor(expected)
    tolerance = typical = 0
    if actual.is_floating_point() or actual.is_complex():
        tolerance = max(TOLERANCES.get(it, TOLERANCE_OF_FLOAT) for it in (dtype, actual.dtype))
        actual, expected = (it.to(actual.dtype).cdouble() for it in (actual, expected))
        typical = max(1, expected.abs().nan_to_num(0, 0).median().nan_to_num().item())
    agree = torch.isclose(actual, expected, tolerance, tolerance * typical, equal_nan=True)
    if agree.all():
        return None
    first = (str(it[~agree][0].item()).replace("+0j", "") for it in (actual, expected))
    return f"{(~agree).sum()} of {agree.numel()} differ, first {' for '.join(first)}"


def is_as_accurate(actual, expected, exact):
    """For sums that cancel. PyTorch's own tests of attention bound the error in this way."""
    errors = [(it.double() - exact).abs().max() for it in (actual, expected)]
    return actual.is_floating_point() and errors[0] <= 2 * errors[1] < math.inf


def verdict(sample, dtype):
    """None for a pass."""
    try:
        expected = results(sample, "cpu")
    except Exception:
        return SKIPPED
    try:
        actual = results(sample, "npu")
    except Exception as error:
        lines = str(error).splitlines() or [repr(error)]
        return next((it for it in lines if it.startswith(("aclnn", "aclop"))), lines[0])
    if actual.keys() != expected.keys():
        return f"it gives {' '.join(actual)} for {' '.join(expected)}"
    for name, value in actual.items():
        if form_of(value) != form_of(expected[name]):
            return f"{name} is {form_of(value)} for {form_of(expected[name])}"
        if sample.is_random or not (problem := difference(value, expected[name], dtype)):
            continue
        # The CPU has rounding errors too, which its result in double shows.
        with contextlib.suppress(Exception):
            exact = results(sample, "cpu", widens=True)[name]
            if not difference(value, exact, dtype) or is_as_accurate(value, expected[name], exact):
                continue
        return f"{name}: {problem}"
    return None
