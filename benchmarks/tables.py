"""Writes invented case tables, for timing only.

python benchmarks/tables.py ROWS FILE [--cohort] [--sites] [--times [--filled]]
    [--messy | --faults | --decimals]
"""

import sys
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from microstroke import load_knowledge
from microstroke.inference.simulation import draw_answers, draw_columns, draw_uniform
from microstroke.knowledge.stroke_types import TYPES


def invent_table(rows: int) -> pl.DataFrame:
    """Draw patients from the tables, with three findings in ten left empty."""
    knowledge, random = load_knowledge(), np.random.default_rng(0)
    shares = np.array([knowledge.prior().shares])
    types = draw_columns(shares, np.zeros(rows, np.intp), draw_uniform(Random(0), rows))
    cases = draw_answers(knowledge, {}, knowledge.tables, types, Random(1))
    columns = {"id": pl.int_range(rows, eager=True), "diagnosis": pl.Series(TYPES).gather(types)}
    for name, table in knowledge.tables.items():
        words = [None, *map(table.finding.write, range(1, table.finding.code_count))]
        columns[name] = pl.Series(words).gather(cases[name] * (random.random(rows) > 0.3))
    return pl.DataFrame(columns)


def invent_cohort(rows: int) -> pl.DataFrame:
    """Invent people with the risk equations' inputs, and a rare outcome that rises with age."""
    random = np.random.default_rng(0)
    age = random.integers(30, 90, rows)
    columns = {
        "id": np.arange(rows),
        "age": age,
        "sex": random.choice(["female", "male"], rows),
        "race": random.choice(["white", "black", "other"], rows),
    }
    for name, mean in {"sbp": 135, "tc_mg_dl": 205, "hdl_mg_dl": 52, "egfr": 80, "bmi": 27}.items():
        columns[name] = (mean * random.lognormal(0, 0.15, rows)).round(1)
    for name in ("smoking", "diabetes", "af", "cvd", "bp_treatment", "statin"):
        columns[name] = random.choice(["yes", "no", ""], rows, p=[0.15, 0.83, 0.02])
    return pl.DataFrame(columns | {"stroke": random.random(rows) < (age / 120) ** 5})


def add_sites(table: pl.DataFrame) -> pl.DataFrame:
    """Add twenty sites that each number their patients from 1, and five years of admissions."""
    random = np.random.default_rng(4)
    days = np.datetime64("2021-01-01") + random.integers(0, 5 * 365, table.height)
    return table.with_columns(
        site="Hospital " + pl.Series(random.integers(0, 20, table.height)).cast(pl.String),
        admitted=pl.Series(days).dt.strftime("%d/%m/%Y"),
    ).with_columns(id=pl.int_range(1, pl.len() + 1).over("site"))


def add_times(table: pl.DataFrame, least_share: float) -> pl.DataFrame:
    """Add a door to every row, and each later event to its share of them."""
    random, count = np.random.default_rng(5), table.height
    days = np.datetime64("2021-01-01") + random.integers(0, 5 * 365, count)
    if "admitted" in table:
        days = table["admitted"].str.to_date("%d/%m/%Y").to_numpy()
    door = days.astype("datetime64[ms]") + random.integers(0, 24 * 60, count) * 60_000
    events = {"arrival": (1, 0), "scan": (0.95, 22), "needle": (0.15, 52), "puncture": (0.06, 95)}
    for name, (share, usual) in (
        events | {"reversal": (0.02, 75), "departure": (0.08, 140)}
    ).items():
        minutes = (usual * random.lognormal(0, 0.4, count)).astype(int)
        texts = pl.Series(door + minutes * 60_000).dt.strftime("%Y-%m-%d %H:%M")
        is_done = pl.Series(random.random(count) < max(share, least_share))
        table = table.with_columns(pl.when(is_done).then(texts).alias(f"{name}_time"))
    return table


def add_faults(table: pl.DataFrame) -> pl.DataFrame:
    """Make a third of the recorded findings unreadable, each in its own way."""
    random, rows = np.random.default_rng(1), pl.int_range(pl.len())
    return table.with_columns(
        pl.when(pl.Series(random.random(table.height) < 1 / 3), pl.col(name).is_not_null())
        .then(pl.format(f"slip {position}-{{}}", rows))
        .otherwise(pl.col(name).cast(pl.String))
        .alias(name)
        for position, name in enumerate(table.columns[2:])
    )


def add_decimals(table: pl.DataFrame) -> pl.DataFrame:
    """Give every measurement its own decimals, so that no two cells are alike."""
    random = np.random.default_rng(2)
    measured = ["age", "systolic_bp", "diastolic_bp", "sbp", "tc_mg_dl", "hdl_mg_dl", "egfr", "bmi"]
    return table.with_columns(
        (table[name].cast(pl.Float64) - random.random(table.height) / 2 + 0.5).round(8)
        for name in measured
        if name in table
    )


def write_messy(table: pl.DataFrame, path: Path) -> None:
    """Write a CSV with Windows-1252, semicolons, a title, quoted notes and a few faults."""
    row = pl.int_range(pl.len())
    table = table.with_columns(
        note=pl.when(row % 10 == 0).then(pl.lit('seen \xe0 3 h; "stable"')),
        seizure=pl.when(row % 5000 == 4999).then(pl.lit("maybe")).otherwise("seizure"),
    )
    lines = table.write_csv(separator=";").splitlines()
    lines[5000::5000] = [f"{line}\ncut;short" for line in lines[5000::5000]]
    path.write_text("\n".join(["Invented cases", "", *lines]), "cp1252", newline="\r\n")


if __name__ == "__main__":
    invent = invent_cohort if "--cohort" in sys.argv else invent_table
    cells, target = invent(int(sys.argv[1])), Path(sys.argv[2])
    if "--sites" in sys.argv:
        cells = add_sites(cells)
    if "--times" in sys.argv:
        cells = add_times(cells, 0.97 if "--filled" in sys.argv else 0)
    if "--faults" in sys.argv:
        cells = add_faults(cells)
    if "--decimals" in sys.argv:
        cells = add_decimals(cells)
    if "--messy" in sys.argv:
        write_messy(cells, target)
    else:
        writers = {
            ".csv": cells.write_csv,
            ".jsonl": cells.write_ndjson,
            ".json": cells.write_json,
            ".xlsx": cells.write_excel,
        }
        writers[target.suffix](target)
