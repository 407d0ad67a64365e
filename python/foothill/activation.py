"""Loads Foothill's libraries for torch_npu, unless the user wants another toolkit or none."""

from __future__ import annotations

import ctypes
import os
import sys
from pathlib import Path

from foothill import defaults

PREFIX = Path(__file__).resolve().parents[2]

# torch_npu asks for these by name, and the loader answers with the ones that are already open.
LIBRARIES = (
    "libascendcl.so",
    "libacl_op_compiler.so",
    "libacl_tdt_channel.so",
    "libge_runner.so",
    "libgraph.so",
    "libhccl.so",
    "libhcomm.so",
    "libnnopbase.so",
    "libopapi.so",
)

SWITCH_WORDS = ("off", "on", "0", "1", "false", "true", "no", "yes")


def setting(variable: str) -> str:
    return os.environ.get(variable, "").strip().lower()


def is_switched_on() -> bool:
    word = setting("FOOTHILL_AUTOLOAD") or "on"
    if word not in SWITCH_WORDS:
        value = os.environ["FOOTHILL_AUTOLOAD"]
        raise ImportError(
            f'foothill: FOOTHILL_AUTOLOAD is "{value}"; it takes {", ".join(SWITCH_WORDS)}'
        )
    return SWITCH_WORDS.index(word) % 2 == 1


def can_open(library: str | Path, mode: int = os.RTLD_LOCAL) -> bool:
    try:
        ctypes.CDLL(str(library), mode)
    except OSError:
        return False
    return True


def chosen_prefix() -> Path | None:
    """The Foothill that the environment names, or else this one; None if it has another toolkit."""
    named = os.environ.get("ASCEND_HOME_PATH") or os.environ.get("ASCEND_TOOLKIT_HOME")
    prefix = Path(named) if named else PREFIX
    if not (prefix / "lib64/libfoothill.so").exists():
        return None
    # A toolkit may also be set up with no variable of its own, on the loader's search path.
    if can_open("libascendcl.so") and not can_open(prefix / "lib64/libascendcl.so", os.RTLD_NOLOAD):
        return None
    return prefix


def wanted_prefix() -> Path | None:
    return chosen_prefix() if is_switched_on() else None


def activate() -> bool:
    """Returns whether torch_npu will run on Foothill."""
    prefix = wanted_prefix()
    if prefix is None:
        return False
    defaults.set_variables(prefix)
    for name in LIBRARIES:
        ctypes.CDLL(str(prefix / "lib64" / name))
    if setting("FOOTHILL_LOG") != "off":
        print("foothill: the NPU is Foothill, a software stand-in for Ascend", file=sys.stderr)
    return True
