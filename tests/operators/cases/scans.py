"""Products, running products and extremes, and the different elements of a tensor."""

from itertools import product

import torch
from harness.cases import FLAGS, cases, wide

SHAPES_AND_AXES = (
    ((3, 4, 5), 0),
    ((3, 4, 5), 1),
    ((3, 4, 5), -1),
    ((), 0),
    ((2, 0), 0),
    ((2, 0), 1),
)
NO_AXIS = 1000


def factors(draw, shape):
    """They stay near 1, so that no product leaves the range of a half type."""
    x = draw(*shape)
    return x if draw.is_integer else (wide(x) / 8 - 1).to(draw.dtype)


def product_dtype(draw):
    return torch.int64 if draw.is_integer else draw.dtype


@cases("Prod")
def _(draw):
    for shape in ((3, 1, 4), (), (2, 0)):
        x, dtype = factors(draw, shape), product_dtype(draw)
        yield {"self": x, "dtype": dtype, "out": dtype}, wide(x).prod()


@cases("ProdDim")
def _(draw):
    for (shape, dim), keep in product(SHAPES_AND_AXES, FLAGS):
        x, dtype = factors(draw, shape), product_dtype(draw)
        given = {"self": x, "dim": dim, "keepDim": keep, "dtype": dtype, "out": dtype}
        yield given, wide(x).prod(dim, keep)


@cases("Cumprod")
def _(draw):
    for shape, dim in SHAPES_AND_AXES:
        x, dtype = factors(draw, shape), product_dtype(draw)
        yield {"input": x, "dim": dim, "dtype": dtype, "out": dtype}, wide(x).cumprod(dim)


@cases("Cummax", "Cummin")
def _(draw, name):
    for (shape, dim), indices in product(SHAPES_AND_AXES, (torch.int32, torch.int64)):
        x = draw(*shape, special=True)
        extremes = getattr(wide(x), name.lower())(dim)
        yield {"self": x, "dim": dim, "indicesOut": indices}, tuple(extremes)


def repetitive(draw, shape, dim=None):
    """Few values, and along an axis few slices, which differ in late elements too."""
    x = (wide(draw(*shape)) > 0).to(draw.dtype)
    if dim is None or x.numel() == 0:
        return x
    rare = (torch.rand(shape) < 0.08).to(draw.dtype)
    return rare.index_select(dim, torch.randint(shape[dim], (shape[dim],)) // 2)


def unique_call(x, dim, results, inverts, counts):
    values, inverse, numbers = results
    room = x.numel() if dim is None else x.shape[dim]
    given = {"self": x, "returnInverse": inverts, "inverseOut": torch.long}
    given["valueOut"] = x.new_ones(room if dim is None else x.shape)
    if counts:
        given["countsOut"] = torch.ones(room, dtype=torch.int32 if inverts else torch.long)
    return given, (values, inverse if inverts else None, numbers if counts else None)


SLICED = (((12, 5), 0), ((3, 12, 3), 1), ((2, 3, 9), -1), ((9,), 0), ((1, 4), 0), ((0, 2), 0))


@cases("Unique2")
def _(draw):
    for shape, inverts, counts in product(((3, 4, 5), (), (0, 2)), FLAGS, FLAGS):
        x = wide(draw(*shape)).mul(2).round().to(draw.dtype)
        given, results = unique_call(x, None, wide(x).unique(True, True, True), inverts, counts)
        yield given | {"returnCounts": counts}, results


@cases("UniqueDim")
def _(draw):
    for (shape, dim), inverts in product(SLICED, FLAGS):
        x = repetitive(draw, shape, dim)
        given, results = unique_call(x, dim, wide(x).unique(True, True, True, dim), inverts, True)
        yield given | {"dim": dim}, results


@cases("UniqueConsecutive")
def _(draw):
    whole = (((3, 4, 5), None), ((), None), ((0, 2), None))
    for (shape, dim), inverts, counts in product(SLICED + whole, FLAGS, FLAGS):
        x = repetitive(draw, shape, dim)
        runs = wide(x).unique_consecutive(True, True, dim)
        given, results = unique_call(x, dim, runs, inverts, counts)
        yield given | {"returnCounts": counts, "dim": NO_AXIS if dim is None else dim}, results
