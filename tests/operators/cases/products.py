"""Matrix products."""

from itertools import product

import torch
from harness.cases import FLAGS, cases, wide
from torch.nn import functional

from bench.family.acl import Int4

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


@cases("Addmm")
def _(draw):
    factors = ((1, 1), (0, 2), (-3, 0) if draw.is_integer else (-1.5, 0.5))
    for depth, addend, (beta, alpha) in product((9, 0), ((3, 5), (5,), (3, 1), ()), factors):
        a, b, c = draw(3, depth), draw(depth, 5), draw(*addend, special=beta == 0)
        given = {"self": c, "mat1": a, "mat2": b, "beta": beta, "alpha": alpha}
        yield given, torch.addmm(wide(c), wide(a), wide(b), beta=beta, alpha=alpha)


# The product, and the names of its operands.
SCALED_PRODUCTS = {
    "InplaceAddmm": ("mk,kn->mn", "mat1", "mat2"),
    "Addbmm": ("bmk,bkn->mn", "batch1", "batch2"),
    "Baddbmm": ("bmk,bkn->bmn", "batch1", "batch2"),
    "Addmv": ("nk,k->n", "mat", "vec"),
    "Addr": ("k,n->kn", "vec1", "vec2"),
    "InplaceAddr": ("k,n->kn", "vec1", "vec2"),
}


@cases(*SCALED_PRODUCTS)
def _(draw, name):
    equation, *names = SCALED_PRODUCTS[name]
    in_place = name.startswith("Inplace")
    factors = [(1, 1), (0, 2), (-3, 3) if draw.is_integer and "Addr" in name else (-1.5, 2.5)]
    factor = bool if draw.dtype == torch.bool else int if draw.is_integer else float
    for depth, (beta, alpha) in product((9, 0), factors):
        extents = {"b": 2, "m": 3, "n": 5, "k": depth}
        operands = [draw(*map(extents.get, axes)) for axes in equation.split("->")[0].split(",")]
        scaled = factor(alpha) * torch.einsum(equation, *map(wide, operands))
        for shape in (scaled.shape,) if in_place else (scaled.shape, (5,), ()):
            x = draw(*shape, special=beta == 0)
            given = dict(zip(names, operands, strict=True))
            given |= {"selfRef" if in_place else "self": x, "beta": beta, "alpha": alpha}
            yield given, scaled + factor(beta) * wide(x) if beta else scaled


@cases("Dot")
def _(draw):
    for size in (0, 1, 70):
        a, b = draw(size), draw(size)
        yield {"self": a, "tensor": b}, wide(a) @ wide(b)


@cases("LinalgCross")
def _(draw):
    for left, right, dim in (
        ((3,), (3,), 0),
        ((2, 3, 1), (1, 3, 20), 1),
        ((20, 3), (20, 3), -1),
        ((0, 3), (1, 3), 1),
    ):
        a, b = draw(*left), draw(*right)
        yield {"self": a, "other": b, "dim": dim}, torch.linalg.cross(wide(a), wide(b), dim=dim)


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
