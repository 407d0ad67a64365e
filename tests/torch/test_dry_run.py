"""Dry runs beside real ones, and of models too large for the machine."""

import json
import re
import sys
from pathlib import Path

from processes import SOURCE, run

PROGRAM = Path(__file__).with_name("dry_run_program.py")
FOOTHILL = Path(sys.executable).with_name("foothill")


def dry_run(folder, *command, **options):
    path = folder / "report.json"
    result = run(FOOTHILL, "run", "--report", path, "--", sys.executable, *command, **options)
    return result, json.loads(path.read_text())["devices"]


def place_of(comment):
    lines = PROGRAM.read_text().splitlines()
    number = next(number for number, line in enumerate(lines, 1) if line.endswith(comment))
    return f"{PROGRAM}:{number} in "


def test_launches_and_peak_are_those_of_the_real_run(tmp_path):
    trace = tmp_path / "trace.json"
    real = run(sys.executable, PROGRAM, "llama", FOOTHILL_STATS="on", FOOTHILL_TRACE=trace)
    dry, (device,) = dry_run(tmp_path, PROGRAM, "llama", FOOTHILL_DRY_RUN_LIMIT="4K")
    assert dry.stdout == real.stdout
    launches = re.findall(r"^foothill: (acl\w+) +(\d+) ", real.stderr, re.MULTILINE)
    operators = {row["name"]: row for row in device["operators"]}
    assert {name: str(row["calls"]) for name, row in operators.items()} == dict(launches)
    events = json.loads(trace.read_text())
    levels = [event["args"]["bytes"] for event in events if event["name"] == "device 0 memory"]
    assert device["peak_memory"] == max(levels)
    # Of the 21 parameters, only the 5 of the norms are small enough for the optimiser's work.
    shares = {"aclnnMm|aclnnMatmul": 0.9, "Score$": 1, "ScoreGrad": 1, "Addcdiv": 16 / 21}
    for kind, share in shares.items():
        rows = [row for name, row in operators.items() if re.search(kind, name)]
        assert sum(row["skipped"] for row in rows) / sum(row["calls"] for row in rows) >= share
    assert device["sizes_guessed_after"] == []


def test_counts_guesses_and_running_out_of_memory(tmp_path):
    command = PROGRAM, "products", "experts"
    result, (device,) = dry_run(tmp_path, *command, status=1, FOOTHILL_DRY_RUN_LIMIT="4K")
    of_experts = 2 * 64 * 64 * 8
    counted = sum(row["product_operations"] for row in device["operators"])
    assert counted == int(result.stdout.split()[0]) + of_experts
    (guess,) = device["sizes_guessed_after"]
    assert guess.startswith(place_of("the routing"))
    assert "torch.OutOfMemoryError" in result.stderr
    assert device["out_of_memory"]["place"].startswith(place_of("too much"))


def test_a_job_fits_if_emptying_the_cache_makes_room(tmp_path):
    script = tmp_path / "twice.py"
    script.write_text(
        "import torch\n"
        "for size in 40, 41:\n"
        "    torch.empty(size << 30, dtype=torch.uint8, device='npu')\n"
    )
    _, (device,) = dry_run(tmp_path, script)
    assert device["out_of_memory"] is None
    assert 41 << 30 <= device["peak_memory"] < 42 << 30


def test_a_llama_of_8_billion_parameters_with_lora_fits_one_card(tmp_path):
    _, (device,) = dry_run(tmp_path, SOURCE / "examples/llama_8b.py", "lora")
    assert 16e9 < device["peak_memory"] < device["memory"] == 64 << 30
    assert device["allocated_at_peak"][0]["place"].startswith(str(SOURCE / "examples/llama_8b.py"))
