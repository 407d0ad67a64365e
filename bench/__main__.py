"""Times Foothill beside its peers. `make bench` builds what this needs, and runs it."""

import argparse
import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from time import monotonic

from bench import machine, selection, suite
from bench.arena import SLOTS, slot_bytes
from bench.case import Case
from bench.environment import Setup, ignored_variables
from bench.libraries import FOOTHILL
from bench.measure import Rounds, measure
from bench.pool import Pool, WorkerError
from bench.report import publish, tables
from bench.results import Run

FULL_ROUNDS = Rounds(usual=9, largest=5)
QUICK_ROUNDS = Rounds(usual=5, largest=3)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--modules", type=Path, required=True, help="the built native modules")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the reports")
    parser.add_argument(
        "--filter",
        default="",
        help="a regular expression to find in names such as fmod/f32/transposed/2^17/1t; "
        "the ^ of a size needs no backslash",
    )
    parser.add_argument("--quick", action="store_true", help="fewer cases and rounds")
    parser.add_argument(
        "--simd",
        type=str.lower,
        default=os.environ.get("FOOTHILL_SIMD"),
        help="Foothill's target; avx2 holds the peers to it too",
    )
    return parser.parse_args()


def make_command(arguments: argparse.Namespace) -> str:
    options = {"QUICK": "1" * arguments.quick, "FILTER": arguments.filter, "SIMD": arguments.simd}
    return " ".join(["make bench", *(f"{k}={shlex.quote(v)}" for k, v in options.items() if v)])


def select_cases(arguments: argparse.Namespace, cores: int) -> list[Case]:
    wanted = selection.pattern(arguments.filter)
    every = suite.cases(suite.QUICK if arguments.quick else suite.FULL, sorted({1, cores}))
    matching = [case for case in every if wanted.search(case.name)]
    if not matching:
        selection.exit_unmatched(arguments.filter, "core", every[0].name)
    # Half of the memory is left for the rest of the machine.
    fitting = [case for case in matching if 2 * SLOTS * slot_bytes(case) < machine.memory_bytes()]
    if len(fitting) < len(matching):
        print(f"Leaving out {len(matching) - len(fitting)} cases that need more memory.")
    return fitting


def time_cases(run: Run, setup: Setup, cases: Sequence[Case], rounds: Rounds) -> None:
    print(" " * 8, tables.CASE_HEADER)
    for _, members in groupby(cases, lambda case: (case.peers, case.threads)):
        group = list(members)
        with closing(Pool(setup, group)) as pool:
            for case in group:
                smaller = replace(case, log2_size=min(suite.LARGE))
                known = next((r for r in run.results if r.case == smaller), None)
                run.results.append(measure(pool, case, rounds, known))
                progress = f"{len(run.results)}/{len(cases)}"
                print(f"{progress:>8}", tables.case_line(run.results[-1]), flush=True)
            run.versions |= pool.versions


def extra_bytes_per_thread(setup: Setup, cases: Sequence[Case]) -> float:
    """In a new process, so that scratch memory which Foothill keeps between calls counts too."""
    peaks = []
    for threads in {case.threads for case in cases}:
        group = [case for case in cases if case.threads == threads]
        with closing(Pool(setup, group)) as pool:
            peaks.append(pool.ask(FOOTHILL, "extra_memory", group) / threads)
    return float(max(peaks))


def main() -> None:
    arguments = parse_arguments()
    setup = Setup(arguments.modules.resolve(), arguments.simd)
    cases = select_cases(arguments, len(setup.cores))
    if ignored := ignored_variables():
        print("Ignoring", ", ".join(ignored))
    today = datetime.now(UTC).date().isoformat()
    run = Run(make_command(arguments), today, machine.hardware(setup.cores))
    start = monotonic()
    try:
        time_cases(run, setup, cases, QUICK_ROUNDS if arguments.quick else FULL_ROUNDS)
        if any(not case.peers for case in cases):
            large = [case for case in cases if case.log2_size >= min(suite.LARGE)]
            run.extra_bytes_per_thread = extra_bytes_per_thread(setup, large)
    except WorkerError as error:
        sys.exit(f"bench: {error}, after {len(run.results)} cases")
    run.seconds = monotonic() - start

    # A partial run leaves the reports of a full one alone.
    parts = ["filtered" if arguments.filter else "quick" if arguments.quick else "full", setup.simd]
    path = arguments.out / f"{'-'.join(filter(None, parts))}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    run.save(path)
    publish(run, path, chart=not arguments.filter)
    if any(FOOTHILL in result.wrong for result in run.results):
        sys.exit("bench: Foothill gave wrong results")


if __name__ == "__main__":
    main()
