"""Makes the reports again from a run's JSON file."""

import argparse
from pathlib import Path

from bench.report import publish
from bench.results import Run

parser = argparse.ArgumentParser(prog="python -m bench.report", description=__doc__)
parser.add_argument("json", type=Path)
path = parser.parse_args().json
publish(Run.load(path), path, chart=True)
