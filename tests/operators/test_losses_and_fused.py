"""What the losses, the packed attention and the routing of tokens refuse or fault on."""

import math

import pytest
import torch
from harness.registry import calls_of

from bench.family.acl import StatusError

INVALID_ARGUMENT = 161002
FAULT = 507035
PACKED = "FlashAttentionVarLenScore"


@pytest.fixture
def failure(foothill):
    """Of an operator's first case, with one argument changed."""
    operators = {op["name"]: op for op in foothill.operators()}

    def run(name, argument, change):
        call = calls_of(operators[f"aclnn{name}"], torch.float32)[0]
        value = change(call.values[argument]) if callable(change) else change
        with pytest.raises(StatusError) as raised:
            foothill.bind(call.op, (call.values | {argument: value}).values())()
        return raised.value

    return run


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("L1Loss", "reduction", 3),
        ("SmoothL1Loss", "beta", -1),
        ("SmoothL1LossBackward", "beta", math.nan),
        ("BinaryCrossEntropy", "weight", torch.ones(2, 4, 5)),
        ("CrossEntropyLoss", "reductionOptional", "batchmean"),
        ("CrossEntropyLoss", "labelSmoothing", 1.5),
        ("CrossEntropyLoss", "returnZloss", True),
        ("CrossEntropyLossGrad", "lseSquareScaleForZloss", 0.1),
        ("GroupNormBackward", "group", 0),
        ("GroupNormBackward", "HxW", 3),
        ("BatchNormGatherStatsWithCounts", "counts", torch.ones(2)),
        (PACKED, "inputLayout", "BSH"),
        (PACKED, "headNum", 0),
        (PACKED, "sparseMode", 6),
        (PACKED, "realShiftOptional", torch.ones(1, 3, 7, 6)),
        (PACKED, "attenMaskOptional", torch.ones(6, 6, dtype=torch.bool)),
        (PACKED, "actualSeqQLenOptional", []),
        (PACKED, "actualSeqQLenOptional", [3, 2, 7, 7, 11, 18, 21, 24]),
        (PACKED, "actualSeqQLenOptional", [-(2**63), 5, 7, 7, 11, 18, 21, 24]),
        (PACKED, "actualSeqKvLenOptional", [5, 7, 9, 12, 12, 13, 19, 26]),
        (PACKED, "actualSeqKvLenOptional", [25]),
        (f"{PACKED}V4", "softmaxOutLayout", "NTD"),
        ("MoeTokenPermute", "paddedMode", True),
        ("MoeTokenPermute", "numOutTokens", -22),
        ("MoeTokenPermuteGrad", "numTopk", 0),
        ("MoeTokenUnpermute", "probsOptional", torch.ones(6, 4)),
        ("MoeInitRoutingV3", "quantMode", 1),
        ("MoeInitRoutingV3", "expertNum", 2**62),
        ("MoeInitRoutingV3", "activeExpertRangeOptional", [3, 9]),
    ],
)
def test_impossible_arguments(failure, name, argument, value):
    error = failure(name, argument, value)
    assert error.status == INVALID_ARGUMENT
    assert argument in str(error)


@pytest.mark.parametrize("index", [-2, 99])
@pytest.mark.parametrize(
    ("name", "argument"),
    [
        ("NLLLoss2d", "target"),
        ("NLLLoss2dBackward", "target"),
        ("MultilabelMarginLoss", "target"),
        ("CrossEntropyLoss", "target"),
        ("CrossEntropyLossGrad", "target"),
        ("MoeTokenPermuteGrad", "sortedIndices"),
        ("MoeTokenUnpermute", "sortedIndices"),
        ("MoeTokenUnpermuteGrad", "sortedIndices"),
    ],
)
def test_an_index_out_of_range_faults(failure, restart, name, argument, index):
    restart()
    error = failure(name, argument, lambda it: torch.full_like(it, index))
    assert error.status == FAULT
    assert argument in str(error)
    assert str(index) in str(error)


def test_batch_norm_outside_training_takes_empty_saved_statistics(foothill):
    (op,) = (op for op in foothill.operators() if op["name"] == "aclnnBatchNorm")
    x, mean, variance, out = torch.randn(4, 3), torch.randn(3), torch.rand(3), torch.zeros(4, 3)
    nothing = torch.empty(0)
    foothill.bind(op, (x, None, None, mean, variance, False, 0.1, 0.5, out, nothing, nothing))()
    torch.testing.assert_close(out, (x - mean) / (variance + 0.5).sqrt())
