"""Works through an invented year of monthly files from three hospitals, and times each step.

python benchmarks/year.py CASES FOLDER

Each month every hospital sends all its cases so far, in its own layout. A case of that month may
still lack its diagnosis. June corrects a row, and in September a wrong file is imported and undone.
A peak of memory is never below this script's own, which is about 60 MiB.
"""

import os
import sys
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import polars as pl
from timing import MICROSTROKE, PYTHON, Timing, measure_cpu

SHARES = {"North": 0.5, "South": 0.35, "St Anne's": 0.15}
QUICK = ["registry show North/7", "registry list", "registry list --before 2026-02-01"]
KEEP_A_CASE = """
from microstroke import diagnose
from microstroke.workspace.patients import start_consultation
start_consultation(diagnose({"age": 70})).keep()
"""


def write_year(count: int, folder: Path) -> None:
    """Write the twelve files of each hospital. Each numbers its patients from 1."""
    from tables import invent_table

    random, table = np.random.default_rng(3), invent_table(count)
    days = [date(2026, 1, 1) + timedelta(int(n)) for n in np.sort(random.integers(0, 365, count))]
    table = table.with_columns(
        site=random.choice(list(SHARES), count, p=list(SHARES.values())),
        admitted=pl.Series(days),
        is_late=random.random(count) < 0.3,
    ).with_columns(id=pl.int_range(1, pl.len() + 1).over("site"))
    for month in range(1, 13):
        is_pending = pl.col("is_late") & (pl.col("admitted").dt.month() == month)
        known = table.filter(pl.col("admitted").dt.month() <= month)
        known = known.with_columns(pl.when(~is_pending).then("diagnosis")).drop("is_late")
        north, south, anne = (known.filter(site=site) for site in SHARES)
        if month >= 6:
            north = north.with_columns(age=pl.when(id=7).then(pl.lit("101")).otherwise("age"))
        north.write_csv(folder / f"North-{month:02}.csv")
        south = south.rename({"id": "MRN", "site": "Hospital", "admitted": "Admission date"})
        south.write_csv(folder / f"South-{month:02}.csv", separator=";", date_format="%d/%m/%Y")
        anne = anne.drop("site", "headache", "thunderclap_headache", "vomiting", "neck_stiffness")
        anne.write_csv(folder / f"Anne-{month:02}.csv", date_format="%d-%b-%y")
    table.drop("is_late").write_csv(folder / "all.csv")


def show(title: str, *arguments: object) -> Timing:
    timing = measure_cpu([MICROSTROKE, *arguments])
    print(f"  {title:<52}{timing}", flush=True)
    return timing


def time_quick_commands() -> None:
    commands = {command: [MICROSTROKE, *command.split()] for command in QUICK}
    for title, command in (commands | {"keeping a case": [PYTHON, "-c", KEEP_A_CASE]}).items():
        timings = sorted((measure_cpu(command) for _ in range(5)), key=lambda t: t.seconds)
        print(f"  {title:<52}{timings[2]}", flush=True)


def main(folder: Path, count: int = 200_000) -> None:
    os.environ["MICROSTROKE_HOME"] = str(folder / "year")
    # In a process of its own, as a child's peak memory counts its parent's.
    measure_cpu([PYTHON, __file__, count, folder, "--write"])
    print(f"a year of {count:,} cases, in CPU time")
    for month in range(1, 13):
        for name in ("North", "South", "Anne"):
            file = folder / f"{name}-{month:02}.csv"
            more = ["--site", "St Anne's"] if name == "Anne" else []
            more += ["--conflicts", "amend"] if (name, month) == ("North", 6) else []
            if (name, month) == ("Anne", 9):
                show("import under the wrong site", "registry", "import", file, "--site", "West")
                show("undo", "registry", "undo")
            if (name, month) == ("North", 12):
                show(f"dry run of {file.name}", "registry", "import", file, "--dry-run")
            show(f"import {file.name}", "registry", "import", file, *more)
        if month in (1, 12):
            time_quick_commands()
    report = ["--by", "quarter", "--report", folder / "year.html", "--force"]
    portable, everything = folder / "year.sqlite", folder / "all.csv"
    show("one file of all cases", "registry", "import", everything, "--conflicts", "skip")
    show("audit by quarter, with a report", "audit", *report)
    show("write the portable file", "registry", "export", portable, "--force")
    show("export to xlsx", "registry", "export", folder / "year.xlsx", "--force")
    os.environ["MICROSTROKE_HOME"] = str(folder / "merged")
    show("merge it into an empty registry", "registry", "import", portable)
    show("merge it again", "registry", "import", portable)


if __name__ == "__main__":
    if "--write" in sys.argv:
        write_year(int(sys.argv[1]), Path(sys.argv[2]))
    else:
        main(Path(sys.argv[2]), int(sys.argv[1]))
