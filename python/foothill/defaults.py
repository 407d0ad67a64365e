"""The settings of torch_npu that suit Foothill. Each gives way to one that the user makes."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from foothill import empty_tensors


def set_variables(prefix: Path) -> None:
    defaults = {
        "ASCEND_HOME_PATH": str(prefix),
        "ASCEND_OPP_PATH": str(prefix / "opp"),
        # The queue's threads would take cores from the operators, and report errors late.
        "TASK_QUEUE_ENABLE": "0",
        # Without this, a 310P's backward passes ask for operators to be compiled.
        "ACL_OP_INIT_MODE": "0",
    }
    for variable, value in defaults.items():
        if not os.environ.get(variable, "").strip():
            os.environ[variable] = value


def set_options() -> None:
    # On a thread of its own, a backward pass would start a second team of OpenMP's threads. From
    # then on those of both teams sleep between operators, and each operator waits for them to wake.
    sys.modules["torch"].autograd.set_multithreading_enabled(False)
    # A 310P has the private formats on by default, and Foothill refuses them.
    npu = sys.modules["torch_npu.npu"]
    # Setting an option starts the device. This waits for that start, so it runs before the
    # program's own choice, and a program may still fork after the import.
    npu._lazy_call(lambda: setattr(npu.config, "allow_internal_format", False))
    npu._lazy_call(empty_tensors.watch_if_checked)
