"""A run in one page of Markdown."""

from collections import Counter
from collections.abc import Iterable
from statistics import geometric_mean

from bench.case import size_label
from bench.libraries import FOOTHILL, NUMPY, ONNX_RUNTIME, PEERS
from bench.markdown import table
from bench.report import targets
from bench.results import Result, Run

LISTED_CASES = 25


def summary(run: Run) -> str:
    parts = [
        _conditions(run),
        _targets(run),
        _means(run.results),
        _behind(run.results),
        _wrong(run.results),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _conditions(run: Run) -> str:
    hardware = "; ".join(f"{name}: {value}" for name, value in run.hardware.items())
    versions = ", ".join(
        f"{name} {run.versions[name]}" for name in (FOOTHILL, *PEERS) if name in run.versions
    )
    return (
        f"- Command: `{run.command}`, on {run.date}; {len(run.results)} cases in "
        f"{run.seconds:.0f} s.\n- Hardware: {hardware}.\n- Versions: {versions}.\n"
        f"- The times of {NUMPY} and {ONNX_RUNTIME} include a call from Python."
    )


def _targets(run: Run) -> str:
    words = {True: "met", False: "**missed**", None: "not measured"}
    rows = ([v.what, v.target, words[v.met], v.measured] for v in targets.verdicts(run))
    return table(["What", "Target", "Verdict", "Measured"], rows)


def _means(results: list[Result]) -> str:
    compared = [r for r in results if r.lead()]
    if not compared:
        return ""
    sizes = sorted({r.case.log2_size for r in compared})

    def row(label: str, members: Iterable[Result]) -> list[str]:
        leads = [(r.case.log2_size, lead) for r in members if (lead := r.lead())]
        cells = ([lead for size, lead in leads if size == column] for column in sizes)
        return [label, *(f"{geometric_mean(cell):.2f}×" if cell else "" for cell in cells)]

    rows = [
        row(op, (r for r in compared if r.case.op == op))
        for op in sorted({r.case.op for r in compared})
    ]
    rows += [
        row(f"all, {n} thread{'s' * (n > 1)}", (r for r in compared if r.case.threads == n))
        for n in sorted({r.case.threads for r in compared})
    ]
    # A mean over every case leans on those that the peers have not tuned.
    plain = (r for r in compared if r.case.name.split("/")[1:3] == ["f32", "contiguous"])
    rows += [row("contiguous f32", plain), row("**all**", compared)]
    caption = "Geometric means of the lead over the fastest peer in each case, as timed:"
    return f"{caption}\n\n{table(['Elements', *map(size_label, sizes)], rows)}"


def _behind(results: list[Result]) -> str:
    behind = sorted(
        (r.lead_over(peer), r.case.name, peer)
        for r in results
        if (peer := r.fastest_peer(worst_case=True)) and r.lead_over(peer) < targets.WORST_LEAD
    )
    if not behind:
        return ""
    rows = [[f"`{name}`", f"{lead:.2f}×", peer] for lead, name, peer in behind[:LISTED_CASES]]
    shown = f" (the worst {len(rows)} of {len(behind)})" if len(rows) < len(behind) else ""
    return f"Cases under {targets.WORST_LEAD}×{shown}:\n\n{table(['Case', 'Lead', 'Peer'], rows)}"


def _wrong(results: list[Result]) -> str:
    counts = Counter(
        (library, r.case.op, "hostile" if r.case.hostile else "ordinary", library in r.samples)
        for r in results
        for library in r.wrong
    )
    lines = [
        f"- {library} gave wrong {op} results on {values} values; "
        f"{'still timed' if timed else 'left out'} (cases: {count})."
        for (library, op, values, timed), count in sorted(counts.items())
    ]
    return "\n".join(lines)
