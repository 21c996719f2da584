"""Times the library on a frame of 100,000 rows, beside a process that merely reads the same CSV."""

from pathlib import Path

from audit import compare_cpu
from timing import PYTHON, TABLES, once


def main(folder: Path) -> None:
    once(PYTHON, TABLES, 100_000, table := folder / "cases.csv")
    print("the goal for diagnose_table with polars is at most 2.5x")
    for library in ("polars", "pandas"):
        reading = f"import {library}; frame = {library}.read_csv({str(table)!r})"
        for call in ("diagnose_table(frame)", "audit(frame).to_dict()"):
            ours = f"{reading}; import microstroke; microstroke.{call}"
            compare_cpu(f"{library} {call}", [PYTHON, "-c", ours], [PYTHON, "-c", reading])
