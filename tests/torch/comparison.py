"""Runs a function on both devices, and compares what it returns."""

import torch
from torch.overrides import TorchFunctionMode


class TanhGelu(TorchFunctionMode):
    """The NPU computes GELU's tanh form whichever is asked for, so the CPU is given that too."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        if function is torch.nn.functional.gelu:
            kwargs = {"approximate": "tanh"}
        return function(*args, **(kwargs or {}))


def assert_same(actual, expected, tolerance=1e-5):
    """The error of floats is measured against the largest one; other dtypes must be equal."""
    assert actual.device.type == "npu"
    largest = 0
    if expected.is_floating_point():
        largest = expected.nan_to_num(0, 0, 0).abs().max().item()
    torch.testing.assert_close(
        actual.cpu(), expected, rtol=0, atol=tolerance * largest, equal_nan=True
    )


def assert_devices_agree(function, tolerance=1e-5):
    """`function` takes a device's name, and returns a dictionary of tensors."""
    torch.manual_seed(0)
    with TanhGelu():
        expected = function("cpu")
    torch.manual_seed(0)
    actual = function("npu")
    assert expected
    assert actual.keys() == expected.keys()
    for name, tensor in expected.items():
        try:
            assert_same(actual[name], tensor, tolerance)
        except AssertionError as error:
            raise AssertionError(f"{name}: {error}") from None


def gradients(model):
    """As one vector, since a gradient that is zero in theory has no scale of its own."""
    return torch.cat([p.grad.flatten() for p in model.parameters() if p.grad is not None])
