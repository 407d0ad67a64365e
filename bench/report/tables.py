"""The table of ratios, one case to a line."""

from collections.abc import Iterable

from bench.libraries import DESCRIPTORS, FOOTHILL
from bench.markdown import duration
from bench.results import Result

_COLUMNS = "{:<36} {:>9}  {:<12} {:>9} {:>8} {:>8}  {}"
CASE_HEADER = _COLUMNS.format("case", FOOTHILL, "fastest peer", "time", "ratio", "of limit", "")


def case_line(result: Result) -> str:
    peer, share = result.fastest_peer(), result.share_of_limit()
    notes = [f"{library} is {wrong:.1%} wrong" for library, wrong in result.wrong.items()]
    if (counted := result.fastest_peer(worst_case=True)) and counted != peer:
        notes.append(f"{result.lead_over(counted):.2f}× {counted}")
    if DESCRIPTORS in result.samples:
        notes.append(f"{duration(result.seconds(DESCRIPTORS))} with descriptors")
    return _COLUMNS.format(
        result.case.name,
        duration(result.seconds(FOOTHILL)),
        peer or "",
        duration(result.seconds(peer)) if peer else "",
        f"{result.lead_over(peer):.2f}×" if peer else "",
        f"{share:.0%}" if share else "",
        "; ".join(notes),
    ).rstrip()


def case_table(results: Iterable[Result]) -> str:
    return "\n".join([CASE_HEADER.rstrip(), *map(case_line, results)]) + "\n"
