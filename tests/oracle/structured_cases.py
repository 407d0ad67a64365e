"""Calls of the structured operators, each with what PyTorch gives on its inputs widened.

A function yields pairs: the arguments by name, and the results. An output that is named has that
dtype, or is that tensor; the others have the dtype under test.
"""

import math
from itertools import product

import torch
from torch.nn import functional

from bench.family.acl import Int4

CASES = {}
FLAGS = (False, True)
AXES = ([], [0], [-1], [2, 0], [0, 1, 2])


def cases(*names):
    """With several names, the function gets the name too."""

    def register(function):
        for name in names:
            CASES[name] = function if len(names) == 1 else lambda d, n=name: function(d, n)
        return function

    return register


class Draw:
    def __init__(self, dtype):
        self.dtype = dtype
        self.is_whole = not (dtype.is_floating_point or dtype.is_complex)
        torch.manual_seed(0)

    def __call__(self, *shape, special=False):
        if self.is_whole:
            return torch.randint(-3, 4, shape).to(self.dtype)
        values = torch.randn(shape, dtype=torch.cdouble if self.dtype.is_complex else torch.double)
        for value in (math.nan, math.inf, -math.inf, 1.0) if special else ():
            values[torch.rand(shape) < 0.06] = value
        return values.to(self.dtype)


def wide(x):
    if x is None:
        return None
    return x.to(torch.cdouble if x.is_complex() else torch.double if x.is_floating_point() else int)


# Reductions and scans.


@cases("ArgMax")
def _(draw):
    for dim, keep in product((0, 1, -1), FLAGS):
        x = draw(3, 9, 20, special=True)
        given = {"self": x, "dim": dim, "keepDim": keep, "out": torch.int32 if keep else torch.long}
        yield given, wide(x).argmax(dim, keep)


@cases("Cumsum")
def _(draw):
    for dim in (0, 1, -1):
        x, dtype = draw(3, 9, 20), torch.int64 if draw.is_whole else draw.dtype
        yield {"self": x, "dim": dim, "dtype": dtype, "out": dtype}, wide(x).cumsum(dim)


@cases("Mean")
def _(draw):
    for dims, keep in product(AXES, FLAGS):
        x, dtype = draw(3, 9, 20), torch.float32 if draw.is_whole else draw.dtype
        given = {"self": x, "dim": dims, "keepDim": keep, "dtype": dtype, "out": dtype}
        yield given, wide(x.to(dtype)).mean(dims, keep)


@cases("ReduceSum")
def _(draw):
    for dims, keep, dtype in product(AXES, FLAGS, (draw.dtype, torch.int64)):
        x = draw(3, 9, 20)
        given = {"self": x, "dims": dims, "keepDims": keep, "dtype": dtype, "out": dtype}
        yield given, wide(x.to(dtype)).sum(dims, keep)


@cases("Norm")
def _(draw):
    for dims, p in product(AXES, (0, 1, 2, 3.5, -1, math.inf, -math.inf)):
        x, keep = draw(3, 4, 5), p == 2
        given = {"self": x, "p": p, "dim": dims, "keepDim": keep, "out": x.real.dtype}
        yield given, torch.linalg.vector_norm(wide(x), p, dims or None, keep)


@cases("PreluBackward")
def _(draw):
    for shape, channels in (((7,), 1), ((4, 3), 3), ((2, 3, 4, 5), 3), ((2, 3, 4), 1)):
        gradient, x, weight = draw(*shape), draw(*shape).round(), draw(channels)
        leaves = wide(x).clone().requires_grad_(), wide(weight).clone().requires_grad_()
        results = torch.autograd.grad(functional.prelu(*leaves), leaves, wide(gradient))
        yield {"gradOutput": gradient, "self": x, "weight": weight}, results


# Norms and softmax.


