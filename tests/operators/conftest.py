"""Gives each test every operator that the library lists, in turn."""

import os
from functools import cache
from pathlib import Path

# Where torch_npu is installed, PyTorch would otherwise load it, and with it another Foothill.
os.environ["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0"
os.environ["FOOTHILL_LOG"] = "off"

import pytest
import torch

from bench.family.acl import Foothill

torch.set_num_threads(1)


def pytest_addoption(parser):
    parser.addoption("--library", type=Path, help="the path of libfoothill.so")
    parser.addoption("--family", help="elementwise or structured; by default, both")


@cache
def loaded(library):
    return Foothill(library)


def pytest_generate_tests(metafunc):
    if "op" in metafunc.fixturenames:
        option = metafunc.config.getoption
        operators = loaded(option("library")).operators(option("family"))
        metafunc.parametrize("op", operators, ids=lambda op: op["name"].removeprefix("aclnn"))


@pytest.fixture
def foothill(request):
    return loaded(request.config.getoption("library"))


@pytest.fixture
def restart(foothill, monkeypatch):
    """Starts the runtime again with more settings, for one test."""

    def with_settings(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        foothill.restart()

    yield with_settings
    monkeypatch.undo()
    foothill.restart()
