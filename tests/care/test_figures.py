"""The care measures, against a calculation that shares no code with them."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

from microstroke import audit_care
from tests.conftest import ROOT
from tests.helpers import as_csv

BERLIN = ZoneInfo("Europe/Berlin")
ENDS = {
    "door_to_scan": ("scan_time", 0.9, 25),
    "door_to_needle": ("needle_time", 0.3, 55),
    "door_to_puncture": ("puncture_time", 0.15, 100),
    "door_to_reversal": ("reversal_time", 0.1, 80),
    "door_in_door_out": ("departure_time", 0.2, 130),
}
TARGETS = {
    "plain": [25, 60, 90, 90, 120],
    "angels": [25, 60, 120, 90, 120],
    "aha": [25, 60, 90, 90, 120],
    "ssnap": [20, 60, 90, 60, 120],
}
EXAMPLE = ROOT / "registry" / "invented-cases.csv"


def invent(count, seed=0):
    """Return rows as a hospital in Berlin writes them, and the true minutes beside them."""
    random, rows, truth = Random(seed), [], []
    while len(rows) < count:
        door = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=random.randrange(520_000))
        if len(rows) % 20 == 0:  # on the night on which the clocks go forward
            door = datetime(2025, 3, 30, 0, random.randrange(60), tzinfo=UTC)
        spans = {
            name: random.choice([*[round(random.uniform(0.3, 1.8) * usual)] * 30, -7, 2000])
            for name, (_, chance, usual) in ENDS.items()
            if random.random() < chance
        }
        times = {ENDS[name][0]: door + timedelta(minutes=n) for name, n in spans.items()}
        shown = {k: t.astimezone(BERLIN) for k, t in {"arrival_time": door, **times}.items()}
        if any(f"{t:%R}" == "00:00" or f"{t:%m-%d %H}" == "10-26 02" for t in shown.values()):
            continue
        reasons = [""] if "door_to_needle" in spans else ["", "too_late", "mild"]
        row = {
            "id": len(rows),
            "site": random.choice(["North", "South", "East"]),
            "diagnosis": random.choice(
                ["ischemic", "lacune", "embolus", "ich", "sah", "mimic", ""]
            ),
            "age": random.randrange(40, 90),
            "transferred_in": random.choice(["yes", "no", "no", ""]),
            "onset_in_hospital": random.choice(["yes", *["no"] * 8]),
            "destination": random.choice(["", "ward", "thrombectomy_center"]),
            "no_thrombolysis_reason": random.choice(reasons),
        }
        names = ["arrival_time", *(event for event, _, _ in ENDS.values())]
        rows.append(row | {n: f"{shown[n]:%d.%m.%Y %H:%M}" if n in shown else "" for n in names})
        day = shown["arrival_time"]
        truth.append(row | spans | {"quarter": f"{day.year}-Q{(day.month + 2) // 3}"})
    return rows, pd.DataFrame(truth)


def select(truth, scheme, name):
    """Return the patients whom a scheme counts, written out from its sources."""
    mimic, bleed = truth.diagnosis == "mimic", truth.diagnosis.isin(["ich", "sah"])
    moved, not_ich = truth.transferred_in == "yes", ~truth.diagnosis.isin(["ich", ""])
    indirect = mimic | bleed | moved | (truth.onset_in_hospital == "yes")
    stays = truth.destination == "ward"
    usual = {"door_in_door_out": stays, "rate": (mimic | bleed) & truth.door_to_needle.isna()}
    own = {
        "plain": {},
        "angels": {"door_to_needle": indirect, "door_to_puncture": indirect, "rate": mimic | bleed},
        "aha": {
            "door_to_needle": indirect,
            "door_to_reversal": not_ich | moved,
            "door_in_door_out": stays | mimic,
        },
        "ssnap": dict.fromkeys([*list(ENDS)[:3], "rate"], mimic) | {"door_to_reversal": not_ich},
    }
    left_out = (usual | own[scheme]).get(name)
    return truth if left_out is None else truth[~left_out]


def check(found, truth, scheme):
    for name, target in zip(ENDS, TARGETS[scheme], strict=True):
        counted, own = select(truth, scheme, name)[name], found["care"][name]
        spans = counted[counted.between(0, 1440)]
        judged = len(counted if (scheme, name) == ("ssnap", "door_to_scan") else spans)
        assert (own["n"], own["within"]) == (len(spans), (spans <= target).sum())
        assert judged + sum(own["left_out"].values()) == len(truth)
        if len(spans):
            assert [own["q1"], own["median"], own["q3"]] == list(spans.quantile([0.25, 0.5, 0.75]))
        if judged >= 10:
            limits = proportion_confint(own["within"], judged, method="wilson")
            assert (own["share"]["low"], own["share"]["high"]) == pytest.approx(limits, abs=1e-4)
    counted, rate = select(truth, scheme, "rate"), found["thrombolysis"]
    assert (rate["given"], rate["n"]) == (counted.door_to_needle.count(), len(counted))
    reasons = counted[counted.door_to_needle.isna()].no_thrombolysis_reason
    assert rate["reasons"] == Counter(reasons.replace("", "nothing_recorded"))


@pytest.fixture
def year(write, zone):
    zone("CET-1CEST,M3.5.0,M10.5.0/3")
    rows, truth = invent(600)
    return write("year.csv", as_csv(rows)), truth


@pytest.mark.parametrize("scheme", TARGETS)
def test_each_scheme_agrees_with_an_independent_calculation(year, run, scheme):
    file, truth = year
    found = run(f"audit --care --json --by quarter --scheme {scheme}", file).json
    assert found["scheme"] == scheme and len(found["subgroups"]) == 4
    check(found, truth, scheme)
    for quarter, own in found["subgroups"].items():
        check(own, truth[truth.quarter == quarter], scheme)
    impossible = sum(select(truth, scheme, name)[name].isin([-7, 2000]).sum() for name in ENDS)
    assert found["fault_count"] == impossible > 0


def test_a_period_a_site_and_the_library_select_the_same_patients(year, run):
    file, truth = year
    found = run("audit --care --json --since 2025-Q2 --before 2025-07-01 --site north", file).json
    check(found, truth[(truth.quarter == "2025-Q2") & (truth.site == "North")], "plain")
    assert audit_care(file, since="2025-Q2", before="2025-Q3", site="north").to_dict() == found


def test_the_site_file_chooses_the_scheme_and_its_own_targets(year, run, write):
    run("knowledge site", write("site.yaml", "care_scheme: ssnap\ntargets: {door_to_needle: 30}"))
    found = run("audit --care --json", year[0]).json
    assert [own["target"] for own in found["care"].values()] == [20, 30, 90, 60, 120]
    screen = " ".join(run("audit --care", year[0]).out.split())
    for words in ("SSNAP", "earn no award", "site file sets the target", "(partly recalled)"):
        assert words in screen
    check(run("audit --care --json --scheme aha", year[0]).json, year[1], "aha")
    assert "angels" in run("knowledge site", write("site.yaml", "care_scheme: angel")).err


def test_a_gate_sets_the_exit_code_and_too_few_never_pass(run):
    codes = {
        "door_to_scan_median<=19": 0,
        "door_to_scan_share>=75%": 0,
        "door_to_scan_share.low>=75%": 1,
        "door_to_scan_median.high<=19": 1,
        "door_to_needle_median<=60": 1,
        "door_to_bed_median<=60": 2,
    }
    assert {gate: run("audit --care --require", gate, EXAMPLE).code for gate in codes} == codes


def test_a_thrombolysed_patient_counts_whatever_the_diagnosis_or_age(run, write):
    rows = "diagnosis,age,door_to_needle\nmimic,50,30\nqqq,60,40\n,15,50\nmimic,70,\nischemic,70,\n"
    found = run("audit --care --json", write("t.csv", rows)).json
    assert (found["care"]["door_to_needle"]["n"], found["fault_count"]) == (3, 1)
    assert (found["thrombolysis"]["given"], found["thrombolysis"]["n"]) == (3, 4)


def test_a_site_that_records_no_thrombolysis_does_not_lower_the_rate(run, write):
    rows = "site,door_to_scan,door_to_needle\nA,10,30\nA,20,\nB,10,\nB,15,\n"
    rate = run("audit --care --json", write("t.csv", rows)).json["thrombolysis"]
    assert (rate["given"], rate["n"], sum(rate["left_out"].values())) == (1, 2, 2)


def read_page(path):
    return " ".join(re.sub(r"<style.*?</style>|<[^>]+>", " ", path.read_text(), flags=re.S).split())


def test_the_report_gains_a_page_wherever_there_are_times(year, run, write, tmp_path):
    file, truth = year
    assert run("audit --report r.html --since 2025-Q4 --site North", file).code == 0
    page = read_page(tmp_path / "r.html").partition("How quickly patients")[2]
    own = truth[(truth.quarter == "2025-Q4") & (truth.site == "North")]
    both = own[own.door_to_scan.between(0, own.door_to_needle) & (own.door_to_needle <= 1440)]
    bar = f"North: scan at {both.door_to_scan.median():g} minutes, needle at {both.door_to_needle.median():g}."
    assert bar in (tmp_path / "r.html").read_text()
    assert "plain" in page and "2025-Q1" in page and "Other sites" in page and "South" not in page

    run("audit --report none.html", write("t.csv", "diagnosis,age\nich,70\n"))
    junk = run(
        "audit --report junk.html", write("t.csv", "diagnosis,age,scan_time\n" + "ich,70,x1\n" * 9)
    )
    assert junk.code == 0 and "no page on care" in junk.err
    assert "How quickly" not in read_page(tmp_path / "none.html") + read_page(
        tmp_path / "junk.html"
    )


def test_the_page_on_care_stands_alone_and_keeps_text_as_text(run, write, tmp_path):
    file = write("t.csv", "id,site,door_to_needle\nsecret,<b>A,30\n2,B,-4\n")
    assert run("audit --care --report r.html --require door_to_needle_share>0.5", file).code == 1
    page = (tmp_path / "r.html").read_text()
    assert "&lt;b&gt;A" in page and "secret" not in page and "Not met" in page
