"""Times the registry at three sizes."""

import os
import statistics
import time
from pathlib import Path

from timing import MICROSTROKE, PYTHON, TABLES, Timing, in_turns, measure_cpu, once

from microstroke import diagnose
from microstroke.consultation.actions import SetFinding
from microstroke.workspace.patients import start_consultation

QUICK = [
    "registry show 500",
    "registry note 500",
    "registry list",
    "registry list --pending",
    "registry confirm 7 ich --by ct",
    "registry amend 7 age=70",
    "registry replay 7",
    "score cha2ds2-vasc --case 7 --json",
]


def time_saving_an_answer() -> float:
    consultation, times = start_consultation(diagnose({})), []
    for age in range(40, 80):
        start = time.perf_counter()
        consultation.apply(SetFinding("age", str(age)))
        times.append(time.perf_counter() - start)
    consultation.discard()
    return statistics.median(times)


def time_listing(folder: Path, count: int = 100_000, runs: int = 5) -> None:
    """Set the CPU time of listing every case beside that of merely reading them as CSV."""
    os.environ["MICROSTROKE_HOME"] = str(folder / "listing")
    table = folder / "listing.csv"
    once(PYTHON, TABLES, count, table)
    once(MICROSTROKE, "registry", "import", table)
    listing = [MICROSTROKE, "registry", "list", "--limit", count]
    commands = {
        "polars reads the CSV": [PYTHON, "-c", f"import polars; polars.read_csv({str(table)!r})"],
        "registry list": listing,
        "registry list --json": [*listing, "--json"],
    }
    rounds = [[measure_cpu(command) for command in commands.values()] for _ in range(runs)]
    floor = statistics.median(timings[0].seconds for timings in rounds)
    print(f"all of {count:,} cases, in CPU time; the goal is at most 8x")
    for name, own in zip(commands, zip(*rounds, strict=True), strict=True):
        timing = Timing(statistics.median(t.seconds for t in own), max(t.peak_mib for t in own))
        print(f"  {name:<36}{timing}  {timing.seconds / floor:.1f}x")


def main(folder: Path) -> None:
    time_listing(folder)
    for count in (1_000, 20_000, 200_000):
        os.environ["MICROSTROKE_HOME"] = str(folder / str(count))
        table = folder / f"{count}.csv"
        once(PYTHON, TABLES, count, table)
        print(f"{count:,} cases")
        bulk = {
            "import": ["registry", "import", table],
            "import again": ["registry", "import", table],
        }
        for kind in ("csv", "jsonl", "xlsx"):
            bulk[f"export {kind}"] = ["registry", "export", folder / f"out.{kind}", "--force"]
        bulk |= {name: [name, "--json"] for name in ("audit", "learn")}
        bulk["backup"] = ["registry", "backup", folder / "copy.sqlite", "--force"]
        bulk["delete"] = ["registry", "delete", "9", "--yes"]
        bulk["restore"] = ["registry", "restore", folder / "copy.sqlite", "--yes"]
        for name, arguments in bulk.items():
            print(f"  {name:<36}{once(MICROSTROKE, *arguments)}")
        timings = in_turns(5, *([MICROSTROKE, *command.split()] for command in QUICK))
        for command, timing in zip(QUICK, timings, strict=True):
            print(f"  {command:<36}{timing}")
        print(f"  {'saving an answer':<36}{time_saving_an_answer():7.4f} s", flush=True)
