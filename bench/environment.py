"""The settings that put every library on the same footing."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.libraries import DESCRIPTORS, FOOTHILL
from bench.tuning import HOLD_TO_AVX2, TUNING_PREFIXES


@dataclass(frozen=True)
class Setup:
    """What all workers of a run have in common."""

    modules: Path
    simd: str | None
    cores: list[int] = field(default_factory=lambda: sorted(os.sched_getaffinity(0)))


def ignored_variables() -> list[str]:
    return [
        name for name in os.environ if name.startswith(TUNING_PREFIXES) and name != "FOOTHILL_SIMD"
    ]


def worker_environment(library: str, setup: Setup, cores: Sequence[int]) -> dict[str, str]:
    variables = {k: v for k, v in os.environ.items() if not k.startswith(TUNING_PREFIXES)}
    for name in ("FOOTHILL_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        variables[name] = str(len(cores))
    # Unbound threads may wake on one core, where each spins while it waits for the other.
    variables["OMP_PLACES"] = ",".join(f"{{{core}}}" for core in cores)
    variables["OMP_PROC_BIND"] = "close"
    variables["OPENBLAS_NUM_THREADS"] = "1"  # NumPy starts these threads, and no case uses them
    if library in (FOOTHILL, DESCRIPTORS):
        variables["LD_PRELOAD"] = str(setup.modules / "libbench_allocation_counter.so")
    else:
        variables["GLIBC_TUNABLES"] = "glibc.malloc.hugetlb=1"  # huge pages for temporaries too
    if setup.simd:
        variables["FOOTHILL_SIMD"] = setup.simd
    if setup.simd == "avx2":
        variables |= HOLD_TO_AVX2
    return variables
