"""One row for each operator: its dtypes, its ordinary inputs and an independent oracle."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bench import distributions as draw
from bench.dtypes import FLOATS, INTEGERS, Array


@dataclass(frozen=True)
class Operator:
    """The oracle takes the inputs, then any scalar, all in long double."""

    dtypes: tuple[str, ...]
    oracle: Callable[..., Array]
    ordinary: tuple[draw.Distribution, ...]  # one for each tensor input
    hostile: tuple[draw.Distribution, ...]
    result: Callable[[str], str] = lambda dtype: dtype
    scalar: bool = False
    in_place: bool = True
    exact: bool = True
    hostile_dtypes: tuple[str, ...] = FLOATS
    # Mixed dtypes to time: those of the inputs, then that of the output.
    mixed: tuple[tuple[str, ...], ...] = ()


OPERATORS = {
    "sigmoid": Operator(
        dtypes=FLOATS + INTEGERS,
        oracle=lambda x: 1 / (1 + np.exp(-x)),
        ordinary=(draw.moderate,),
        hostile=(draw.hostile_exponents,),
        result=lambda dtype: dtype if dtype in FLOATS else "f32",
        exact=False,
        mixed=(("f16", "f32"),),
    ),
    "ceil": Operator(
        dtypes=FLOATS,
        oracle=np.ceil,
        ordinary=(draw.moderate,),
        hostile=(draw.hostile,),
    ),
    "fmod": Operator(
        dtypes=FLOATS + INTEGERS,
        oracle=np.fmod,
        ordinary=(draw.dividends, draw.divisors),
        hostile=(draw.hostile, draw.hostile_divisors),
        hostile_dtypes=(*FLOATS, "i32", "i64"),
        mixed=(("f32", "f16", "f32"), ("i32", "f32", "f32")),
    ),
    "eq": Operator(
        dtypes=FLOATS + INTEGERS,
        oracle=np.equal,
        ordinary=(draw.sprinkled_with(draw.ORDINARY_SCALAR),),
        hostile=(draw.hostile,),
        result=lambda _: "bool",
        scalar=True,
        mixed=(("f32", "f32"),),
    ),
    "isneginf": Operator(
        dtypes=("f32", "f16", "bf16", *INTEGERS),
        oracle=np.isneginf,
        ordinary=(draw.sprinkled_with(-np.inf),),
        hostile=(draw.hostile,),
        result=lambda _: "bool",
        in_place=False,
        hostile_dtypes=("f32", "f16", "bf16"),
    ),
}
