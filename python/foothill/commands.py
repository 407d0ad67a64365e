"""The wheel's commands. Each hands its process over to the program of that name in the prefix."""

import os
import signal
import sys

from foothill.activation import PREFIX


def become(name: str) -> None:
    # Python ignores these signals, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(PREFIX / "bin" / name, [name, *sys.argv[1:]])


def foothill() -> None:
    become("foothill")


def npu_smi() -> None:
    become("npu-smi")
