"""Times PyTorch's npu device beside its CPU, in turns. `make bench-torch` builds and runs this."""

import argparse
import json
import math
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from time import sleep

from bench import machine, selection
from bench.pytorch import report
from bench.pytorch.report import Result
from bench.pytorch.worker import DTYPES, Worker
from bench.tuning import HOLD_TO_AVX2, KEEP_MEMORY, TUNING_PREFIXES

DTYPES_OF_PART = {"operators": list(DTYPES), "steps": ["f32", "bf16"]}
# The root mean square of the differences, over that of the CPU's results. The CPU sums some half
# types in their own precision, and its GELU is not the chip's.
TOLERANCES = {"f32": 5e-3, "bf16": 0.1, "f16": 0.05}
SAMPLE_SECONDS = 0.02
ROUNDS = 5
SLOW_SECONDS = 3.0  # a side that has taken this long is timed no more
# An idle OpenMP thread spins for a while, and would take a core from the other side.
PAUSE_SECONDS = 0.01


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.pytorch", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the reports")
    parser.add_argument(
        "--filter", default="", help="to find in names such as steps/ViT training/f32"
    )
    parser.add_argument("--quick", action="store_true", help="only the operators, in float")
    parser.add_argument("--simd", type=str.lower, help="Foothill's target; avx2 holds PyTorch too")
    return parser.parse_args()


@contextmanager
def both_devices(environment: dict[str, str]) -> Iterator[list[Worker]]:
    workers = [Worker(device, environment) for device in ("npu", "cpu")]
    yield workers
    for worker in workers:
        worker.close()


def check(label: str, tolerance: float, *sides: list[list[float]]) -> None:
    for ours, theirs in zip(*sides, strict=True):
        error, size = math.dist(ours, theirs), math.hypot(*theirs)
        if not error <= tolerance * size:
            sys.exit(f"bench: {label} differs from the CPU's result by {error:.3g} in {size:.3g}")


def race(workers: Sequence[Worker], part: str, name: str, dtype: str) -> Result:
    results = [worker.ask("prepare", part, name, dtype) for worker in workers]
    check(f"{name}/{dtype}", TOLERANCES[dtype], *results)
    samples: list[list[float]] = [[], []]
    for turn in range(ROUNDS):
        for side in (turn % 2, 1 - turn % 2):
            if part == "steps" or sum(samples[side]) < SLOW_SECONDS:
                sleep(PAUSE_SECONDS)
                samples[side].append(workers[side].ask("sample", SAMPLE_SECONDS))
    return Result(name, dtype, median(samples[0]), median(samples[1]))


def peak_memory(environment: dict[str, str], name: str) -> tuple[int, int]:
    """Of two steps in a new process, with the C library's usual allocator."""
    with both_devices(environment) as workers:
        peaks = []
        for worker in workers:
            worker.ask("prepare", "steps", name, "f32")
            worker.ask("sample", 0)
            peaks.append(worker.ask("peak_bytes"))
    return peaks[0], peaks[1]


def main() -> None:
    arguments = parse_arguments()
    wanted = selection.pattern(arguments.filter)
    plain = {k: v for k, v in os.environ.items() if not k.startswith(TUNING_PREFIXES)}
    plain["FOOTHILL_LOG"] = "off"
    if arguments.simd:
        plain |= {"FOOTHILL_SIMD": arguments.simd} | (
            HOLD_TO_AVX2 if arguments.simd == "avx2" else {}
        )

    results: dict[str, list[Result]] = {part: [] for part in DTYPES_OF_PART}
    with both_devices(plain | {"GLIBC_TUNABLES": KEEP_MEMORY}) as workers:
        versions = workers[1].ask("versions")
        for part, dtypes in ({"operators": ["f32"]} if arguments.quick else DTYPES_OF_PART).items():
            names = workers[1].ask("names", part)
            for dtype, name in ((dtype, name) for dtype in dtypes for name in names):
                if wanted.search(f"{part}/{name}/{dtype}"):
                    results[part].append(race(workers, part, name, dtype))
                    print(results[part][-1].line(), flush=True)
    if not any(results.values()):
        selection.exit_unmatched(arguments.filter, "PyTorch", "operators/norms/layer/backward/f32")
    for result in results["steps"]:
        is_training = result.name.endswith("training") and result.name != report.ONLY_OVERHEAD
        if is_training and result.dtype == "f32" and wanted.search(f"steps/{result.name}/memory"):
            result.peaks = peak_memory(plain, result.name)

    hardware = machine.hardware(sorted(os.sched_getaffinity(0)))
    facts = "; ".join(f"{name}: {value}" for name, value in hardware.items())
    text = f"- On {datetime.now(UTC).date()}, against {versions}.\n- Hardware: {facts}.\n"
    for part, summary in (("operators", report.operators_summary), ("steps", report.steps_summary)):
        text += f"\n{summary(results[part])}" if results[part] else ""
    kind = "filtered" if arguments.filter else "quick" if arguments.quick else "full"
    path = arguments.out / "-".join(filter(None, ["pytorch", kind, arguments.simd]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".md").write_text(text)
    document = {part: list(map(asdict, some)) for part, some in results.items()}
    path.with_suffix(".json").write_text(json.dumps(document, indent=1) + "\n")
    if kind == "full":
        title = f"Whole steps. {hardware['processor']}, {hardware['cores']} cores; {versions}"
        report.draw_steps(results["steps"], title, path.with_suffix(".svg"))
    print(f"\n{text}\nReports: {path}.*")


if __name__ == "__main__":
    main()
