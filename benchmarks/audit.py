"""Times the control unit, beside a peer script if one is given.

    uv run --extra dev python benchmarks/audit.py [PEER.py]

The peer is run as `PEER.py make ROWS FILE` for the table, then as `PEER.py peer FILE`.
"""

import os
import sys
import tempfile
from pathlib import Path

from timing import MICROSTROKE, PYTHON, in_turns, once

TABLES = Path(__file__).with_name("tables.py")


def main(folder: Path, peer: str | None) -> None:
    os.environ["MICROSTROKE_HOME"] = str(folder)
    table = folder / "cases.csv"
    audit: list[object] = [MICROSTROKE, "audit", table, "--json"]
    for rows in (250, 100_000, 1_000_000) if peer else ():
        once(PYTHON, peer, "make", rows, table)
        ours, theirs = in_turns(5, audit, [PYTHON, peer, "peer", table])
        print(f"{rows:>9,} rows: ours {ours}, peer {theirs}, {theirs.seconds / ours.seconds:.2f}x")

    for name, rows, kind in [
        ("cases.xlsx", 100_000, []),
        ("cases.jsonl", 100_000, []),
        ("messy.csv", 1_000_000, ["--messy"]),
        ("cases.csv", 4_000_000, []),
        ("cases.csv", 1_000_000, []),
    ]:
        once(PYTHON, TABLES, rows, folder / name, *kind)
        print(
            f"{rows:>9,} rows, {name:<12}",
            *in_turns(3, [MICROSTROKE, "audit", folder / name, "--json"]),
        )
    for option, value in [
        ("--cases", folder / "out.csv"),
        ("--report", folder / "out.html"),
        ("--by", "age"),
    ]:
        print(f"  with {option:<23}", *in_turns(3, [*audit, option, value, "--force"]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1] if len(sys.argv) > 1 else None)
