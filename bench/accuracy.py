"""Runs Foothill's full accuracy sweeps, then sets its errors beside the peers' on one sample."""

import argparse
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np

from bench import suite
from bench.case import Case
from bench.data import data_for, expected
from bench.dtypes import Array
from bench.environment import Setup
from bench.errors import inexact, ulps
from bench.libraries import FOOTHILL, PEERS
from bench.libraries.foothill import Foothill
from bench.markdown import table
from bench.operators import OPERATORS
from bench.pool import Pool

LOG2_SAMPLE = 20


def sweep(program: Path, targets: list[str]) -> list[str]:
    """Gives the targets that failed."""
    failed = []
    for target in targets:
        print(f"Full sweeps on {target}", flush=True)
        environment = os.environ | {"FOOTHILL_SIMD": target}
        if subprocess.run([program, "--full"], env=environment, check=False).returncode:
            failed.append(target)
    return failed


def score(case: Case, got: Array, want: Array) -> str:
    if OPERATORS[case.op].exact:
        return f"{inexact(got, want).sum():,}"
    worst = float(ulps(got, want, case.out.dtype).max())
    return f"{worst:.2f}" if worst < 1000 else f"{worst:.1e}"


def compare(setup: Setup) -> str:
    cases = suite.cases([suite.Row(["contiguous"], [LOG2_SAMPLE], hostile=True)], [1])
    libraries = (FOOTHILL, *PEERS)
    positions = np.arange(1 << LOG2_SAMPLE)
    rows = []
    with closing(Pool(setup, cases)) as pool:
        for case in sorted(cases, key=lambda case: list(OPERATORS).index(case.op)):
            data = data_for(case, period=case.size)
            want = expected(case, data, positions)
            replies = (pool.ask(library, "start", case, data, positions) for library in libraries)
            measure = "wrong results" if OPERATORS[case.op].exact else "worst ULP"
            scores = (score(case, reply[1], want) if reply else "-" for reply in replies)
            rows.append([case.op, case.dtypes[0], measure, *scores])
        versions = ", ".join(f"{name} {version}" for name, version in pool.versions.items())
    return (
        f"{table(['Operator', 'Dtype', 'Measure', *libraries], rows)}\n\n"
        f"Each row is the same 2^{LOG2_SAMPLE} seeded hostile inputs for every library, against "
        "long double. A zero of the wrong sign is wrong, and a dash means that the library lacks "
        f"the case. {versions}.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.accuracy", description=__doc__)
    parser.add_argument("--modules", type=Path, required=True, help="the built native modules")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the report")
    parser.add_argument("--sweep", type=Path, help="foothill_accuracy; without it, only compare")
    parser.add_argument("--simd", nargs="+", help="the targets; by default, each vector target")
    arguments = parser.parse_args()

    modules = arguments.modules.resolve()
    available = Foothill(modules).simd_targets()
    targets = arguments.simd or [name for name in available if name != "scalar"] or available
    failed = sweep(arguments.sweep, targets) if arguments.sweep else []

    report = compare(Setup(modules, targets[0]))
    path = arguments.out / "accuracy.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(report)
    print(f"\n{report}\nWrote {path}")
    if failed:
        sys.exit(f"accuracy: the sweeps failed on {', '.join(failed)}")


if __name__ == "__main__":
    main()
