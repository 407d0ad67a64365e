"""Leads that owe nothing to the cost of calling a peer from Python."""

from bench.libraries import CALLED_FROM_PYTHON, FOOTHILL, PEERS
from bench.results import Result
from bench.suite import TINY


def net_leads(results: list[Result]) -> list[tuple[Result, float]]:
    """Each case's lead if such a peer's time on 8 elements were no more than Foothill's."""
    tiny = [r for r in results if r.case.log2_size in TINY]

    def net_seconds(result: Result, peer: str) -> float:
        twins = [r for r in tiny if r.case.op == result.case.op and peer in r.samples]
        twins = [r for r in twins if r.case.dtypes[0] == result.case.dtypes[0]] or twins
        if peer not in CALLED_FROM_PYTHON or not twins:
            return result.seconds(peer)
        ours, theirs = (min(r.seconds(library) for r in twins) for library in (FOOTHILL, peer))
        return max(result.seconds(peer) - max(theirs - ours, 0), ours)

    return [
        (r, min(net_seconds(r, peer) for peer in PEERS if peer in r.samples) / r.seconds(FOOTHILL))
        for r in results
        if r.fastest_peer() and r not in tiny
    ]
