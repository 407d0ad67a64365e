"""Jobs under torchrun, with nothing but the wheel. A process costs seconds, so each does much."""

import re
import sys
from pathlib import Path

import pytest
from processes import SOURCE, run

PROGRAM = Path(__file__).with_name("distributed_program.py")


def torchrun(ranks, *command, **options):
    launcher = sys.executable, Path(sys.executable).with_name("torchrun"), "--nproc-per-node", ranks
    loopback = "--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"
    return run(*launcher, *loopback, *command, HCCL_EXEC_TIMEOUT=200, **options)


@pytest.mark.parametrize(
    ("ranks", "parts", "variables"),
    [
        (2, "collectives ddp fsdp2 tensor_parallel pipeline checkpoint", {}),
        (
            4,
            "collectives ddp fsdp2 checkpoint",
            {"FOOTHILL_STREAMS": "lazy", "TASK_QUEUE_ENABLE": 1},
        ),
    ],
)
def test_training_matches_one_process(ranks, parts, variables, tmp_path):
    result = torchrun(ranks, PROGRAM, tmp_path, *parts.split(), **variables)
    assert sorted(result.stdout.split()) == sorted(parts.split() * ranks)
    assert "fall back to run on the CPU" not in result.stderr


def test_a_mismatch_is_explained_with_python_lines():
    result = torchrun(2, SOURCE / "examples/mismatch.py", status=1)
    assert not re.search(r"^[0-9.]+$", result.stdout, re.MULTILINE)
    assert re.search(
        r"foothill: the ranks differ in the dtype: "
        r"rank 0 calls HcclAllReduce\(count 1, FP32, SUM\), "
        r"but rank 1 calls HcclAllReduce\(count 1, INT64, SUM\)\n"
        r"  rank 0 is at \S*mismatch.py:13 in <module>\n"
        r"  rank 1 is at \S*mismatch.py:13 in <module>\n",
        result.stderr,
    )
