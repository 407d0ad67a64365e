"""Particular refusals and faults of indexing, scatters, padding and what is built on them."""

import math

import pytest
import torch
from cases.tallies import bag_case
from harness.registry import call_of
from torch import ones, tensor

from bench.family.acl import StatusError

REFUSED = 161002
FAULT = 507035


def longs(*shape):
    return ones(shape, dtype=torch.long)


def bag(indices, offsets, mode=0, factors=None, has_last=False):
    inputs = ones(4, 2), tensor(indices), tensor(offsets, dtype=torch.long)
    outputs = ones(len(offsets), 2), longs(0), longs(len(offsets)), longs(0)
    return *inputs, False, mode, False, factors, has_last, -1, *outputs


def operator(foothill, name):
    return next(op for op in foothill.operators() if op["name"] == f"aclnn{name}")


REFUSALS = [
    ("ReflectionPad2d", (ones(1, 3, 4), [0, 0, 3, 0], ones(1, 6, 4)), "axis 1 .* gain 2 at most"),
    ("ReplicationPad1d", (ones(1, 3), [-2, -2], ones(1, 0)), "crop 3 at most"),
    ("ReplicationPad1d", (ones(1, 0), [1, 0], ones(1, 1)), "gain 0 at most"),
    ("ReplicationPad1d", (ones(1, 3), [2**63 - 1] * 2, ones(1, 1)), "padding is"),
    ("ReplicationPad1d", (ones(1, 3), [-(2**63)] * 2, ones(1, 1)), "padding is"),
    ("ReflectionPad1dBackward", (ones(1, 4), ones(1, 3), [1, 1], ones(1, 3)), "gradOutput has"),
    ("EmbeddingBag", bag([1], [0], mode=3), "mode is 3"),
    ("EmbeddingBag", bag([1], [0], mode=1, factors=ones(1)), "with perSampleWeights"),
    ("EmbeddingBag", bag([1], [], has_last=True), "offsets is empty"),
    ("EmbeddingRenorm", (ones(2, 2), longs(1), 1, math.nan), "normType is nan"),
    ("OneHot", (longs(2), -1, ones(1), ones(1), 0, ones(0, 2)), "numClasses is -1"),
    ("OneHot", (longs(2), 3, ones(1), ones(1), 2, ones(2, 3)), "axis is 2"),
    ("RepeatInterleave", (ones(3), longs(2), 2, ones(2)), r"repeats has shape \[2\]"),
    ("RepeatInterleave", (ones(0), longs(1), 2, ones(2)), "no slice to repeat"),
    ("RepeatInterleaveInt", (ones(3), 2**62, 6, ones(6)), "outputSize is 6"),
    ("Bincount", (longs(3), None, 5, longs(4)), "minlength is 5"),
    ("Histc", (ones(3), 0, 0, 1, ones(0)), "bins is 0"),
    ("Histc", (ones(3), 2, 1, 0, ones(2)), "min is 1 and max is 0"),
    ("Histc", (ones(3), 2, 0, math.inf, ones(2)), "max is inf"),
    ("UnfoldGrad", (ones(1, 2), [3], 0, 2, 0, ones(3)), "step is 0"),
    ("UnfoldGrad", (ones(1, 4), [3], 0, 4, 1, ones(3)), "size is 4"),
    ("InplaceIndexCopy", (ones(3), 0, longs(2), ones(())), "source has shape"),
    ("InplacePut", (ones(3), longs(2), ones(3), False), "source has shape"),
    ("InplaceScatterReduce", (ones(3), 0, longs(1), ones(1), 6, True), "reduce is 6"),
    ("InplaceScatterReduce", (ones(3) * 1j, 0, longs(1), ones(1) * 1j, 3, True), "no order"),
    ("ForeachRoundOffNumberV2", ([ones(1)], 4, [ones(1)]), "roundMode is 4"),
    ("ForeachAddcmulScalarList", (*[[ones(1)]] * 3, ones(2), [ones(1)]), "scalars has shape"),
    ("InplaceRReluWithNoise", (ones(1), ones(1), 0.5, 0.25, True, 0, 0), "lower is 0.5"),
]