@cases("RmsNorm", "AddRmsNorm")
def _(draw, name):
    for inner, epsilon in (((20,), 1e-6), ((3, 20), 0.5)):
        # On this grid the sums are exact.
        x1, x2 = ((draw(2, 3, 20) * 8).round() / 8 for _ in range(2))
        x, gamma = wide(x1 + x2), draw(*inner)
        y = functional.rms_norm(x, inner, wide(gamma), epsilon)
        rstd = (x.square().mean(list(range(-len(inner), 0)), True) + epsilon).rsqrt()
        given = {"gamma": gamma, "epsilon": epsilon, "rstdOut": torch.float32}
        if name == "RmsNorm":
            yield given | {"x": x1 + x2}, (y, rstd)
        else:
            yield given | {"x1": x1, "x2": x2}, (y, rstd, x)


@cases("LayerNorm")
def _(draw):
    for inner, affine in product(([20], [3, 20]), FLAGS):
        x = draw(2, 3, 20)
        weight, bias = (draw(*inner), draw(*inner)) if affine else (None, None)
        given = {"input": x, "normalizedShape": inner, "eps": 1e-3}
        given |= {"weightOptional": weight, "biasOptional": bias}
        yield given, torch.native_layer_norm(wide(x), inner, wide(weight), wide(bias), 1e-3)


@cases("GroupNorm")
def _(draw):
    for group, affine in product((1, 2, 6), FLAGS):
        x = draw(2, 6, 4, 5)
        gamma, beta = (draw(6), draw(6)) if affine else (None, None)
        sizes = {"N": 2, "C": 6, "HxW": 20, "group": group, "eps": 1e-3}
        results = torch.native_group_norm(wide(x), wide(gamma), wide(beta), *sizes.values())
        yield {"self": x, "gammaOptional": gamma, "betaOptional": beta} | sizes, results


@cases("Softmax")
def _(draw):
    for dim, special in product((0, 1, -1), FLAGS):
        x = draw(3, 20, 5, special=special)
        yield {"self": x, "dim": dim}, wide(x).softmax(dim)


@cases("SoftmaxCrossEntropyWithLogits")
def _(draw):
    for shape in ((1, 1), (5, 3), (2, 20)):
        features, labels = draw(*shape), draw(*shape).softmax(1)
        loss = functional.cross_entropy(wide(features), wide(labels), reduction="none")
        yield {"features": features, "labels": labels}, (loss, wide(features).softmax(1) - labels)


# Matrix products.

PRODUCTS = {
    "Mm": (((3, 20), (20, 17)), ((1, 1), (1, 5)), ((2, 0), (0, 3))),
    "Mv": (((17, 20), (20,)), ((1, 3), (3,))),
    "BatchMatMul": (((2, 3, 9), (2, 9, 4)), ((1, 3, 9), (2, 9, 4)), ((2, 3, 9), (1, 9, 4))),
    "Matmul": (((9,), (9,)), ((9,), (2, 9, 4)), ((2, 3, 9), (9,)), ((2, 1, 3, 9), (5, 9, 4))),
}


@cases(*PRODUCTS)
def _(draw, name):
    for left, right in PRODUCTS[name]:
        a, b = draw(*left), draw(*right)
        yield (
            {"self": a, "vec" if name == "Mv" else "mat2": b, "cubeMathType": 1},
            wide(a) @ wide(b),
        )


@cases("Gemm")
def _(draw):
    for trans_a, trans_b, addend, beta in product(FLAGS, FLAGS, ((3, 5), (5,)), (0, -1.5)):
        a, b, c = draw(3, 9), draw(9, 5), draw(*addend, special=beta == 0)
        given = {"A": a.T if trans_a else a, "B": b.T if trans_b else b, "C": c}
        given |= {"alpha": 0.5, "beta": beta, "transA": trans_a, "transB": trans_b}
        yield given, torch.addmm(wide(c), wide(a), wide(b), beta=beta, alpha=0.5)


@cases("TransMatmulWeight")
def _(draw):
    for shape in ((16, 32), (5, 7)):
        weight = draw(*shape)
        yield {"mmWeightRef": weight}, weight.clone()


@cases("TriangularSolve")
def _(draw):
    for flags, batch in product(product(FLAGS, repeat=3), ((), (2,))):
        b, a = draw(2, 5, 3), draw(*batch, 5, 5) / 4 + 2 * torch.eye(5, dtype=draw.dtype)
        given = dict(zip(("upper", "transpose", "unitriangular"), flags, strict=True))
        yield given | {"self": b, "A": a}, tuple(torch.triangular_solve(wide(b), wide(a), *flags))


