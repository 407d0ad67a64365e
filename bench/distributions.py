"""Ordinary and hostile input values."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from bench.dtypes import DTYPES, FLOATS, Array, float_info

Distribution = Callable[[Generator, str, int], Array]

ORDINARY_SCALAR = 3.0
HOSTILE_SCALAR = 0.0  # a library that flushes subnormals finds them equal to it


def moderate(rng: Generator, dtype: str, count: int) -> Array:
    """Normally distributed with deviation 4, much as activations are."""
    return rng.normal(0, 4, count).astype(DTYPES[dtype])


def sprinkled_with(value: float) -> Distribution:
    """Moderate values, one in 16 replaced by this one if the dtype has it."""

    def distribution(rng: Generator, dtype: str, count: int) -> Array:
        values = moderate(rng, dtype, count)
        if dtype in FLOATS or np.isfinite(value):
            values[rng.random(count) < 1 / 16] = value
        return values

    return distribution


def dividends(rng: Generator, dtype: str, count: int) -> Array:
    """Uniform within 1,000 of zero; for integers, within a billion if the dtype allows."""
    bound = 1000 if dtype in FLOATS else min(10**9, np.iinfo(DTYPES[dtype]).max)
    return rng.uniform(-bound, bound, count).astype(DTYPES[dtype])


def divisors(rng: Generator, dtype: str, count: int) -> Array:
    """Either sign, with a magnitude from 1 to 100."""
    values: Array = rng.uniform(1, 100, count) * rng.choice([-1, 1], count)
    return values.astype(DTYPES[dtype])


def hostile(rng: Generator, dtype: str, count: int) -> Array:
    """Random bits, so every magnitude; of floats, 1 in 8 is subnormal and 1 in 32 special."""
    element = DTYPES[dtype]
    bits = np.frombuffer(rng.bytes(count * element.itemsize), f"u{element.itemsize}").copy()
    if dtype not in FLOATS:
        return bits.view(element)
    sign_and_fraction = (1 << (8 * element.itemsize - 1)) | ((1 << float_info(dtype).nmant) - 1)
    bits[rng.random(count) < 1 / 8] &= sign_and_fraction
    values = bits.view(element)
    special = rng.random(count) < 1 / 32
    values[special] = rng.choice([0.0, -0.0, np.inf, -np.inf, np.nan], special.sum())
    return values


def hostile_exponents(rng: Generator, dtype: str, count: int) -> Array:
    """Half hostile, half spread over the range in which exp(-|x|) is not zero."""
    values = hostile(rng, dtype, count)
    bound = 1 - np.log(float(float_info(dtype).smallest_subnormal))
    spread = rng.random(count) < 1 / 2
    values[spread] = rng.uniform(-bound, bound, spread.sum())
    return values


def hostile_divisors(rng: Generator, dtype: str, count: int) -> Array:
    """Every magnitude, which makes huge quotients. No integer 0 or -1: peers trap on those."""
    values = hostile(rng, dtype, count)
    if dtype not in FLOATS:
        values >>= rng.integers(0, 8 * values.itemsize - 1, count).astype(values.dtype)
        values[(values == 0) | (values == -1)] = 1
    return values
