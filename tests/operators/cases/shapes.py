"""Shapes."""

from itertools import product

import numpy as np
import torch
from harness.cases import FLAGS, cases, of_self, wide


@cases("Arange")
def _(draw):
    fractions = () if draw.is_integer else ((0.5, 3.0, 0.3), (1, -1, -0.25))
    for bounds in ((0, 5, 1), (9, 1, -3), (2, 2, 1), (1, 5.5, 2), *fractions):
        given = dict(zip(("start", "end", "step"), bounds, strict=True))
        yield given, torch.arange(*bounds, dtype=torch.double)
    if draw.is_integer:
        # torch_npu counts after it has cut the bounds to integers.
        yield {"start": 0, "end": 3.5, "step": 1}, torch.arange(3)
        yield {"start": 2.1, "end": -2.9, "step": -1.0}, torch.arange(2, -3, -1)


@cases("Range")
def _(draw):
    fractions = () if draw.is_integer else ((0.5, 3.0, 0.3), (1, -1, -0.25))
    for bounds in ((0, 5, 1), (9, 1, -3), (2, 2, 1), (1, 5.5, 2), *fractions):
        given = dict(zip(("start", "end", "step"), bounds, strict=True))
        yield given, torch.range(*bounds, dtype=torch.double)


@cases("Linspace", "LogSpace")
def _(draw, name):
    dtype = wide(draw()).dtype
    turning = ((1j, 2 - 1j),) if dtype.is_complex else ()
    for (start, end), steps in product(((0, 2), (2.1, 0.5), (1, 1), *turning), (0, 1, 3, 20)):
        given = {"start": start, "end": end, "steps": steps}
        if name == "Linspace":
            yield given, torch.linspace(start, end, steps, dtype=dtype)
            continue
        for base in (10.0, 3.0):
            yield given | {"base": base}, torch.logspace(start, end, steps, base, dtype=dtype)


@cases("Eye")
def _(draw):
    for n, m in ((3, 3), (2, 20), (5, 1), (0, 2)):
        yield {"n": n, "m": m}, torch.eye(n, m)


@cases("InplaceFillDiagonal")
def _(draw):
    for shape, wrap in product(((3, 5), (4, 3), (8, 3), (10, 3), (5, 1), (3, 3, 3), (2, 0)), FLAGS):
        x, diagonal = draw(*shape), np.zeros(shape, bool)
        np.fill_diagonal(diagonal, True, wrap)
        result = torch.where(torch.from_numpy(diagonal), 7, wide(x))
        yield {"selfRef": x, "fillValue": 7, "wrap": wrap}, result


@cases("Flip")
def _(draw):
    some = (((), [0]), ((2, 0), [0, 1]))
    for shape, dims in (*product(((3, 1, 5),), ([], [0], [-1], [2, 1, 0])), *some):
        x = draw(*shape)
        yield {"self": x, "dims": dims}, wide(x).flip(dims)


@cases("SliceV2")
def _(draw):
    for starts, ends, axes, steps in (
        ([1, 0], [3, 99], None, None),
        ([1, -4], [2, -1], [0, -1], [1, 2]),
        ([99, 3], [-(2**63), 0], [2, 1], [-2, -1]),
        ([1, 2], [2, 0], [0, 1], [-1, -(2**63)]),
        ([], [], [], []),
    ):
        x, parts = draw(3, 4, 5), [slice(None)] * 3
        for i, bounds in enumerate(zip(starts, ends, strict=True)):
            parts[axes[i] if axes else i] = slice(*bounds, steps[i] if steps else 1)
        given = {"self": x, "starts": starts, "ends": ends, "axes": axes, "steps": steps}
        yield given, torch.from_numpy(wide(x).numpy()[tuple(parts)].copy())


@cases("SplitWithSize")
def _(draw):
    for sizes, dim in (([1, 2], 0), ([4], 1), ([2, 0, 3], -1)):
        x = draw(3, 4, 5)
        yield {"self": x, "splitSize": sizes, "dim": dim}, list(x.split(sizes, dim))


@cases("SplitTensor")
def _(draw):
    for shape, size, dim in (((3, 4), 1, 0), ((3, 5), 2, -1), ((3, 4), 9, 1), ((0, 2), 0, 0)):
        x = draw(*shape)
        yield {"self": x, "splitSections": size, "dim": dim}, list(x.split(size, dim))


@cases("ChunkCat")
def _(draw):
    for dim, chunks in product((0, 1), (1, 3, 4)):
        parts = [draw(*(2,) * dim, *shape) for shape in ((6, 2), (5,), (1, 2, 3), (7, 1))]
        result = torch._chunk_cat([wide(it) for it in parts], dim, chunks)
        yield {"tensors": parts, "dim": dim, "numChunks": chunks}, result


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


@cases("Stack")
def _(draw):
    for shape, dim in (((3, 4), 0), ((3, 4), 1), ((3, 4), -1), ((), 0), ((2, 0), -2)):
        parts = [draw(*shape) for _ in range(3)]
        yield {"tensors": parts, "dim": dim}, torch.stack(parts, dim)


of_self(
    "ConstantPadNd",
    torch.constant_pad_nd,
    "pad value",
    [([1, 2], 0), ([-1, 2, 3, -2, 0, 1], 7), ([], 1)],
)
of_self(
    "ChannelShuffle",
    lambda x, groups: torch.channel_shuffle(wide(x), groups),
    "groups",
    [(1,), (2,), (3,), (6,)],
    shape=(2, 6, 5),
)
of_self("Permute", torch.permute, "dims", [([2, 0, 1],), ([0, -1, 1],)])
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
