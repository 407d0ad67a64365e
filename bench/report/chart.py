"""The chart: every case's lead over its fastest peer, by size and operator."""

from pathlib import Path
from statistics import geometric_mean

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from bench.case import size_label
from bench.results import Run

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
GROUP_WIDTH = 0.86


def draw(run: Run, path: Path) -> None:
    leads = [(r.case, lead) for r in run.results if (lead := r.lead())]
    if not leads:
        return
    sizes = sorted({case.log2_size for case, _ in leads})
    ops = sorted({case.op for case, _ in leads})
    width = GROUP_WIDTH / len(ops)
    jitter = np.random.default_rng(0)

    figure = Figure(figsize=(10, 4.8), layout="constrained")
    axes = figure.subplots()
    for index, op in enumerate(ops):
        colour = COLOURS[index % len(COLOURS)]
        axes.plot([], [], "s", color=colour, label=op)
        for column, size in enumerate(sizes):
            cell = [lead for case, lead in leads if (case.op, case.log2_size) == (op, size)]
            if not cell:
                continue
            x, mean = column + (index + 0.5) * width - GROUP_WIDTH / 2, geometric_mean(cell)
            axes.bar(x, mean - 1, 0.9 * width, bottom=1, color=colour, alpha=0.4)
            spread = x + jitter.uniform(-0.3, 0.3, len(cell)) * width
            axes.plot(spread, cell, ".", color=colour, markersize=3)
            label = f"{mean:.1f}" if mean < 10 else f"{mean:.0f}"
            axes.text(x, mean, label, ha="center", va="bottom", fontsize=9, fontweight="bold")

    axes.axhline(1, color="black", linewidth=1)
    axes.set_yscale("log", base=2)
    axes.yaxis.set_major_locator(LogLocator(base=2, numticks=16))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_formatter("{x:g}×")
    axes.set_xticks(range(len(sizes)), [size_label(size) for size in sizes])
    axes.set_xlabel("Elements")
    axes.set_ylabel("Fastest peer's time / Foothill's")
    axes.set_title(
        "Foothill's lead over the fastest peer. Bars are geometric means; each dot is a case.\n"
        f"{run.hardware['processor']}, {run.hardware['cores']} cores",
        loc="left",
        fontsize=11,
    )
    axes.grid(axis="y", color="0.9")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    # The same run then always gives the same small file.
    with mpl.rc_context({"svg.hashsalt": "foothill", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