@cases("WeightQuantBatchMatmulV2")
def _(draw):
    for bits, group, along_rows, shifted in product((4, 8), (0, 32), FLAGS, FLAGS):
        x, scale = draw(3, 70), draw(3 if group else 1, 6) / 2**bits
        offset, bias = (draw(*scale.shape), draw(6)) if shifted else (None, None)
        values = torch.randint(-(2 ** (bits - 1)), 2 ** (bits - 1), (70, 6), dtype=torch.int8)
        weight = values if along_rows else values.T.contiguous().T
        rows = torch.arange(70) // (group or 70)
        widened = (values + (wide(offset)[rows] if shifted else 0)) * wide(scale)[rows]
        given = {"x": x, "weight": Int4(values, along_rows) if bits == 4 else weight}
        given |= {"antiquantScale": scale, "antiquantOffsetOptional": offset}
        given |= {"biasOptional": bias, "antiquantGroupSize": group}
        yield given, functional.linear(wide(x), widened.T, wide(bias))


# Attention.

FROM_BNSD = {
    "BNSD": lambda x: x,
    "BSND": lambda x: x.transpose(1, 2),
    "BSH": lambda x: x.transpose(1, 2).flatten(2),
}


@cases("FusedInferAttentionScoreV2")
def _(draw):
    everything = torch.ones(5, 9, dtype=torch.bool)
    mask = torch.rand(2, 1, 5, 9) < 0.3
    mask[0, 0, 1] = True
    rules = (
        ({}, everything),
        ({"attenMask": mask, "sparseMode": 1}, ~mask),
        ({"attenMask": mask, "preTokens": 1, "nextTokens": 2}, ~mask & everything.tril(2).triu(-1)),
        ({"sparseMode": 2}, everything.tril()),
        ({"sparseMode": 3}, everything.tril(4)),
        ({"sparseMode": 4, "preTokens": 2, "nextTokens": 1}, everything.tril(5).triu(2)),
        ({"actualSeqLengthsKv": [9, 4]}, torch.arange(9) < torch.tensor([9, 4]).view(2, 1, 1, 1)),
    )
    for (rule, seen), layout, shifted in product(rules, (*FROM_BNSD, "BNSD_BSND"), FLAGS):
        q, k, v, shift = draw(2, 6, 5, 8), draw(2, 2, 9, 8), draw(2, 2, 9, 4), draw(1, 6, 5, 9)
        bias = torch.where(seen, wide(shift) * shifted, -math.inf)
        out = functional.scaled_dot_product_attention(
            wide(q), wide(k), wide(v), bias, scale=0.3, enable_gqa=True
        )
        lse = (0.3 * wide(q) @ wide(k).repeat_interleave(3, 1).mT + bias).logsumexp(-1, True)
        arrange = FROM_BNSD[layout[:4]]
        given = {"query": arrange(q), "key": [arrange(k)], "value": [arrange(v)]}
        given |= {"pseShift": shift if shifted else None, "scaleValue": 0.3, "inputLayout": layout}
        given |= {"numHeads": 6, "numKeyValueHeads": 2, "softmaxLseFlag": True}
        yield given | rule | {"softmaxLse": torch.float32}, (FROM_BNSD[layout[-4:]](out), lse)


@cases("RotaryPositionEmbedding")
def _(draw):
    """A rotation is a product of complex numbers."""
    for mode, half in product((0, 1), (1, 10)):
        a, b, cos, sin = draw(2, 5, 3, half), draw(2, 5, 3, half), *draw(2, 1, 5, 1, half)
        turned = torch.complex(wide(a), wide(b)) * torch.complex(wide(cos), wide(sin))
        pairs = (a, b), (cos, cos), (sin, sin), (turned.real, turned.imag)
        *inputs, y = (torch.stack(pair, mode - 2).flatten(-2) for pair in pairs)
        yield dict(zip(("x", "cos", "sin"), inputs, strict=True)) | {"mode": mode}, y


