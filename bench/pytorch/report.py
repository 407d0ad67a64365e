"""A run's tables, and the chart of whole steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from bench.markdown import duration, table

WORST_LEAD = 0.9
ONLY_OVERHEAD = "MLP training"  # it stays out of the means
COLOURS = {"f32": "#0072B2", "bf16": "#E69F00"}


@dataclass
class Result:
    name: str
    dtype: str
    npu: float  # seconds
    cpu: float
    peaks: tuple[int, int] | None = None  # bytes, in the same order

    @property
    def lead(self) -> float:
        return self.cpu / self.npu

    def line(self) -> str:
        times = f"{duration(self.npu):>9}  CPU {duration(self.cpu):>9}"
        return f"{self.name + '/' + self.dtype:<56}{times}{self.lead:8.2f}×"


def _dtypes(results: Sequence[Result]) -> list[str]:
    return list(dict.fromkeys(r.dtype for r in results))


def _means(results: Sequence[Result], dtypes: Sequence[str]) -> list[str]:
    leads = [[r.lead for r in results if r.dtype == dtype] for dtype in dtypes]
    return [f"{geometric_mean(some):.2f}×" if some else "" for some in leads]


def operators_summary(results: Sequence[Result]) -> str:
    dtypes, rows = _dtypes(results), []
    for family in dict.fromkeys(r.name.split("/")[0] for r in results):
        members = [r for r in results if r.name.startswith(f"{family}/")]
        worst = min((r for r in members if r.dtype == members[0].dtype), key=lambda r: r.lead)
        label = worst.name.partition("/")[2]
        rows.append([family, *_means(members, dtypes), f"{worst.lead:.2f}× ({label})"])
    rows.append(["all", *_means(results, dtypes), ""])
    text = table(["Family", *dtypes, f"Worst in {dtypes[0]}"], rows)
    behind = sorted((r for r in results if r.lead < WORST_LEAD), key=lambda r: r.lead)
    cases = ", ".join(f"`{r.name}/{r.dtype}` {r.lead:.2f}×" for r in behind) or "none"
    return f"{text}\n\nUnder {WORST_LEAD}×, of {len(results)} cases: {cases}.\n"


def steps_summary(results: Sequence[Result]) -> str:
    def memory(peaks: tuple[int, int] | None) -> str:
        if not peaks:
            return ""
        return f"{peaks[0] >> 20} MiB, {peaks[1] >> 20} MiB ({peaks[0] / peaks[1]:.2f}×)"

    rows = [
        [r.name, r.dtype, duration(r.npu), duration(r.cpu), f"{r.lead:.2f}×", memory(r.peaks)]
        for r in results
    ]
    dtypes = _dtypes(results)
    means = _means([r for r in results if r.name != ONLY_OVERHEAD], dtypes)
    rows += [["all but the MLP", d, "", "", m, ""] for d, m in zip(dtypes, means, strict=True)]
    return table(["Step", "Dtype", "npu", "CPU", "Lead", "Peak memory: npu, CPU"], rows) + "\n"


def draw_steps(results: Sequence[Result], title: str, path: Path) -> None:
    import matplotlib as mpl  # noqa: PLC0415 (it takes a second, and only a whole run draws)
    from matplotlib.figure import Figure  # noqa: PLC0415

    names = list(dict.fromkeys(r.name for r in results))
    figure = Figure(figsize=(8, 4.2), layout="constrained")
    axes = figure.subplots()
    for shift, (dtype, colour) in zip((-0.2, 0.2), COLOURS.items(), strict=True):
        own = [r for r in results if r.dtype == dtype]
        places = [names.index(r.name) + shift for r in own]
        bars = axes.barh(places, [r.lead for r in own], 0.38, color=colour, label=dtype)
        axes.bar_label(bars, fmt="%.2f×", padding=3, fontsize=9)
    axes.axvline(1, color="black", linewidth=1, zorder=0)
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.margins(x=0.1)
    axes.set_xlabel("Time on PyTorch's CPU / time on Foothill's npu")
    axes.set_title(title, loc="left", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    # The same run then always gives the same small file.
    with mpl.rc_context({"svg.hashsalt": "foothill", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
