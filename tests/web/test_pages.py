"""The ward, a case, the audit, the scores, the tutor and the tables."""

import io
import re
import sqlite3
import tempfile
from contextlib import closing

import pytest

from microstroke import load_knowledge
from microstroke.web import audit
from tests.helpers import as_csv, invented_rows

MARKUP = '<b id="x">\'&\u202e'
CASES = as_csv(invented_rows(load_knowledge(), 300)).encode()


def keep(tab, label="ED 7", **typed):
    return tab.tap("Ward").begin(label).press("Arm weak", "Note").tap("Keep in", **typed)


def upload(tab, content, name="cases.csv", **typed):
    return tab.tap("Audit").tap("Audit the file", file=(io.BytesIO(content), name), **typed)


def test_a_case_is_kept_found_reopened_confirmed_amended_and_erased(tab, run):
    keep(tab, reference="MRN-55")
    first = run("registry show MRN-55 --json").json["prediction"]
    assert "Pending" in tab.tap("Ward").text
    tab.tap("Find", wanted="mrn-55").press("ED 7", "Reopen", "No bleed", "Note", "Update the case")
    tab.tap("Confirm", diagnosis="ich", method="ct")
    assert "Check this: imaging at the bedside showed no bleed" in tab.problem
    tab.tap("Amend", finding="age", value="70", reason="from the wristband")
    assert "age unknown -> 70 (from the wristband)" in tab.text

    case = run("registry show MRN-55 --json").json
    assert (case["diagnosis"], case["answers"]["age"], case["prediction"]) == ("ich", "70", first)
    assert "was erased" in tab.tap("Erase").text and "No cases" in run("registry list").out


def test_a_diagnosis_is_kept_only_with_its_method(tab):
    assert "Say how" in keep(tab, diagnosis="tia", reference="7").problem
    assert "TIA (clinical)" in tab.tap("Keep in", method="clinical").text


def test_an_older_page_of_a_case_undoes_nobodys_change(tab):
    stale = keep(tab, reference="old").duplicate()
    tab.tap("Confirm", diagnosis="ich", method="ct").tap("Amend", reference="new")
    assert (
        "meanwhile become ICH (CT)"
        in stale.duplicate().tap("Confirm", diagnosis="tia", method="ct").problem
    )
    stale.tap("Amend", finding="age", value="70")
    assert stale.select("h1") == ["ED 7 · new"] and "Diagnosis: ICH (CT)" in stale.text


def test_a_bad_amendment_changes_nothing_and_keeps_what_was_typed(tab):
    keep(tab).tap("Amend", finding="age", value="700", reference="R")
    assert "700" in tab.problem and tab.read_field("reference") == "R"
    assert tab.select("h1") == ["ED 7"]


def test_cases_come_a_page_at_a_time_and_no_address_holds_an_id(tab, run, write):
    rows = "".join(f"MRN{n},{40 + n},\n" for n in range(40))
    assert run("registry import", write("c.csv", f"id,age,diagnosis\n{rows}")).code == 0
    assert len(tab.reload().tap("More are waiting").select(".rows li")) == 30
    assert len(tab.tap("Older").select(".rows li")) == 10
    tab.tap("Find", wanted="mrn7").tap("MRN7").tap("Confirm", diagnosis="tia", method="mri")
    assert "MRN" not in tab.address + str(
        re.findall(r'(?:href|action)="[^"]*|<title>.*', tab.response.text)
    )
    assert "pending" in tab.tap("Next case").text


def test_a_bed_is_found_by_a_whole_word_of_it(tab):
    keep(tab, "Bed 4"), keep(tab, "Bed 14")
    assert tab.tap("Ward").tap("Find", wanted="4").select(".rows strong") == ["Bed 4"]


def test_a_damaged_registry_stops_no_new_patient(tab, home):
    home.mkdir()
    (home / "registry.sqlite").write_bytes(b"not a database" * 100)
    assert "registry.sqlite" in tab.reload().problem
    assert "BP 150/90" in tab.begin().answers


def test_users_text_never_becomes_markup_in_the_browser(admitted):
    tab, seen = admitted, []
    seen.append(tab.begin(MARKUP).response.text)
    seen += [tab.tap(name).response.text for name in ("Answers", "Ward", "<b", "Note")]
    seen.append(tab.tap("Keep in", reference=MARKUP, note=MARKUP).response.text)
    seen.append(tab.tap("Ward").tap("Find", wanted=MARKUP).response.text)
    cell = '"' + MARKUP.replace('"', '""') + '"'
    table = f"id,diagnosis,age,{cell}\n1,ich,{cell},1\n2,ich,70,1\n"
    seen.append(upload(tab, table.encode(), "<b id=x>.csv").response.text)
    for page in seen:
        assert "&lt;b id=" in page and "<b id=" not in page and "\u202e" not in page


