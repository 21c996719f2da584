"""Times audits, beside a peer script if one is given.

The peer is run as `PEER.py make ROWS FILE` for the table, then as `PEER.py peer FILE`, and as
`PEER.py floor FILE` for a bare parse.
"""

import os
import statistics
import subprocess
from pathlib import Path

from timing import MICROSTROKE, PYTHON, TABLES, in_turns, once

# A table of 100,000 rows, how it is made, the command, and how polars merely reads it.
WAYS_IN = [
    ("cases.csv", [], "audit", "read_csv"),
    ("cases.jsonl", [], "audit", "read_ndjson"),
    ("cases.json", [], "audit", "read_json"),
    ("cases.xlsx", [], "audit", "read_excel"),
    ("faults.csv", ["--faults"], "audit", "read_csv"),
    ("faults.csv", ["--faults"], "registry import", "read_csv"),
    ("decimals.csv", ["--decimals"], "audit", "read_csv"),
    ("people.csv", ["--cohort", "--decimals"], "risk", "read_csv"),
]


def measure_cpu(command: list[object], refusal_is_due: bool) -> float:
    """Return the CPU seconds of a whole command, on all cores together."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != (2 if refusal_is_due else 0):
        raise SystemExit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime


def compare_cpu(title: str, ours: list[object], bare: list[object], refused: bool = False) -> None:
    rounds = [(measure_cpu(ours, refused), measure_cpu(bare, False)) for _ in range(8)][1:]
    own, floor = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"{title:<32} CPU {own:5.2f} s, merely reading {floor:5.2f} s, {own / floor:.2f}x")


def compare_ways_in(folder: Path) -> None:
    for name, kind, command, reader in WAYS_IN:
        once(PYTHON, TABLES, 100_000, folder / name, *kind)
        ours: list[object] = [MICROSTROKE, *command.split(), folder / name]
        bare: list[object] = [PYTHON, "-c", f"import polars; polars.{reader}(r'{folder / name}')"]
        compare_cpu(f"{command} {name}", ours, bare, refused=command == "registry import")


def main(folder: Path, peer: str | None) -> None:
    table = folder / "cases.csv"
    audit: list[object] = [MICROSTROKE, "audit", table, "--json"]
    for rows in (250, 100_000, 1_000_000) if peer else ():
        once(PYTHON, peer, "make", rows, table)
        ours, theirs = in_turns(5, audit, [PYTHON, peer, "peer", table])
        print(f"{rows:>9,} rows: ours {ours}, peer {theirs}, {theirs.seconds / ours.seconds:.2f}x")
    if peer:
        floor: list[object] = [PYTHON, peer, "floor", table]
        ours, bare = in_turns(9, audit, floor)
        print(f"{'':>15} ours {ours}, bare parse {bare}, {ours.seconds / bare.seconds:.2f}x")
        compare_cpu("audit of 1,000,000 rows", audit, floor)
    compare_ways_in(folder)

    for name, rows, kind in [
        ("cases.xlsx", 100_000, []),
        ("cases.jsonl", 100_000, []),
        ("messy.csv", 1_000_000, ["--messy"]),
        ("sites.csv", 1_000_000, ["--sites"]),
        ("cases.csv", 4_000_000, []),
        ("cases.csv", 1_000_000, []),
    ]:
        once(PYTHON, TABLES, rows, folder / name, *kind)
        print(
            f"{rows:>9,} rows, {name:<12}",
            *in_turns(3, [MICROSTROKE, "audit", folder / name, "--json"]),
        )
    for option, *value in [
        ("--cases", folder / "out.csv"),
        ("--report", folder / "out.html"),
        ("--by", "age"),
        ("--reading",),
    ]:
        print(f"  with {option:<23}", *in_turns(3, [*audit, option, *value, "--force"]))
