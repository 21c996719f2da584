"""The times survive the registry: kept, reopened, exported and imported, they give the same minutes."""

import polars as pl
import pytest

from tests.care.test_figures import invent
from tests.helpers import as_csv

LYSED = (
    "arrival_time=95m imaging=no_bleed scan_time=81m hours_since_last_well=3 age=72 arm_weakness=yes "
    "needle_time=48m departure_time=2m destination=thrombectomy_center"
)
TOO_LATE = "arrival_time=30m imaging=no_bleed scan_time=2m age=80 no_thrombolysis_reason=too_late"


def measure(run, *more):
    found = run("audit --care --json", *more).json
    return found["care"], found["thrombolysis"]


@pytest.fixture
def move(run, monkeypatch, tmp_path):
    """Exports the registry, and imports that into an empty one."""

    def move(name):
        assert run("registry export", name).code == 0
        monkeypatch.setenv("MICROSTROKE_HOME", str(tmp_path / f"elsewhere-{name}"))
        outcome = run("registry import", name)
        assert outcome.code == 0, outcome.err

    return move


def test_stamps_at_the_bedside_give_the_same_minutes_elsewhere(run, move, zone):
    zone("IST-5:30")
    for patient in (LYSED, TOO_LATE):
        typed = "\n".join([*patient.split(), "finish", "y", "\n\n\n"])
        assert "Kept as case" in run("--prior harvard", stdin=typed).out
    here = care, rate = measure(run)
    medians = [own["median"] for own in care.values()]
    assert medians == [pytest.approx(n, abs=1) for n in (21, 47, None, None, 93)]
    assert (rate["given"], rate["n"], rate["reasons"]) == (1, 2, {"too_late": 1})
    zone("PST8PDT")
    for name in ("a.csv", "b.xlsx", "c.jsonl"):
        move(name)
        assert measure(run) == measure(run, name) == here


@pytest.mark.parametrize("scheme", ["plain", "angels", "ssnap"])
def test_an_imported_table_gives_its_own_figures(run, write, move, zone, scheme):
    zone("CET-1CEST,M3.5.0,M10.5.0/3")
    rows = [row | {"door_to_needle": ""} for row in invent(120)[0]]
    blank = dict.fromkeys(rows[0], "") | {"site": "North"}
    rows += [
        blank | {"id": "only minutes", "door_to_needle": "37.5"},
        blank | {"id": "no dates", "arrival_time": "23:50", "scan_time": "00:12"},
        blank | {"id": "only a day", "needle_time": "17.05.2025"},
    ]
    file = write("t.csv", as_csv(rows))
    expected = measure(run, file, "--scheme", scheme)
    assert run("registry import --json", file).json["added"] == len(rows)
    assert run("registry import --json", file).json["added"] == 0
    assert measure(run, "--scheme", scheme) == expected
    assert "is negative in case " in run("audit --care --details").out
    move("out.csv")
    assert measure(run, "--scheme", scheme) == expected


def test_minutes_outlast_an_amendment_and_a_reopening(run, write):
    run("registry import", write("t.csv", "id,age,door_to_needle\nA1,70,41\n"))
    assert run("registry amend A1 age=71").code == 0
    assert run("consult --plain --case A1", stdin="headache=no\nfinish\ny\nn\n").code == 0
    assert measure(run)[0]["door_to_needle"]["median"] == 41


def test_an_import_that_records_no_care_does_not_lower_the_rate(run, write):
    run("registry import", write("old.csv", "id,diagnosis,age\n1,ischemic,70\n2,ischemic,60\n"))
    assert "has no times of care" in run("audit --care").err
    run(
        "registry import",
        write("new.csv", "id,age,door_to_scan,door_to_needle\n3,70,9,41\n4,80,30,\n"),
    )
    run("registry import", write("quiet.csv", "id,age,door_to_scan,door_to_needle\n5,70,12,\n"))
    care, rate = measure(run, "--scheme", "ssnap")
    assert (rate["given"], rate["n"], care["door_to_scan"]["share"]["n"]) == (1, 3, 3)


