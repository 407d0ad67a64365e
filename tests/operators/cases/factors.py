"""Factors, inverses and determinants. test_factors.py has the singular vectors."""

from itertools import product

import torch
from harness.cases import FLAGS, cases, wide

RECTANGLES = ((5, 3), (2, 3, 5), (2, 1, 4, 4), (1, 1), (4, 1), (0, 3, 2), (3, 0), (2, 0, 3))
SQUARES = ((5, 5), (2, 3, 4, 4), (1, 1), (0, 3, 3), (2, 0, 0))


def well_conditioned(draw, shape):
    """Its rows are out of order, so that elimination must exchange them."""
    size = shape[-1]
    return (wide(draw(*shape)) / 2 + 4 * torch.eye(size)[torch.randperm(size)]).to(draw.dtype)


@cases("Svd")
def _(draw):
    for shape in RECTANGLES:
        x = draw(*shape)
        yield {"input": x}, (torch.linalg.svdvals(wide(x)), None, None)
    # With no singular value, there is no sign to choose.
    for shape, full in product(((3, 0), (2, 0, 3)), FLAGS):
        x = draw(*shape)
        u, values, vh = torch.linalg.svd(wide(x), full)
        yield {"input": x, "fullMatrices": full, "computeUV": True}, (values, u, vh.mT)


@cases("LinalgQr")
def _(draw):
    for shape, (number, mode) in product(RECTANGLES, enumerate(("reduced", "complete", "r"))):
        x = draw(*shape)
        q, r = torch.linalg.qr(wide(x), mode)
        yield {"self": x, "mode": number}, (None if mode == "r" else q, r)


@cases("Inverse")
def _(draw):
    for shape in SQUARES:
        x = well_conditioned(draw, shape)
        yield {"self": x}, wide(x).inverse()


@cases("Slogdet")
def _(draw):
    singular = torch.tensor([[1, 2, 0], [2, 4, 0], [1, 0, 1]], dtype=draw.dtype)
    for x in (singular, *(well_conditioned(draw, shape) for shape in SQUARES)):
        yield {"self": x, "logOut": x.real.dtype}, tuple(wide(x).slogdet())


@cases("LinalgCholesky")
def _(draw):
    for shape, upper in product(SQUARES, FLAGS):
        root = wide(well_conditioned(draw, shape)) / 4
        square = root @ root.mH
        x = ((square + square.mH) / 2).to(draw.dtype)
        factor = torch.linalg.cholesky(wide(x), upper=upper)
        yield {"self": x.triu() if upper else x.tril(), "upper": upper}, factor
