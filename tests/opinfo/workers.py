"""Judges samples in forked processes, since a stream that has failed stays failed."""

import multiprocessing
import os
import warnings
from multiprocessing.connection import wait

import torch
from verdicts import verdict

SECONDS_FOR_A_SAMPLE = 120


def device_works():
    try:
        return torch.ones(1, device="npu").item() == 1
    except RuntimeError:
        return False


def work(jobs, verdicts, pipe):
    """Sends each verdict that `verdicts` lacks, and None after a job's last."""
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    # torch_npu prints a page about each error.
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)
    for entry, dtype in jobs:
        for sample in entry.samples(dtype)[len(verdicts) :]:
            problem = verdict(sample, dtype)
            goes_on = problem is None or device_works()
            pipe.send((problem, goes_on))
            if not goes_on:
                return
        verdicts = []
        pipe.send(None)


class Worker:
    def __init__(self, jobs):
        self.jobs, self.verdicts = jobs, []
        self.start()

    def start(self):
        self.pipe, other_end = multiprocessing.Pipe(duplex=False)
        arguments = self.jobs, self.verdicts, other_end
        self.process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
        self.process.start()
        other_end.close()

    def receive(self):
        """A job with its verdicts, if that was its last."""
        try:
            message = self.pipe.recv()
        except EOFError:
            self.process.join()
            if self.process.exitcode == 1:
                raise RuntimeError(f"making the samples of {self.jobs[0][0].name} failed") from None
            message = f"the process ended with status {self.process.exitcode}", False
        if message is None:
            finished, self.verdicts = (*self.jobs.pop(0), self.verdicts), []
            return finished
        problem, goes_on = message
        self.verdicts.append(problem)
        if not goes_on:
            self.process.kill()
            self.start()
        return None


def judged(jobs, processes):
    """Yields each entry and dtype with its verdicts."""
    workers = [Worker(jobs[i::processes]) for i in range(min(processes, len(jobs)))]
    try:
        while busy := {it.pipe: it for it in workers if it.jobs}:
            if not (ready := wait(busy, SECONDS_FOR_A_SAMPLE)):
                raise TimeoutError(", ".join(it.jobs[0][0].name for it in busy.values()))
            yield from filter(None, (busy[pipe].receive() for pipe in ready))
    finally:
        for worker in workers:
            worker.process.kill()
