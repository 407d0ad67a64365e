"""Makes Python functions of the runtime's C functions."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from foothill import activation

PREFIX = activation.wanted_prefix()
if PREFIX is None:
    raise ImportError(
        "foothill: this acl module is Foothill's, but FOOTHILL_AUTOLOAD is off or another toolkit "
        "is set up; put that toolkit's acl on PYTHONPATH"
    )
LIBRARY = ctypes.CDLL(str(PREFIX / "lib64/libascendcl.so"))


class Out(NamedTuple):
    """A parameter through which the function gives a result."""

    kind: Any


def converted(function: str, kind: Any, value: object) -> Any:
    argument = kind(value)
    # ctypes would drop the bits that do not fit.
    if isinstance(value, int) and (argument.value or 0) != value:
        raise OverflowError(f"{function}: {value} does not fit a {kind.__name__}")
    return argument


def bind(name: str, *parameters: Any) -> Callable[..., Any]:
    count = sum(not isinstance(it, Out) for it in parameters)

    def call(*values: object) -> Any:
        if len(values) != count:
            raise TypeError(f"{name} takes {count} arguments, and got {len(values)}")
        given, arguments, results = iter(values), [], []
        for parameter in parameters:
            if isinstance(parameter, Out):
                results.append(parameter.kind())
                arguments.append(ctypes.byref(results[-1]))
            else:
                arguments.append(converted(name, parameter, next(given)))
        status = LIBRARY[name](*arguments)
        return (*(it.value or 0 for it in results), status) if results else status

    return call


def text_from(name: str) -> str | None:
    function = LIBRARY[name]
    function.restype = ctypes.c_char_p
    text = function()
    return None if text is None else os.fsdecode(text)
