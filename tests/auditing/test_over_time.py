"""Periods and sites, in a file and in the registry, and an auditor's whole year."""

import csv
from pathlib import Path

import openpyxl
import pytest

from tests.helpers import as_csv, invented_rows

TABLE = """id,hospital,admitted,diagnosis,age
1,North,2025-12-31,ich,70
2,North,2026-01-01,sah,50
1,South,2026-03-31,lacune,66
2,south,2026-04-01,embolus,80
3,,,ich,61
"""


@pytest.fixture(params=["c.csv", ""], ids=["file", "registry"])
def audit(request, run, write):
    run("registry import", write("c.csv", TABLE))
    return lambda options: run(f"audit {request.param} {options}")


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("month", {"2025-12": 1, "2026-01": 1, "2026-03": 1, "2026-04": 1, "unknown": 1}),
        ("quarter", {"2025-Q4": 1, "2026-Q1": 2, "2026-Q2": 1, "unknown": 1}),
        ("year", {"2025": 1, "2026": 3, "unknown": 1}),
        ("site", {"North": 2, "South": 2, "unknown": 1}),
    ],
)
def test_cases_are_grouped_in_order(audit, by, groups):
    found = audit(f"--json --by {by}").json["subgroups"]
    assert [(name, group["cases"]) for name, group in found.items()] == list(groups.items())


@pytest.mark.parametrize(
    "ends", [("2026-01-01", "2026-04-01"), ("2026", "2026-Q2"), ("2026-1", "2026-04")]
)
def test_a_period_has_its_first_day_but_not_its_end_or_undated_cases(audit, ends):
    result = audit("--json --cases out.csv --since {} --before {}".format(*ends)).json
    assert result["set_aside"] == {
        "filtered": {"no admission date": 1, "admitted outside the period": 2}
    }
    assert result["period"] == {"since": "2026-01-01", "before": "2026-04-01"}
    rows = [line.split(",") for line in Path("out.csv").read_text().splitlines()[1:]]
    assert [(row[0], row[-1]) for row in rows] == [("North/2", "North"), ("South/1", "South")]


@pytest.mark.parametrize(
    ("options", "words"),
    [("--since 03/04/2026", "is not a date"), ("--since 2026 --before 2025", "no day is both"),
     ("--before 2020", "could be scored")],
)  # fmt: skip
def test_a_period_that_cannot_be_meant_is_refused(audit, options, words):
    result = audit(options)
    assert result.code == 2 and words in result.err


def test_one_site_is_audited_beside_the_periods_cases_at_the_others(audit):
    result = audit("--json --site SOUTH --since 2026").json
    assert (result["site"], result["scored"], result["other_sites"]["cases"]) == ("South", 2, 1)
    assert result["set_aside"] == {"filtered": {"at another site": 2, "no site": 1}}
    assert result["other_sites"]["bleeds_found"]["n"] == 1
    assert "Other sites" in audit("--site South").out
    assert "did you mean South" in audit("--site Suoth").err


def test_the_worksheet_lists_every_missed_bleed_with_site_day_and_findings(run, write):
    rows = [f"{n},=North,2026-03-{n + 1:02},ich,{60 + n},no,yes" for n in range(25)]
    rows += ["30,South,2026-03-01,sah,50,yes,", "31,South,2026-03-01,lacune,50,no,"]
    write("c.csv", "\n".join(["id,site,admitted,diagnosis,age,neck_stiffness,diabetes", *rows]))
    run("registry import c.csv")
    for command in ("audit c.csv --missed m.csv", "audit --missed m.xlsx"):
        assert run(command).code == 0
    listed = {row["id"]: row for row in csv.DictReader(Path("m.csv").read_text().splitlines())}
    assert listed.keys() == set(map(str, range(25)))
    own = listed["3"]
    assert (own["site"], own["admitted"], own["diagnosis"]) == ("'=North", "2026-03-04", "ich")
    assert (own["findings"], own["absent"]) == ("age 63 years; diabetes", "neck stiffness")
    assert "headache" in own["not_recorded"] and "neck" not in own["not_recorded"]
    cells = list(openpyxl.load_workbook("m.xlsx").active.values)
    assert len(cells) == 26 and {row[1] for row in cells[1:]} == {"=North"}
    assert run("audit --site South --missed none.xlsx").code == 0
    assert run("audit --missed m.txt").code == 2


def test_without_dates_or_sites_the_error_says_how_to_get_them(run, write):
    run("registry import", write("c.csv", "diagnosis,age,month\nich,70,May\n"))
    for source in ("c.csv", ""):
        assert "has no admission dates" in run(f"audit {source} --since 2026").err
        for option in ("--by site", "--site North"):
            assert "names no sites" in run(f"audit {source} {option}").err
    assert list(run("audit c.csv --by month --json").json["subgroups"]) == ["May"]


def test_months_of_cumulative_files_end_as_one_file_of_it_all(run, write, knowledge):
    sites = ["North", "South", "West"]
    year = [
        row | {"id": n // 3, "site": sites[n % 3], "admitted": f"{13 + n % 15}/{1 + n // 30}/2026"}
        for n, row in enumerate(invented_rows(knowledge, 150))
    ]
    for month in range(1, 6):
        if month == 2:
            year[0] = year[0] | {"age": "101"}
        known = [
            row | {"diagnosis": ""} if n >= 30 * month - 9 else row
            for n, row in enumerate(year[: 30 * month])
        ]
        for site in sites:
            own = [row for row in known if row["site"] == site]
            write("in.csv", as_csv(own))
            is_corrected = (month, site) == (2, "North")
            if is_corrected:
                assert "id 'North/0' differs in age" in run("registry import in.csv").err
            if (month, site) == (4, "West"):
                wrong = write("wrong.csv", as_csv([row | {"site": "East"} for row in own]))
                assert "--separate-sites" in run("registry import", wrong).err
                assert run("registry import --separate-sites", wrong).code == 0
                assert "40 cases erased" in run("registry undo").out
            done = run(
                "registry import in.csv --json", *(["--conflicts", "amend"] if is_corrected else [])
            ).json
            assert (done["added"], done["confirmed"]) == (10, 3 if month > 1 else 0)
    write("all.csv", as_csv(known))
    for by in ("quarter", "site"):
        stored, whole = (run(f"audit {source} --json --by {by}").json for source in ("", "all.csv"))
        assert stored["flow"] == whole["flow"] and stored["flow"]["no_diagnosis"] == 9
        assert stored["subgroups"] == whole["subgroups"]


def test_learning_explains_unrecorded_findings_and_gives_a_lone_case_one_line(
    run, write, knowledge
):
    rows = [
        {"diagnosis": row["diagnosis"], "age": row["age"]}
        | dict.fromkeys(("aphasia", "neglect", "gaze_deviation"), "yes" if n % 5 else "no")
        for n, row in enumerate(invented_rows(knowledge, 300))
    ]
    run("registry import", write("c.csv", as_csv(rows)))
    run("registry import", write("one.csv", "id,diagnosis,seizure,headache\nx,ich,no,no\n"))
    out, changes = run("learn", stdin="n\n").out, run("learn --json").json["changes"]
    moved = [own["finding"] for own in changes if own["finding"] not in rows[0]]
    assert moved and f"that they go with: {', '.join(moved)}." in " ".join(out.split())
    assert "(n = 1)" not in out and "A few cases" in out
