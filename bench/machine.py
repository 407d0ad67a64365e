"""Facts about the machine, for the record."""

import os
import platform
import re
from pathlib import Path


def hardware(cores: list[int]) -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    caches = sorted(Path(f"/sys/devices/system/cpu/cpu{cores[0]}/cache").glob("index*"))
    huge_pages = re.search(r"\[(\w+)]", _read(Path("/sys/kernel/mm/transparent_hugepage/enabled")))
    return {
        "processor": model[1] if model else platform.machine(),
        "cores": str(len(cores)),
        "data caches": " + ".join(
            _read(cache / "size") for cache in caches if _read(cache / "type") != "Instruction"
        ),
        "memory": f"{memory_bytes() / 2**30:.0f} GiB",
        "transparent huge pages": huge_pages[1] if huge_pages else "none",
        "C library": " ".join(platform.libc_ver()),
    }


def memory_bytes() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _read(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
