"""Recurrent layers, and whatever else torch_npu sends through the legacy operators."""

import copy
import math

import pytest
import torch
import torch_npu
from comparison import assert_devices_agree, assert_same
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

LENGTHS = [5, 3, 2]
# A half type rounds the result of each layer, and each activation that is saved.
TOLERANCES = {torch.float32: 1e-5, torch.float16: 4e-3, torch.bfloat16: 3e-2}
STACKS = [
    {},
    {"bias": False, "batch_first": True},
    {"num_layers": 2, "bias": False},
    {"num_layers": 3},
    {"bidirectional": True, "bias": False},
    {"num_layers": 2, "bidirectional": True, "batch_first": True},
]


def leaves_of(value):
    if torch.is_tensor(value):
        return [value]
    return [leaf for member in value for leaf in leaves_of(member)]


def assert_agrees_with_cpu(module, run, shapes, dtype=torch.float32):
    """Compares what `run(module, *inputs)` gives, and all gradients. The CPU works in float32."""
    torch.manual_seed(0)
    inputs = [torch.randn(shape).to(dtype) for shape in shapes]
    module = module.to(dtype)

    def results_on(device, dtype_there):
        own = copy.deepcopy(module).to(device, dtype_there)
        given = [it.to(device, dtype_there, copy=True).requires_grad_() for it in inputs]
        results = leaves_of(run(own, *given))
        torch.manual_seed(1)
        slopes = [torch.randn(it.shape).to(dtype).to(it) for it in results]
        return [*results, *torch.autograd.grad(results, [*given, *own.parameters()], slopes)]

    pairs = zip(results_on("npu", dtype), results_on("cpu", torch.float32), strict=True)
    for actual, expected in pairs:
        assert actual.dtype == dtype
        assert_same(actual.detach().float(), expected.detach(), TOLERANCES[dtype])


def with_states(module, x, *states):
    return module(x, states if len(states) == 2 else states[0])


def state_shapes(module, batch):
    shape = (module.num_layers * (1 + module.bidirectional), batch, module.hidden_size)
    return [shape] * (2 if isinstance(module, nn.LSTM) else 1)


@pytest.mark.parametrize("dtype", TOLERANCES, ids=str)
@pytest.mark.parametrize("settings", STACKS, ids=str)
@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_layers(kind, settings, dtype):
    module = kind(4, 6, **settings)
    shapes = [(5, 3, 4), *state_shapes(module, 5 if module.batch_first else 3)]
    assert_agrees_with_cpu(module, with_states, shapes, dtype)


@pytest.mark.parametrize("layers", [1, 2])
@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_one_sequence_with_no_first_state(kind, layers):
    assert_agrees_with_cpu(kind(4, 6, layers), lambda module, x: module(x)[0], [(7, 4)])


@pytest.mark.parametrize("layers", [1, 2])
@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_inference(kind, layers):
    module, x = kind(4, 6, layers).eval(), torch.randn(200, 3, 4)
    with torch.no_grad():
        expected = leaves_of(module(x))
        for actual, wanted in zip(leaves_of(module.npu()(x.npu())), expected, strict=True):
            assert_same(actual, wanted)


@pytest.mark.parametrize("settings", [{}, {"bias": False}, {"num_layers": 2}], ids=str)
@pytest.mark.parametrize("bidirectional", [False, True])
def test_a_packed_lstm(bidirectional, settings):
    def run(module, x, *states):
        packed = pack_padded_sequence(x, LENGTHS)
        if x.is_npu:
            # torch_npu keeps the padding, which the gradient of pack_padded_sequence does not know.
            assert_same(packed.data, x.flatten(0, 1).cpu(), 0)
            packed = packed._replace(data=x.flatten(0, 1))
        y, last = module(packed, states)
        # It also loses the gradient of the reverse direction's last states.
        kept = [it[:: 1 + bidirectional] for it in last]
        return pad_packed_sequence(y)[0], kept, [it.detach() + 0 * it for it in last]

    module = nn.LSTM(4, 6, bidirectional=bidirectional, **settings)
    assert_agrees_with_cpu(module, run, [(5, 3, 4), *state_shapes(module, 3)])


