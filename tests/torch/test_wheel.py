"""What the wheel holds, and its commands, which need no PyTorch."""

import platform
import re
import signal
import sys
import tomllib
import zipfile
from pathlib import Path

from processes import SOURCE, run

COMMANDS = Path(sys.executable).parent


def test_is_small_and_for_any_python(wheel):
    assert wheel.stat().st_size < 40_000_000
    assert "-py3-none-manylinux_" in wheel.name


def test_auditwheel_accepts_its_tag(wheel, request):
    report = run(request.config.getoption("auditwheel"), "show", wheel).stdout
    tag, minor = re.search(r'tag:\s+"(manylinux_2_(\d+)_\w+)"', report).groups()
    assert tag in wheel.name
    # A later system's libraries need a later glibc, whatever Foothill does.
    if int(platform.libc_ver()[1].split(".")[1]) <= 36:
        assert int(minor) <= 35


def test_each_bundled_library_has_its_licence(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    libraries = [Path(name).name for name in names if name.startswith("foothill.libs/lib")]
    licences = [Path(name).name for name in names if ".dist-info/licenses/" in name]
    assert "libgomp.so.1" in libraries
    assert {"LICENSE", "GPL-3", "nlohmann-json3-dev.txt"} <= set(licences)
    for library in libraries:
        stem = re.match(r"lib(OpenCL|[a-z]+)", library)[0].lower()
        assert any(stem in licence for licence in licences), library


def test_has_every_file_of_a_prefix(toolkit, prefix):
    files = [path for path in prefix.rglob("*") if path.is_file() and not path.is_symlink()]
    names = [path.relative_to(prefix) for path in files if path.suffix != ".pyc"]
    assert Path("lib64/$LIB/libfoothill_anchor.so") in names
    assert [name for name in names if not (toolkit / name).is_file()] == []


def test_takes_only_manylinux_libraries_from_the_system(toolkit):
    log = run(COMMANDS / "foothill", "info", LD_DEBUG="libs")
    assert re.search(r"Self-test +passed", log.stdout)
    # The log begins with Python's own libraries.
    own_log = log.stderr[log.stderr.index("find library=libascendcl.so") :]
    loaded = {Path(path) for path in re.findall(r"calling init: (.*)", own_log)}
    assert {"libfoothill.so", "libfoothill_sleef.so", "libgomp.so.1"} <= {p.name for p in loaded}
    outside = {p.name.split(".")[0] for p in loaded if toolkit.parent not in p.resolve().parents}
    allowed = {"libc", "libdl", "libgcc_s", "libm", "libpthread", "libstdc++", "libz"}
    assert {name for name in outside if not name.startswith("ld-linux")} <= allowed


def test_npu_smi_names_the_chip():
    assert "310P3" in run(COMMANDS / "npu-smi", "info", FOOTHILL_SOC="310P3").stdout


def test_a_program_builds_and_runs_against_it():
    result = run(COMMANDS / "foothill", "run", SOURCE / "examples/tutorial.cpp")
    assert (result.stdout, result.stderr) == ("0.090 0.245 0.665\n", "")


def test_a_command_passes_on_no_ignored_signal():
    run(COMMANDS / "foothill", "run", "--", "sh", "-c", "kill -PIPE $$", status=-signal.SIGPIPE)


def test_a_failed_build_names_the_packages():
    settings = tomllib.loads((SOURCE / "pyproject.toml").read_text())
    message = settings["tool"]["scikit-build"]["messages"]["after-failure"]
    # With no apt on PATH, the script prints what it would install.
    listed = run("/bin/bash", SOURCE / "scripts/install-packages", "build", PATH="/nowhere").stdout
    assert message.split("apt-get install")[1].split() == listed.split(":")[1].split()
