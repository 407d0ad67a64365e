"""Particular refusals, and sizes that the cases are too small to reach."""

import math

import pytest
import torch

from bench.family.acl import StatusError

INVALID_ARGUMENT = 161002
DEVICE_FAULT = 507035


@pytest.fixture
def run(foothill):
    operators = {op["name"]: op for op in foothill.operators()}
    return lambda name, *values: foothill.bind(operators[f"aclnn{name}"], values)()


def floats(*shape):
    return torch.zeros(shape)


def longs(*shape):
    return torch.zeros(shape, dtype=torch.long)


def repeated(*shape):
    return floats().expand(shape)


REFUSALS = [
    ("self", "Amax", floats(0, 2), [0], False, floats(2)),
    ("p", "Renorm", floats(2, 2), -1, 0, 1, floats(2, 2)),
    ("maxNorm", "Renorm", floats(2, 2), 2, 0, -1, floats(2, 2)),
    ("p", "Cdist", floats(2, 3), floats(2, 3), math.nan, 0, floats(2, 2)),
    ("x2", "Cdist", floats(2, 3), floats(2, 4), 2, 0, floats(2, 2)),
    ("x1", "Cdist", repeated(2**20, 2**30), repeated(2**20, 2**30), 2, 0, floats(2, 2)),
    ("self", "Pdist", repeated(2**40, 1), 2, floats(1)),
    ("k", "Kthvalue", floats(3), 4, 0, False, floats(), longs()),
    ("k", "Kthvalue", floats(3), 0, 0, False, floats(), longs()),
    ("self", "MedianDim", floats(0), 0, False, floats(), longs()),
    ("self", "Median", longs(0), longs()),
    ("self", "SearchSorted", floats(2, 3), floats(3, 3), False, False, None, longs(3, 3)),
    ("sorter", "SearchSorted", floats(3), floats(1), False, False, longs(2), longs(1)),
    ("out", "SearchSorted", floats(3), floats(1), True, False, None, longs(1)),
    ("n", "Eye", -1, 2, floats(0, 2)),
    ("selfRef", "InplaceFillDiagonal", floats(2, 2, 3), 1, False),
    ("steps", "Linspace", 0, 1, -1, floats(0)),
    ("step", "Range", 0, 1, 0, floats(1)),
    ("out", "Range", 0, 1e300, 1e-300, floats(1)),
    ("dims", "Flip", floats(2), [0, -1], floats(2)),
    ("groups", "ChannelShuffle", floats(1, 4, 1), 3, floats(1, 4, 1)),
    ("groups", "ChannelShuffle", floats(1, 4, 1), 0, floats(1, 4, 1)),
    ("steps", "SliceV2", floats(2), [0], [2], [0], [0], floats(2)),
    ("splitSize", "SplitWithSize", floats(3), [2, 2], 0, [floats(2), floats(2)]),
    ("splitSections", "SplitTensor", floats(3), 0, 0, [floats(3)]),
    ("out", "SplitTensor", floats(3), 1, 0, [floats(1)]),
    ("numChunks", "ChunkCat", [floats(3)], 0, 0, floats(0, 3)),
    ("batch2", "Addbmm", floats(1), floats(2, 1, 1), floats(3, 1, 1), 1, 1, floats(1, 1), 0),
    ("alpha", "Addr", longs(1), longs(1), longs(1), 1, 0.5, longs(1, 1)),
    ("other", "LinalgCross", floats(3), floats(1), 0, floats(3)),
    ("scales", "Quantize", floats(3), floats(2), None, torch.int32, 0, longs(3).int()),
]


@pytest.mark.parametrize("row", REFUSALS, ids=lambda row: f"{row[1]}-{row[0]}")
def test_refusals(run, row):
    culprit, name, *values = row
    with pytest.raises(StatusError, match=rf"aclnn{name}: {culprit}\b") as raised:
        run(name, *values)
    assert raised.value.status == INVALID_ARGUMENT


def test_a_sorter_out_of_range_is_a_fault(run):
    with pytest.raises(StatusError, match="sorter") as raised:
        run("SearchSorted", floats(2), floats(1), False, False, torch.tensor([0, 2]), longs(1))
    assert raised.value.status == DEVICE_FAULT


def test_a_small_variance_beside_a_large_mean(run):
    x, out = torch.tensor([0.0, 1.0, 1.0]) + 2**23, floats()
    run("VarCorrection", x, [0], 1, False, out)
    assert out.item() == pytest.approx(1 / 3)


@pytest.mark.parametrize("p", [1.5, 2, math.inf])
@pytest.mark.parametrize("batch, rows", [(2, 150), (7, 30)])
def test_distances_in_several_blocks(run, p, batch, rows):
    torch.manual_seed(0)
    x1, x2 = torch.randn(batch, rows, 70).double(), torch.randn(110, 70).double()
    wanted = torch.cdist(x1.requires_grad_(), x2, p, "donot_use_mm_for_euclid_dist")
    grad, distances, slopes = (
        torch.randn_like(wanted),
        torch.empty_like(wanted),
        torch.empty_like(x1),
    )
    run("Cdist", x1, x2, p, 0, distances)
    run("CdistBackward", grad, x1, x2, distances, p, slopes)
    torch.testing.assert_close(distances, wanted)
    torch.testing.assert_close(slopes, torch.autograd.grad(wanted, x1, grad)[0])


def test_a_long_list(run):
    x, out = torch.arange(20_000), longs(20_000)
    run("Cat", list(x.split(1)), 0, out)
    assert torch.equal(out, x)