UNREADABLE = {
    "arrival_time": ["day", "night"],
    "arrival_time,scan_time": ["01/03/2026 10:00,01/03/2026 10:20", "02/03/2026 10:00,"],
    "Door time,CT time": ["2026-03-01 10:00,10:20"] * 3 + ["2026-03-01 10:00,see notes"],
    "Thrombolysis,DNT": ["yes,40", "yes,late", "no,", "no,"],
    "destination,no_thrombolysis_reason": ["Rehab,BP", "RIP,mild"],
}


@pytest.mark.parametrize("header", UNREADABLE)
def test_care_that_cannot_be_read_blocks_neither_the_odds_nor_an_import(run, write, header):
    cells = (UNREADABLE[header] * 6)[:12]
    rows = [f"{n},ischemic,{60 + n},{own}" for n, own in enumerate(cells)]
    file = write("t.csv", "\n".join([f"id,diagnosis,age,{header}", *rows]))
    audit = run("audit --json --strict --report r.html", file).json
    assert (audit["scored"], audit["fault_count"]) == (12, 0)
    imported = run("registry import --json", file).json
    assert imported["added"] == 12
    assert any(name in " ".join(imported["notes"]) for name in header.split(","))
    assert run("audit --care --strict", file).code == 2


def test_a_period_asks_for_the_order_of_the_doors_dates(run, write):
    file = write("t.csv", "diagnosis,age,arrival_time\nich,70,01/03/2026 10:00\n")
    assert "--date-order" in run("audit --since 2026", file).err


def test_the_door_tells_a_further_stroke_in_every_audit(run, write):
    rows = ["7,ich,70,2026-01-15 10:00,10:20", *["7,lacune,70,2026-08-15 10:00,10:30"] * 2]
    file = write("t.csv", "\n".join(["id,diagnosis,age,arrival_time,scan_time", *rows]))
    assert run("audit --json", file).json["scored"] == 2
    assert run("audit --json --by quarter", file).json["scored"] == 2
    assert measure(run, file)[0]["door_to_scan"]["n"] == 2


def test_a_chart_tells_an_imported_time_once(run, write):
    run("registry import", write("t.csv", "id,arrival_time,scan_time\nA1,2026-03-14 10:00,10:20"))
    chart = run("registry show A1").out
    assert "10:20" in chart and "2026-03-14T" not in chart


def test_an_unreadable_cell_about_the_care_is_a_query_and_its_row_is_imported(run, write):
    rows = ["7,70,2026-03-01 10:00,soon,yes", "8,71,2026-03-02 10:00,10:20,perhaps", "9,72,,,no"]
    write("t.csv", "\n".join(["id,age,arrival_time,scan_time,thrombolysis_given", *rows]))
    assert run("registry import t.csv --site North --queries q.csv --json").json["added"] == 3
    asked = pl.read_csv("q.csv").filter(kind="care").select("id", "column", "value", "site")
    assert asked.rows() == [
        (7, "scan_time", "soon", "North"),
        (8, "thrombolysis_given", "perhaps", "North"),
    ]


def test_a_site_is_audited_whole_under_its_former_name_and_its_new_one(run, write):
    header = "id,site,diagnosis,age,door_to_scan\n"
    run("registry import", write("t.csv", header + "1,St Mary,ich,70,9\n2,South,sah,50,30\n"))
    assert run("registry site rename", "St Mary", "North").code == 0
    run("registry import", write("t.csv", header + "3,North,lacune,60,20\n"))
    write("year.csv", header + "1,St Mary,ich,70,9\n2,South,sah,50,30\n3,NORTH,lacune,60,20\n")
    for command in ("audit --json --site", "audit year.csv --json --site"):
        for name in ("st mary", "North"):
            assert run(command, name).json["scored"] == 2
            assert run(command, name, "--care").json["patients"] == 2
