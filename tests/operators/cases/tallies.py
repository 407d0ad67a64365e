"""Embedding tables, repeats, counts, and other sums by index."""

import math
from itertools import product

import torch
from harness.cases import FLAGS, cases, gradients, wide
from torch.nn import functional


def bag_case(weight, indices, bounds, mode, has_last=False, padding=-1, factors=None):
    offsets = torch.tensor(bounds if has_last else bounds[:-1], dtype=indices.dtype)
    given = {"weight": weight, "indices": indices, "offsets": offsets, "mode": mode}
    given |= {"perSampleWeights": factors, "includeLastOffset": has_last, "paddingIdx": padding}
    given |= dict.fromkeys(("offset2bag", "bagSize", "maxIndices"), indices.dtype)
    output, _, _, winners = torch.ops.aten._embedding_bag(
        wide(weight), indices, offsets, False, mode, False, wide(factors), has_last, padding
    )
    # PyTorch leaves these two out where its own gradient does without them.
    bags = torch.repeat_interleave(torch.tensor(bounds).diff())
    sizes = bags[indices != padding].bincount(minlength=len(output))
    if mode == 0 and padding < 0:
        bags = bags[:0]
    return given, (output, bags, sizes, winners * (sizes[:, None] > 0) if mode == 2 else sizes)


@cases("EmbeddingBag")
def _(draw):
    for mode, has_last, padding, bounds in product(
        (0, 1, 2), FLAGS, (-1, 2), ([0, 0, 5, 6, 6, 14, 14], [0, 0, 0])
    ):
        indices = torch.randint(7, bounds[-1:], dtype=torch.int32 if has_last else torch.int64)
        weight = draw(7, 5).round() if has_last else draw(7, 5)
        factors = draw(len(indices)) if mode == 0 and has_last else None
        yield bag_case(weight, indices, bounds, mode, has_last, padding, factors)


@cases("EmbeddingRenorm")
def _(draw):
    for rows, p in product(([], [4, -1, 4], [[0, 1, 1, 5]] * 2), (0, 1, 2, 3.5, -1, math.inf)):
        x, indices = draw(7, 5), torch.tensor(rows, dtype=torch.long)
        x[1] = 0
        limit = 0.1 if p < 0 else 1.5
        given = {"selfRef": x, "indices": indices, "maxNorm": limit, "normType": p}
        yield given, torch.embedding_renorm_(wide(x).clone(), indices, limit, p)


@cases("OneHot")
def _(draw):
    for shape, axis, dtype in product(((), (0,), (3, 4)), (0, -1), (draw.dtype, torch.float16)):
        x, values = draw(*shape), torch.tensor([7, 2], dtype=dtype)
        is_inside = (x >= 0) & (x < 3)
        ones = functional.one_hot(x.long() * is_inside, 3) * is_inside[..., None]
        given = {"self": x, "numClasses": 3, "onValue": values[:1], "offValue": values[1]}
        yield given | {"axis": axis, "out": dtype}, (2 + 5 * ones).movedim(-1, axis)


def repeats_for(slices):
    yield torch.randint(4, (slices,), dtype=torch.int32)
    yield torch.zeros(slices, dtype=torch.long)
    yield torch.tensor([3])
    yield torch.tensor(2)


@cases("RepeatInterleave", "RepeatInterleaveInt")
def _(draw, name):
    for shape in ((3, 4), (), (0, 2)):
        x = draw(*shape)
        for repeats in (0, 1, 3) if name.endswith("Int") else repeats_for(x.numel()):
            result = wide(x).repeat_interleave(repeats)
            yield {"self": x, "repeats": repeats, "outputSize": len(result)}, result


@cases("RepeatInterleaveWithDim", "RepeatInterleaveGrad")
def _(draw, name):
    for shape, dim in product(((3, 4, 5), (0, 2)), (0, 1, -1)):
        x = draw(*shape)
        for repeats in repeats_for(shape[dim]):
            result = wide(x).repeat_interleave(repeats, dim)
            if name.endswith("Dim"):
                given = {"self": x, "repeats": repeats, "dim": dim}
                yield given | {"outputSize": result.shape[dim]}, result
                continue
            slopes = draw(*result.shape)
            sums = gradients(lambda it, r=repeats, d=dim: it.repeat_interleave(r, d), slopes, x)
            yield {"yGrad": slopes, "repeats": repeats, "axis": dim}, sums


@cases("RepeatInterleaveTensor")
def _(draw):
    for lengths in ([0, 3, 0, 0, 1, 2, 0], [4], [0], []):
        repeats = torch.tensor(lengths, dtype=draw.dtype)
        yield {"repeats": repeats, "outputSize": sum(lengths)}, torch.repeat_interleave(repeats)


@cases("Bincount")
def _(draw):
    for count, least, dtype in product((0, 40), (0, 12), (None, torch.float32, torch.int8)):
        x = torch.randint(9, (count,), dtype=draw.dtype)
        weights = dtype and (3 * torch.randn(count)).to(dtype)
        out = {None: torch.int64, torch.int8: torch.float64}.get(dtype, dtype)
        given = {"self": x, "weights": weights, "minlength": least, "out": out}
        yield given, x.bincount(wide(weights), least).double()


@cases("Histc")
def _(draw):
    for shape, bins, bounds in product(((7, 9), (), (0,)), (1, 8), ((0, 0), (-1, 3), (0.5, 1.0))):
        x = draw(*shape, special=bounds != (0, 0))
        given = {"self": x, "bins": bins, "min": bounds[0], "max": bounds[1]}
        yield given, x.double().histc(bins, *bounds)


@cases("CoalesceSparse")
def _(draw):
    for dense, dtype in product(((), (2, 3)), (torch.float32, torch.bfloat16, torch.int32)):
        indices, values = torch.randint(3, (12, 2)), (3 * torch.randn(12, *dense)).to(dtype)
        keys, places = (3 * indices[:, 0] + indices[:, 1]).unique(return_inverse=True)
        given = {"uniqueLen": keys, "uniqueIndices": places, "indices": indices}
        given = {name: it.to(draw.dtype) for name, it in given.items()}
        merged = torch.sparse_coo_tensor(indices.T, wide(values), check_invariants=True).coalesce()
        given |= {"values": values, "newValuesOut": dtype}
        yield given, (merged.indices().T, merged.values())


@cases("UnfoldGrad")
def _(draw):
    for shape, dim, size, step in (
        ((3, 9, 4), 1, 4, 2),
        ((3, 9, 4), -1, 1, 2),
        ((9, 2), 0, 9, 2**62),
        ((9,), 0, 0, 1),
        ((0, 4), 1, 2, 1),
        ((), 0, 1, 1),
    ):
        slopes = draw(*torch.empty(shape).unfold(dim, size, min(step, 99)).shape)
        given = {"gradOut": slopes, "inputSizes": shape, "dim": dim, "size": size, "step": step}
        yield given, torch.ops.aten.unfold_backward(wide(slopes), shape, dim, size, min(step, 99))
