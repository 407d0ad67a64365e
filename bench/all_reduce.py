"""Times all_reduce through torch_npu beside PyTorch's own gloo back end, in the same processes."""

import argparse
import importlib
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from bench import selection
from bench.markdown import duration, table

SIZES = {
    f"{count} {unit}": count << shift
    for unit, shift, counts in [
        ("B", 0, (4, 256)),
        ("KiB", 10, (4, 16, 64, 256)),
        ("MiB", 20, (1, 4, 16, 64)),
    ]
    for count in counts
}
ROUNDS = 7


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.all_reduce", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the report")
    parser.add_argument("--filter", default="", help="to find in names such as all-reduce/2/1 MiB")
    parser.add_argument("--quick", action="store_true", help="only two ranks")
    parser.add_argument("--simd", type=str.lower, help="Foothill's target")
    parser.add_argument("--rank-of-job", action="store_true", help=argparse.SUPPRESS)
    return parser.parse_args()


def sizes_for(ranks: int, text: str) -> list[str]:
    wanted = selection.pattern(text)
    return [size for size in SIZES if wanted.search(f"all-reduce/{ranks}/{size}")]


def run_rank(text: str) -> None:
    """Rank 0 prints a line for each size, with the seconds of one call on each back end."""
    torch: Any = importlib.import_module("torch")
    dist = torch.distributed
    rank, ranks = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    torch.npu.set_device(rank)
    dist.init_process_group("hccl")
    gloo = dist.new_group(backend="gloo")

    def call(tensor: Any) -> None:
        dist.all_reduce(tensor, group=gloo if tensor.is_cpu else None)
        if not tensor.is_cpu:
            stream.synchronize()

    def sample(tensor: Any) -> float:
        calls = max(3, min(100, (32 << 20) // tensor.nbytes))
        call(tensor)  # it brings the ranks into step
        start = perf_counter()
        for _ in range(calls):
            call(tensor)
        return (perf_counter() - start) / calls

    stream = torch.npu.current_stream()
    for size in sizes_for(ranks, text):
        values = torch.arange(SIZES[size] // 4).remainder(1000).float()
        tensors = [(values + rank).npu(), values + rank]
        for tensor in tensors:
            call(tensor)
            if not torch.equal(tensor.cpu(), values * ranks + sum(range(ranks))):
                sys.exit(f"bench: all_reduce of {size} on {tensor.device} is wrong")
            tensor.zero_()
        samples: list[list[float]] = [[], []]
        for turn in range(ROUNDS):
            for side in (turn % 2, 1 - turn % 2):
                samples[side].append(sample(tensors[side]))
        if rank == 0:
            print(*map(median, samples), flush=True)
    dist.destroy_process_group()


def run_job(ranks: int, arguments: argparse.Namespace) -> list[list[str]]:
    sizes = sizes_for(ranks, arguments.filter)
    if not sizes:
        return []
    command = [sys.executable, "-m", "torch.distributed.run", f"--nproc-per-node={ranks}"]
    command += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command += ["-m", "bench.all_reduce", "--rank-of-job", *sys.argv[1:]]
    variables = {
        "FOOTHILL_LOG": "off",
        "FOOTHILL_SIMD": arguments.simd or "",
        "GLOO_SOCKET_IFNAME": "lo",
    }
    job = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    if job.returncode != 0:
        sys.exit(f"{job.stderr}bench: the job of {ranks} ranks failed")
    times = [list(map(float, line.split())) for line in job.stdout.splitlines()]
    return [
        [str(ranks), size, duration(ours), duration(theirs), f"{theirs / ours:.2f}×"]
        for size, (ours, theirs) in zip(sizes, times, strict=True)
    ]


def main() -> None:
    arguments = parse_arguments()
    if arguments.rank_of_job:
        run_rank(arguments.filter)
        return
    rows = [
        row for ranks in ([2] if arguments.quick else [2, 4]) for row in run_job(ranks, arguments)
    ]
    if not rows:
        selection.exit_unmatched(arguments.filter, "all-reduce", "all-reduce/2/64 KiB")
    text = table(["Ranks", "Size", "Foothill", "PyTorch's gloo", "Lead"], rows) + "\n"
    path = arguments.out / "all-reduce.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    print(f"{text}\nReport: {path}")


if __name__ == "__main__":
    main()
