"""Whatever local cases say, a sign of bleeding never lowers the chance of a bleed."""

import json
import shutil
from dataclasses import replace
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from microstroke.knowledge.findings import Choice
from microstroke.knowledge.learned import LearnedCounts, add_learned_counts, name_cells
from microstroke.knowledge.stroke_types import BLEEDS, TYPES
from tests.conftest import ROOT
from tests.helpers import as_csv, assessed, invented_rows
from tests.registry.processes import VERSION_1

OLD_KNOWLEDGE = ROOT / "tests" / "knowledge" / "version-1"
ANY = ["no", "unknown", "yes"]
HEADACHES = [{"headache": answer} for answer in ANY] + [{"thunderclap_headache": "yes"}]
AROUND_COMA = [{"loss_of_consciousness": blackout} for blackout in ANY]
SYNDROMES = [{"brainstem_signs": a, "arm_weakness": b} for a, b in product(ANY, ANY)]
# Each sign, its answers from the lowest up, and the other answers that bear on its effect.
LADDERS = [
    ("vomiting", ANY, [*HEADACHES, *SYNDROMES]),
    ("neck_stiffness", ANY, HEADACHES),
    ("consciousness", ["alert", "drowsy", "coma"], [*AROUND_COMA, *SYNDROMES]),
    ("consciousness", ["unknown", "coma"], [*AROUND_COMA, *SYNDROMES]),
    ("systolic_bp", range(135, 321), [{}, {"diastolic_bp": 130}]),
    ("diastolic_bp", range(40, 221), [{}, {"systolic_bp": 240}]),
]
SIGNS = list(dict.fromkeys(name for name, _, _ in LADDERS))
NEIGHBORS = ["headache", "brainstem_signs", "arm_weakness", "loss_of_consciousness"]


@pytest.fixture
def find_reversed_signs(run, write):
    """Audits every step of every ladder, and names the signs where an infarct outgains a bleed."""
    steps = [(name, rising, others) for name, rising, around in LADDERS for others in around]
    blank = dict.fromkeys([*SIGNS, *NEIGHBORS, "thunderclap_headache"], "")
    patient = blank | {"diagnosis": "ich", "age": 70}
    rows = [patient | others | {name: value} for name, rising, others in steps for value in rising]
    write("ladders.csv", as_csv([row | {"id": f"step-{n}"} for n, row in enumerate(rows)]))

    def find_reversed_signs(*options):
        result = run("audit ladders.csv --json --force --cases out.csv", *options).json
        assert "+local" in result["knowledge"]["version"] and result["scored"] == len(rows)
        logs = np.log(pl.read_csv("out.csv").select(f"p_{name}" for name in TYPES).to_numpy())
        ladders = np.split(logs, np.cumsum([len(rising) for _, rising, _ in steps])[:-1])
        found = set()
        for (name, _, _), ladder in zip(steps, ladders, strict=True):
            gains = np.diff(ladder, axis=0)
            if not (gains[:, 3:].min(axis=1) >= gains[:, :3].max(axis=1) - 1e-9).all():
                found.add(name)
        return found

    return find_reversed_signs


def store_counts(home, tables):
    """Stores counts in format 1, as any version of `learn` does."""
    (home / "learned").mkdir(parents=True, exist_ok=True)
    counts = {"version": 1, "prior": "harvard", "types": dict.fromkeys(TYPES, 1), "tables": tables}
    (home / "learned" / "1.json").write_text(json.dumps({"format": 1} | counts))
    (home / "learned" / "1.cases").write_bytes(bytes(24))


def draw_hostile_counts(table, random, most_digits):
    """Empty cells beside huge ones. A number's row is two heaps, so its spread may be anything."""
    names, finding = name_cells(table), table.finding
    shape = len(names) if isinstance(finding, Choice) else (len(TYPES), 2)
    amounts = 10 ** random.uniform(0, most_digits, shape) * (random.random(shape) < 0.6)
    if not isinstance(finding, Choice):
        values = random.normal(150, 90, shape).clip(finding.low, finding.high)
        amounts = np.stack([(amounts * values**power).sum(axis=1) for power in range(3)], axis=1)
    return dict(zip(names, amounts.ravel().tolist(), strict=True))


