"""Times the element-wise operators beside PyTorch. `make bench` builds and runs this."""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from tempfile import NamedTemporaryFile
from time import monotonic

from bench import machine, selection
from bench.family.report import FLOATS, Result, summary
from bench.tuning import HOLD_TO_AVX2, KEEP_MEMORY

SMALL, LARGE = 17, 25


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.family", description=__doc__)
    parser.add_argument("--library", type=Path, required=True, help="libfoothill.so")
    parser.add_argument("--out", type=Path, required=True, help="a folder for the reports")
    parser.add_argument("--filter", default="", help="to find in names such as Add/f16/2^17/1t")
    parser.add_argument("--quick", action="store_true", help="float at 2^17 on all cores only")
    parser.add_argument("--simd", type=str.lower, help="Foothill's target; avx2 holds PyTorch too")
    parser.add_argument("--threads", type=int, help=argparse.SUPPRESS)  # makes this a worker
    return parser.parse_args()


def work(arguments: argparse.Namespace, cores: int) -> None:
    """Writes its results, and the libraries' versions, to the file that `out` names."""
    import torch  # noqa: PLC0415 (it must load after the environment is set)

    from bench.family.acl import Foothill, takes  # noqa: PLC0415
    from bench.family.calls import is_in_place  # noqa: PLC0415
    from bench.family.timing import Bench  # noqa: PLC0415
    from bench.family.twins import TWINS  # noqa: PLC0415

    dtypes = dict(zip(FLOATS, (torch.float32, torch.float16, torch.bfloat16), strict=True))
    dtypes = {"f32": torch.float32} if arguments.quick else dtypes
    sizes = [SMALL] if arguments.quick or arguments.threads < cores else [SMALL, LARGE]
    wanted = selection.pattern(arguments.filter)
    foothill = Foothill(arguments.library)
    bench = Bench(foothill, 1 << max(sizes))
    results = []
    for size in sizes:
        for label, dtype in (dtypes | {"i32": torch.int32}).items():
            for op in foothill.operators("elementwise"):
                name = op["name"].removeprefix("aclnn")
                # An in-place form has its sibling's kernel, and restoring 2^25 elements is slow.
                is_repeat = size == LARGE and is_in_place(op) and name not in TWINS
                applies = takes(op, dtype) and (label in FLOATS or not takes(op, torch.float32))
                case = Result(name, label, size, arguments.threads, 0, 0)
                if is_repeat or not applies or not wanted.search(case.name):
                    continue
                if timing := bench.time(op, dtype, size):
                    results.append(asdict(case) | asdict(timing))
                    print(Result(**results[-1]).line(), flush=True)
    capability = torch.backends.cpu.get_cpu_capability()
    versions = f"Foothill on {foothill.simd}, PyTorch {torch.__version__} ({capability})"
    arguments.out.write_text(json.dumps({"versions": versions, "results": results}))


def main() -> None:
    arguments = parse_arguments()
    cores = sorted(os.sched_getaffinity(0))
    if arguments.threads:
        return work(arguments, len(cores))

    start, results, versions = monotonic(), [], ""
    for threads in sorted({len(cores)} if arguments.quick else {1, len(cores)}):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("FOOTHILL_")}
        environment |= {"OMP_NUM_THREADS": str(threads), "GLIBC_TUNABLES": KEEP_MEMORY}
        if arguments.simd:
            environment["FOOTHILL_SIMD"] = arguments.simd
        if arguments.simd == "avx2":
            environment |= HOLD_TO_AVX2
        with NamedTemporaryFile() as reply:
            worker = [sys.executable, "-m", "bench.family", *sys.argv[1:], "--out", reply.name]
            if subprocess.run(
                [*worker, f"--threads={threads}"], env=environment, check=False
            ).returncode:
                sys.exit("bench: the run of every operator failed")
            document = json.load(reply)
        results += [Result(**result) for result in document["results"]]
        versions = document["versions"]
    if not results:
        selection.exit_unmatched(arguments.filter, "family", "Add/f16/2^17/1t")

    hardware = "; ".join(f"{name}: {value}" for name, value in machine.hardware(cores).items())
    text = (
        f"- On {datetime.now(UTC).date()}; {len(results)} cases in {monotonic() - start:.0f} s.\n"
        f"- Hardware: {hardware}.\n- Versions: {versions}.\n\n{summary(results)}"
    )
    kind = "filtered" if arguments.filter else "quick" if arguments.quick else "full"
    path = arguments.out / "-".join(filter(None, ["family", kind, arguments.simd]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".md").write_text(text)
    path.with_suffix(".txt").write_text("".join(f"{result.line()}\n" for result in results))
    path.with_suffix(".json").write_text(json.dumps(list(map(asdict, results)), indent=1) + "\n")
    print(f"\n{text}\nReports: {path}.*")
    return None


if __name__ == "__main__":
    main()
