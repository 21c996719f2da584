"""Writes invented case tables, for timing only.

python benchmarks/tables.py ROWS FILE [--messy]
"""

import sys
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from microstroke import load_knowledge
from microstroke.inference.simulation import complete, draw_types
from microstroke.knowledge.stroke_types import TYPES


def invented_table(rows: int) -> pl.DataFrame:
    """Patients drawn from the tables, with three findings in ten left empty."""
    knowledge, random = load_knowledge(), np.random.default_rng(0)
    types = draw_types(knowledge.prior().shares, rows, Random(0))
    cases = complete(knowledge, {}, knowledge.tables, types, Random(1))
    columns = {"id": pl.int_range(rows, eager=True), "diagnosis": pl.Series(TYPES).gather(types)}
    for name, table in knowledge.tables.items():
        words = [None, *map(table.finding.write, range(1, table.finding.code_count))]
        columns[name] = pl.Series(words).gather(cases[name] * (random.random(rows) > 0.3))
    return pl.DataFrame(columns)


def write_messy(table: pl.DataFrame, path: Path) -> None:
    """Windows-1252, semicolons, a title, a quoted note, a slip and a short row in every 5,000."""
    row = pl.int_range(pl.len())
    table = table.with_columns(
        note=pl.when(row % 10 == 0).then(pl.lit('seen by Dr S\xf8ren; "stable"')),
        seizure=pl.when(row % 5000 == 4999).then(pl.lit("maybe")).otherwise("seizure"),
    )
    lines = table.write_csv(separator=";").splitlines()
    lines[5000::5000] = [f"{line}\ncut;short" for line in lines[5000::5000]]
    path.write_text("\n".join(["Invented cases", "", *lines]), "cp1252", newline="\r\n")


if __name__ == "__main__":
    cells, target = invented_table(int(sys.argv[1])), Path(sys.argv[2])
    if "--messy" in sys.argv:
        write_messy(cells, target)
    else:
        writers = {
            ".csv": cells.write_csv,
            ".jsonl": cells.write_ndjson,
            ".xlsx": cells.write_excel,
        }
        writers[target.suffix](target)