@settings(
    max_examples=25,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(
    seed=st.integers(0, 2**32),
    most_digits=st.sampled_from([3, 5, 12]),
    uncounted=st.sets(st.sampled_from(SIGNS + NEIGHBORS), max_size=4),
)
def test_no_local_counts_turn_a_sign_of_bleeding_against_a_bleed(
    knowledge, home, find_reversed_signs, seed, most_digits, uncounted
):
    random = np.random.default_rng(seed)
    counted = [name for name in SIGNS + NEIGHBORS if name not in uncounted]
    store_counts(
        home, {n: draw_hostile_counts(knowledge.tables[n], random, most_digits) for n in counted}
    )
    assert find_reversed_signs() == set()


def test_tables_learned_by_the_released_version_keep_the_signs_in_order(home, find_reversed_signs):
    shutil.copytree(VERSION_1 / "learned", home / "learned")
    assert find_reversed_signs() == find_reversed_signs("--knowledge", OLD_KNOWLEDGE) == set()


def test_counts_too_large_to_be_real_are_called_damaged(run, home, knowledge):
    store_counts(home, {"vomiting": dict.fromkeys(name_cells(knowledge.tables["vomiting"]), 1e308)})
    result = run("diagnose vomiting=yes")
    assert result.code == 2 and "are damaged" in result.err


@pytest.fixture
def upside_down(run, write, knowledge):
    """Learns from invented patients among whom only infarcts show the signs, and bleeds smoke."""
    rows = invented_rows(knowledge, 1500)
    for number, row in enumerate(rows):
        is_bleed = row["diagnosis"] in BLEEDS
        row["smoking"] = "yes" if is_bleed else "no"
        row["vomiting"] = row["neck_stiffness"] = "no" if is_bleed else "yes"
        row["consciousness"] = "alert" if is_bleed else "coma" if number % 20 else "drowsy"
        row["systolic_bp"] = (120 if is_bleed else 200) + number % 30
        row["diastolic_bp"] = (60 if is_bleed else 110) + number % 20
    run("registry import", write("local.csv", as_csv(rows)))
    return run("learn --yes")


def test_a_registry_where_only_infarcts_show_the_signs_is_capped_and_told_so(
    run, upside_down, find_reversed_signs, edited_knowledge
):
    assert f"Capped: {', '.join(SIGNS)}." in upside_down.out and "are in use" in upside_down.out
    assert run("learn --json").json["capped"] == SIGNS
    assert find_reversed_signs() == set()
    unlisted = edited_knowledge("frequencies.yaml", "  vomiting: [no, yes]\n", "")
    assert find_reversed_signs("--knowledge", unlisted) == {"vomiting"}


def test_capping_keeps_the_rest_and_makes_no_absent_sign_much_more_reassuring(run, upside_down):
    def find_bleed(findings):
        return run(f"diagnose --json {findings}").json["hemorrhage"]

    assert find_bleed("smoking=yes") > 2 * find_bleed("")
    for absent in ("vomiting=no", "neck_stiffness=no", "consciousness=alert", "bp=130/70"):
        shipped = assessed(absent).hemorrhage / assessed("").hemorrhage
        assert find_bleed(absent) / find_bleed("") > 0.9 * shipped, absent


def test_ordinary_cases_are_not_called_upside_down(run, table):
    run("registry import", table(1000))
    assert run("learn --json").json["capped"] == []


def test_tables_that_are_in_order_are_left_as_they_are(knowledge):
    """Here the bleeds have stiffer necks and higher pressures than the shipped tables say."""
    tables = {name: dict.fromkeys(name_cells(knowledge.tables[name]), 0.0) for name in SIGNS}
    for bleed in BLEEDS:
        tables["neck_stiffness"][f"headache=no/{bleed}/yes"] = 100
        moments = {"count": 50, "sum": 50 * 200, "sum_of_squares": 50 * (200**2 + 28**2)}
        tables["systolic_bp"] |= {f"/{bleed}/{name}": value for name, value in moments.items()}
    local = LearnedCounts(1, "harvard", dict.fromkeys(TYPES, 1), tables)
    capped = add_learned_counts(knowledge, local)
    uncapped = add_learned_counts(replace(knowledge, bleeding_signs=()), local)
    neck = capped.tables["neck_stiffness"]
    assert neck.shares[0, 3, 0] > knowledge.tables["neck_stiffness"].shares[0, 3, 0]
    assert neck.shares == pytest.approx(neck.uncapped_shares)
    for name, table in uncapped.tables.items():
        assert capped.tables[name].likelihoods == pytest.approx(table.likelihoods, rel=1e-9), name
