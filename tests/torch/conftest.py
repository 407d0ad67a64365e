"""PyTorch programs on the installed wheel, through torch_npu, against the same on the CPU."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest

# The wheel must work with no variable set, whatever the caller's shell has sourced.
for name in list(os.environ):
    if name.startswith(("ASCEND_", "FOOTHILL_", "ACL_", "TASK_QUEUE_", "TORCH_DEVICE_")):
        del os.environ[name]


def pytest_addoption(parser):
    parser.addoption("--built", type=Path, help="the folder with the wheel and a prefix")
    parser.addoption("--auditwheel", default=shutil.which("auditwheel"))


@pytest.fixture(scope="session")
def wheel(request):
    (path,) = request.config.getoption("built").glob("foothill-*.whl")
    return path


@pytest.fixture(scope="session")
def prefix(request):
    """What `make install` gives."""
    return request.config.getoption("built").resolve() / "prefix"


@pytest.fixture(scope="session")
def toolkit():
    """The installed wheel's prefix."""
    return Path(sysconfig.get_path("platlib")).resolve() / "foothill_toolkit"


@pytest.fixture(autouse=True)
def no_cpu_fallback(capfd):
    """torch_npu says on stderr when it hands work to the CPU, where any comparison passes."""
    yield
    assert "fall back to run on the CPU" not in capfd.readouterr().err
