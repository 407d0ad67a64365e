"""Times one case: the libraries take turns, round after round."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from statistics import median

import numpy as np

from bench.case import Case
from bench.data import SEED, data_for, expected
from bench.errors import wrong_share
from bench.libraries import DESCRIPTORS, FOOTHILL, LIMIT, PEERS
from bench.pool import Pool
from bench.results import Result
from bench.suite import LARGE, TINY

CHECKED_OUTPUTS = 512
COUNTED_CALLS = 1000
SAMPLE_SECONDS = 0.0015

# Noise could decide a case whose lead is within this factor of 1, or in which one side's median
# lies among the other's samples, so it gets more rounds.
CLOSE = 1.15
CLOSE_ROUNDS_FACTOR = 3

# Most of a run would go to peers that cannot be the fastest. Such a peer is timed no more once its
# best time is this far behind another peer's median, after two slow calls or a few fast rounds.
BEHIND = 1.5
BEHIND_AT_THE_START = 3.0
SLOW_CALL_SECONDS = 0.01
FEW_ROUNDS = 3
# Even the fastest peer stops once it has used this much time and is this far behind Foothill.
PATIENCE_SECONDS = 0.3
BEHIND_FOOTHILL = 2.0


@dataclass(frozen=True)
class Rounds:
    usual: int
    largest: int  # from 2^25 elements up


def measure(pool: Pool, case: Case, rounds: Rounds, smaller: Result | None) -> Result:
    """`smaller` is the same case at 2^21 elements, if this one is larger."""
    result = Result(case)
    _start(pool, result, smaller)
    # A first call may pay for set-up, or be stalled, so it never counts alone.
    for library, samples in result.samples.items():
        if library in PEERS and samples[0] > SLOW_CALL_SECONDS:
            samples[:] = [min(samples[0], pool.ask(library, "sample", SAMPLE_SECONDS))]
    running = [lib for lib in result.samples if not _behind(result, lib, BEHIND_AT_THE_START)]
    result.samples |= {library: [] for library in running}

    planned = rounds.largest if case.log2_size >= max(LARGE) else rounds.usual
    for index in range(planned * CLOSE_ROUNDS_FACTOR):
        if index == planned and not _is_close(result):
            break
        shift = index % len(running)
        for library in running[shift:] + running[:shift]:
            result.samples[library].append(pool.ask(library, "sample", SAMPLE_SECONDS))
        running = [library for library in running if not _is_settled(result, library)]

    if DESCRIPTORS in result.samples:
        for library in (FOOTHILL, DESCRIPTORS):
            count = pool.ask(library, "allocations", COUNTED_CALLS)
            result.allocations[library] = count / COUNTED_CALLS
    return result


def _start(pool: Pool, result: Result, smaller: Result | None) -> None:
    """Runs each library once, and checks its output."""
    case = result.case
    data = data_for(case)
    random = np.random.default_rng(SEED).integers(0, case.size, CHECKED_OUTPUTS)
    positions = np.unique([0, case.size - 1, *random])
    want = expected(case, data, positions)

    ours = (FOOTHILL, DESCRIPTORS if case.log2_size in TINY else LIMIT)
    for library in chain(ours, _contenders(result, smaller)):
        reply = pool.ask(library, "start", case, data, positions)
        if reply is None:
            continue
        seconds, got = reply
        if library != LIMIT and (share := wrong_share(case, got, want)):
            result.wrong[library] = share
            # A peer that errs on hostile values still counts, which can only lower the lead.
            if library in PEERS and not case.hostile:
                continue
        result.samples[library] = [seconds]
    if FOOTHILL not in result.samples:
        raise LookupError(f"native/foothill.cpp has no call for {case.name}")


def _contenders(result: Result, smaller: Result | None) -> Iterator[str]:
    """The peers, less any that would be far behind even at its best pace on the smaller case."""
    if not result.case.peers:
        return
    if smaller is None:
        yield from PEERS
        return
    scale = result.case.size / smaller.case.size
    hopes = {peer: scale * min(smaller.samples.get(peer, [0])) for peer in PEERS}
    for peer in sorted(PEERS, key=hopes.__getitem__):
        rival = result.fastest_peer(worst_case=True)
        if rival is None or hopes[peer] < BEHIND_AT_THE_START * result.seconds(rival):
            yield peer


def _behind(result: Result, library: str, factor: float) -> bool:
    samples = result.samples[library]
    rival = result.fastest_peer(worst_case=True)
    known = min(samples) > SLOW_CALL_SECONDS or len(samples) >= FEW_ROUNDS
    if library not in PEERS or rival is None or not known:
        return False
    return min(samples) > factor * result.seconds(rival)


def _is_settled(result: Result, library: str) -> bool:
    spent = sum(result.samples[library])
    beaten = spent > PATIENCE_SECONDS and result.lead_over(library) > BEHIND_FOOTHILL
    is_repeated = len(result.samples[library]) > 1
    return is_repeated and ((library in PEERS and beaten) or _behind(result, library, BEHIND))


def _is_close(result: Result) -> bool:
    peer = result.fastest_peer(worst_case=True)
    if peer is None:
        return False
    ours, theirs = result.samples[FOOTHILL], result.samples[peer]
    overlap = min(ours) < median(theirs) < max(ours) or min(theirs) < median(ours) < max(theirs)
    return overlap or 1 / CLOSE < result.lead_over(peer) < CLOSE