FAULTS = [
    ("EmbeddingBag", bag([1, 4], [0]), "indices holds 4"),
    ("EmbeddingBag", bag([1, 2], [1]), "offsets does not start with 0"),
    ("EmbeddingBag", bag([1, 2], [0, 2, 1]), "offsets holds"),
    ("EmbeddingBag", bag([1, 2], [0, 3]), "offsets holds"),
    ("EmbeddingRenorm", (ones(2, 2), tensor([2]), 1, 2), "indices holds 2"),
    ("RepeatInterleave", (ones(2), tensor([3, -1]), 2, ones(2)), "repeats holds a negative"),
    ("RepeatInterleave", (ones(2), tensor([1, 2]), 2, ones(2)), "repeats does not add up"),
    ("RepeatInterleaveTensor", (tensor([2**62] * 4 + [2]), 2, longs(2)), "does not add up"),
    ("RepeatInterleaveGrad", (ones(4), tensor([1, 2]), 0, ones(2)), "repeats does not add up"),
    ("Bincount", (tensor([-1], dtype=torch.int8), None, 0, longs(4)), "self holds -1"),
    ("Bincount", (tensor([4]), None, 0, longs(4)), "self holds 4"),
    ("Histc", (tensor([1, math.nan]), 2, 0, 0, ones(2)), "self has no finite range"),
    ("Take", (ones(2, 2), tensor([-5]), ones(1)), "index holds -5"),
    ("Take", (ones(0), tensor([0]), ones(1)), "index holds 0"),
    ("InplacePut", (ones(2, 2), tensor([4]), ones(1), True), "index holds 4"),
    ("IndexAdd", (ones(2), 0, tensor([-1]), ones(1), 1, ones(2)), "index holds -1"),
    ("InplaceIndexFill", (ones(2), 0, tensor([2]), 1), "index holds 2"),
    ("InplaceMaskedScatter", (ones(3), ones(3).bool(), ones(2)), "source has fewer"),
    ("InplaceMaskedScatter", (ones(3), ones(3).bool(), ones(0)), "source has fewer"),
    ("NormalFloatTensor", (0, -ones(1), 0, 0, ones(1)), "std holds a negative"),
]


@pytest.mark.parametrize(
    ("status", "name", "values", "message"),
    [(REFUSED, *it) for it in REFUSALS] + [(FAULT, *it) for it in FAULTS],
)
def test_bad_arguments(foothill, restart, status, name, values, message):
    restart()
    with pytest.raises(StatusError, match=message) as raised:
        foothill.bind(operator(foothill, name), values)()
    assert raised.value.status == status


@pytest.mark.parametrize("mode", [0, 2])
def test_bags_whose_rows_come_in_parts(foothill, mode):
    """The elements are whole numbers, so that the long sums are exact."""
    torch.manual_seed(0)
    weight, indices = (9 * torch.randn(500, 256)).round(), torch.randint(500, (9000,))
    case = bag_case(weight, indices, [0, 4000, 4200, 9000], mode, padding=3)
    call_of(operator(foothill, "EmbeddingBag"), torch.float32, *case).check(foothill)


def test_an_element_on_an_edge_falls_in_the_bin_that_pytorch_chooses(foothill):
    x, out = torch.arange(101) / 100, ones(100)
    foothill.bind(operator(foothill, "Histc"), (x, 100, 0, 1, out))()
    assert torch.equal(out, x.histc(100, 0, 1))


def test_indices_of_one_byte(foothill):
    x, index, out = torch.arange(200.0), tensor([199, 0, 3, 3]), ones(4)
    narrow = index.byte()
    foothill.bind(operator(foothill, "Gather"), (x, 0, narrow, out))()
    assert torch.equal(out, x.gather(0, index))
    sums = ones(200)
    foothill.bind(operator(foothill, "ScatterAdd"), (x, 0, narrow, out, sums))()
    assert torch.equal(sums, x.scatter_add(0, index, out))
