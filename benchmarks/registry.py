"""Times the registry at three sizes."""

import os
import statistics
import time
from pathlib import Path

from timing import MICROSTROKE, PYTHON, TABLES, in_turns, once

from microstroke.registry.drafts import Draft, Saved
from microstroke.registry.records import now

QUICK = [
    "registry show 500",
    "registry list",
    "registry list --pending",
    "registry confirm 7 ich --by ct",
    "registry amend 7 age=70",
    "registry replay 7",
    "score cha2ds2-vasc --case 7 --json",
]


def saving_an_answer() -> float:
    draft, times = Draft(), []
    for number in range(40):
        start = time.perf_counter()
        draft.save(Saved(now(), "harvard", {f"finding_{n}": "yes" for n in range(number)}))
        times.append(time.perf_counter() - start)
    draft.discard()
    return statistics.median(times)


def main(folder: Path) -> None:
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
        print(f"  {'saving an answer':<36}{saving_an_answer():7.4f} s", flush=True)