# Indexing and sorting.


@cases("Argsort")
def _(draw):
    for dim, descending in product((0, -1), FLAGS):
        x = draw(9, 20, special=True)
        given = {"self": x, "dim": dim, "descending": descending, "out": torch.int64}
        yield given, wide(x).argsort(dim=dim, descending=descending, stable=True)


@cases("Topk")
def _(draw):
    for dim, k, largest in product((0, -1), (0, 1, 9), FLAGS):
        x = draw(9, 20, special=True)
        given = {"self": x, "k": k, "dim": dim, "largest": largest, "indicesOut": torch.int64}
        # PyTorch's topk leaves the order of ties open.
        order = wide(x).argsort(dim=dim, descending=largest, stable=True).narrow(dim, 0, k)
        yield given, (wide(x).topk(k, dim, largest).values, order)


@cases("Embedding")
def _(draw):
    for shape, dtype in product(((), (4,), (2, 3)), (torch.int32, torch.int64)):
        weight, indices = draw(7, 5), torch.randint(7, shape, dtype=dtype)
        yield {"weight": weight, "indices": indices}, functional.embedding(indices, weight)


@cases("GatherV2")
def _(draw):
    for dim, shape in product((0, 1, -1), ((), (4,), (2, 3))):
        x, index = draw(3, 4, 5), torch.randint(-3, 3, shape)
        yield {"self": x, "dim": dim, "index": index}, x[(slice(None),) * (dim % 3) + (index,)]


@cases("IndexSelect")
def _(draw):
    for dim, shape in product((0, 1, -1), ((), (6,))):
        x, index = draw(3, 4, 5), torch.randint(3, shape, dtype=torch.int32)
        yield {"self": x, "dim": dim, "index": index}, x.index_select(dim, index)


@cases("InplaceIndexCopy")
def _(draw):
    for dim in (0, 1, -1):
        x, index, source = draw(3, 4, 5), torch.tensor([2, 0]), draw(3, 4, 5).narrow(dim, 0, 2)
        given = {"selfRef": x, "dim": dim, "index": index, "source": source}
        yield given, x.index_copy(dim, index, source)


@cases("InplaceIndexFillTensor")
def _(draw):
    for dim, value in product((0, 1, -1), (7, 2.5)):
        x = draw(3, 4, 5)
        given = {"selfRef": x, "dim": dim, "index": [-1, 0], "value": value}
        yield given, x.index_fill(dim, torch.tensor([-1, 0]), value)


# Shapes.


@cases("Arange")
def _(draw):
    fractions = () if draw.is_whole else ((0.5, 3.0, 0.3), (1, -1, -0.25))
    for bounds in ((0, 5, 1), (9, 1, -3), (2, 2, 1), *fractions):
        given = dict(zip(("start", "end", "step"), bounds, strict=True))
        yield given, torch.arange(*bounds, dtype=torch.double)


@cases("Cat")
def _(draw):
    for dim in (0, 1, -1):
        parts = [draw(3, 4, 5).narrow(dim, 0, length) for length in (2, 0, 3)]
        yield {"tensors": parts, "dim": dim}, torch.cat(parts, dim)
    parts = [draw(2, 3), torch.tensor([[1, -2, 3]], dtype=torch.int8)]
    yield {"tensors": parts, "out": torch.cat(parts).dtype}, torch.cat(parts)
    # PyTorch passes over an empty vector, whatever the rank of the rest.
    parts = [draw(0), draw(2, 3)]
    yield {"tensors": parts, "dim": 1}, torch.cat(parts, 1)


def of_self(name, function, names, settings, first="self", shape=(2, 4, 5)):
    """The cases of an operator whose arguments are PyTorch's, in the order of `names`."""

    @cases(name)
    def _(draw):
        for values in settings:
            x = draw(*shape, special=True)
            yield {first: x} | dict(zip(names.split(), values, strict=True)), function(x, *values)


