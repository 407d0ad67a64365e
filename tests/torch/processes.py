"""Runs the programs whose start or end is what a test is about."""

import os
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
LINE = "foothill: the NPU is Foothill, a software stand-in for Ascend"
# The Python that the environment was made from, for which no wheel is installed.
BARE_PYTHON = Path(sys.executable).resolve()


def run(*command, status=0, **variables):
    """The command gets only PATH and the given variables."""
    result = subprocess.run(
        [str(word) for word in command],
        env={"PATH": os.defpath} | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


def sourcing(prefix):
    """The words to put before a command that is to run after the prefix's set_env.sh."""
    return "bash", "-ec", 'source "$0"; exec "$@"', prefix / "set_env.sh"
