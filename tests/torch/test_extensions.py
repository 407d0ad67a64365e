"""The fused extensions that training libraries call, against plain PyTorch on the CPU."""

from itertools import accumulate

import pytest
import torch
import torch_npu
from comparison import assert_same
from torch.nn import functional


def assert_fused_as_plain(fused, plain, *shapes, indices=()):
    """Compares the results, and the gradients of the random inputs, which `indices` follow."""
    torch.manual_seed(0)
    inputs = [torch.randn(shape, requires_grad=True) for shape in shapes]
    on_npu = [it.detach().npu().requires_grad_() for it in inputs]
    expected, actual = plain(*inputs, *indices), fused(*on_npu, *(it.npu() for it in indices))
    assert_same(actual, expected)
    slopes = torch.randn_like(expected)
    gradients = torch.autograd.grad(actual, on_npu, slopes.npu())
    for pair in zip(gradients, torch.autograd.grad(expected, inputs, slopes), strict=True):
        assert_same(*pair)


@pytest.mark.parametrize("statistics", ["", "TND"])
@pytest.mark.parametrize("is_causal", [False, True])
def test_packed_attention(is_causal, statistics):
    lengths = [3, 5, 5, 1, 70]
    totals = list(accumulate(lengths))
    options = {"actual_seq_qlen": totals, "actual_seq_kvlen": totals, "softmax_layout": statistics}
    if is_causal:
        options |= {"atten_mask": torch.ones(2048, 2048).triu(1).bool().npu(), "sparse_mode": 3}

    def plain(*inputs):
        sequences = zip(*(it.transpose(0, 1).split(lengths, 1) for it in inputs), strict=True)
        attend = functional.scaled_dot_product_attention
        results = [attend(*it, is_causal=is_causal, enable_gqa=True) for it in sequences]
        return torch.cat(results, 1).transpose(0, 1)

    def fused(*inputs):
        return torch_npu.npu_fusion_attention(*inputs, 4, "TND", scale=0.25, **options)[0]

    assert_fused_as_plain(fused, plain, (84, 4, 16), (84, 2, 16), (84, 2, 16))


def test_rms_norm():
    assert_fused_as_plain(
        lambda x, gamma: torch_npu.npu_rms_norm(x, gamma, 0.1)[0],
        lambda x, gamma: functional.rms_norm(x, [16], gamma, 0.1),
        (2, 5, 16),
        (16,),
    )


@pytest.mark.parametrize(
    ("mode", "pairs", "axis"), [("half", (2, 4), -2), ("interleave", (4, 2), -1)]
)
def test_rotary_mul(mode, pairs, axis):
    def plain(x, cos, sin):
        a, b = x.unflatten(-1, pairs).unbind(axis)
        return x * cos + torch.stack((-b, a), axis).flatten(-2) * sin

    shapes = (2, 3, 5, 8), (1, 1, 5, 8), (1, 1, 5, 8)
    assert_fused_as_plain(lambda *inputs: torch_npu.npu_rotary_mul(*inputs, mode), plain, *shapes)


def test_swiglu():
    assert_fused_as_plain(
        torch_npu.npu_swiglu, lambda x: functional.silu(x[:, :8]) * x[:, 8:], (5, 16)
    )


@pytest.mark.parametrize("activates_left", [False, True])
@pytest.mark.parametrize("form", ["none", "tanh"])
def test_geglu(form, activates_left):
    def plain(x):
        gate, other = x.chunk(2, -1)[:: 1 if activates_left else -1]
        return functional.gelu(gate, approximate=form) * other

    assert_fused_as_plain(
        lambda x: torch_npu.npu_geglu(x, -1, int(form == "tanh"), activates_left)[0], plain, (5, 16)
    )


@pytest.mark.parametrize("reduction", ["none", "mean", "sum"])
def test_cross_entropy_loss(reduction):
    options = {"reduction": reduction, "label_smoothing": 0.1}
    assert_fused_as_plain(
        lambda *inputs: torch_npu.npu_cross_entropy_loss(*inputs, **options)[0].squeeze(),
        lambda *inputs: functional.cross_entropy(*inputs, **options),
        (4, 30),
        indices=(torch.tensor([3, -100, 29, 0]), torch.linspace(0.5, 1, 30)),
    )


EXPERTS = torch.tensor([[0, 3], [3, 2], [3, 0], [1, 2], [0, 2]])


@pytest.mark.parametrize("kept", [10, 7])
def test_token_permutation(kept):
    """Each row is scaled by its own factor, in place of an expert."""

    def fused(tokens, factors, probs, experts):
        rows, places = torch_npu.npu_moe_token_permute(tokens, experts, kept)
        return torch_npu.npu_moe_token_unpermute(rows * factors, places, probs)

    def plain(tokens, factors, probs, experts):
        order = experts.flatten().argsort(stable=True)[:kept]
        rows = tokens[order // 2] * factors * probs.view(-1, 1)[order]
        return torch.zeros_like(tokens).index_add(0, order // 2, rows)

    assert_fused_as_plain(fused, plain, (5, 8), (kept, 1), (5, 2), indices=(EXPERTS,))


def test_routing_and_back():
    """The routing has no gradient of its own."""
    x, order = torch.randn(5, 8), EXPERTS.flatten().argsort(stable=True)
    rows, places, counts, _ = torch_npu.npu_moe_init_routing_v2(
        x.npu(),
        EXPERTS.int().npu(),
        expert_num=4,
        expert_tokens_num_type=1,
        expert_tokens_num_flag=True,
        active_expert_range=[0, 4],
    )
    assert_same(rows, x[order // 2])
    assert_same(counts, EXPERTS.flatten().bincount())
    assert_same(torch_npu.npu_moe_token_unpermute(rows, places), x.repeat_interleave(2, 0))


def test_the_weights_in_a_gradient_add_up_to_one_for_huge_scores():
    torch.manual_seed(0)
    query, key = (1000 * torch.randn(1, 2, 40, 24).npu() for _ in range(2))
    value = torch.randn(1, 2, 40, 24).npu().requires_grad_()
    functional.scaled_dot_product_attention(query, key, value).sum().backward()
    assert_same(value.grad.sum(2), torch.full((1, 2, 24), 40.0))


def test_packed_sequences_may_change_length_only_so_often():
    totals = list(accumulate([1, 2] * 8200))
    x = torch.zeros(totals[-1], 1, 8).npu()
    with pytest.raises(RuntimeError, match="changes its length more than 16384 times"):
        torch_npu.npu_fusion_attention(
            x, x, x, 1, "TND", actual_seq_qlen=totals, actual_seq_kvlen=totals
        )
