"""Refusals, faults and extremes of pooling, resampling and convolution."""

import math

import pytest
import torch
from harness.cases import gradients
from torch import ones
from torch.nn import functional

from bench.family.acl import StatusError

INVALID_ARGUMENT = 161002
DEVICE_FAULT = 507035
LARGEST = 2**31 - 1


@pytest.fixture
def run(foothill):
    operators = {op["name"]: op for op in foothill.operators()}
    return lambda name, *values: foothill.bind(operators[f"aclnn{name}"], values)()


def repeated(*shape):
    return ones(()).expand(shape)


IMAGE, OUT = ones(1, 1, 2, 2), ones(1, 1, 2, 2)
VOLUME, CELL = ones(1, 2, 2, 2), ones(1, 1, 1, 1)
INDEX = torch.zeros(1, 1, 1, 1, dtype=torch.int32)
REFUSALS = [
    ("paddings", "AvgPool3d", VOLUME, [2], [], [0, 0, 2], False, False, 0, CELL),
    ("out", "AvgPool2d", IMAGE.long(), [2], [], [0], False, False, 0, 0, CELL),
    ("self", "AdaptiveAvgPool2d", ones(1, 1, 0, 2), [2, 2], OUT),
    ("self", "AdaptiveAvgPool2d", repeated(1, 1, 1, 2**60 + 1), [1, 16], ones(1, 1, 1, 16)),
    ("outputSize", "AdaptiveAvgPool2d", IMAGE, [2, -2], OUT),
    ("gradOutput", "AdaptiveAvgPool2dBackward", ones(1, 2, 2, 2), IMAGE, OUT),
    ("indices", "AdaptiveMaxPool2d", repeated(1, 1, 2**16, 2**16), [1, 1], CELL, INDEX),
    (
        "kernelSize",
        "MaxPool3dWithArgmax",
        VOLUME,
        [LARGEST],
        [],
        [LARGEST // 2],
        [1],
        False,
        CELL,
        INDEX,
    ),
    ("indices", "MaxUnpool2d", IMAGE, INDEX, [2, 2], OUT),
    ("outputSize", "UpsampleBilinear2d", IMAGE, [2, 0], False, 0, 0, OUT),
    ("inputSize", "UpsampleNearest2dBackward", IMAGE, [2, 2], [2, 2], 0, 0, OUT),
    ("mode", "Resize", IMAGE, [1, 1, 1, 1], "cubic", OUT),
    ("scales", "Resize", IMAGE, [1, 2, 1, 1], "nearest", OUT),
    ("scales", "Resize", IMAGE, [1, 1, 1, 2], "nearest", OUT),
    ("scales", "Resize", IMAGE, [1, 1, 1, math.nan], "nearest", OUT),
    ("paddingMode", "GridSampler2D", IMAGE, ones(1, 2, 2, 2), 0, 3, False, OUT),
    ("grid", "GridSampler2D", IMAGE, ones(1, 2, 2, 3), 0, 0, False, OUT),
    ("size", "AffineGrid", ones(1, 2, 3), [1, 2, 2], False, ones(1, 2, 2, 2)),
    ("gradOutput", "Im2colBackward", ones(1, 4, 2), [2, 2], [2], [1], [0], [1], OUT),
    ("weight", "ConvDepthwise2d", IMAGE, CELL, [2, 2], None, [1], [0], [1], OUT, 0),
    ("weight", "ConvTbc", ones(2, 1, 1), ones(3, 1, 1), ones(1), 0, ones(0, 1, 1), 0),
    (
        "output",
        "Convolution",
        IMAGE.cfloat(),
        CELL.cfloat(),
        None,
        [1],
        [0],
        [1],
        False,
        None,
        1,
        OUT,
        0,
    ),
]


@pytest.mark.parametrize("refusal", REFUSALS, ids=lambda it: f"{it[1]}-{it[0]}")
def test_a_refusal_names_the_argument(run, refusal):
    culprit, *call = refusal
    with pytest.raises(StatusError, match=rf": .*\b{culprit}\b") as raised:
        run(*call)
    assert raised.value.status == INVALID_ARGUMENT


@pytest.mark.parametrize("index", [-2, 4])
def test_a_position_outside_the_plane_faults(run, restart, index):
    calls = (
        ("MaxUnpool2d", CELL, INDEX + index, [2, 2], OUT.clone()),
        ("AdaptiveMaxPool2dBackward", CELL, IMAGE, INDEX + index, OUT.clone()),
    )
    for call in calls:
        with pytest.raises(StatusError, match=f"indices holds {index}") as raised:
            run(*call)
        assert raised.value.status == DEVICE_FAULT
        restart()


def test_a_pooling_window_of_padding_has_no_position(run):
    window = ([2], [1], [1], [3], False)
    out, indices, slopes = CELL.clone(), INDEX.clone(), OUT.clone()
    run("MaxPool2dWithIndices", IMAGE, *window, out, indices)
    run("MaxPool2dWithIndicesBackward", CELL, IMAGE, indices, *window, slopes)
    assert (out.item(), indices.item(), slopes.any()) == (-math.inf, -1, False)


def test_the_gradient_of_a_huge_pooling_window_is_quick(run):
    slopes = OUT.clone()
    run(
        "AvgPool2dBackward",
        IMAGE,
        IMAGE,
        [LARGEST],
        [1],
        [LARGEST // 2],
        False,
        False,
        0,
        0,
        slopes,
    )
    assert torch.equal(slopes, IMAGE)


@pytest.mark.parametrize("scale", [1e-300, 1e300, math.inf, math.nan])
def test_any_scale_upsamples_from_within_the_input(run, scale):
    for name in ("Bilinear2d", "Bicubic2d", "Bilinear2dAA", "Bicubic2dAA", "NearestExact2d"):
        out = ones(1, 1, 3, 5)
        aligns = [] if "Nearest" in name else [False]
        run(f"Upsample{name}", IMAGE, [3, 5], *aligns, scale, scale, out)
        assert out.isfinite().all()


def test_any_grid_samples_from_within_the_input(run):
    grid = torch.tensor([math.nan, math.inf, -math.inf, 1e30]).view(1, 2, 2, 1).repeat(1, 1, 1, 2)
    for mode in range(3):
        for padding in range(3):
            out = OUT.clone()
            run("GridSampler2D", IMAGE, grid, mode, padding, True, out)
            if mode == 0 and padding == 0:
                expected = functional.grid_sample(IMAGE, grid, align_corners=True)
                torch.testing.assert_close(out, expected, equal_nan=True)
            else:
                assert mode == 2 or torch.equal(out, IMAGE * (padding > 0))


def test_a_double_convolution_of_several_products(run):
    x, weight = (torch.randn(it, dtype=torch.double) for it in ((2, 4, 40, 40), (6, 2, 4, 5)))
    expected = functional.conv2d(x, weight, groups=2)
    dy = torch.randn_like(expected)
    out, dx, dw = map(torch.empty_like, (expected, x, weight))
    window = ([1], [0], [1], False, None, 2)
    run("Convolution", x, weight, None, *window, out, 0)
    run("ConvolutionBackward", dy, x, weight, None, *window, [True, True, False], 0, dx, dw, None)
    slopes = gradients(lambda *leaves: functional.conv2d(*leaves, groups=2), dy, x, weight)
    torch.testing.assert_close((out, dx, dw), (expected, *slopes), rtol=0, atol=1e-11)
