"""`audit --reading` and the report's appendix. Every name and number here is invented."""

import html
import json
import re
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

from tests.file_formats.workbooks import make_workbook, rows_of

WILDCARD = 'diagnosis: {column: kind, values: {"*TIA*": tia}}\nfindings: {age: age}'


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def values_of(reading, name):
    """Return a column's listed values as (value, count, how it was read)."""
    (column,) = (column for column in reading["columns"] if column["name"] == name)
    entries = (entry for own in column["readings"] for entry in own["values"])
    return {(e["value"], e["count"], f"{e['read_as']} {e['remark']}".strip()) for e in entries}


@pytest.fixture
def shown(run, write):
    """Runs --reading on a table and a profile. Returns the outcome and the same as data."""

    def shown(table, profile=None, more=""):
        write("c.csv", table)
        if profile:
            more += f" --profile {write('p.yaml', profile).name}"
        result, data = (run(f"audit c.csv --reading {more} {form}") for form in ("", "--json"))
        assert result.code == data.code == run(f"audit c.csv {more}").code
        return result, json.loads(data.out)

    return shown


@pytest.fixture
def report(run, write):
    def report(table, profile=None, more=""):
        more += f" --profile {write('p.yaml', profile).name}" if profile else ""
        result = run(f"audit --report r.html --tripod --force {more}", write("c.csv", table))
        assert result.code == 0, result.err
        return Path("r.html").read_text("utf-8")

    return report


def test_it_shows_the_place_each_columns_use_and_each_value(shown):
    result, data = shown(
        "Invented cases\n\nMRN;Dx;Sex;Age;NIHSS day 7;imaging;Ward\n"
        "901;ICH;M;70-79;3;ich;A\n902;Lacunar;M;12;4;;A\n903;ICH;x;;5;;B\n904;ICH;f;61;5;;B\n"
    )
    lines = squeezed(result.out)
    for line in [
        "Header row: 3", "Separator: semicolon", "'MRN' gives id", "'Dx' gives diagnosis",
        "3 'ICH' ich", "2 'M' male", "1 'x' unreadable", "1 '70-79' 74", "1 (empty) unknown",
        "1 '12' unreadable, in a cell that is not used",
        "Left out (later than the bedside): 'NIHSS day 7'",
        "Left out (a finding, but no input to odds or warnings): 'imaging'",
        "Left out (its name is not known): 'Ward'", "Rows: 4 read = 1 filtered + 1 no findings + 2 scored",
    ]:  # fmt: skip
        assert line in lines
    assert "901" not in result.out
    assert (data["file"]["header_row"], data["stops"], data["flow"]["scored"]) == (3, [], 2)
    assert values_of(data, "Sex") == {("M", 2, "male"), ("f", 1, "female"), ("x", 1, "unreadable")}


def test_a_wildcards_catch_is_plain_to_see(shown, report):
    table = "kind,age\nPartial anterior,70\nICH,60\n" + "Dementia,80\n" * 9 + "ICH,50\n" * 30
    assert "1 'Partial anterior' tia, by the profile's '*TIA*'" in squeezed(shown(table, WILDCARD)[0].out)  # fmt: skip
    page = " ".join(html.unescape(re.sub("<[^>]*>", " ", report(table, WILDCARD))).split())
    assert "2 values not listed (10): tia, by the profile's '*TIA*'" in page


def test_every_format_is_shown(shown, tmp_path):
    rows = rows_of("dx,af\nich,yes\nsah,no")
    frame = pd.DataFrame({"dx": ["ich", "sah"], "af": [2, 1]})
    pyreadstat.write_sav(frame, tmp_path / "t", variable_value_labels={"af": {1: "no", 2: "yes"}})
    for content, line in [
        (make_workbook(Codes=[["a", "b"]], Cases=rows), "Sheets read: 'Cases'"),
        ('[{"dx": "ich", "af": "yes"}, {"dx": "sah", "af": "no"}]', "File: c.csv, JSON, 2 rows"),
        ((tmp_path / "t").read_bytes(), "File: c.csv, SPSS, 2 rows"),
    ]:
        result, data = shown(content)
        assert line in result.out
        assert values_of(data, "af") == {("yes", 1, "yes"), ("no", 1, "no")}


def test_a_value_that_its_row_overrules_is_not_shown_as_an_answer(shown):
    result, data = shown(
        "record_id,redcap_event_name,sbp,hx___af,hx___unk,diagnosis\n"
        "1,admission,221,0,1,\n1,discharge,135,,,ich\n2,admission,135,0,0,lacune\n"
    )
    assert "Values set aside: 1, from 'discharge' (1)" in result.out
    assert values_of(data, "sbp") == {("221", 1, "221"), ("135", 1, "135"), ("135", 1, "unknown set aside by event or form")}  # fmt: skip
    assert {("0", 1, "no"), ("0", 1, "unknown as it was not answered")} < values_of(data, "hx___af")
    profile = "diagnosis: dx\nfindings: {nihss: {column: sum, unknown_if: {item: -1}}}"
    _, data = shown("dx,sum,item\nich,4,-1\nich,4,1\n", profile)
    assert values_of(data, "sum") == {("4", 1, "4"), ("4", 1, "unknown by the profile, on item")}


def test_the_coma_scale_counts_each_row_once(shown):
    _, data = shown("dx,gcs,aphasia,gcs e,gcs v,gcs m\nich,12,y,,,\nich,12,n,,,\nich,,n,1,1,2\n")
    assert values_of(data, "gcs") == {("12", 1, "drowsy"), ("12", 1, "alert|drowsy"), ("", 1, "unknown")}  # fmt: skip
    assert ("E1 V1 M2", 1, "coma") in values_of(data, "gcs e, gcs v, gcs m")