def test_the_region_and_unit_are_remembered_for_both_front_ends(tab, run, knowledge):
    tab.tap("Choose your region").tap("Save", prior=list(knowledge.priors)[-1], unit="mg/dL")
    assert run("knowledge prior").out.startswith(list(knowledge.priors)[-1])
    run("knowledge unit mmol")
    tab.press("Ward", "New patient", "Not yet done", "Unknown")
    assert "in mmol/L" in tab.select("h1")[0] and list(knowledge.priors)[-1] in tab.text.lower()


def test_an_upload_shows_its_reading_gives_the_report_and_leaves_no_file(
    admitted, run, write, tmp_path, monkeypatch
):
    expected = run("audit", write("c.csv", CASES)).out
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(tmp_path.rglob("*"))
    upload(admitted, CASES, tripod="on")
    assert "300 read" in admitted.text and "gives age" in admitted.text
    assert f"Overall accuracy: {admitted.select('.facts dd')[0]}" in expected
    assert "Confusion matrix" in admitted.tap("Open the report").text
    assert set(tmp_path.rglob("*")) == before


def test_the_page_audits_the_care_in_a_file_and_in_the_registry(admitted, run, write):
    table = b"id,diagnosis,age,door_to_needle\n1,ischemic,70,40\n2,mimic,60,70\n3,,50,-5\n"
    upload(admitted, table, about="care")
    assert "55 (47.5-62.5)" in admitted.text and "door to needle is negative" in admitted.text
    run("registry import", write("c.csv", table))
    admitted.tap("Audit the registry", about="care", scheme="angels")
    assert "ESO Angels" in admitted.text and "1 without a stroke" in admitted.text
    assert "Where the minutes go" in upload(admitted, table).tap("Open the report").text


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x81\x9d", b"a,b\n1,2\n", b"PK\x03\x04 broken"])
def test_a_file_that_cannot_be_audited_says_why_and_has_no_report(admitted, content):
    upload(admitted, content)
    assert len(admitted.problem) > len("The audit stops here. cases.csv")
    assert "Open the report" not in admitted.text


def test_an_audit_needs_a_scored_case_and_the_order_of_its_dates(admitted):
    assert "could be scored: 1 tia" in upload(admitted, b"diagnosis,age\ntia,70\n").problem
    table = b"diagnosis,age,admitted\nich,70,03/04/2026\n"
    assert "Choose the order of dates" in upload(admitted, table).problem
    assert "April 2026" in upload(admitted, table, date_order="dmy").tap("Open the report").text


def test_an_id_at_two_sites_finds_both_with_their_admissions(admitted, run, write):
    rows = "id,site,admitted,age\n17,North,2026-03-04,70\n17,South,2026-05-06,50\n"
    run("registry import", write("c.csv", rows))
    text = admitted.tap("Ward").tap("Find", wanted="17").text
    assert "North, admitted 2026-03-04" in text and "South, admitted 2026-05-06" in text


DATED = (
    "id,site,admitted,diagnosis,age\n17,North,2026-03-04,ich,70\n17,South,2026-05-06,lacune,50\n"
    "a/b,South,2026-06-30,embolus,80\n19,South,2026-07-01,sah,40\n20,South,,ich,60\n"
)


@pytest.mark.parametrize("source", ["file", "registry"])
@pytest.mark.parametrize(
    ("by", "groups"),
    [("month", ["2026-05", "2026-06"]), ("quarter", ["2026-Q2"]), ("site", ["South"])],
)
def test_an_audit_takes_a_period_and_shows_its_subgroups(admitted, run, write, source, by, groups):
    typed = {"since": "2026-Q2", "before": "2026-07", "by": by}
    if source == "file":
        upload(admitted, DATED.encode(), **typed)
    else:
        run("registry import", write("c.csv", DATED))
        admitted.tap("Audit").tap("Audit the registry", **typed)
    assert admitted.select(".subgroups [scope=row]") == groups
    assert "since 2026-04-01, before 2026-07-01" in admitted.text and "2 scored" in admitted.text
    assert "admitted outside the period" in admitted.text


def test_the_reading_shows_the_sites_and_the_days(admitted):
    text = upload(admitted, DATED.encode()).text
    assert "'South' (4), 'North' (1)" in text and "2026-03-04 to 2026-07-01, in 4 of 5" in text


