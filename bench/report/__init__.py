"""Turns a run into text for the terminal, and a summary and chart for the docs."""

from pathlib import Path

from bench.report import summary, tables
from bench.results import Run


def publish(run: Run, path: Path, *, chart: bool) -> None:
    """Prints the summary, and writes the reports beside the run's JSON file."""
    text = summary.summary(run)
    print(f"\n{text}")
    path.with_suffix(".md").write_text(text)
    path.with_suffix(".txt").write_text(tables.case_table(run.results))
    if chart:
        from bench.report.chart import draw  # noqa: PLC0415 (Matplotlib is slow to import)

        draw(run, path.with_suffix(".svg"))
    else:
        path.with_suffix(".svg").unlink(missing_ok=True)
    print(f"Reports: {path.with_suffix('.*')}")
