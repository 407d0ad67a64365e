"""The part of pyACL that finds devices and moves memory, on Foothill.

Each function returns its results and then the status. Handles and addresses are ints.
"""

from __future__ import annotations

import os
from ctypes import c_char_p, c_int32

from acl import rt, util
from acl._binding import Out, bind, text_from

__all__ = ["finalize", "get_recent_err_msg", "get_soc_name", "get_version", "init", "rt", "util"]

finalize = bind("aclFinalize")
get_version = bind("aclrtGetVersion", Out(c_int32), Out(c_int32), Out(c_int32))


def init(config_path: str | None = None) -> int:
    return int(bind("aclInit", c_char_p)(os.fsencode(config_path or "")))


def get_soc_name() -> str | None:
    return text_from("aclrtGetSocName")


def get_recent_err_msg() -> str | None:
    return text_from("aclGetRecentErrMsg")
