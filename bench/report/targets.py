"""Judges a run against the speed targets. A target for every case is judged on the worst."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import geometric_mean, median

from bench.case import size_label
from bench.dtypes import FLOATS
from bench.libraries import DESCRIPTORS, FOOTHILL, PYTORCH
from bench.markdown import duration
from bench.report.leads import net_leads
from bench.results import Result, Run
from bench.suite import IN_CACHE

MEAN_LEADS = {12: 2.0, 17: 2.0, 21: 1.5, 25: 1.5}
WORST_LEAD = 0.95

Figures = dict[str, float]  # by case name


@dataclass(frozen=True)
class Verdict:
    what: str
    target: str
    measured: str = ""
    met: bool | None = None  # None if the run had no case for it


def verdicts(run: Run) -> Iterator[Verdict]:
    for size, goal in MEAN_LEADS.items():
        yield _mean(run.results, size, goal)
    yield _judge("The worst case", worst_case_leads(run.results), at_least=WORST_LEAD)
    yield _judge("Fmod in cache: floating and int32", _fmod(run.results), at_least=4)
    yield _judge(
        "2^25 contiguous floats, share of the limit",
        {r.case.name: share for r in _floats(run.results, 25) if (share := r.share_of_limit())},
        at_least=0.9,
        style="{:.0%}",
    )
    yield _judge("2^25 transposed, time over contiguous", _transposed(run.results), at_most=2)
    yield from _tiny(run.results)
    yield _judge("2^21 to 2^28, growth over the limit's", _growth(run.results), at_most=1)
    yield _memory(run.extra_bytes_per_thread)


def worst_case_leads(results: list[Result]) -> Figures:
    return {r.case.name: lead for r in results if (lead := r.lead(worst_case=True))}


def _judge(
    what: str,
    figures: Figures,
    *,
    at_least: float = 0,
    at_most: float = float("inf"),
    style: str = "{:.2f}×",
) -> Verdict:
    target = f"≥ {style.format(at_least)}" if at_least else f"≤ {style.format(at_most)}"
    if not figures:
        return Verdict(what, target)
    worst = (min if at_least else max)(figures, key=figures.__getitem__)
    passed = sum(at_least <= figure <= at_most for figure in figures.values())
    measured = (
        f"{style.format(figures[worst])} (`{worst}`); median "
        f"{style.format(median(figures.values()))}; {passed} of {len(figures)} pass"
    )
    return Verdict(what, target, measured, passed == len(figures))


def _mean(results: list[Result], size: int, goal: float) -> Verdict:
    verdict = Verdict(f"Mean lead at {size_label(size)}", f"≥ {goal:.2f}×")
    leads = [lead for r in results if r.case.log2_size == size and (lead := r.lead())]
    if not leads:
        return verdict
    net = geometric_mean(lead for r, lead in net_leads(results) if r.case.log2_size == size)
    measured = f"{net:.2f}× net of Python's calls, {geometric_mean(leads):.2f}× as timed"
    return replace(verdict, measured=f"{measured}; {len(leads)} cases", met=net >= goal)


def _fmod(results: list[Result]) -> Figures:
    return {
        r.case.name: lead
        for r in results
        if r.case.op == "fmod" and r.case.out.dtype in (*FLOATS, "i32")
        if r.case.log2_size in IN_CACHE and not r.case.hostile and (lead := r.lead())
    }


def _floats(results: list[Result], size: int) -> list[Result]:
    wanted = ("f32", "contiguous", size, False)
    return [
        r
        for r in results
        if (r.case.dtypes[0], r.case.layout, r.case.log2_size, r.case.hostile) == wanted
    ]


def _transposed(results: list[Result]) -> Figures:
    by_case = {r.case: r for r in results}
    return {
        r.case.name: r.seconds(FOOTHILL) / twin.seconds(FOOTHILL)
        for r in results
        if r.case.layout == "transposed" and r.case.log2_size == 25
        if (twin := by_case.get(replace(r.case, layout="contiguous")))
    }


def _tiny(results: list[Result]) -> Iterator[Verdict]:
    tiny = [r for r in results if DESCRIPTORS in r.samples and PYTORCH in r.samples]
    leads = {r.case.name: r.lead_over(PYTORCH) for r in tiny}
    speed = _judge("8 elements, lead over libtorch", leads, at_least=3)
    heap = Verdict("8 elements, heap allocations in a call", "0")
    if tiny:
        ours, described, theirs = (
            duration(median(r.seconds(library) for r in tiny))
            for library in (FOOTHILL, DESCRIPTORS, PYTORCH)
        )
        times = f"Medians: {ours}, {described} with descriptors, libtorch {theirs}"
        speed = replace(speed, measured=f"{speed.measured}. {times}")
        plain, full = (max(r.allocations[lib] for r in tiny) for lib in (FOOTHILL, DESCRIPTORS))
        heap = replace(heap, measured=f"{plain:g}; with descriptors {full:g}", met=plain == 0)
    yield speed
    yield heap


def _growth(results: list[Result]) -> Figures:
    """Foothill's growth in time per element over the limit's is a ratio of shares of the limit."""
    small = {(r.case.op, r.case.threads): r.share_of_limit() for r in _floats(results, 21)}
    return {
        r.case.name: before / after
        for r in _floats(results, 28)
        if (before := small.get((r.case.op, r.case.threads))) and (after := r.share_of_limit())
    }


def _memory(extra: float | None) -> Verdict:
    verdict = Verdict("2^21 to 2^28, extra memory a thread", "< 1 MiB")
    if extra is None:
        return verdict
    return replace(verdict, measured=f"{extra / 1024:.0f} KiB", met=extra < 2**20)
