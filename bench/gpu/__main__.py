"""Times the CUDA back end beside PyTorch and a copy. `make bench-gpu` builds and runs this."""

import argparse
import os
import sys
from pathlib import Path
from statistics import geometric_mean

import torch

from bench import selection
from bench.family.acl import Foothill
from bench.gpu.contests import Contests, Result

LEAST_SHARE_OF_COPY = 0.9


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.gpu", description=__doc__)
    parser.add_argument("--library", type=Path, required=True, help="libfoothill.so")
    parser.add_argument("--filter", default="", help="to find in names such as Add/f16/dense")
    parser.add_argument("--size", type=int, default=26, help="log2 of a large tensor's elements")
    parser.add_argument(
        "--device", choices=("cuda", "cpu"), default="cuda", help="cpu only tries this script out"
    )
    return parser.parse_args()


def print_target(title: str, scores: dict[str, float], least: float) -> None:
    if not scores:
        return
    misses = sorted((score, name) for name, score in scores.items() if score < least)
    worst = ", ".join(f"{name} {score:.2f}" for score, name in misses[:10])
    print(
        f"| {title} | {least:.2f} | {geometric_mean(scores.values()):.2f} "
        f"| {len(scores) - len(misses)} of {len(scores)} | {worst} |"
    )


def main() -> None:
    arguments = parse_arguments()
    if arguments.device == "cuda" and not torch.cuda.is_available():
        sys.exit(f"bench: PyTorch {torch.__version__} finds no CUDA GPU")
    os.environ["FOOTHILL_BACKEND"] = arguments.device
    foothill = Foothill(arguments.library)
    print(f"Foothill on {foothill.backend}, PyTorch {torch.__version__}, 2^{arguments.size}\n")
    results: list[Result] = []
    for result in Contests(foothill, arguments.device, arguments.size).run(
        selection.pattern(arguments.filter)
    ):
        results.append(result)
        print(result.line(), flush=True)
    if not results:
        selection.exit_unmatched(arguments.filter, "GPU", "Add/f16/dense")

    print(
        "\n| Ratio | Target | Geometric mean | Cases that meet it | Worst |\n|---|---|---|---|---|"
    )
    shares = {r.name: r.share_of_copy for r in results if r.layout == "dense"}
    print_target("Bandwidth, to a copy's", shares, LEAST_SHARE_OF_COPY)
    for title, is_launch in (("Speed, to PyTorch's", False), ("Launches, to PyTorch's", True)):
        leads = {r.name: r.lead for r in results if (r.layout == "launch") == is_launch}
        print_target(title, leads, 1)


if __name__ == "__main__":
    main()