def test_a_packed_gru():
    """nn.GRU does not send one to the operator, so this calls torch_npu's own function."""

    def run(module, x, h):
        packed = pack_padded_sequence(x, LENGTHS)
        if x.is_cpu:
            y, last = module(packed, h)
            return pad_packed_sequence(y)[0], last
        settings = (list(module.parameters()), True, 2, 0.0, True, True)
        sizes = packed.batch_sizes.npu()
        return torch.ops.npu._gru_npu(x.flatten(0, 1), h, *settings, batch_sizes=sizes)[:2]

    assert_agrees_with_cpu(nn.GRU(4, 6, 2, bidirectional=True), run, [(5, 3, 4), (4, 3, 6)])


@pytest.mark.parametrize("dtype", TOLERANCES, ids=str)
@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize(("kind", "states"), [(nn.LSTMCell, 2), (nn.GRUCell, 1)])
def test_cells(kind, states, bias, dtype):
    shapes = [(3, 4), *[(3, 6)] * states]
    assert_agrees_with_cpu(kind(4, 6, bias), with_states, shapes, dtype)


def test_the_fused_lstm_cell():
    def run(module, x, h, c):
        if x.is_cpu:
            return module(x, (h, c))
        products = x @ module.weight_ih.T, h @ module.weight_hh.T
        return torch.ops.aten._thnn_fused_lstm_cell(*products, c, module.bias_ih, module.bias_hh)[
            :2
        ]

    assert_agrees_with_cpu(nn.LSTMCell(4, 6), run, [(3, 4), (3, 6), (3, 6)])


@pytest.mark.parametrize("batch", [(), (2,)], ids=str)
@pytest.mark.parametrize("p", [0, 0.5, 1, 1.5, 2, math.inf])
def test_the_gradient_of_cdist(p, batch):
    torch.manual_seed(0)
    x1, x2, slopes = torch.randn(*batch, 4, 5), torch.randn(*batch, 3, 5), torch.randn(*batch, 4, 3)
    x2[..., 0, :] = x1[..., 0, :]
    x2[..., 1, 0] = x1[..., 1, 0]
    distances = torch.cdist(x1, x2, p)

    def gradient(device):
        tensors = (it.to(device) for it in (slopes, x1, x2))
        return torch.ops.aten._cdist_backward(*tensors, p, distances.to(device))

    assert_same(gradient("npu"), gradient("cpu"))


@pytest.mark.parametrize("batch", [(), (1,), (2, 1)], ids=str)
def test_the_gradient_of_cdist_for_points_that_broadcast(batch):
    def gradient(device):
        x1 = torch.randn(*batch, 4, 5).to(device).requires_grad_()
        torch.cdist(x1, torch.randn(2, 3, 6, 5).to(device), 1.5).square().sum().backward()
        return {"x1": x1.grad}

    assert_devices_agree(gradient)


@pytest.mark.parametrize("maximize", [False, True])
def test_apply_adam_w(maximize):
    torch.manual_seed(0)
    expected = torch.randn(7, 5)
    state = (expected.npu(), torch.zeros(7, 5).npu(), torch.zeros(7, 5).npu())
    lr, decay, beta1, beta2, eps = 0.1, 0.05, 0.875, 0.9375, 1e-3
    optimizer = torch.optim.AdamW([expected], lr, (beta1, beta2), eps, decay, maximize=maximize)
    for step in range(3):
        expected.grad = torch.randn(7, 5)
        optimizer.step()
        settings = (beta1**step, beta2**step, lr, decay, beta1, beta2, eps)
        torch_npu.npu_apply_adam_w(*settings, expected.grad.npu(), None, False, maximize, out=state)
    averages = optimizer.state[expected]
    wanted = (expected, averages["exp_avg"], averages["exp_avg_sq"])
    for pair in zip(state, wanted, strict=True):
        assert_same(*pair)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_a_long_sequence(kind):
    torch.manual_seed(0)
    layer, x = kind(3, 4), torch.randn(70000, 1, 3)
    with torch.no_grad():
        expected = layer(x)[0]
        assert_same(layer.npu()(x.npu())[0], expected)
