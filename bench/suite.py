"""Which cases run. The whole cross product would take hours, so each row varies one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from bench.case import Case
from bench.operators import OPERATORS

# Sizes are powers of two.
TINY = (3,)
IN_CACHE = (12, 17)
LARGE = (21, 25)
SCALING = (23, 28)

STRIDED = ("inplace", "transposed", "sliced")
BROADCAST = ("row", "column", "one")


@dataclass(frozen=True)
class Row:
    """Cases for every operator that takes these layouts and dtypes."""

    layouts: Sequence[str]
    sizes: Sequence[int]
    dtypes: Sequence[str] | None = None  # None means all
    hostile: bool = False
    peers: bool = True


FULL = (
    Row(["contiguous"], TINY + IN_CACHE + LARGE),
    Row(STRIDED + BROADCAST, IN_CACHE + LARGE, ["f32"]),
    Row(STRIDED + BROADCAST, (*IN_CACHE, 21), ["f16"]),
    Row(BROADCAST, (*IN_CACHE, 21), ["i32"]),
    Row(["stepped"], (*IN_CACHE, 21), ["f32"]),
    Row(["mixed"], IN_CACHE + LARGE),
    # Hostile values cost arithmetic, which shows in cache; a peer needs a minute for 2^25 of them.
    Row(["contiguous"], IN_CACHE, hostile=True),
    Row(["contiguous"], SCALING, ["f32"], peers=False),
)

QUICK = (
    Row(["contiguous"], TINY + IN_CACHE),
    Row(["contiguous"], [21], ["f32", "f16", "i32"]),
    Row(["contiguous", "transposed"], [25], ["f32"]),
    Row((*STRIDED, *BROADCAST), [17], ["f32"]),
    Row(["mixed"], [17]),
    Row(["contiguous"], [12], ["f32"], hostile=True),
)


def cases(rows: Sequence[Row], thread_counts: Sequence[int]) -> list[Case]:
    """Ordered so that neighbours share workers and input data."""
    found = [
        Case(op, dtypes, size, threads, layout, row.hostile, row.peers)
        for row, op in product(rows, OPERATORS)
        for layout in row.layouts
        for dtypes in _signatures(op, layout, row)
        for size, threads in product(row.sizes, thread_counts)
    ]
    return sorted(found, key=lambda c: (not c.peers, c.threads, c.op, c.hostile, c.dtypes[:-1]))


def _signatures(op: str, layout: str, row: Row) -> Iterator[tuple[str, ...]]:
    operator = OPERATORS[op]
    inputs = len(operator.ordinary)
    if layout == "mixed":
        yield from operator.mixed
        return
    if (layout in BROADCAST and inputs < 2) or (layout == "inplace" and not operator.in_place):
        return
    for dtype in operator.hostile_dtypes if row.hostile else operator.dtypes:
        if row.dtypes is None or dtype in row.dtypes:
            yield (dtype,) * inputs + (dtype if layout == "inplace" else operator.result(dtype),)