of_self(
    "ConstantPadNd",
    torch.constant_pad_nd,
    "pad value",
    [([1, 2], 0), ([-1, 2, 3, -2, 0, 1], 7), ([], 1)],
)
of_self("Permute", torch.permute, "dims", [([2, 0, 1],), ([0, -1, 1],)])
of_self(
    "ReflectionPad1d",
    lambda x, padding: functional.pad(wide(x), padding, "reflect"),
    "padding",
    [([4, 1],), ([0, 3],)],
)
of_self("Repeat", torch.Tensor.repeat, "repeats", [([2, 1, 3],), ([2, 1, 2, 1],), ([1, 0, 1],)])
of_self(
    "RepeatInterleaveIntWithDim",
    lambda x, repeats, dim, size: x.repeat_interleave(repeats, dim, output_size=size),
    "repeats dim outputSize",
    [(3, 0, 6), (2, -1, 10), (0, 1, 0)],
)
of_self("Roll", torch.roll, "shifts dims", [([7], []), ([-1, 12], [1, -1]), ([1, 2], [1, 1])], "x")
of_self(
    "Slice",
    torch.ops.aten.slice,
    "dim start end step",
    [(1, 1, 3, 1), (-1, -4, 99, 2), (0, 2, 1, 1), (2, -99, -1, 3)],
)
for triangle in (torch.tril, torch.triu):
    title, diagonals = triangle.__name__.title(), [(-9,), (-1,), (0,), (2,)]
    of_self(title, triangle, "diagonal", diagonals)
    of_self(f"Inplace{title}", triangle, "diagonal", diagonals, "selfRef")


# Convolution, pooling and other windows.

IMAGES = (2, 3, 9, 8)
WINDOWS = (([2], [], [0]), ([3, 2], [2, 3], [1, 1]), ([4], [3], [2]))

of_self(
    "AvgPool2d",
    lambda x, *values: functional.avg_pool2d(wide(x), *values[:-1], values[-1] or None),
    "kernelSize strides paddings ceilMode countIncludePad divisorOverride",
    [(*window, *rest) for window, *rest in product(WINDOWS, FLAGS, FLAGS, (0, 5))],
    shape=IMAGES,
)
of_self(
    "MaxPool",
    lambda x, *values: functional.max_pool2d(x.double(), *values),
    "kernelShape strides pads dilations ceilMode",
    [(*window, *rest) for window, *rest in product(WINDOWS, ([1], [2, 1]), FLAGS)],
    shape=IMAGES,
)
of_self(
    "Im2col",
    lambda x, *values: functional.unfold(x if x.is_complex() else x.double(), *values),
    "kernelSize dilation padding stride",
    [([2, 3], [1, 1], [0, 0], [1, 1]), ([3, 2], [2, 3], [3, 1], [2, 3])],
    shape=IMAGES,
)


@cases("UpsampleNearest2d")
def _(draw):
    # At 26 to 22 and 14 to 46, PyTorch's float arithmetic picks another source than the exact one.
    for size in ([52, 28], [5, 3], [22, 46]):
        x = draw(1, 2, 26, 14)
        sources = functional.interpolate(torch.arange(26.0 * 14).view(1, 1, 26, 14), size)
        yield {"self": x, "outputSize": size}, x.flatten(2)[..., sources[0, 0].long()]


@cases("Convolution")
def _(draw):
    windows = ((1, 0, 1, 0), (2, 1, 1, 1), (1, 2, 2, 1), (3, 4, 2, 0))
    for axes, window, transposed, groups in product((1, 2, 3), windows, FLAGS, (1, 2)):
        channels = (4, 6 // groups) if transposed else (6, 4 // groups)
        x, weight = draw(2, 4, *(7, 6, 5)[:axes]), draw(*channels, *(3, 2, 1)[:axes]) / 4
        bias = draw(6) if groups == 1 else None
        stride, padding, dilation, extra = ([entry] * axes for entry in window)
        given = {"stride": stride, "padding": padding, "dilation": dilation}
        given |= {"transposed": transposed, "outputPadding": extra if transposed else [0] * axes}
        given |= {"groups": groups}
        result = torch.convolution(wide(x), wide(weight), wide(bias), *given.values())
        yield given | {"input": x, "weight": weight, "biasOptional": bias}, result
