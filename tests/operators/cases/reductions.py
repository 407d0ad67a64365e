"""Reductions and scans."""

import math
from itertools import product

import torch
from harness.cases import FLAGS, cases, gradients, wide
from torch.nn import functional

AXES = ([], [0], [-1], [2, 0], [0, 1, 2])


@cases("ArgMax", "ArgMin")
def _(draw, name):
    for dim, keep in product((0, 1, -1), FLAGS):
        x, flag = draw(3, 9, 20, special=True), "keepDim" if name == "ArgMax" else "keepdim"
        given = {"self": x, "dim": dim, flag: keep, "out": torch.int32 if keep else torch.long}
        yield given, getattr(torch, name.lower())(wide(x), dim, keep)


@cases("MaxDim", "MinDim")
def _(draw, name):
    for shape, dim, keep in product(((3, 9, 20), ()), (0, -1), FLAGS):
        x = draw(*shape, special=True)
        given = {"self": x, "dim": dim, "keepdim": keep, "indices": torch.long}
        yield given, tuple(getattr(torch, name[:3].lower())(wide(x), dim, keep))


@cases("Max", "Min")
def _(draw, name):
    for shape, special in product(((3, 9, 20), (), (70_001,)), FLAGS):
        x = draw(*shape, special=special)
        yield {"self": x}, getattr(torch, name.lower())(wide(x))


@cases("All", "Any")
def _(draw, name):
    for shape, dims, keep in product(((3, 4, 5), (2, 3, 0)), AXES, FLAGS):
        x = draw(*shape, special=True).masked_fill(torch.rand(shape) < (0.1, 0.9)[name == "Any"], 0)
        given = {
            "self": x,
            "dim": dims,
            "keepdim": keep,
            "out": torch.uint8 if keep else torch.bool,
        }
        yield given, getattr(torch, name.lower())(x != 0, dims or (0, 1, 2), keep)


@cases("Cumsum")
def _(draw):
    for dim in (0, 1, -1):
        x, dtype = draw(3, 9, 20), torch.int64 if draw.is_integer else draw.dtype
        yield {"self": x, "dim": dim, "dtype": dtype, "out": dtype}, wide(x).cumsum(dim)


@cases("Mean")
def _(draw):
    for dims, keep in product(AXES, FLAGS):
        x, dtype = draw(3, 9, 20), torch.float32 if draw.is_integer else draw.dtype
        given = {"self": x, "dim": dims, "keepDim": keep, "dtype": dtype, "out": dtype}
        yield given, wide(x.to(dtype)).mean(dims, keep)


@cases("ReduceSum")
def _(draw):
    for dims, keep, dtype in product(AXES, FLAGS, (draw.dtype, torch.int64)):
        x = draw(3, 9, 20)
        given = {"self": x, "dims": dims, "keepDims": keep, "dtype": dtype, "out": dtype}
        yield given, wide(x.to(dtype)).sum(dims, keep)


@cases("Norm", "LinalgVectorNorm")
def _(draw, name):
    for dims, p in product(AXES, (0, 1, 2, 3.5, -1, math.inf, -math.inf)):
        x, keep = draw(3, 4, 5), p == 2
        given = {"p": p, "dim": dims, "keepDim": keep}
        if name == "LinalgVectorNorm":
            given = {"ord": p, "dims": dims, "keepDims": keep, "dtype": x.real.dtype}
        given |= {"self": x, "out": x.real.dtype}
        yield given, torch.linalg.vector_norm(wide(x), p, dims or None, keep)


@cases("PreluBackward")
def _(draw):
    for shape, channels in (
        ((7,), 1),
        ((4, 3), 3),
        ((2, 3, 4, 5), 3),
        ((2, 3, 4), 1),
        ((9, 2, 5, 8), 2),
    ):
        gradient, x, weight = draw(*shape), draw(*shape).round(), draw(channels)
        results = gradients(functional.prelu, gradient, x, weight)
        yield {"gradOutput": gradient, "self": x, "weight": weight}, results
        # PyTorch passes the weight in the rank of the input.
        if len(shape) == 4:
            given = {"gradOutput": gradient, "self": x, "weight": weight.view(1, -1, 1, 1)}
            yield given, (results[0], results[1].view(1, -1, 1, 1))


@cases("Amax", "Amin", "Aminmax")
def _(draw, name):
    some = (((), [0], True), ((), [], False), ((0, 3), [1], False))
    for shape, dims, keep in (*product(((3, 4, 20),), AXES, FLAGS), *some):
        x = draw(*shape, special=keep)
        both = x.amin(dims, keep), x.amax(dims, keep)
        results = both if name == "Aminmax" else both[name == "Amax"]
        yield {"self": x, "dim": dims, "keepDim": keep}, results


@cases("AminmaxAll")
def _(draw):
    for shape, special in product(((3, 9, 20), ()), FLAGS):
        x = draw(*shape, special=special)
        yield {"self": x}, (x.min(), x.max())


@cases("AminmaxDim")
def _(draw):
    for shape, dim, keep in product(((3, 9, 20), ()), (0, -1), FLAGS):
        x = draw(*shape, special=keep)
        yield {"self": x, "dim": dim, "keepDim": keep}, (x.amin(dim, keep), x.amax(dim, keep))


@cases("Equal")
def _(draw):
    x, special, zeros = draw(3, 20), draw(9, 20, special=True), torch.zeros(2, dtype=draw.dtype)
    changed = x.clone()
    changed[2, 19] = x[2, 19].item() == 0
    for a, b, result in (
        (x, x.clone(), True),
        (x, changed, False),
        (x, x.flatten(), False),
        (special, special.clone(), draw.is_integer),
        (draw(0, 2), draw(0, 2), True),
        (draw(), draw(1), False),
        (zeros, torch.zeros(2), True),
    ):
        yield {"self": a, "other": b, "out": torch.bool}, torch.tensor([result])


