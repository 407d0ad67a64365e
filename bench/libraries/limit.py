"""The limit: the fastest of the plain loops in native/limit.cpp."""

from dataclasses import replace
from pathlib import Path

from bench.arena import Arena, Tensors
from bench.case import Case
from bench.libraries.native import Native

LOOPS = 7  # regular and streaming stores with three kinds of prefetch, then memcpy
ALWAYS_PARALLEL_BYTES = 4 << 20
NEVER_CACHED_BYTES = 64 << 20
TRIAL_SECONDS = 0.001
FINALISTS = 3
FINAL_ROUNDS = 3


class Limit(Native):
    module = "limit"

    def __init__(self, modules: Path) -> None:
        super().__init__(modules)
        self._winners: dict[object, int] = {}

    def reserve(self, case: Case, arena: Arena) -> None:
        arena.inputs[0].touch(case.memcpy_bytes)
        arena.out.touch(case.memcpy_bytes)

    def prepare(self, case: Case, tensors: Tensors) -> bool:
        tensors = replace(tensors, inputs=tensors.storages)  # the limit reads dense, aligned data
        self.variant = 0
        if not super().prepare(case, tensors):
            return False
        traffic = (case.memcpy_bytes, case.size, tensors.out.nbytes, case.in_place)
        if traffic not in self._winners:
            self._winners[traffic] = self._fastest_variant(case, tensors)
        self.variant = self._winners[traffic]
        return super().prepare(case, tensors)

    def _fastest_variant(self, case: Case, tensors: Tensors) -> int:
        def trial(variant: int) -> float:
            self.variant = variant
            Native.prepare(self, case, tensors)
            if case.memcpy_bytes < NEVER_CACHED_BYTES:
                self.time(1)  # leaves the caches as this variant does
            return self.warm_up(TRIAL_SECONDS).timed

        serial = case.threads == 1 or case.memcpy_bytes < ALWAYS_PARALLEL_BYTES
        modes = [0] * serial + [1] * (case.threads > 1)
        best = {2 * loop + mode: trial(2 * loop + mode) for loop in range(LOOPS) for mode in modes}
        finalists = sorted(best, key=best.__getitem__)[:FINALISTS]
        for variant in finalists * FINAL_ROUNDS:
            best[variant] = min(best[variant], trial(variant))
        return min(finalists, key=best.__getitem__)
