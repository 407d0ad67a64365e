"""Operands large enough to be cut into blocks, tiles and threads' shares, in seeded random sizes.

The elements are small whole numbers, so that sums in any order are exact.
"""

import math
import random

import pytest
import torch
from torch.nn import functional as fn

from bench.family.acl import StatusError

FLOATS = (torch.float32, torch.bfloat16, torch.float16)


@pytest.fixture(params=["avx512", "avx2", "scalar"])
def call(request, foothill, restart):
    try:
        restart(FOOTHILL_SIMD=request.param, FOOTHILL_THREADS="3")
    except StatusError:
        pytest.skip(f"this machine has no {request.param}")
    random.seed(request.node.name)
    torch.manual_seed(random.getrandbits(32))
    operators = {op["name"]: op for op in foothill.operators("structured")}
    return lambda name, *values: foothill.bind(operators[f"aclnn{name}"], values)()


def test_a_refused_instruction_set_leaves_the_runtime_to_later_tests(foothill, restart):
    with pytest.raises(StatusError, match="FOOTHILL_SIMD"):
        restart(FOOTHILL_SIMD="mmx")
    restart(FOOTHILL_SIMD="scalar")
    assert len(foothill.memory(64)) == 64


def whole(*shape, dtype=torch.float32, most=3):
    return torch.randint(-most, most + 1, shape).to(dtype)


def in_any_layout(matrix):
    padded = fn.pad(matrix, (1, 2))[:, 1:-2]
    spread = matrix.repeat_interleave(2, 1)[:, ::2]
    return random.choice([matrix, matrix.T.contiguous().T, padded, spread])


def assert_equal(got, wanted, case):
    wanted = wanted.to(got.dtype)
    torch.testing.assert_close(got, wanted, rtol=0, atol=0, equal_nan=True, msg=f"{case}")


@pytest.mark.parametrize("dtype", [*FLOATS, torch.float64])
def test_products(call, dtype):
    for turn in range(12):
        sizes = [random.randint(1, 70), random.randint(1, 140), random.randint(1, 70)]
        sizes[turn % 3] += random.randint(600, 2400)
        sizes[(turn + 1) % 3] += random.choice([0, 600])
        rows, depth, columns = sizes
        a, b = whole(rows, depth, dtype=dtype), whole(depth, columns, dtype=dtype)
        bias = whole(*random.choice([(columns,), (rows, 1), (1,)]), dtype=dtype)
        out = in_any_layout(torch.ones(rows, columns, dtype=dtype))
        call("Addmm", bias, in_any_layout(a), in_any_layout(b), 1, 1, out, 0)
        assert_equal(out, bias.double() + a.double() @ b.double(), sizes)


@pytest.mark.parametrize(("left", "right"), [(-130, 100), (100, -130), (-70, -70), (-56, -56)])
def test_products_of_bfloat16_keep_what_is_subnormal(call, left, right):
    a, b = whole(20, 75).double() * 2.0**left, whole(75, 70).double() * 2.0**right
    out = torch.ones(20, 70)
    call("Mm", a.bfloat16(), b.bfloat16(), out, 0)
    assert_equal(out, a @ b, (left, right))


def draw_convolution(turn, dtype):
    """Input, weight, bias and the settings. Every third is depthwise."""
    rank, is_depthwise = random.choice([1, 2, 2, 3]), turn % 3 == 0
    groups = random.randint(1, 9) if is_depthwise else random.choice([1, 1, 2])
    inputs, outputs = (
        (1, random.randint(1, 2)) if is_depthwise else random.choices(range(2, 90), k=2)
    )

    def each(least, most):
        return [random.randint(least, most) for _ in range(rank)]

    kernel, stride, padding, dilation = each(1, 3), each(1, 3), each(0, 2), each(1, 2)
    if turn % 4 == 1:
        kernel, stride, padding = each(1, 1), each(1, 1), each(0, 0)
    extents = each(5, {1: 900, 2: 40, 3: 9}[rank])
    x = whole(random.randint(1, 3), groups * inputs, *extents, dtype=dtype, most=2)
    weight = whole(groups * outputs, inputs, *kernel, dtype=dtype, most=2)
    settings = stride, padding, dilation, False, each(0, 0), groups
    return x, weight, whole(groups * outputs, dtype=dtype), settings


