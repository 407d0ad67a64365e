"""Under `pytest --foothill-check`, a finding of the checker fails the test that caused it."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, Generator

import pytest

from foothill import checker


def pytest_addoption(parser: Any) -> None:
    group = parser.getgroup("foothill")
    group.addoption(
        "--foothill-check",
        action="store_true",
        help="run Foothill's checker, and fail each test in which it finds an error",
    )
    group.addoption(
        "--foothill-warnings-as-errors",
        action="store_true",
        help="the same, and let its warnings fail tests too",
    )


def start_if_asked(config: Any, options: Any) -> None:
    counts_warnings = getattr(options, "foothill_warnings_as_errors", False)
    is_asked = counts_warnings or getattr(options, "foothill_check", False)
    if is_asked and not config.pluginmanager.has_plugin("foothill-findings"):
        findings = Findings(counts_warnings)
        config.pluginmanager.register(findings, "foothill-findings")
        config.add_cleanup(findings.close)


def pytest_load_initial_conftests(early_config: Any) -> None:
    """The runtime reads its variables as it starts, which a conftest.py may make it do."""
    start_if_asked(early_config, early_config.known_args_namespace)


def pytest_configure(config: Any) -> None:
    """A worker of pytest-xdist gets its options only now."""
    start_if_asked(config, config.option)


class Findings:
    """Follows the checker's log, to which the tests' child processes write too."""

    def __init__(self, counts_warnings: bool) -> None:
        self._counts_warnings = counts_warnings
        self._outer_log = os.environ.get("FOOTHILL_CHECK_LOG")
        descriptor, self._path = tempfile.mkstemp(prefix="foothill-", suffix=".jsonl")
        self._log = os.fdopen(descriptor, "rb")
        self._warnings: list[str] = []
        os.environ["FOOTHILL_CHECK_LOG"] = self._path
        if not checker.is_on():
            os.environ["FOOTHILL_CHECK"] = "on"

    def close(self) -> None:
        self._take()
        self._log.close()
        Path(self._path).unlink()

    def _take(self) -> list[str]:
        """The new reports that count."""
        npu = sys.modules.get("torch_npu.npu")
        if npu is not None and npu.is_initialized():
            # Work that is still queued belongs to this test. The checker hears of any failure.
            with contextlib.suppress(RuntimeError):
                npu.synchronize()
        library = checker.loaded_library()
        if library is not None:
            library.foothillEndTest()
        text = self._log.read()
        if self._outer_log and text:
            with Path(self._outer_log).open("ab") as outer:
                outer.write(text)
        reports: list[str] = []
        for line in text.splitlines():
            # A process that was killed may have left half a line.
            with contextlib.suppress(ValueError, KeyError):
                record = json.loads(line)
                counts = record["severity"] == "error" or self._counts_warnings
                (reports if counts else self._warnings).append(record["text"])
        return reports

    def _judge(self, report: Any) -> None:
        reports = "".join(self._take())
        if not reports:
            return
        if report.failed:
            report.sections.append(("Foothill's checker", reports))
            return
        report.outcome, report.longrepr = "failed", reports
        if hasattr(report, "wasxfail"):
            del report.wasxfail

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[untyped-decorator]
    def pytest_runtest_makereport(self) -> Generator[None, Any, None]:
        self._judge((yield).get_result())

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
    def pytest_make_collect_report(self) -> Generator[None, Any, None]:
        self._judge((yield).get_result())

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._warnings:
            terminalreporter.section("Foothill's warnings")
            terminalreporter.write("".join(dict.fromkeys(self._warnings)))
