"""The core five, printing, random tensors, and the programs that the docs show."""

import math
import re
import runpy

import pytest
import torch
from comparison import assert_devices_agree, assert_same
from processes import SOURCE

CORE_FIVE = {
    "sigmoid": torch.sigmoid,
    "ceil": torch.ceil,
    "fmod": lambda x: torch.fmod(x, x[1]),
    "eq": lambda x: x == 2.5,
    "isneginf": torch.isneginf,
}


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("name", CORE_FIVE)
def test_core_five(name, dtype):
    def compute(device):
        x = torch.randn(37, 50) * 4
        x[0, :6] = torch.tensor([2.5, 0.0, -0.0, math.inf, -math.inf, math.nan])
        x = x.to(device, dtype)
        return {"dense": CORE_FIVE[name](x), "strided": CORE_FIVE[name](x.T[::2])}

    assert_devices_agree(compute, 2 * torch.finfo(dtype).eps if name == "sigmoid" else 0)


@pytest.mark.parametrize(
    "tensor",
    [
        torch.tensor([[1.5, -2.25], [math.inf, math.nan]]),
        torch.tensor([1e-9, 1e9]),
        torch.arange(2000.0),
        torch.tensor([3, -4]),
        torch.tensor([True, False]),
        torch.tensor(0.5, dtype=torch.bfloat16),
    ],
    ids=["float", "scientific", "long", "integer", "bool", "scalar"],
)
def test_printing(tensor):
    assert re.sub(r",\s+device='npu:0'", "", str(tensor.npu())) == str(tensor)
    assert "npu:0" in str(tensor.npu())


@pytest.mark.parametrize(
    ("draw", "mean", "deviation"), [(torch.randn, 0, 1), (torch.rand, 0.5, 12**-0.5)]
)
def test_random_tensors_follow_the_seed(draw, mean, deviation):
    count = 100_000
    torch.manual_seed(1)
    first, second = draw(count, device="npu"), draw(count, device="npu")
    torch.manual_seed(1)
    assert_same(draw(count, device="npu"), first.cpu(), 0)
    bound = 5 / math.sqrt(count)  # five standard errors
    scores = (torch.stack([first, second]).cpu() - mean) / deviation
    assert scores.mean(dim=1).abs().max() < bound
    assert (scores.std(dim=1) - 1).abs().max() < bound
    assert scores.prod(dim=0).mean().abs() < bound


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x.expand(4, 3).fill_(2),
        lambda x: x.as_strided((2, 2), (1, 1)).fill_(5),
        lambda x: x[:, None].expand(3, 4).zero_(),
        lambda x: torch.view_as_real(torch.complex(x, x * x).sgn()),
        lambda x: torch.addcdiv(x.long(), x, x.int() + 2),
        lambda x: torch.nn.functional.hardtanh(x.long(), -0.5, 2.5),
        lambda x: x.gather(0, x[:0].byte()).sum(),
        lambda x: torch.grid_sampler(
            x.expand(1, 1, 3, 3), (x[:2] / 0).view(1, 1, 1, 2), 0, 0, True
        ),
    ],
)
def test_operands_that_only_pytorch_sends(function):
    def compute(device):
        x = torch.tensor([-1.0, 0.0, 3.0], device=device)
        return {"result": function(x), "x": x}

    assert_devices_agree(compute)


def test_a_convolution_takes_a_padding_for_each_side():
    x, weight = torch.randn(2, 3, 5, 6), torch.randn(4, 3, 3, 3)
    result = torch._nnpack_spatial_convolution(x.npu(), weight.npu(), None, (1, 2))
    assert_same(result, torch.nn.functional.conv2d(x, weight, padding=(1, 2)))


def test_a_fallback_to_the_cpu_shows_on_stderr(capfd):
    """The fixture no_cpu_fallback depends on this."""
    torch.linalg.eigh(torch.eye(3).npu())
    assert "fall back to run on the CPU" in capfd.readouterr().err


def test_a_legacy_operator_is_named_and_the_program_goes_on():
    x = torch.ones(1, 1, 2, 2, 2).npu()
    with pytest.raises(RuntimeError, match="Conv3D"):
        torch.ops.aten.slow_conv3d_forward(x, x, [2, 2, 2], None, [1, 1, 1], [0, 0, 0])
    assert (x + x).sum().item() == 16


@pytest.mark.parametrize("page", ["README.md", "README.zh-CN.md", "docs/pytorch.md"])
def test_the_docs_show_real_output(page, capfd):
    text = (SOURCE / page).read_text(encoding="utf-8")
    code, shown = re.search(r"```python\n(.*?)```\s+```\n.*?\n(.*?)```", text, re.DOTALL).groups()
    exec(code, {})
    assert capfd.readouterr().out == shown


def test_the_example_learns():
    assert runpy.run_path(str(SOURCE / "examples/train.py"))["accuracy"].item() > 0.95