@pytest.mark.parametrize("dtype", FLOATS)
def test_convolutions_and_their_gradients(call, dtype):
    for turn in range(24):
        *operands, settings = draw_convolution(turn, dtype)
        x, weight, bias = operands
        leaves = [it.double().requires_grad_() for it in operands]
        wanted = torch.convolution(*leaves, *settings)
        out, slopes = torch.ones(wanted.shape, dtype=dtype), whole(*wanted.shape, dtype=dtype)
        gradients = [torch.ones_like(it) for it in operands]
        call("Convolution", x, weight, bias, *settings, out, 0)
        sizes, mask = list(bias.shape), [True] * 3
        call("ConvolutionBackward", slopes, x, weight, sizes, *settings, mask, 0, *gradients)
        all_wanted = wanted, *torch.autograd.grad(wanted, leaves, slopes.double())
        for got, each in zip((out, *gradients), all_wanted, strict=True):
            assert_equal(got, each, (x.shape, weight.shape, settings))


def test_an_infinity_reaches_only_the_depthwise_taps_that_meet_it(call):
    x, weight, slopes = torch.ones(1, 1, 20, 20), torch.ones(1, 1, 3, 3), torch.ones(1, 1, 18, 18)
    x[0, 0, 5, 0] = math.inf
    got, settings = torch.ones_like(weight), ([1, 1], [0, 0], [1, 1], False, [0, 0], 1)
    call(
        "ConvolutionBackward",
        slopes,
        x,
        weight,
        [1],
        *settings,
        [False, True, False],
        0,
        None,
        got,
        None,
    )
    assert got[0, 0].tolist() == [[math.inf, 324, 324]] * 3


def with_ties_and_specials(dtype):
    x = whole(random.randint(1, 300), random.choice([7, 49, 197, 1030, 2100]), dtype=dtype, most=90)
    for special in random.choices([math.nan, math.inf, -math.inf], k=random.choice([0, 4])):
        x.view(-1)[random.randrange(x.numel())] = special
    return in_any_layout(x)


@pytest.mark.parametrize("dtype", FLOATS[:2])
def test_reductions_along_either_axis(call, dtype):
    for _ in range(10):
        x = with_ties_and_specials(dtype)
        for axis in (0, 1):
            case = x.shape, x.stride(), axis
            out = torch.ones(x.shape[1 - axis])
            call("ReduceSum", x, [axis], False, torch.float32, out)
            assert_equal(out, x.double().sum(axis), case)
            for name, twin in (("Amax", torch.amax), ("Amin", torch.amin)):
                call(name, x, [axis], False, out)
                assert_equal(out, twin(x, axis), case)
            call("VarCorrection", x, [axis], 0, False, out)
            torch.testing.assert_close(
                out, x.double().var(axis, correction=0).float(), equal_nan=True
            )
            places = out.long()
            for name, twin in (("ArgMax", torch.argmax), ("ArgMin", torch.argmin)):
                call(name, x, axis, False, places)
                assert_equal(places, twin(x, axis), case)


@pytest.mark.parametrize("dtype", FLOATS[:2])
def test_rows_along_either_axis(call, dtype):
    for turn in range(10):
        x, axis, descending = with_ties_and_specials(dtype), turn % 2, turn % 3 == 0
        case = x.shape, x.stride(), axis
        out, places = in_any_layout(torch.ones(x.shape)), torch.ones(x.shape, dtype=torch.long)
        call("Cumsum", x, axis, torch.float32, out)
        assert_equal(out, x.double().cumsum(axis), case)
        for name, twin in (("Softmax", torch.softmax), ("LogSoftmax", torch.log_softmax)):
            call(name, x, axis, out)
            torch.testing.assert_close(out, twin(x.double(), axis).float(), equal_nan=True)
        values = torch.ones_like(x)
        call("Sort", x, True, axis, descending, values, places)
        wanted = x.sort(dim=axis, descending=descending, stable=True).indices
        assert_equal(places, wanted, case)
        k = min(random.randint(1, 9), x.shape[axis])
        values, places = values.narrow(axis, 0, k), places.narrow(axis, 0, k)
        call("Topk", x, k, axis, descending, True, values, places)
        assert_equal(places, wanted.narrow(axis, 0, k), case)


def test_scatters_that_threads_share(call):
    for axis in (0, 1):
        x, terms = whole(300, 400), whole(300, 400)
        out, rows = torch.ones_like(x), torch.randint(300, (x.shape[axis],))
        call("IndexAdd", x, axis, rows, terms, 1, out)
        assert_equal(out, x.index_add(axis, rows, terms), axis)
        places = torch.randint(300, x.shape)
        call("ScatterAdd", x, axis, places, terms, out)
        assert_equal(out, x.scatter_add(axis, places, terms), axis)


