"""The driver's side of the workers. Only the one that is answering a request may run."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

from bench.arena import slot_bytes
from bench.case import Case
from bench.environment import Setup, worker_environment
from bench.libraries import HOSTS


class WorkerError(Exception):
    """A worker died, having said why on stderr."""


class Pool:
    """Workers for cases with one thread count, each started when it is first needed."""

    def __init__(self, setup: Setup, cases: Sequence[Case]) -> None:
        self.versions: dict[str, str] = {}
        self._setup = setup
        self._cores = setup.cores[-cases[0].threads :]
        self._capacity = max(map(slot_bytes, cases))
        self._workers: dict[str, _Process] = {}

    def ask(self, library: str, method: str, *arguments: object) -> Any:
        """Calls a method of bench.worker.Worker."""
        host = HOSTS.get(library, library)
        if host not in self._workers:
            self._workers[host] = _Process(host, self._setup, self._cores, self._capacity)
        if library not in self.versions:
            self.versions[library] = self._workers[host].ask(library, "version")
        return self._workers[host].ask(library, method, *arguments)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()


class _Process:
    def __init__(self, library: str, setup: Setup, cores: Sequence[int], capacity: int) -> None:
        self._library = library
        self._connection, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "bench.worker", str(theirs.fileno())],
                cwd=Path(__file__).parent.parent,
                env=worker_environment(library, setup, cores),
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # out of reach of the shell's job control
            )
        os.sched_setaffinity(self._process.pid, cores)
        self._connection.send((library, setup.modules, capacity))

    def ask(self, library: str, method: str, *arguments: object) -> Any:
        self._process.send_signal(signal.SIGCONT)
        try:
            self._connection.send((library, method, arguments))
            reply = self._connection.recv()
        except (EOFError, ConnectionError):
            raise WorkerError(f"{self._library} ended with status {self._process.wait()}") from None
        # Idle compute threads spin, which would take the cores from the next library.
        self._process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self._process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        return reply

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._connection.close()
