"""Times `risk` over a table and `study`, up to ten times their usual size."""

from pathlib import Path

from timing import MICROSTROKE, PYTHON, TABLES, in_turns, once


def main(folder: Path) -> None:
    table = folder / "cohort.csv"
    for rows in (1_000, 100_000, 1_000_000):
        once(PYTHON, TABLES, rows, table, "--cohort")
        command = [MICROSTROKE, "risk", table, "--force"]
        summary, written = in_turns(3, command, [*command, "--cases", folder / "out.csv"])
        print(f"risk, {rows:>9,} rows: {summary}; with --cases {written}")

    study = [MICROSTROKE, "study", table, "--target", "stroke", "--force"]
    runs = {
        (500, "all models"): [],
        (4_000, "all models"): [],
        (4_000, "with --report"): ["--report", folder / "out.html"],
        (40_000, "all models"): [],
        (400_000, "all models"): [],
    }
    for (rows, title), options in runs.items():
        once(PYTHON, TABLES, rows, table, "--cohort")
        print(f"study, {rows:>8,} rows, {title:<14}{once(*study, *options)}")
