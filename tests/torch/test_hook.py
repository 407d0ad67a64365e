"""When the hook acts. A mock of torch_npu serves here, since the real one takes seconds to load."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from processes import BARE_PYTHON, LINE, run, sourcing

REPORT = """
import json, os, torch_npu._C
maps = open("/proc/self/maps").read().splitlines()
loaded = {line.split(None, 5)[5] for line in maps if line.endswith("/libfoothill.so")}
print(json.dumps({"loaded": sorted(loaded), **os.environ}))
"""


@pytest.fixture(autouse=True)
def mock_torch_npu(tmp_path, monkeypatch):
    """`python -c` finds it in the working folder."""
    (tmp_path / "torch_npu").mkdir()
    (tmp_path / "torch_npu/__init__.py").touch()
    (tmp_path / "torch_npu/_C.py").touch()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def other_toolkit(tmp_path):
    library = tmp_path / "vendor/lib64/libascendcl.so"
    library.parent.mkdir(parents=True)
    run("cc", "-shared", "-x", "c", "/dev/null", "-o", library)
    return tmp_path / "vendor"


def assert_acts(prefix, *command, **variables):
    result = run(*command, "-c", REPORT, **variables)
    report = json.loads(result.stdout)
    assert result.stderr == LINE + "\n"
    assert report["loaded"] == [str(prefix / "lib64/libfoothill.so")]
    assert Path(report["ASCEND_OPP_PATH"]).resolve() == prefix / "opp"
    return report


def assert_stays_out(*command, **variables):
    result = run(*command, "-c", REPORT, **variables)
    report = json.loads(result.stdout)
    assert (result.stderr, report["loaded"]) == ("", [])
    assert not {"TASK_QUEUE_ENABLE", "ACL_OP_INIT_MODE"} & report.keys()


def test_other_programs_import_only_the_hook():
    code = "import os, sys; print(*sys.modules); assert 'ASCEND_HOME_PATH' not in os.environ"
    result = run(sys.executable, "-c", code)
    modules = set(result.stdout.split())
    assert {name for name in modules if "foothill" in name} == {"foothill", "foothill.hook"}
    assert ("ctypes" in modules, result.stderr) == (False, "")


@pytest.mark.parametrize(("given", "expected"), [("", "0"), (" ", "0"), ("1", "1"), ("2", "2")])
def test_defaults_apply_only_where_nothing_is_set(toolkit, given, expected):
    report = assert_acts(toolkit, sys.executable, TASK_QUEUE_ENABLE=given, ACL_OP_INIT_MODE=given)
    assert report["TASK_QUEUE_ENABLE"] == report["ACL_OP_INIT_MODE"] == expected


@pytest.mark.parametrize("word", ["off", "0", "false", "no", " OFF ", "False\n"])
def test_the_switch_turns_it_off(word):
    assert_stays_out(sys.executable, FOOTHILL_AUTOLOAD=word)


@pytest.mark.parametrize("word", ["on", "1", "true", "yes", " On ", ""])
def test_the_switch_leaves_it_on(toolkit, word):
    assert_acts(toolkit, sys.executable, FOOTHILL_AUTOLOAD=word)


def test_a_misspelt_switch_stops_only_torch_npu():
    assert run(sys.executable, "-c", "", FOOTHILL_AUTOLOAD="of").stderr == ""
    result = run(sys.executable, "-c", REPORT, status=1, FOOTHILL_AUTOLOAD="of")
    assert 'FOOTHILL_AUTOLOAD is "of"; it takes off, on, 0, 1' in result.stderr


def test_the_library_knows_the_switch(toolkit):
    code = f"import ctypes; print(ctypes.CDLL('{toolkit}/lib64/libascendcl.so').aclInit(None))"
    result = run(sys.executable, "-c", code, FOOTHILL_AUTOLOAD="on")
    assert (result.stdout, result.stderr) == ("0\n", "")


def test_the_line_is_part_of_the_log():
    result = run(sys.executable, "-c", REPORT, FOOTHILL_LOG=" Off")
    assert (result.stderr, len(json.loads(result.stdout)["loaded"])) == ("", 1)


@pytest.mark.parametrize("variable", ["ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME"])
def test_yields_to_a_toolkit_that_is_named(other_toolkit, variable):
    assert_stays_out(sys.executable, **{variable: other_toolkit})


def test_yields_to_a_toolkit_that_the_loader_finds(other_toolkit):
    assert_stays_out(sys.executable, LD_LIBRARY_PATH=other_toolkit / "lib64")


def test_yields_to_a_toolkit_that_is_set_up_after_a_prefix(prefix, other_toolkit):
    assert_stays_out(*sourcing(prefix), "env", f"ASCEND_HOME_PATH={other_toolkit}", BARE_PYTHON)


@pytest.mark.parametrize("python", [BARE_PYTHON, sys.executable], ids=["alone", "with the wheel"])
def test_a_prefix_brings_the_same_hook(prefix, toolkit, python):
    for root in (prefix, toolkit):
        for words in (sourcing(root), (root / "bin/foothill", "run", "--")):
            assert assert_acts(root, *words, python)["TASK_QUEUE_ENABLE"] == "0"


def test_a_child_gets_the_foothill_of_its_parent(prefix):
    assert_acts(prefix, sys.executable, ASCEND_HOME_PATH=prefix / "cann")


def test_a_prefix_may_move(prefix, tmp_path):
    moved = shutil.copytree(prefix, tmp_path.resolve() / "moved 目录", symlinks=True)
    assert_acts(moved, *sourcing(moved), BARE_PYTHON)


def test_the_users_sitecustomize_still_runs(prefix, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('ran'); owner = 'user'")
    code = "import sitecustomize; print(sitecustomize.owner)"
    result = run(*sourcing(prefix), BARE_PYTHON, "-c", code, PYTHONPATH=tmp_path)
    assert (result.stdout, result.stderr) == ("ran\nuser\n", "")
