"""The checker of the Foothill that this process has loaded."""

from __future__ import annotations

import ctypes
import os


def is_on() -> bool:
    return os.environ.get("FOOTHILL_CHECK", "").strip().lower() not in (
        "",
        "off",
        "0",
        "false",
        "no",
    )


def loaded_library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("libfoothill.so", os.RTLD_NOLOAD)
    except OSError:
        return None
