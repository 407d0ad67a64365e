"""A whole program, started in each way. A process costs seconds, so each varies several things."""

import re
import sys
import sysconfig
from pathlib import Path

from processes import BARE_PYTHON, LINE, run, sourcing

PROGRAM = Path(__file__).with_name("whole_program.py")
PACKAGES = sysconfig.get_path("platlib")  # on PYTHONPATH, its .pth files are not read


def check(*python, first, chip="Ascend910B3", queue, **variables):
    result = run(*python, PROGRAM, first, FOOTHILL_STATS="on", FOOTHILL_MEMORY="1G", **variables)
    facts = dict(line.split(None, 1) for line in result.stdout.splitlines())
    assert facts == {"chip": chip, "queue": str(queue), "openmp": "1"}
    assert result.stderr.count(LINE) == 1
    launches = dict(re.findall(r"^foothill: (aclnn\w+) +(\d+) ", result.stderr, re.MULTILINE))
    for name in ("Convolution", "Sigmoid", "LogSoftmax", "NLLLoss"):
        assert launches[f"aclnn{name}"] == launches[f"aclnn{name}Backward"] == "7"
    assert launches["aclnnCeil"] == "1"


def test_the_wheel_with_torch_first_and_no_queue():
    check(sys.executable, first="torch", queue=False)


def test_the_wheel_with_torch_npu_first_and_queue_1():
    check(sys.executable, first="torch_npu", queue=True, TASK_QUEUE_ENABLE=1)


def test_set_env_with_queue_2(prefix):
    python = *sourcing(prefix), BARE_PYTHON
    check(*python, first="torch", queue=True, TASK_QUEUE_ENABLE=2, PYTHONPATH=PACKAGES)


def test_foothill_run_on_a_310p(prefix):
    python = prefix / "bin/foothill", "run", "--soc", "310P3", "--", BARE_PYTHON
    check(*python, first="torch_npu", chip="Ascend310P3", queue=False, PYTHONPATH=PACKAGES)
