"""How far outputs are from the oracle's."""

import numpy as np

from bench.case import Case
from bench.dtypes import FLOATS, Array, float_info, widen
from bench.operators import OPERATORS


def inexact(got: Array, want: Array) -> Array:
    """Where they differ. Any NaN matches any other, and the sign of a zero counts."""
    wide = widen(got)
    same = wide == want
    if got.dtype.kind not in "ib":
        same &= np.signbit(wide) == np.signbit(want)
    different: Array = ~(same | (np.isnan(wide) & np.isnan(want)))
    return different


def ulps(got: Array, want: Array, dtype: str) -> Array:
    """The error in units of the dtype's spacing at the true value; infinite for a wrong NaN."""
    info = float_info(dtype)
    _, exponent = np.frexp(np.maximum(np.abs(want), float(info.smallest_normal)))
    spacing = np.ldexp(np.longdouble(1), exponent - 1 - info.nmant)
    with np.errstate(invalid="ignore"):
        error = np.nan_to_num(np.abs(widen(got) - want) / spacing, nan=np.inf, posinf=np.inf)
    return np.where(inexact(got, want), error, 0)


def wrong_share(case: Case, got: Array, want: Array) -> float:
    """Loose enough to pass a rough approximation: this asks only whether the work was done."""
    wrong = inexact(got, want) & (widen(got) != want)
    if not OPERATORS[case.op].exact:
        epsilon = max(float(float_info(dtype).eps) for dtype in case.dtypes if dtype in FLOATS)
        with np.errstate(invalid="ignore"):
            wrong &= ~(np.abs(widen(got) - want) <= max(4 * epsilon, 1e-5))
    return float(wrong.mean())
