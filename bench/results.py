"""What a run measured, and its JSON form."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import median

from bench.case import Case
from bench.libraries import FOOTHILL, LIMIT, PEERS, counts_in_worst_case


@dataclass
class Result:
    """The dictionaries are keyed by library."""

    case: Case
    samples: dict[str, list[float]] = field(default_factory=dict)  # seconds per call, by round
    wrong: dict[str, float] = field(default_factory=dict)  # the share of checked outputs
    allocations: dict[str, float] = field(default_factory=dict)  # per call

    def seconds(self, library: str) -> float:
        return median(self.samples[library])

    def fastest_peer(self, *, worst_case: bool = False) -> str | None:
        peers = [peer for peer in PEERS if peer in self.samples]
        if worst_case:
            peers = [peer for peer in peers if counts_in_worst_case(peer, self.case.op)]
        return min(peers, key=self.seconds, default=None)

    def lead_over(self, library: str) -> float:
        """How many times as fast Foothill is."""
        return self.seconds(library) / self.seconds(FOOTHILL)

    def lead(self, *, worst_case: bool = False) -> float | None:
        peer = self.fastest_peer(worst_case=worst_case)
        return self.lead_over(peer) if peer else None

    def share_of_limit(self) -> float | None:
        return self.lead_over(LIMIT) if LIMIT in self.samples else None


@dataclass
class Run:
    command: str
    date: str
    hardware: dict[str, str]
    versions: dict[str, str] = field(default_factory=dict)
    seconds: float = 0.0
    extra_bytes_per_thread: float | None = None
    results: list[Result] = field(default_factory=list)

    def save(self, path: Path) -> None:
        document = asdict(self)
        document["results"] = [{"name": r.case.name, **asdict(r)} for r in self.results]
        path.write_text(json.dumps(document, indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> "Run":
        document = json.loads(path.read_text())
        for result in document["results"]:
            del result["name"]
            result["case"] = Case(**result["case"] | {"dtypes": tuple(result["case"]["dtypes"])})
        return cls(**document | {"results": [Result(**result) for result in document["results"]]})
