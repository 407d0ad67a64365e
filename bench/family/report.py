"""A run of every operator, as a summary and a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from bench.markdown import duration, table

FLOATS = ("f32", "f16", "bf16")
MEAN_LEADS = {17: 1.5, 25: 1.2}
WORST_LEAD = 0.9
LISTED = 12


@dataclass(frozen=True)
class Result:
    op: str
    dtype: str
    log2_size: int
    threads: int
    foothill: float
    pytorch: float

    @property
    def name(self) -> str:
        return f"{self.op}/{self.dtype}/2^{self.log2_size}/{self.threads}t"

    @property
    def lead(self) -> float:
        return self.pytorch / self.foothill

    def line(self) -> str:
        times = f"{duration(self.foothill):>9}  PyTorch {duration(self.pytorch):>9}"
        return f"{self.name:<44}{times}{self.lead:8.2f}×"


def _mean(results: Sequence[Result]) -> str:
    return f"{geometric_mean(r.lead for r in results):.2f}×" if results else ""


def summary(results: Sequence[Result]) -> str:
    groups = defaultdict(list)
    for result in results:
        if result.dtype in FLOATS:
            groups[result.log2_size, result.threads].append(result)
    rows = []
    for (size, threads), members in sorted(groups.items()):
        worst = min(members, key=lambda r: r.lead)
        rows.append(
            [
                f"2^{size}",
                str(threads),
                *(_mean([r for r in members if r.dtype == dtype]) for dtype in FLOATS),
                f"**{_mean(members)}**",
                f"≥ {MEAN_LEADS[size]}×",
                f"{sum(r.lead < WORST_LEAD for r in members)} of {len(members)}",
                f"{worst.lead:.2f}× (`{worst.op}/{worst.dtype}`)",
            ]
        )
    heads = ["Elements", "Threads", *FLOATS, "All", "Target", f"Under {WORST_LEAD}×", "Worst"]
    text = f"Geometric means of the lead over PyTorch:\n\n{table(heads, rows)}\n"
    if behind := sorted((r for r in results if r.lead < WORST_LEAD), key=lambda r: r.lead):
        cases = ", ".join(f"`{r.name}` {r.lead:.2f}×" for r in behind[:LISTED])
        text += f"\nUnder {WORST_LEAD}×, the worst first: {cases}.\n"
    return text
