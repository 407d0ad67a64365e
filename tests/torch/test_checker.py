"""The checker under PyTorch: Python's lines, and the plug-in for pytest."""

import json
import re
import sys
import sysconfig
from pathlib import Path

import pytest
from processes import BARE_PYTHON, run

TESTS = Path(__file__).with_name("checked_tests.py")
PYTEST = "-m", "pytest", "-p", "no:cacheprovider", "--noconftest", "--verbose"


def line_with(comment):
    lines = TESTS.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if line.endswith(comment))


@pytest.mark.parametrize("policy", ["eager", "lazy"])
def test_a_finding_fails_the_test_that_caused_it(policy):
    command = sys.executable, *PYTEST, "--foothill-check", TESTS
    result = run(*command, status=1, FOOTHILL_CHECK="+nan", FOOTHILL_STREAMS=policy)
    outcomes = dict(re.findall(r"::(test_\S+) (PASSED|FAILED|ERROR)", result.stdout))
    assert len(outcomes) == TESTS.read_text().count("def test_") + 1
    assert outcomes == {name: "FAILED" if "faulty" in name else "PASSED" for name in outcomes}
    for finding, comment in [
        (r"\[uninitialized\] aclnnAdds", "the read"),
        (r"\[missing-wait\] host code reads pinned", "the early look"),
        (r"\[nan\]", "the first NaN or infinity"),
    ]:
        place = rf"\n.*\n +at \S*checked_tests.py:{line_with(comment)} in "
        assert re.search(finding + ".*" + place, result.stdout), result.stdout
    assert "[missing-wait] host code writes pinned" in result.stdout
    assert "warning: [unportable] aclnnM" in result.stdout
    assert "[leak]" not in result.stdout + result.stderr


def test_the_plug_in_is_off_until_it_is_asked_for(tmp_path):
    test = tmp_path / "test_plain.py"
    test.write_text("import os\ndef test(): assert 'FOOTHILL_CHECK' not in os.environ\n")
    assert "1 passed" in run(sys.executable, *PYTEST, "-Werror", test).stdout


def test_a_prefix_shows_python_lines_in_reports_and_the_trace(prefix, tmp_path):
    script = tmp_path / "训练 1.py"
    script.write_text(
        "import torch\n"
        "def forward(x):\n"
        "    return torch.nn.functional.relu(x)\n"
        "forward(torch.empty(4, device='npu'))\n"
    )
    trace = tmp_path / "trace.json"
    command = prefix / "bin/foothill", "run", "--check", "--trace", trace, "--", BARE_PYTHON, script
    result = run(*command, status=3, PYTHONPATH=sysconfig.get_path("platlib"))
    assert re.search(
        r"at \S*训练 1.py:3 in forward\n +by \S*训练 1.py:4 in <module>\n", result.stderr
    )
    assert re.search(r"handed out 16 bytes\n +at \S*训练 1.py:4 in", result.stderr)
    assert re.search(r"by \S*functional.py:\d+ in relu", result.stderr)
    assert ": 1 error, 0 warnings" in result.stderr
    (launch,) = (event for event in json.loads(trace.read_text()) if event.get("cat") == "operator")
    assert launch["args"]["python"].split(", from ")[0].endswith("训练 1.py:3 in forward")
