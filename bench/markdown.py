"""Markdown that also reads well in a terminal."""

from collections.abc import Iterable, Sequence

WIDEST_PADDING = 44


def table(header: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    rows = [header, *body]
    widths = [min(WIDEST_PADDING, max(map(len, column))) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def duration(seconds: float) -> str:
    for unit, scale in (("ns", 1e9), ("µs", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"
