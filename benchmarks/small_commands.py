"""Times the commands for one person, and the library's calls."""

import subprocess
import sys
import timeit
from pathlib import Path

from bedside import FINDINGS, IMPORTS
from timing import MICROSTROKE, PYTHON, TABLES, in_turns, once

PERSON = (
    "age=63 sex=m sbp=148 smoking=yes diabetes=no af=no cvd=no bp_treatment=yes tc=5.8mmol "
    "hdl=1.1mmol egfr=70 statin=no race=white"
)
COMMANDS = [
    "--help",
    "score nihss --json",
    "score rosier arm_weakness=yes",
    "tutor sah",
    "tutor practice --seed 3 --cases 1",
    f"risk {PERSON}",
    f"risk --json {PERSON}",
    "knowledge check",
    "knowledge show",
    "knowledge show headache",
    "knowledge prior",
]


def main(folder: Path) -> None:
    commands = [[MICROSTROKE, *command.split()] for command in COMMANDS]
    bare, *timings = in_turns(7, [PYTHON, "-c", IMPORTS], *commands)
    for command, timing in zip(COMMANDS, timings, strict=True):
        print(f"{command[:34]:<36}{timing}  {timing.seconds / bare.seconds:.2f}x")
    # In a process of its own: a child's peak memory starts from its parent's.
    subprocess.run([PYTHON, __file__, folder], check=True)


def time_library(folder: Path) -> None:
    import microstroke

    patient, person = (
        dict(pair.split("=") for pair in text.split()) for text in (FINDINGS, PERSON)
    )
    calls = {
        "load_knowledge()": microstroke.load_knowledge,
        "diagnose().probabilities": lambda: microstroke.diagnose(patient).probabilities,
        "diagnose().to_dict()": lambda: microstroke.diagnose(patient).to_dict(),
        "risk().to_dict()": lambda: microstroke.risk(person).to_dict(),
    }
    for rows in (250, 25_000, 250_000):
        once(PYTHON, TABLES, rows, table := folder / f"{rows}.csv")
        calls[f"audit({rows:,} rows).to_dict()"] = lambda file=table: microstroke.audit(
            file
        ).to_dict()
    calls["study(250 rows, one model)"] = lambda: microstroke.study(
        folder / "250.csv", models=["logistic"]
    ).to_dict()
    for name, call in calls.items():
        print(f"{name:<36}{1000 * sorted(timeit.repeat(call, number=1, repeat=7))[3]:7.1f} ms")


if __name__ == "__main__":
    time_library(Path(sys.argv[1]))
