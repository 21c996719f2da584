"""Times the control unit, beside a peer script if one is given.

The peer is run as `PEER.py make ROWS FILE` for the table, then as `PEER.py peer FILE`.
"""

from pathlib import Path

from timing import MICROSTROKE, PYTHON, TABLES, in_turns, once


def main(folder: Path, peer: str | None) -> None:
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