def test_max_pooling_of_long_lines(call):
    for _ in range(12):
        kernel = [random.randint(1, 4), random.randint(1, 4)]
        settings = kernel, random.choices([1, 2, 3], k=2), [it // 2 for it in kernel], [1, 1]
        x = whole(2, 3, random.randint(4, 90), random.randint(24, 130))
        x[x == 3] = random.choice([3, math.nan, -math.inf])
        wanted = fn.max_pool2d(x, *settings, return_indices=True)
        got = [torch.ones_like(it) for it in wanted]
        call("MaxPool2dWithIndices", x, *settings, False, *got)
        for ours, theirs in zip(got, wanted, strict=True):
            assert_equal(ours, theirs, (x.shape, settings))


@pytest.mark.parametrize("side", [3, 7, 14, 19, 28])
def test_batch_norm_of_short_rows(call, side):
    x, weight, bias = whole(3, 70, side, side), whole(70), whole(70)
    out, mean, invstd = torch.ones_like(x), torch.ones(70), torch.ones(70)
    call("BatchNorm", x, weight, bias, None, None, True, 0.1, 1e-5, out, mean, invstd)
    leaves = [it.double().requires_grad_() for it in (x, weight, bias)]
    wanted = fn.batch_norm(leaves[0], None, None, *leaves[1:], training=True)
    slopes, gradients = whole(*x.shape), [torch.ones_like(it) for it in (x, weight, bias)]
    saved = None, None, mean, invstd, True, 1e-5, [True] * 3
    call("BatchNormBackward", slopes, x, weight, *saved, *gradients)
    all_wanted = wanted, *torch.autograd.grad(wanted, leaves, slopes.double())
    for got, each in zip((out, *gradients), all_wanted, strict=True):
        torch.testing.assert_close(got, each.float(), rtol=1e-5, atol=1e-4)


@pytest.mark.parametrize("side", [2, 7])
@pytest.mark.parametrize(("spread", "slope"), [(1e25, 1), (1e-22, 1), (1e20, 1e20), (1e-25, 1e-25)])
def test_gradients_of_channel_norms_at_any_scale(call, side, spread, slope):
    z = torch.randn(4, 6, side, side)
    x, slopes, weight = z * spread, (z + torch.randn_like(z)) * slope, torch.ones(6)
    for groups in (None, 3):
        leaves = x.double().requires_grad_(), weight.double().requires_grad_()
        got, mask = (torch.ones_like(x), torch.ones(6)), [True, True, False]
        if groups:
            sizes = 4, 6, side * side, groups
            y, *saved = torch.native_group_norm(*leaves, None, *sizes, 0)
            saved = [it.detach().float() for it in saved]
            call("GroupNormBackward", slopes, x, *saved, weight, *sizes, mask, *got, None)
        else:
            y, *saved = torch.native_batch_norm(*leaves, None, None, None, True, 0, 0)
            saved = None, None, *(it.detach().float() for it in saved)
            call("BatchNormBackward", slopes, x, weight, *saved, True, 0, mask, *got, None)
        for ours, wanted in zip(got, torch.autograd.grad(y, leaves, slopes.double()), strict=True):
            assert (ours - wanted).abs().max() < 1e-5 * wanted.abs().max()


@pytest.mark.parametrize("dtype", FLOATS)
def test_transposed_convolutions_of_small_inputs_and_infinite_weights(call, dtype):
    for turn in range(16):
        rank, groups, inputs = random.randint(1, 3), random.randint(1, 2), random.choice([1, 9])
        kernel = [random.randint(2, {1: 700, 2: 12, 3: 4}[rank]) for _ in range(rank)]
        extents = random.choices([1, 2, 5] if turn % 2 else [5, 9], k=rank)
        x = whole(random.choice([1, 40]), groups * inputs, *extents, dtype=dtype).abs() + 1
        weight = whole(groups * inputs, random.randint(1, 3), *kernel, dtype=dtype)
        if turn % 2 == 0:
            weight.view(-1)[random.randrange(weight.numel())] = math.inf
        stride, dilation = random.choices([1, 2, 3], k=rank), random.choices([1, 2], k=rank)
        settings = (
            stride,
            [turn % 4 // 3 * (min(kernel) > 2)] * rank,
            dilation,
            True,
            [0] * rank,
            groups,
        )
        bias = whole(groups * weight.shape[1], dtype=dtype)
        wanted = torch.convolution(x.double(), weight.double(), bias.double(), *settings)
        out = torch.ones(wanted.shape, dtype=dtype)
        call("Convolution", x, weight, bias, *settings, out, 0)
        assert_equal(out, wanted, (x.shape, weight.shape, settings))