def test_many_values_are_summed_up_and_every_cut_is_said(shown):
    ages = [f"{40 + n / 100:.2f}" for n in range(3000)] + ["99"] * 5 + ["72 years"]
    ages += [f"bad{n}" for n in range(30)]
    result, data = shown("dx,age\n" + "".join(f"ich,{age}\n" for age in ages))
    lines = squeezed(result.out)
    assert "3,005 3,001 numbers, 40 to 99 as written; commonest 99 (5)" in lines
    assert "1 '72 years' 72" in lines and "18 18 values not listed unreadable" in lines
    assert len(lines) < 40 and sum(count for _, count, _ in values_of(data, "age")) == len(ages)
    assert shown(Path("c.csv").read_text(), more="--details")[0].out.count(" unreadable\n") == 30


@pytest.mark.parametrize(
    ("table", "profile", "cause"),
    [
        ("age,kind\n70,ich\n", None, "has no `diagnosis` column"),
        ("age,dx,final dx\n70,ich,lacune\n", None, "disagree on the diagnosis"),
        ("sex,dx,age\nx,ich,70\ny,ich,\nz,ich,\n", None, "mostly unreadable as sex"),
        ("age,dx,sex,gender\n70,ich,m,m\n", None, "both give sex"),
        ("id,id,age,dx\n1,1,70,ich\n", None, "2 columns named id"),
        ("age,dx\n70,ich\n1,2,3\n1,2,3\n", None, "rows cannot be read"),
        ("age,dx,sex\n70,ich,m\nsex,age,dx\n", None, "a second header"),
        ("record_id,redcap_event_name,age,dx\n1,a,70,ich\n1,b,71,\n2,b,72,ich\n2,a,73,\n", None, "event"),
        ("age,type\n70,ich\n", WILDCARD, "no column 'kind'"),
        ("age,kind\n70,ich\n", "findings: {age: age}", "missing key 'diagnosis'"),
        ("age,kind\n70,ich\n", WILDCARD + "\nkeep: {kind: sah}", "keeps no row"),
    ],
)  # fmt: skip
def test_what_was_understood_is_shown_before_the_cause_of_a_stop(shown, run, table, profile, cause):
    result, data = shown(table, profile)
    assert result.code == 2 and cause in result.err and cause in data["stops"][0]
    assert "1 '70' 70" in squeezed(result.out) and "scored" not in result.out
    assert "flow" not in data
    assert "--reading shows" in run("audit c.csv", *(["--profile", "p.yaml"] if profile else [])).err  # fmt: skip


def test_a_stop_lists_every_cause_and_writes_nothing(shown):
    result, data = shown("sex,af,dx\n" + "x,p,ich\n" * 3, more="--cases out.csv --report out.html")
    assert len(data["stops"]) == 2 and "as sex" in result.err and "as atrial" in result.err
    assert not list(Path().glob("out.*"))


@pytest.mark.parametrize(("table", "cause"), [("dx,age\n", "no rows"), ("a,b\n1,2\n", "a profile")])
def test_without_rows_or_known_columns_the_columns_are_still_named(shown, table, cause):
    result, data = shown(table)
    assert result.code == 2 and cause in result.err and "Separator: comma" in result.out
    assert [column["name"] for column in data["columns"]] == table.split()[0].split(",")


def test_the_registry_has_no_reading(run, write):
    assert run("registry import", write("c.csv", "dx,age\nich,70\n")).code == 0
    assert "--reading needs a FILE" in run("audit --reading").err
    assert run("audit --report r.html --tripod").code == 0
    assert "how the file was read" not in Path("r.html").read_text("utf-8")


def test_users_text_stays_text(shown, report):
    table = 'dx,sex,<i>x\nich,"\x1b[2J[bold]\na",\nich,m,\nich,f,\n'
    assert "'\\x1b[2J[bold]\\na'" in shown(table)[0].out
    page = report("<u>,dx,age\n" + "<b>,ich,70\n" * 5, 'diagnosis: dx\nfindings: {seizure: {column: <u>, values: {"<b>": no}}}')  # fmt: skip
    assert "&lt;u&gt;" in page and "&#39;&lt;b&gt;&#39;" in page and "<u>" not in page


SECRETS = ["Quibble", "5550123", "1948", "2026-03", "J.S.", "王", "778899"]


@pytest.mark.parametrize("profile", [None, """
id: MRN
confirmed_by: confirmed by
keep: {doctor: "Dr*", admitted: 2026-01-01..2026-12-31}
diagnosis: dx
findings:
  age: age
  sex: sex
  vomiting: {column: note, values: {"*vomit*": yes, "*": no}}
  seizure: {column: story, values: {"*fit*": yes, "*": no}}
"""])  # fmt: skip
def test_the_report_quotes_nothing_that_could_identify_a_patient(report, profile):
    odd = ["Mrs Quibble", "5550123", "4/5/1948", "J.S.", "王", "Quibble (NASK)", "999", "#REF!"]
    rows = [
        f"778899{n % 39},ich,{odd[n] if n < len(odd) else 70},{'Quibble' if n < 6 else 'mf'[n % 2]},"
        f"MRI at Dr Quibble's,Quibble vomited,{'Quibble had a fit' if n < 6 else f'story {n}'},"
        f"Dr Quibble,2026-03-01,Quibble"
        for n in range(40)
    ]
    table = "\n".join(["MRN,dx,age,sex,confirmed by,note,story,doctor,admitted,", *rows])
    page = html.unescape(report(table, profile))
    assert [secret for secret in SECRETS if secret in page] == []
    assert "'70'" in page and "7 values not listed" in page
    assert "repeats an earlier row's id" in page
    assert "7788991" in report(table, profile, "--identify")
