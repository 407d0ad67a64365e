"""Matrix factors, by the properties that define them, and matrices that have none."""

import math
from itertools import product

import pytest
import torch
from harness.cases import FLAGS

from bench.family.acl import StatusError

INVALID_ARGUMENT = 161002


def call(foothill, name, *values):
    op = next(it for it in foothill.operators("structured") if it["name"] == f"aclnn{name}")
    foothill.bind(op, values)()


def svd(foothill, a, full=False):
    *batch, m, n = a.shape
    k = min(m, n)
    u, vh = a.new_ones(*batch, m, m if full else k), a.new_ones(*batch, n if full else k, n)
    values = a.new_ones(*batch, k)
    call(foothill, "Svd", a, full, True, values, u, vh.mT)
    return u, values, vh


def qr(foothill, a):
    q, r = a.new_ones(a.shape[0], a.shape[0]), torch.ones_like(a)
    call(foothill, "LinalgQr", a, 1, q, r)
    return q, r


def awkward_matrices():
    """Sizes on both sides of those at which the algorithms change, with repeated values."""
    torch.manual_seed(0)
    for m, n in ((1, 1), (1, 4), (5, 3), (17, 17), (20, 70), (90, 64)):
        a = torch.randn(m, n, dtype=torch.double)
        yield from (a, a * 1e200, a * 1e-200, a * 0, a * 0 + 1, a[:, :1] @ a[:1], a.triu())
        yield from (torch.eye(m, n).double(), (a > 1.5).double(), a * 0.1 ** torch.arange(n))


def assert_near(got, wanted):
    torch.testing.assert_close(got, wanted, rtol=0, atol=1e-12 * wanted.abs().max().item())


def assert_orthonormal(columns):
    assert_near(columns.mH @ columns, torch.eye(columns.shape[-1], dtype=columns.dtype))


def test_singular_vectors_rebuild_the_matrix(foothill):
    for a, full in product(awkward_matrices(), FLAGS):
        u, values, vh = svd(foothill, a, full)
        assert_near(values, torch.linalg.svdvals(a))
        assert_near(u[:, : len(values)] * values @ vh[: len(values)], a)
        assert_orthonormal(u)
        assert_orthonormal(vh.mT)


def test_each_matrix_of_a_batch_has_its_own_vectors(foothill):
    a = torch.randn(2, 3, 4, 6).mT
    u, values, vh = svd(foothill, a)
    torch.testing.assert_close(u * values[..., None, :] @ vh, a)


def test_q_and_r_rebuild_the_matrix(foothill):
    for a, factor in product(awkward_matrices(), (1, 1 + 2j)):
        q, r = qr(foothill, a * factor)
        assert_near(q @ r, a * factor)
        assert_orthonormal(q)
        assert torch.equal(r, r.triu())


@pytest.mark.parametrize("size", [3, 40])
@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_numbers_that_are_not_finite_spread(foothill, size, value):
    a, out, sign, log = torch.randn(size, size), torch.ones(size, size), *torch.ones(2)
    a[0, 0] = a[1, 0] = value
    call(foothill, "Inverse", a, out)
    call(foothill, "Slogdet", a, sign, log)
    for result in (out, log, *svd(foothill, a), *qr(foothill, a)):
        assert not result.isfinite().all()


@pytest.mark.parametrize(
    ("name", "flags", "last"), [("Inverse", (), 0), ("LinalgCholesky", (False,), -1)]
)
def test_only_the_matrix_with_no_result_is_nan(foothill, name, flags, last):
    a, out = torch.eye(3).repeat(2, 1, 1), torch.ones(2, 3, 3)
    a[0, 2, 2] = last
    call(foothill, name, a, *flags, out)
    assert out[0].isnan().all()
    assert torch.equal(out[1], torch.eye(3))


def test_a_matrix_that_is_not_square_is_refused(foothill):
    a = torch.ones(2, 3)
    for name, *rest in (("Inverse", a), ("LinalgCholesky", True, a), ("Slogdet", a[0, 0], a[0, 1])):
        with pytest.raises(StatusError, match=r"self has shape \[2, 3\]; its last two") as raised:
            call(foothill, name, a, *rest)
        assert raised.value.status == INVALID_ARGUMENT
