"""Runs PyTorch's OpInfo, ModuleInfo and OptimizerInfo samples on the NPU, against the CPU.

It fails unless the entries that have a failing sample are exactly those in failures.toml.
"""

import argparse
import os
import random
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "torch"))
os.environ["FOOTHILL_THREADS"] = "1"

import torch  # noqa: E402
from samples import entries  # noqa: E402
from verdicts import SKIPPED  # noqa: E402
from workers import judged  # noqa: E402

DTYPES = {it: getattr(torch, it) for it in ("float32", "float16", "bfloat16", "int64", "bool")}
NAMES = {dtype: name for name, dtype in DTYPES.items()}


def known_failures():
    causes = tomllib.loads((HERE / "failures.toml").read_text(encoding="utf-8"))
    return {
        (entry, DTYPES[dtype])
        for listed in causes.values()
        for entry, dtypes in listed.items()
        for dtype in dtypes.split()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", default="", help='a regular expression, such as "op .*pool"')
    parser.add_argument("--dtypes", nargs="+", choices=DTYPES, default=DTYPES)
    parser.add_argument("--share", type=float, default=1, help="run a seeded part, such as 0.2")
    parser.add_argument("--jobs", type=int, default=1, help="the number of processes")
    parser.add_argument("--verbose", action="store_true", help="show the known failures too")
    options = parser.parse_args()

    every_job = [(it, dtype) for it in entries() for dtype in NAMES if dtype in it.dtypes]
    known = known_failures()
    surprises = known - {(entry.name, dtype) for entry, dtype in every_job}
    for name, dtype in surprises:
        print(f"{name} {NAMES[dtype]}: it is listed, but there is no such entry")
    jobs = [
        (entry, dtype)
        for entry, dtype in every_job
        if NAMES[dtype] in options.dtypes
        and re.search(options.filter, entry.name)
        and random.Random(f"{entry.name} {dtype}").random() < options.share
    ]
    passed, counted = Counter(), Counter()
    for entry, dtype, verdicts in judged(jobs, options.jobs):
        problems = [it for it in verdicts if it not in (None, SKIPPED)]
        group = entry.name.split()[0], NAMES[dtype]
        passed[group] += verdicts.count(None)
        counted[group] += verdicts.count(None) + len(problems)
        is_surprise = bool(problems) != ((entry.name, dtype) in known)
        if is_surprise:
            surprises.add((entry.name, dtype))
        if is_surprise or (problems and options.verbose):
            # Messages that differ only in their numbers are shown once.
            kinds = {re.sub(r"[-\d.,e ]+", " ", it): it[:240] for it in problems}.values()
            text = " | ".join(list(kinds)[:3]) or "it is listed, but passes"
            print(
                f"{entry.name} {NAMES[dtype]} {len(problems)}/{len(verdicts)}: {text}", flush=True
            )
    for group, count in sorted((+counted).items()):
        print(*group, f"{passed[group]} of {count} samples pass, {passed[group] / count:.1%}")
    if surprises or not jobs:
        sys.exit(f"{len(surprises)} of {len(jobs)} results are not what failures.toml says")


if __name__ == "__main__":
    main()