def test_the_audit_gives_every_note_that_the_terminal_gives(admitted, run, write):
    notes = run("audit --json --since 2026", write("c.csv", DATED)).json["notes"]
    shown = upload(admitted, DATED.encode(), since="2026").select(".audit-note")
    assert notes and [note.lower() for note in shown] == [note.lower() for note in notes]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"since": "spring"}, "'spring' is not a date"),
        ({"since": "2026", "before": "2025"}, "no day is both"),
        ({"by": "ward"}, "'ward'"),
    ],
)
def test_a_bad_period_or_subgroup_is_named_and_stays_to_be_mended(admitted, typed, cause):
    assert cause in upload(admitted, DATED.encode(), **typed).problem
    assert all(admitted.read_field(name) == text for name, text in typed.items())
    assert "Open the report" not in admitted.text


@pytest.mark.parametrize("wanted", ["South/17", "a/b", "south/19"])
def test_a_case_whose_id_holds_a_slash_is_worked_on_like_any(admitted, run, write, wanted):
    run("registry import", write("c.csv", DATED))
    (found,) = admitted.tap("Ward").tap("Find", wanted=wanted).page.select(".rows a")
    assert "Site: South" in admitted.tap(found).text
    admitted.press("Reopen", "No bleed", "Note", "Update the case")
    admitted.tap("Amend", finding="age", value="33")
    assert run(f"registry show {wanted} --json").json["answers"]["age"] == "33"
    assert "was erased" in admitted.tap("Erase").text


def test_a_reopened_case_shows_its_earlier_note_too(tab):
    keep(tab).press("Reopen", "ICH", "Note", "Update the case")
    assert "Imaging shows ICH" in tab.select("#note")[0]
    assert "Scan: Not yet imaged" in tab.select("#earlier-1")[0]


def test_an_upload_past_the_limit_is_refused(admitted, monkeypatch):
    monkeypatch.setattr(audit, "MOST_UPLOAD_BYTES", 1000)
    assert upload(admitted, CASES).response.status_code == 413


def test_the_registry_is_audited(admitted, run, write):
    assert admitted.press("Audit", "Audit the registry").problem
    run("registry import", write("c.csv", CASES))
    assert "300 read" in admitted.tap("Audit the registry").text


def test_every_score_ends_as_it_does_in_the_terminal(tab, run, knowledge):
    typed = {
        "age": "70",
        "gcs": "12",
        "glucose": "6 mmol",
        "systolic_bp": "170",
        "diastolic_bp": "95",
    }
    for name, score in knowledge.scores.items():
        tab.press("Scores", score.label)
        given = {}
        while field := tab.page.select_one("form [data-next] input"):
            is_choice = field.get("type") == "radio"
            given[field["name"]] = (
                field["value"] if is_choice else typed.get(field["name"], "unknown")
            )
            tab.tap("Next", **{field["name"]: given[field["name"]]})
            assert not tab.problem
        printed = run(f"score {name}", *(f"{key}={value}" for key, value in given.items())).out
        assert given and tab.select(".result")[0] in " ".join(printed.split())


def test_a_practice_patient_is_judged_as_in_the_terminal(tab, run):
    tab.open("/some/folder/tutor/practice?seed=5").press(
        "Next finding", "Next finding", "Embolus", "70%"
    )
    printed = run("tutor --seed 5 --cases 1", stdin="\n\n2\n3\n").out
    assert all(words in printed for words in tab.select("[data-next] > :is(h2, p)")[:2])
    assert "of 2 right" in tab.press("Another", "ICH", "30%").text


def test_every_lesson_and_table_opens(tab):
    for section, links in {"Tutor": ".rows a", "Tables": "main a"}.items():
        for link in tab.tap(section).page.select(links):
            assert tab.duplicate().tap(link).select("article :is(p, td)"), link
    assert "Source:" in tab.tap("Headache").text and "%" in tab.select("td")[0]


def test_a_table_is_read_with_the_auditors_own_profile(admitted):
    table = b"Dx,Years\n" + b"A,70\nB,55\n" * 5
    profile = b"diagnosis: {column: Dx, values: {A: ich, B: lacune}}\nfindings: {age: Years}\n"
    assert upload(admitted, table).problem
    upload(admitted, table, own_profile=(io.BytesIO(profile), "ours.yaml"))
    assert "10 read, all scored" in admitted.text


def test_a_registry_that_is_being_written_stops_no_patient_and_loses_none(tab, home):
    keep(tab, "Bed 1")
    with closing(sqlite3.connect(home / "registry.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert keep(tab, "Bed 2", reference="R2").problem
    assert "Kept in the registry" in tab.tap("Keep in").text and "R2" in tab.text
