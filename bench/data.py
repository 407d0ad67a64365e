"""A case's seeded input, and the oracle's answer for it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bench.case import Case, View
from bench.distributions import HOSTILE_SCALAR, ORDINARY_SCALAR
from bench.dtypes import DTYPES, Array, widen
from bench.operators import OPERATORS

SEED = 2026
# A prime above 2^17: too long for a branch predictor to learn, and in step with no row length.
PERIOD = 131_101


@dataclass(frozen=True)
class Data:
    """Each input's storage is its pattern, repeated."""

    patterns: tuple[Array, ...]
    scalar: float


def data_for(case: Case, period: int = PERIOD) -> Data:
    return _generate(case.op, case.dtypes[:-1], case.hostile, period)


@lru_cache(maxsize=1)
def _generate(op: str, dtypes: tuple[str, ...], hostile: bool, period: int) -> Data:
    rng = np.random.default_rng(SEED)
    distributions = OPERATORS[op].hostile if hostile else OPERATORS[op].ordinary
    patterns = (draw(rng, dtype, period) for draw, dtype in zip(distributions, dtypes, strict=True))
    return Data(tuple(patterns), HOSTILE_SCALAR if hostile else ORDINARY_SCALAR)


def expected(case: Case, data: Data, positions: Array) -> Array:
    """The unrounded results at these positions of the flattened output, in long double."""
    rows, columns = np.unravel_index(positions, case.out.shape)

    def gather(view: View, pattern: Array) -> Array:
        row, column = rows % view.shape[0], columns % view.shape[1]  # broadcasts
        index = view.offset + row * view.strides[0] + column * view.strides[1]
        values = pattern[index % len(pattern)]
        # An integer is promoted to the floating result's type first, which may round it.
        if case.layout == "mixed" and values.dtype.kind == "i":
            values = values.astype(DTYPES[case.out.dtype])
        return widen(values)

    operator = OPERATORS[case.op]
    arguments = list(map(gather, case.inputs, data.patterns))
    with np.errstate(all="ignore"):
        return widen(operator.oracle(*arguments, *([data.scalar] if operator.scalar else [])))
