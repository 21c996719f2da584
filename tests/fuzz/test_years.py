"""Imports an invented year of monthly files, and holds the registry to what really happened."""

import random
from dataclasses import dataclass
from datetime import date, timedelta

import pytest

from tests.fuzz.conftest import SCALE
from tests.helpers import as_csv

COARSE = {"embolus": "ischemic", "lacune": "ischemic", "ich": "hemorrhagic", "tia": ""}


@dataclass
class Stroke:
    mrn: int
    day: date
    diagnosis: str
    age: int
    sex: str
    sbp: int

    def describe(self, month):
        """The diagnosis is coarse or pending in its own month, and the pressure comes late."""
        is_new = self.day.month == month
        diagnosis = COARSE[self.diagnosis] if is_new else self.diagnosis
        nihss = "" if is_new else str(self.sbp % 20)
        return str(self.day), diagnosis, str(self.age), self.sex, str(self.sbp), nihss


def invent_strokes(chance):
    strokes = []
    for mrn in range(100, 130):
        day = date(2025, 1, 1) + timedelta(chance.randrange(365))
        age, sex = chance.randrange(40, 95), chance.choice(["female", "male"])
        while day.year == 2025:
            diagnosis, sbp = chance.choice([*COARSE]), chance.randrange(110, 230)
            strokes.append(Stroke(mrn, day, diagnosis, age, sex, sbp))
            day += timedelta(chance.randrange(29, 900))
    return sorted(strokes, key=lambda stroke: stroke.day)


@pytest.mark.parametrize("seed", range(SCALE))
@pytest.mark.parametrize(
    ("ids", "months_in_a_file"),
    [("record numbers", 2), ("record numbers", 12), ("none", 12), ("row numbers", 2)],
)
def test_a_year_ends_with_each_stroke_once_and_is_undone_step_by_step(
    run, write, ids, months_in_a_file, seed
):
    chance = random.Random(f"{ids} {months_in_a_file} {seed}")
    strokes, site, states = invent_strokes(chance), "North", []

    def read_state():
        return run("registry list --json --limit 1000").json["cases"]

    def step(command, *more):
        before, count = read_state(), len(run("registry status --json").json["imports"])
        done = run(f"registry {command}", *more)
        assert done.code == 0, done.err
        states.extend([before] * (len(run("registry status --json").json["imports"]) - count))
        return done

    for month in range(2, 13):
        sent = [s for s in strokes if month - months_in_a_file < s.day.month <= month]
        chance.shuffle(sent)
        names = ("admitted", "diagnosis", "age", "sex", "sbp", "nihss")
        rows = [dict(zip(names, stroke.describe(month), strict=True)) for stroke in sent]
        for number, (row, stroke) in enumerate(zip(rows, sent, strict=True), 1):
            row |= {"record numbers": {"MRN": stroke.mrn}, "row numbers": {"id": number}}.get(
                ids, {}
            )
        if not rows:
            continue
        file = write(f"{month}.csv", as_csv(rows))
        if month == 7:  # the hospital has a new name, and the auditor learns of it too late
            step("import --separate-sites --site Nord", file), step("site rename North Nord")
            site = "Nord"
        elif month == 4:
            step("import --separate-sites --site Wrong", file), run("registry undo"), states.pop()
        options = "import --json --conflicts amend --site North"
        foreseen = run(f"registry {options} --dry-run", file).json
        assert step(options, file).json == foreseen | {"dry_run": False}
        assert run(f"registry {options} --dry-run", file).json["unchanged"] == len(rows)
        found = [
            (c["admitted"], c["diagnosis"] or "", *map(c["answers"].get, ("age", "sex")), c["site"])
            for c in read_state()
        ]
        due = [(*s.describe(month)[:4], site) for s in strokes if s.day.month <= month]
        assert sorted(found) == sorted(due), month
    for state in reversed(states):
        assert not run("registry undo").err and read_state() == state