@cases("LogSumExp")
def _(draw):
    dtype = torch.float32 if draw.is_integer else draw.dtype
    for shape, dims, keep in product(((3, 4, 20), (2, 3, 0)), AXES, FLAGS):
        x = draw(*shape, special=keep and not dtype.is_complex)
        given = {"self": x, "dim": dims, "keepDim": keep, "out": dtype}
        yield given, wide(x.to(dtype)).logsumexp(dims or (0, 1, 2), keep)
    if dtype == draw.dtype:
        for x in (draw(), draw(20) + 1000, torch.full((2,), -math.inf, dtype=dtype)):
            yield {"self": x, "dim": [0]}, wide(x).logsumexp(0)


@cases("ReduceNansum")
def _(draw):
    for shape, dims, keep in product(((3, 4, 20), (2, 3, 0)), AXES, FLAGS):
        x = draw(*shape, special=not draw.dtype.is_complex)
        dtype = torch.int64 if draw.is_integer else draw.dtype
        given = {"self": x, "dim": dims, "keepDim": keep, "dtype": dtype, "out": dtype}
        yield given, wide(x).masked_fill(x.isnan(), 0).sum(dims, keep)


@cases("MeanV2")
def _(draw):
    for dims, keep, noop in product(AXES, FLAGS, FLAGS):
        x, dtype = draw(3, 4, 5), torch.float32 if draw.is_integer else draw.dtype
        given = {"self": x, "dim": dims, "keepDim": keep, "noopWithEmptyAxes": noop, "out": dtype}
        terms = wide(x.to(dtype))
        yield given, terms if noop and not dims else terms.mean(dims, keep)


@cases("Trace")
def _(draw):
    for shape in ((4, 4), (3, 7), (7, 3), (1, 5), (0, 2)):
        x = draw(*shape)
        yield {"self": x, "out": torch.int64 if draw.is_integer else draw.dtype}, wide(x).trace()


@cases("Std", "StdMeanCorrection", "VarCorrection", "VarMean")
def _(draw, name):
    some = (((), [], 0), ((), [0], 1), ((0, 3), [0], 0), ((0, 3), [1], 1))
    for shape, dims, correction in (*product(((3, 4, 20),), AXES, (0, 1, 5, -1)), *some):
        x, keep = draw(*shape), correction == 1
        function = torch.std if "Std" in name else torch.var
        spread = function(wide(x), dims, correction=correction, keepdim=keep).to(wide(x).dtype)
        given = {"self": x, "dim": dims, "correction": correction, "keepdim": keep}
        yield given, (spread, wide(x).mean(dims, keep)) if "Mean" in name else spread


@cases("Renorm", "InplaceRenorm")
def _(draw, name):
    for shape, p, dim in product(((3, 4, 5), (2, 0)), (0.5, 1, 2, 3.5, math.inf), (0, -1)):
        x, limit = draw(*shape), 2.0 if p > 2 else 4.0
        given = {"self" if name == "Renorm" else "selfRef": x, "p": p, "dim": dim, "maxNorm": limit}
        yield given, wide(x).renorm(p, dim, limit) if x.numel() else wide(x)
    # PyTorch refuses a p of 0, but the chip counts the elements that are not 0.
    x = draw(3, 4)
    yield given | {next(iter(given)): x, "p": 0, "dim": 0, "maxNorm": 2}, wide(x) * 2 / (4 + 1e-7)


ORDERS = (0, 0.5, 1, 1.5, 2, 3, math.inf)
POINTS = (((4, 3), (5, 3)), ((2, 1, 3, 20), (3, 4, 20)), ((0, 3), (2, 3)), ((2, 0), (3, 0)))


def points(draw, shape):
    """Their differences are exact in every dtype, and some are 0."""
    return (draw(*shape) * 2).round() / 2


def distances(x1, x2, p):
    return torch.cdist(x1, x2, p, "donot_use_mm_for_euclid_dist")


@cases("Cdist")
def _(draw):
    for shapes, p in product(POINTS, ORDERS):
        x1, x2 = (points(draw, shape) for shape in shapes)
        yield {"x1": x1, "x2": x2, "p": p}, distances(wide(x1), wide(x2), p)


@cases("CdistBackward")
def _(draw):
    for shapes, p in product(POINTS, ORDERS):
        x1, x2 = (points(draw, shape) for shape in shapes)
        if x1.numel():
            x2[..., 0, :] = x1.flatten()[: x1.shape[-1]]
        result = distances(wide(x1), wide(x2), p).to(draw.dtype)
        grad = draw(*result.shape)
        # Slopes grow with the distance for a p below 1, and this keeps the terms near 1.
        grad = grad / (1 + result) if p < 1 else grad
        batch = result.shape[:-2]
        whole = [wide(it).expand(*batch, -1, -1).contiguous() for it in (x1, x2)]
        exact = distances(*whole, p) if p > 3 else wide(result)
        slopes = torch.ops.aten._cdist_backward(wide(grad), *whole, p, exact)
        given = {"grad": grad, "x1": x1, "x2": x2, "cdist": result, "p": -1 if p > 3 else p}
        yield given, slopes
        if batch:
            yield given, slopes.sum_to_size(x1.shape)


@cases("Pdist")
def _(draw):
    for shape, p in product(((5, 3), (4, 20), (1, 3), (0, 3), (3, 0)), ORDERS):
        x = points(draw, shape)
        yield {"self": x, "p": p}, torch.pdist(wide(x), p)
