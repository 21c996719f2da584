"""Times the audit of care beside the ordinary audit of the same table, by CPU time."""

import statistics
from pathlib import Path

from timing import MICROSTROKE, PYTHON, TABLES, measure_cpu, once


def main(folder: Path) -> None:
    table = folder / "cases.csv"
    for rows, kind, more in [
        (250, [], []),
        (1_000_000, [], []),
        (1_000_000, ["--filled"], []),
        (1_000_000, ["--sites"], ["--by", "quarter"]),
    ]:
        once(PYTHON, TABLES, rows, table, "--times", *kind)
        audit: list[object] = [MICROSTROKE, "audit", table, "--json", *more]
        rounds = [(measure_cpu([*audit, "--care"]), measure_cpu(audit)) for _ in range(6)][1:]
        care, odds = (
            statistics.median(t.seconds for t in own) for own in zip(*rounds, strict=True)
        )
        peaks = "{:.0f} and {:.0f} MiB".format(*(timing.peak_mib for timing in rounds[-1]))
        title = f"{rows:>9,} rows {' '.join([*kind, *more])}"
        print(f"{title:<38} CPU: care {care:.2f} s, odds {odds:.2f} s, {care / odds:.2f}x; {peaks}")
