"""The site in a real browser, with its host stopped."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from microstroke import diagnose
from tests.consultation.physician import PATIENTS
from tests.inference.test_medicine import VIGNETTES
from tests.pocket.storage import VERSION_2, put_back_storage
from tests.web.test_chromium import begin, press

# The desk's tests go through all of these. Here the same code only runs on another Python.
SOME_VIGNETTES, SOME_PATIENTS = list(VIGNETTES.values())[::8], list(PATIENTS)[::24]


def read_predictions(home):
    with closing(sqlite3.connect(home / "registry.sqlite")) as db:
        rows = db.execute("SELECT reference, answers, prediction FROM cases").fetchall()
    return {name: (json.loads(answers), json.loads(said)) for name, answers, said in rows}


def test_offline_it_gives_the_desktops_odds_and_its_file_merges(phone, run, home, knowledge):
    page = phone.tabs[0]
    begin(page, glucose="6")
    expect(page.locator(".status")).to_contain_text("Hub, 4321")
    expect(page.locator(".basis")).to_contain_text(str(knowledge))
    press(page, "Note", "Keep in")

    tab, given = phone.drive(page), {}
    for number, vignette in enumerate(SOME_VIGNETTES):
        given[f"v{number}"] = dict(pair.split("=") for pair in vignette["findings"].split())
        action = tab.tap("Ward").tap("New patient").page.find(id="act")["action"]
        for name, value in given[f"v{number}"].items():
            screen = knowledge.questionnaire.named(name).name
            form = {
                "do": f"choose {value}",
                "screen": screen,
                "revision": tab.read_field("revision"),
            }
            assert not tab.open(action, method="POST", data=form).problem
        tab.tap("Note").tap("Keep in", reference=f"v{number}")
    for name in SOME_PATIENTS:
        tab.tap("Ward").tap("New patient").work_up(PATIENTS[name], knowledge)
        tab.tap("Keep in", reference=name)

    count = 1 + len(SOME_VIGNETTES) + len(SOME_PATIENTS)
    press(page, "Ward")
    expect(page.get_by_text(f"{count} cases not handed over")).to_be_in_viewport()
    with page.expect_download() as saved:
        press(page, "Save cases")
    expect(page.get_by_text(f"Check the file of {count} cases", exact=True)).to_be_visible()
    saved.value.save_as(saved.value.suggested_filename)
    assert run("registry import", saved.value.suggested_filename).code == 0

    predictions = read_predictions(home)
    assert len(predictions) == count
    for name, (answers, said) in predictions.items():
        desktop = diagnose(given.get(name, answers))
        assert said["probabilities"] == pytest.approx(desktop.probabilities, abs=1e-9), name
        assert said["warnings"] == [rule.id for rule in desktop.warnings]
        assert said["knowledge"] == knowledge.identity

    page.get_by_label(f"I have seen the file {saved.value.suggested_filename}").check()
    press(page, "Erase every")
    assert "No kept case is waiting" in phone.drive(phone.tabs[1]).text
    assert not phone.host.asked


def test_every_page_opens_offline_and_the_audit_stays_at_the_desk(phone):
    tab = phone.drive(phone.tabs[0])
    assert "Audit" not in tab.text and "St. Änne's" in tab.text
    for section in ("Scores", "Tutor", "Tables"):
        for link in tab.tap(section).page.select("main a[href^='/']")[:6]:
            assert tab.tap(link).response.status_code == 200
    tab.tap("Tutor").press("See a patient", "Next finding", "ICH", "70%")
    tab.press("Settings", "Save", "Ward", "New patient", "Not yet done")
    tab.press("Answers", "Why", "NIHSS", "Note", "Keep in", "Reopen", "No bleed", "Note", "Update")
    assert "The case was erased" in tab.tap("Erase for good").text


def test_a_case_is_confirmed_and_amended_offline_and_the_desk_gets_both(phone, run):
    page = phone.tabs[0]
    tab = phone.drive(page).begin("Bed 1").tap("Note")
    assert "ICH (CT)" in tab.tap("Keep in", diagnosis="ich", method="ct").text
    tab.tap("Ward").begin("Bed 2").press("Note", "Keep in", "Ward")
    tab.tap("Find", wanted="bed 2").tap("Bed 2").tap("Confirm", diagnosis="lacune", method="mri")
    assert "The case is amended" in tab.tap("Amend", finding="age", value="70").text

    press(page, "Ward")
    with page.expect_download() as saved:
        press(page, "Save cases")
    saved.value.save_as("phone.sqlite")
    assert run("registry import phone.sqlite").code == 0
    listed = run("registry list").out
    assert "ICH (CT)" in listed and "lacune (MRI)" in listed and " 70 " in listed


def test_offline_it_reads_a_line_and_keeps_none_of_its_words(phone):
    tab = phone.drive(phone.tabs[0])
    tab.tap("Ward").tap("New patient", label="Okafor 78F on Eliquis, R hemiplegia")
    assert "Okafor" in tab.tap("Female").text
    tab.tap("Accept").tap("One line").tap("Read it", line="Okafor now drowsy")
    stored = b"".join(path.read_bytes() for path in phone.folder.rglob("*") if path.is_file())
    assert b"apixaban" in stored and b"Okafor" not in stored


def test_all_that_version_2_stored_is_there(phone):
    with put_back_storage(phone, VERSION_2) as page:
        tab = phone.drive(page)
        assert "1 case not handed over" in tab.text
        for bed, reference, sign in [
            ("Bay 1", "POCKET-HANDED", "arm weakness"),
            ("Bay 2", "POCKET-DUE", "aphasia"),
        ]:
            chart = tab.duplicate().tap(bed).text
            assert reference in chart and sign in chart and "150/90" in chart
        answers = tab.tap("Bay 3").answers
        assert "BP 150/90" in answers and "Leg weak, RIGHT side" in answers
