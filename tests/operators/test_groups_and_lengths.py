"""Impossible lengths and lists of groups, in the CTC loss and the grouped products."""

import re

import pytest
import torch
from harness.registry import calls_of

from bench.family.acl import StatusError

INVALID_ARGUMENT = 161002
DEVICE_FAULT = 507035


def assert_fails(foothill, name, chosen, changes, message, status):
    """Changes the first case that has the chosen values."""
    op = next(it for it in foothill.operators("structured") if it["name"] == f"aclnn{name}")
    calls = calls_of(op, torch.float32)
    values = next(it.values for it in calls if all(it.values[k] == v for k, v in chosen.items()))
    with pytest.raises(StatusError, match=re.escape(message)) as raised:
        foothill.bind(op, (values | changes).values())()
    assert raised.value.status == status


@pytest.mark.parametrize("name", ["CtcLoss", "CtcLossBackward"])
@pytest.mark.parametrize(
    ("changes", "message", "status"),
    [
        ({"blank": 4}, "blank is 4", INVALID_ARGUMENT),
        ({"inputLengths": [10] * 6}, "inputLengths", INVALID_ARGUMENT),
        ({"inputLengths": [1]}, "inputLengths", INVALID_ARGUMENT),
        ({"targetLengths": [-1] * 6}, "targetLengths", INVALID_ARGUMENT),
        ({"targetLengths": [2**62] * 6}, "targetLengths", INVALID_ARGUMENT),
        ({"targets": torch.ones(10, dtype=torch.long)}, "sum of targetLengths", INVALID_ARGUMENT),
        ({"targets": torch.full((6, 5), 4)}, "targets holds 4", DEVICE_FAULT),
    ],
)
def test_ctc(foothill, name, changes, message, status):
    assert_fails(foothill, name, {}, changes, message, status)


@pytest.mark.parametrize(
    ("chosen", "entries", "message"),
    [
        ({"splitItem": 3}, [3, 2, 14, 15], "negative size"),
        ({"splitItem": 3}, [-1, 2, 14, 15], "negative size"),
        ({"splitItem": 3}, [3, 3, 14, 18], "past the end"),
        ({"splitItem": 3, "groupListType": 1}, [2**62] * 4, "negative size"),
        ({"splitItem": 3, "groupType": 2}, [3, 3, 14, 16], "past the end"),
        ({"splitItem": 1}, [3, 4, 14, 15], "must agree"),
    ],
)
def test_a_bad_list_on_the_device_is_a_fault(foothill, chosen, entries, message):
    changes = {"groupListOptional": torch.tensor(entries)}
    assert_fails(foothill, "GroupedMatmulV4", chosen, changes, message, DEVICE_FAULT)


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("GroupedMatmul", "groupListOptional", [3, 2, 14, 15]),
        ("GroupedMatmul", "groupListOptional", [3, 3, 14, 18]),
        ("GroupedMatmul", "groupListOptional", [15]),
        ("GroupedMatmul", "scaleOptional", [torch.ones(5)]),
        ("GroupedMatmulV4", "groupListOptional", torch.tensor([15])),
        ("GroupedMatmulV4", "perTokenScaleOptional", [torch.ones(5)]),
        ("GroupedMatmulV4", "biasOptional", [torch.ones(5)]),
        ("GroupedMatmulV4", "groupType", 1),
        ("GroupedMatmulV4", "groupListType", 2),
        ("GroupedMatmulV4", "actType", 1),
    ],
)
def test_grouped_products_refuse(foothill, name, argument, value):
    assert_fails(foothill, name, {"splitItem": 3}, {argument: value}, argument, INVALID_ARGUMENT)
