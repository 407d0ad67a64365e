"""Elements of a given rank, and searches."""

import math
from itertools import product

import torch
from harness.cases import FLAGS, cases, wide

ROWS = (((3, 8, 21), 0), ((3, 8, 21), 1), ((3, 8, 21), -1), ((0, 2), 1), ((), 0))


@cases("Kthvalue")
def _(draw):
    for (shape, dim), keep in product(ROWS, FLAGS):
        x, size = draw(*shape, special=True), shape[dim] if shape else 1
        ordered = wide(x).sort(dim=dim, stable=True)
        for k in {1, (size + 1) // 2, size}:
            chosen = [it.narrow(dim, k - 1, 1) if shape else it for it in ordered]
            given = {"self": x, "k": k, "dim": dim, "keepdim": keep, "indicesOut": torch.long}
            yield given, tuple(it if keep else it.squeeze(dim) for it in chosen)


@cases("Median", "NanMedian")
def _(draw, name):
    for shape, special in product(((3, 20), (7,), (), (0,)), FLAGS):
        x = draw(*shape, special=special)
        if x.numel() or not draw.is_integer:
            yield {"self": x}, getattr(torch, name.lower())(wide(x))
    if not draw.is_integer:
        yield {"self": torch.full((4,), math.nan, dtype=draw.dtype)}, torch.tensor(math.nan)


@cases("MedianDim", "NanMedianDim")
def _(draw, name):
    for (shape, dim), keep in product(ROWS, FLAGS):
        x = draw(*shape, special=True)
        given = {"self": x, "dim": dim, "keepDim": keep, "indicesOut": torch.long}
        yield given, tuple(getattr(torch, name[:-3].lower())(wide(x), dim, keep))


def searches(draw, shape):
    """The arguments that describe a sequence and a search, and that sequence in order."""
    for right, shuffled in product(FLAGS, FLAGS):
        x = draw(*shape).clone()
        x = x if draw.is_integer else x.round()
        ordered, sorter = x.sort()
        given = {"sortedSequence": x if shuffled else ordered, "right": right, "outInt32": right}
        given |= {"sorter": sorter if shuffled else None}
        yield given | {"out": torch.int32 if right else torch.long}, wide(ordered)


@cases("SearchSorted")
def _(draw):
    for shapes in (((9,), (3, 4)), ((9,), ()), ((2, 3, 9), (2, 3, 5)), ((0,), (2,)), ((4,), (0,))):
        for given, ordered in searches(draw, shapes[0]):
            halves = torch.randint(-5, 6, shapes[1]) / 2
            for x in (halves, draw(*shapes[1])):
                places = torch.searchsorted(ordered.double(), x.double(), right=given["right"])
                yield given | {"self": x}, places


@cases("SearchSorteds")
def _(draw):
    for (given, ordered), x in product(searches(draw, (9,)), (0, 0.5, -1.0, 1000, -math.inf)):
        yield given | {"self": x}, torch.searchsorted(ordered.double(), x, right=given["right"])


@cases("IsInScalarTensor", "IsInTensorScalar")
def _(draw, name):
    for shape, number, invert in product(((3, 20), (), (0,)), (1, 1.0, 0.3, 257, math.nan), FLAGS):
        x = draw(*shape, special=True)
        matches = x.double() == (number if draw.is_integer else torch.tensor(number).to(x.dtype))
        given = {"invert": invert, "out": torch.bool}
        if name == "IsInScalarTensor":
            yield given | {"element": number, "testElements": x}, matches.any() != invert
        else:
            yield given | {"element": x, "testElement": number}, matches != invert
