"""What recurrent layers refuse, and the sizes that PyTorch cannot judge."""

import pytest
import torch
from cases.recurrent import Stack
from harness.cases import Draw
from harness.registry import calls_of

from bench.family.acl import StatusError

INVALID_ARGUMENT = 161002
DEVICE_FAULT = 507035


@pytest.fixture
def operators(foothill):
    return {op["name"].removeprefix("aclnn"): op for op in foothill.operators()}


@pytest.fixture
def run(foothill, operators):
    def with_values(name, values):
        op = operators[name]
        unset = {it["name"]: None if "*" in it["type"] else 0 for it in op["arguments"]}
        foothill.bind(op, (unset | values).values())()

    return with_values


def values_of(op, is_packed=False):
    calls = calls_of(op, torch.float32)
    return next(
        it.values for it in calls if (it.values["batchSizesOptional"] is not None) == is_packed
    )


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("LSTM", {"numLayers": 0}, "numLayers is 0"),
        ("LSTM", {"numLayers": 2**62}, "numLayers is 4611686018427387904"),
        ("LSTM", {"hasBiases": False}, "params has 4 members; it must have 2"),
        ("LSTM", {"dropout": float("nan")}, "dropout is nan"),
        ("LSTM", {"hx": [torch.ones(1, 2, 17)]}, "hx has 1 members; it must have 2"),
        ("LSTM", {"jOut": None}, "jOut has 0 members; it must have 1"),
        ("LSTM", {"input": torch.ones(3, 2, 5)}, r"params\[0\] has shape \[68, 3\].*\[68, 5\]"),
        ("GRU", {"input": torch.ones(1, 1, 3).expand(1, 2**58, 3)}, r"input .* under 2\^63"),
        ("GRU", {"hx": torch.ones(2, 17)}, r"hx has shape \[2, 17\]"),
        ("GRU", {"batchSizesOptional": torch.tensor([2, 2, 1])}, "input .* rank must be 2"),
        (
            "GRU",
            {"input": torch.ones(5, 3), "batchSizesOptional": torch.tensor([2, 2, 1])},
            "input has 5 rows, and batchSizesOptional has 3 time steps",
        ),
        ("GRUBackward", {"dy": torch.ones(2, 3, 17)}, r"dy has shape \[2, 3, 17\]"),
        ("GRUBackward", {"z": [torch.ones(3, 2, 16)]}, r"z has shape \[3, 2, 16\]"),
        ("GRUBackward", {"dparamsOut": [torch.ones(1)]}, "dparamsOut has 1 members"),
        ("LstmBackward", {"outputMask": [True] * 4}, "outputMask has 4 entries"),
    ],
)
def test_refusals(run, operators, name, changes, message):
    with pytest.raises(StatusError, match=message) as raised:
        run(name, values_of(operators[name]) | changes)
    assert raised.value.status == INVALID_ARGUMENT


@pytest.mark.parametrize("sizes", [[4, 2, 1], [3, 2, -1]], ids=str)
def test_an_impossible_batch_size_is_a_fault(run, operators, restart, sizes):
    restart()
    values = values_of(operators["GRU"], is_packed=True)
    with pytest.raises(StatusError, match="batchSizesOptional has an entry") as raised:
        run("GRU", values | {"batchSizesOptional": torch.tensor(sizes)})
    assert raised.value.status == DEVICE_FAULT


@pytest.mark.parametrize("empty", ["length", "size"])
def test_with_nothing_to_step_over_the_state_passes_through(run, empty):
    stack = Stack(layers=2, directions=2, **{empty: 0})
    stack.draw(Draw(torch.float32), is_lstm=False)
    (hx,) = stack.states
    y, hy = torch.ones(stack.length, stack.batch, 2 * stack.size), torch.ones_like(hx)
    run("GRU", stack.arguments() | {"output": y, "hy": hy})
    assert torch.equal(hy, hx)

    saved = {name: [y[..., : stack.size]] * 4 for name in ("r", "z", "n", "hn", "h")}
    dx, dh, d_params = torch.ones_like(stack.x), hx + 1, [it + 1 for it in stack.params]
    outputs = {"dxOut": dx, "dhPrevOut": dh, "dparamsOut": d_params}
    run("GRUBackward", stack.arguments() | saved | {"dy": y, "dh": hx} | outputs)
    assert torch.equal(dh, hx)
    assert not any(it.any() for it in (dx, *d_params))


def test_no_first_state_means_zeros(run, operators):
    values = values_of(operators["LSTM"])
    run("LSTM", values | {"hx": [torch.zeros_like(it) for it in values["hx"]]})
    output = torch.empty_like(values["output"])
    run("LSTM", values | {"hx": None, "output": output})
    assert torch.equal(output, values["output"])
